"""How long each recording lasts."""

from __future__ import annotations

import re

import numpy as np
import pandas as pd

from wer_core.analysis.conditions.values import numbers_in
from wer_core.headers import means, mentions
from wer_core.results import Results, remembered
from wer_core.statistics.sample import Floats
from wer_core.transcript import Transcript

_UNITS = {
    r"ms|msec|millis\w*|мс|毫秒": 0.001,
    r"s|secs?|seconds?|sek\w*|secondi|с|сек\w*|soniya|秒": 1.0,
    r"mins?|minut\w*|мин\w*|daqiqa|分钟|分鐘": 60.0,
    r"h|hrs?|hours?|stunden|ore|ч|час\w*|soat|小时|小時": 3600.0,
}
_NOT_AUDIO = r"words?|chars?|characters|tokens?|text|bytes|samples|frames|processing|request|job|hold|wait|слов\w*"
_SLOWEST, _FASTEST = 1, 1000  # words a minute


@remembered
def durations(results: Results) -> pd.Series:
    """Seconds, or NaN: from a duration condition, or start and end conditions, or else the transcripts' times."""
    seconds = _stated(results)
    unknown = ~(seconds > 0)
    if unknown.any():
        seconds = np.where(unknown, _spanned(results), seconds)
    return pd.Series(np.where(seconds > 0, seconds, np.nan), results.recordings, name="seconds")


@remembered
def duration_column(results: Results) -> str | None:
    for name, values in results.corpus.conditions.items():
        if mentions(str(name), "duration") and not _has_word(str(name), _NOT_AUDIO) and (_times(values) > 0).any():
            return str(name)
    return None


def _stated(results: Results) -> Floats:
    columns = results.corpus.conditions.rename(columns=str)
    start, end = (
        next((name for name in columns.columns if means(_without_unit(name), role)), None) for role in ("start", "end")
    )
    if name := duration_column(results):
        values = _times(columns[name])
    elif start and end:
        name, values = end, _times(columns[end]) - _times(columns[start])
    else:
        return np.full(len(columns), np.nan)
    is_clock = ":" in str(next(iter(columns[name].dropna()), ""))
    return values if is_clock else values * _unit(name, values, results)


def _unit(header: str, values: Floats, results: Results) -> float:
    """Seconds per unit: as the header says, or else the first unit at which people could be speaking."""
    for words, seconds in _UNITS.items():
        if _has_word(header, words):
            return seconds
    known = values > 0
    spoken = next(iter(results.counts.values())).reference_words[known].sum()
    per_minute = 60 * spoken / values[known].sum() if known.any() else 0
    return next((unit for unit in (1.0, 60.0, 0.001) if _SLOWEST <= per_minute / unit <= _FASTEST), 1.0)


def _times(column: pd.Series) -> Floats:
    """Plain numbers, or clock times such as 1:02:03.5 as seconds."""
    if (numbers := numbers_in(column)) is not None:
        return numbers
    parts = column.astype("str").str.replace(",", ".").str.extract(r"^(?:(\d+):)?(\d+):(\d+\.?\d*)$").astype(float)
    return np.asarray(parts[0].fillna(0) * 3600 + parts[1] * 60 + parts[2])


def _spanned(results: Results) -> Floats:
    """From the first timed word to the last, on the side that covers most."""
    seconds = np.zeros(len(results.recordings))
    for side in (results.corpus.reference, *results.corpus.systems.values()):
        if side.details:
            rows = results.recordings.get_indexer(pd.Index(list(side.details)))
            seconds[rows] = np.fmax(seconds[rows], [_span(transcript) for transcript in side.details.values()])
    return seconds


def _span(transcript: Transcript) -> float:
    timed = filter(None, (transcript.segments, transcript.words))
    return float(np.fmax.reduce([np.fmax.reduce(s.end) - np.fmin.reduce(s.start) for s in timed], initial=0))


def _has_word(header: str, words: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", header)
    return bool(re.search(rf"\b({words})\b", spaced, re.IGNORECASE))


def _without_unit(header: str) -> str:
    return re.sub(rf"(?i)[\W_]+(time|{'|'.join(_UNITS)})\b\W*", "", header)
