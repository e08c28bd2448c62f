"""Can subtitles be read in the time and the space that they are given?"""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex

from wer_core.analysis.captions.timing import cues_of, has_subtitles
from wer_core.results import Results, remembered

FAULTS = ("too_fast", "line_too_long", "too_many_lines", "too_brief", "too_long_on_screen")

_WIDE = regex.compile(r"[\p{East_Asian_Width=Wide}\p{East_Asian_Width=Fullwidth}]")
_UNSEEN = regex.compile(r"[\p{Mn}\p{Cf}]")


@dataclass(frozen=True)
class CaptionLimits:
    tolerance: float = 0.5  # seconds that a cue may be early or late
    reading_speed: float = 17.0  # characters a second
    line_length: int = 42
    lines: int = 2
    shortest: float = 0.8  # seconds on screen
    longest: float = 7.0
    delay: float = 2.0  # seconds within which a live word counts as shown in time


@remembered
def cue_faults(results: Results, system: str, limits: CaptionLimits) -> pd.DataFrame:
    """A row per cue, with its measurements and whether it breaks each limit."""
    rows = []
    for row, text, cues in cues_of(results.corpus.systems[system]):
        recording = results.recordings[row]
        for begin, stop, start, end in np.broadcast(cues.begin, cues.stop, cues.start, cues.end):
            if widths := [_width(line.strip()) for line in text[begin:stop].splitlines() if line.strip()]:
                rows.append((recording, text[begin:stop], start, end - start, sum(widths), max(widths), len(widths)))
    table = pd.DataFrame(rows, columns=["recording", "text", "start", "duration", "characters", "line_length", "lines"])
    duration = table["duration"].astype(float).round(3)
    speed = (table["characters"].astype(float) / duration.clip(lower=0)).round(6)
    return table.assign(
        duration=duration,
        reading_speed=speed,
        too_fast=speed > limits.reading_speed,
        line_too_long=table["line_length"] > limits.line_length,
        too_many_lines=table["lines"] > limits.lines,
        too_brief=duration < limits.shortest,
        too_long_on_screen=duration > limits.longest,
    )


@remembered
def readability(results: Results, limits: CaptionLimits) -> pd.DataFrame:
    """A row per system with subtitles: the share of cues that keep every limit, and the share that break each."""
    rows = {}
    for system, side in results.corpus.systems.items():
        if has_subtitles(side) and len(faults := cue_faults(results, system, limits)[list(FAULTS)]):
            rows[system] = (~faults.any(axis=1)).mean(), *faults.mean()
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="system"), ["readable", *FAULTS])


def _width(line: str) -> int:
    """A Chinese or Japanese character takes the room, and about the reading time, of two letters."""
    if line.isascii():
        return len(line)
    seen = _UNSEEN.sub("", unicodedata.normalize("NFC", line))
    return len(seen) + len(_WIDE.findall(seen))
