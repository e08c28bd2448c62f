"""Matches audio and other companion files to their sides and recordings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import pandas as pd

from wer_core.corpus import Corpus
from wer_core.formats.reading import AUDIO, SPEAKER_TIMES
from wer_core.intake.choices import Choices, Remarks
from wer_core.intake.layout import Place
from wer_core.intake.matching import match
from wer_core.intake.names import parts_of
from wer_core.intake.result import Attachment
from wer_core.intake.sides import Side
from wer_core.intake.sorting import Sorting
from wer_core.wording import plural


def attachments_of(
    sorting: Sorting, sides: Mapping[str, Side], reference: str | None, corpus: Corpus, choices: Choices
) -> list[Attachment]:
    found = [(path, sorting.files[path].role, place) for path, place in sorting.companions.items()]
    for label, side in sides.items():  # an RTTM with words is a transcript and speaker times in one
        timed = (path for path in side.paths if sorting.files[path].reading.turns)
        found += [(path, SPEAKER_TIMES, Place(label, sorting.recordings.get(path))) for path in timed]
    attachments = []
    for path, kind, place in found:
        system = sides[place.side].name if place.side and place.side in sides and place.side != reference else None
        recording = choices.recordings.get(path, place.recording)
        if system is None or system in corpus.systems:
            recording = recording if recording and recording in corpus.recordings else None
            attachments.append(Attachment(path, kind, sorting.files[path].reading, system, recording))
    return attachments


def audio_of(attachments: Sequence[Attachment], corpus: Corpus, remarks: Remarks) -> dict[str, str]:
    sounds = [item for item in attachments if item.kind == AUDIO]
    audio = {item.recording: item.path for item in sounds if item.recording}
    if loose := [item.path for item in sounds if not item.recording]:
        by_name = _audio_by_name(loose, corpus)
        audio = by_name | audio
        if unused := len(loose) - len(by_name):
            remarks.notes.append(f"{plural(unused, 'audio file')} matched no recording by name.")
    return audio


def _audio_by_name(paths: Sequence[str], corpus: Corpus) -> dict[str, str]:
    """By a column of file names where the ids are something else. One file and one recording need no name."""
    if len(paths) == 1 == len(corpus.recordings):
        return {corpus.recordings[0]: paths[0]}
    names = pd.Index(["/".join(parts_of(path)) for path in paths], dtype="str")
    for column in (corpus.conditions[title] for title in corpus.conditions.columns):
        if column.dtype == "str" and (rows := match(names, pd.Index(column.fillna("")))).max() >= 0:
            return {corpus.recordings[row]: path for path, row in zip(paths, rows, strict=True) if row >= 0}
    return {}
