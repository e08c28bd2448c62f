"""Diarization error rate: the share of speaking time that is missed, invented or given to the wrong speaker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wer_core.analysis.speakers.mapping import best_mapping
from wer_core.analysis.speakers.turns import SILENCE, Turns

PARTS = ("missed", "false_alarm", "confusion")


@dataclass(frozen=True)
class DerOptions:
    collar: float = 0.0  # seconds left out on each side of a reference turn's start and end
    overlap: bool = True  # score the time in which the reference has several speakers at once
    pause: float = 0.5  # where only words are timed, the longest gap inside one turn

    def __str__(self) -> str:
        collar = f"a collar of {self.collar:g} s on each side" if self.collar else "no collar"
        return f"{collar}, overlapping speech {'scored' if self.overlap else 'left out'}"


class Seconds(NamedTuple):
    missed: float
    false_alarm: float
    confusion: float
    speech: float


def der(
    reference: Mapping[str, Turns], systems: Mapping[str, Mapping[str, Turns]], options: DerOptions
) -> pd.DataFrame:
    """A row per system: `der` and its parts, as shares of the reference's speaking time.

    A recording that a system lacks is all missed. A system with no turns at all provides none, and is NaN.
    """
    table = pd.DataFrame(np.nan, pd.Index(list(systems), name="system"), ["der", *PARTS])
    for system, heard in systems.items():
        if heard and reference:
            seconds = [der_seconds(said, heard.get(name, SILENCE), options) for name, said in reference.items()]
            *errors, speech = np.sum(seconds, axis=0)
            if speech:
                table.loc[system] = np.array([sum(errors), *errors]) / speech
    return table


def der_seconds(reference: Turns, hypothesis: Turns, options: DerOptions) -> Seconds:
    """Time is cut at every boundary, so that within each slice the same people speak throughout."""
    reference, hypothesis = (side.pick(side.end > side.start) for side in (reference, hypothesis))
    edges = np.concatenate([reference.start, reference.end])
    collars = Turns(edges - options.collar, edges + options.collar, np.zeros(len(edges), object))
    cuts = np.unique(np.concatenate([collars.start, collars.end, edges, hypothesis.start, hypothesis.end]))
    said, heard = _activity(reference, cuts), _activity(hypothesis, cuts)
    speaking, credited = said.sum(axis=0), heard.sum(axis=0)
    is_scored = ~_activity(collars, cuts).any(axis=0) & (options.overlap | (speaking < 2))
    seconds = np.diff(cuts) * is_scored

    speakers, labels = best_mapping((said * seconds) @ heard.T)
    right = np.minimum(said[speakers], heard[labels]).sum(axis=0)
    both = np.minimum(speaking, credited)
    return Seconds(*(float(count @ seconds) for count in (speaking - both, credited - both, both - right, speaking)))


def _activity(turns: Turns, cuts: NDArray[np.float64]) -> NDArray[np.int32]:
    """How many turns each speaker (rows) has in each slice of time (columns)."""
    codes, speakers = pd.factorize(turns.speaker)
    changes = np.zeros((len(speakers), len(cuts)), np.int32)
    np.add.at(changes, (codes, cuts.searchsorted(turns.start)), 1)
    np.add.at(changes, (codes, cuts.searchsorted(turns.end)), -1)
    return changes.cumsum(axis=1, dtype=np.int32)[:, :-1]
