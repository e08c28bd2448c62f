"""Who spoke when, from speaker-time files or from a timed transcript."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wer_core.analysis.speakers.labels import Field, speaker_field, tell_apart
from wer_core.arrays import Flags
from wer_core.transcript import Spans, Transcript, Transcripts


class Turns(NamedTuple):
    """Stretches of speech in one recording, in seconds. They may overlap."""

    start: NDArray[np.float64]
    end: NDArray[np.float64]
    speaker: NDArray[np.object_]

    def pick(self, which: Flags) -> Turns:
        return Turns(self.start[which], self.end[which], self.speaker[which])


SILENCE = Turns(np.zeros(0), np.zeros(0), np.zeros(0, object))


def side_turns(side: Transcripts | None, speaker_times: Mapping[str, Spans], pause: float) -> dict[str, Turns]:
    """By recording, where they are known. Speaker times (RTTM) come first, then timed segments, then timed words."""
    found: dict[str, Turns] = {}
    if side is not None and (field := speaker_field(side)):
        found = {name: turns for name, item in side.details.items() if (turns := _spoken(item, field, pause))}
    if tell_apart([set(spans.speaker) for spans in speaker_times.values()]):
        found |= {name: Turns(spans.start, spans.end, spans.speaker) for name, spans in speaker_times.items()}
    return found


def _spoken(transcript: Transcript, field: Field, pause: float) -> Turns | None:
    segments, words = transcript.segments, transcript.words
    if segments and np.isfinite(segments.end - segments.start).all() and (getattr(segments, field) != "").any():
        return Turns(segments.start, segments.end, getattr(segments, field))
    if not words or not (timed := np.isfinite(words.end - words.start)).any():
        return None
    speaker = getattr(words, field)
    if segments:
        speaker = np.where(speaker == "", getattr(segments, field)[segments.at(words.begin)], speaker)
    return _join(Turns(words.start, words.end, speaker).pick(timed), pause)


def _join(words: Turns, pause: float) -> Turns:
    """One speaker's words make one turn while they are at most `pause` seconds apart."""
    codes = pd.factorize(words.speaker)[0]
    order = np.lexsort((words.start, codes))
    start, codes = words.start[order], codes[order]
    reach = np.asarray(pd.Series(words.end[order]).groupby(codes).cummax(), np.float64)
    first = np.append(True, (codes[1:] != codes[:-1]) | ((start[1:] - reach[:-1]).round(6) > pause))
    return Turns(start[first], reach[np.roll(first, -1)], words.speaker[order][first])
