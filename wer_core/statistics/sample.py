"""Error counts over independent units, and the spread of the rates pooled from them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from propcache.api import cached_property

from wer_core.arrays import Ints

Floats = NDArray[np.floating[Any]]

ALPHA = 0.05
FEWEST_UNITS = 5  # with four, one of two equal systems wins them all one time in eight
_CHUNK = 1 << 11  # units at a time, which keeps the work in the processor's cache


@dataclass(frozen=True, eq=False)
class Sample:
    """A row per system and a column per unit. `words` has a single row where all systems share their references."""

    errors: Floats
    words: Floats

    def take(self, columns: Ints) -> Sample:
        return Sample(self.errors.take(columns, axis=1), self.words.take(columns, axis=1))

    def merge(self, groups: Ints) -> Sample:
        """Add up the units of each group."""
        _, slots = np.unique(groups, return_inverse=True)
        sums: list[Floats] = [
            np.array([np.bincount(slots, row) for row in side], float) for side in (self.errors, self.words)
        ]
        return Sample(*sums)

    @cached_property
    def size(self) -> int:
        """Units with an empty reference add their insertions, but are no evidence about a rate."""
        return int(np.count_nonzero(self.words[0]))

    @cached_property
    def total_errors(self) -> Floats:
        return np.asarray(self.errors.sum(axis=1, dtype=float))

    @cached_property
    def total_words(self) -> Floats:
        return np.broadcast_to(self.words.sum(axis=1, dtype=float), len(self.errors))

    @cached_property
    def rates(self) -> Floats:
        return self.total_errors / np.where(self.total_words > 0, self.total_words, np.nan)

    @cached_property
    def covariance(self) -> Floats:
        """Of the pooled rates: the bias-reduced cluster-robust estimate (CR2). Needs two units."""
        total = np.zeros((len(self.errors),) * 2)
        for start in range(0, self.errors.shape[1], _CHUNK):
            part = slice(start, start + _CHUNK)
            residuals = self.rates[:, None] * self.words[:, part]
            residuals -= self.errors[:, part]
            # A long unit pulls the pooled rate towards itself, which shrinks its own residual.
            residuals /= np.sqrt(1 - self._shares[part])
            total += residuals @ residuals.T
        return total / np.outer(self.total_words, self.total_words)

    @cached_property
    def degrees_of_freedom(self) -> float:
        """Bell and McCaffrey's: one less than the units if they are equally long, and fewer if some dominate."""
        squares = self._shares**2
        weights = squares / (1 - self._shares)
        return max(1.0, float(1 / (squares.sum() + weights.sum() ** 2 - (weights**2).sum())))

    @cached_property
    def _shares(self) -> Floats:
        return np.asarray(self.words[0].astype(float) / self.total_words[0])
