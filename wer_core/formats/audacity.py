"""Audacity's exported labels: a start, an end and a text per line."""

from __future__ import annotations

import re

from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import number
from wer_core.problems import InputError

_TIME = r"(\d+[.,]\d+|[\d.,]+[eE][-+]\d+)"
_LABEL = re.compile(rf"{_TIME}\t{_TIME}(?:\t([^\t]*))?")
_FREQUENCIES = "\\\t"  # starts the line under a label that was made in the spectrogram


def read(source: Source) -> Reading | None:
    if not (source.head and _LABEL.fullmatch(source.head[0])):
        return None
    labels = []
    for count, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        if found := _LABEL.fullmatch(line):
            labels.append(Piece((found[3] or "").strip(), number(found[1]), number(found[2])))
        elif line and not line.startswith(_FREQUENCIES):
            raise InputError(f"line {count:,} should be “start, end, label” as in Audacity, but is “{line[:80]}”.")
    return Reading("Audacity labels", speech(transcript(in_time_order(labels))), stripped=("The labels' times",))
