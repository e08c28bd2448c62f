"""Error counts and the measures that follow from them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from propcache.api import cached_property

from wer_core.arrays import Ints


class Counts(NamedTuple):
    """One system's word counts, per recording."""

    hits: Ints
    substitutions: Ints
    deletions: Ints
    insertions: Ints

    @classmethod
    def of(cls, errors: Ints, substitutions: Ints, reference_words: Ints, hypothesis_words: Ints) -> Counts:
        # D - I is the difference in length, and D + I is what the substitutions leave of the errors.
        deletions = (errors - substitutions + reference_words - hypothesis_words) // 2
        hits = reference_words - substitutions - deletions
        return cls(hits, substitutions, deletions, errors - substitutions - deletions)

    @property
    def errors(self) -> Ints:
        return self.substitutions + self.deletions + self.insertions

    @property
    def reference_words(self) -> Ints:
        return self.hits + self.substitutions + self.deletions

    def take(self, rows: Ints) -> Counts:
        return Counts(*(column[rows] for column in self))


class CharacterCounts(NamedTuple):
    errors: Ints
    reference_characters: Ints


@dataclass(frozen=True)
class Score:
    """Counts pooled over utterances, and their rates as fractions. A rate is None where its denominator is 0."""

    hits: int
    substitutions: int
    deletions: int
    insertions: int
    _rows: Counts = field(repr=False, compare=False)
    _characters: Callable[[], CharacterCounts] | None = field(repr=False, compare=False)

    @classmethod
    def pool(cls, rows: Counts, characters: Callable[[], CharacterCounts] | None = None) -> Score:
        hits, substitutions, deletions, insertions = (int(column.sum()) for column in rows)
        return cls(hits, substitutions, deletions, insertions, rows, characters)

    @property
    def errors(self) -> int:
        return self.substitutions + self.deletions + self.insertions

    @property
    def reference_words(self) -> int:
        return self.hits + self.substitutions + self.deletions

    @property
    def wer(self) -> float | None:
        return rate(self.errors, self.reference_words)

    @property
    def mean_wer(self) -> float | None:
        """The mean of the utterances' own rates. An empty reference has none."""
        words = self._rows.reference_words
        return rate(float((self._rows.errors[words > 0] / words[words > 0]).sum()), np.count_nonzero(words))

    @cached_property
    def cer(self) -> float | None:
        if self._characters is None:
            return None
        errors, characters = self._characters()
        return rate(errors.sum(), characters.sum())

    @property
    def mer(self) -> float | None:
        return rate(self.errors, self.errors + self.hits)

    @property
    def wip(self) -> float | None:
        return rate(self.hits**2, self.reference_words * (self.hits + self.substitutions + self.insertions))

    @property
    def wil(self) -> float | None:
        return None if self.wip is None else 1 - self.wip

    @property
    def ser(self) -> float | None:
        return rate(np.count_nonzero(self._rows.errors), len(self._rows.hits))


def rate(part: float | np.integer, whole: float | np.integer) -> float | None:
    return float(part / whole) if whole else None
