"""A live captioner's log: a JSON object per result, such as {"time": 1.4, "text": "good mor", "final": false}."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from wer_core import limits
from wer_core.formats.pieces import Piece, spans
from wer_core.formats.reading import UNNAMED, Reading, speech
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, either
from wer_core.problems import InputError
from wer_core.rules import UNSPACED
from wer_core.transcript import Transcript

# Capitals and punctuation, which usually come with the final result, rewrite no word.
_WORD = regex.compile(rf"(?V1)[{UNSPACED}]|[\w--[{UNSPACED}]]+(?:['’‘][a-z]+|[.,:]\d+)*")
_FINAL = ("final", "is_final", "isFinal")
_LATEST = 1e6  # seconds; a later time is a clock's, not the recording's


@dataclass(frozen=True, eq=False)
class LiveTranscript(Transcript):
    """The text as it finally stood, and how it got there."""

    shown: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))  # when each of `words` showed for good
    rewritten: int = 0  # words that showed, and were then changed or taken back


class _Result(NamedTuple):
    time: float
    text: str
    is_final: bool


def read(items: list[Json]) -> Reading | None:
    if not any(map(_is_result, items)):
        return None
    logs: dict[str, list[_Result]] = {}
    for line, item in enumerate(items, 1):
        logs.setdefault(label(item.get("recording", UNNAMED)), []).append(_result(item, line))
    transcripts = {name: _replay(sorted(log, key=lambda result: result.time)) for name, log in logs.items()}
    return Reading("Live caption log", speech(transcripts), stripped=("Partial results that were later replaced",))


def _is_result(item: Json) -> bool:
    """A partial result with its time under another name counts too: any other reader would score it as speech."""
    is_final = either(item, *_FINAL)
    is_timed = "time" in item or (is_final is False and bool(item.keys() & {"start", "timestamp"}))
    return "text" in item and is_final is not None and is_timed


def _result(item: Json, line: int) -> _Result:
    time, text, is_final = number(item.get("time")), item.get("text"), either(item, *_FINAL)
    if not 0 <= time < _LATEST:
        raise InputError(f"result {line} of this caption log needs a “time” in seconds from the start of the audio.")
    if not isinstance(text, str) or is_final not in (True, False, None):
        raise InputError(f"result {line} of this caption log needs a “text” in quotes, and true or false as “final”.")
    return _Result(time, text.strip(), bool(is_final))


def _replay(log: list[_Result]) -> LiveTranscript:
    """Each result replaces the line on screen. A final one also ends the line, and so does the end of the log."""
    lines: list[str] = []
    shown: list[float] = []
    on_screen: list[str] = []
    since: list[float] = []
    rewritten = 0
    for result in log:
        words = [word.casefold() for word in _WORD.findall(result.text)]
        times = [result.time] * len(words)
        rewritten += len(on_screen)
        for old, new, size in LCSseq.editops(on_screen, words).as_matching_blocks():
            times[new : new + size] = since[old : old + size]
            rewritten -= size
        on_screen, since = words, times
        if result.is_final or result is log[-1]:
            lines.append(result.text)
            shown += since
            on_screen, since = [], []
    limits.check(len(shown), limits.RECORDING_WORDS, "words in one recording")
    text = "\n".join(filter(None, lines))
    found = list(_WORD.finditer(text))
    places = spans([Piece(word[0]) for word in found], *np.array([word.span() for word in found]).T) if found else None
    return LiveTranscript(text, places, shown=np.array(shown), rewritten=rewritten)
