"""One recording as a grid: the reference, with the vendors stacked under it word by word."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import regex
from numpy.typing import NDArray
from propcache.api import cached_property

from wer_core.align.alignment import Alignment
from wer_core.align.steps import Step
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, offsets_of, ranges
from wer_core.results import Results
from wer_core.rules import PRESETS, normalizer

BLANK = -1
_SPACING = regex.compile(r"[\s\p{P}]+")


@dataclass(frozen=True, eq=False)
class Lane:
    """One side's cells. Arrays have an item per column."""

    name: str
    tokens: Tokens
    position: Ints  # of the cell's token, or BLANK
    kind: Ints  # a Step, or BLANK where only other vendors inserted a word
    rule: NDArray[np.object_]  # the equivalence that respelled the cell's token, or ""

    @property
    def wrong(self) -> Flags:
        return self.kind > Step.HIT


@dataclass(frozen=True, eq=False)
class Stack:
    """A column holds a reference word, or a word that some vendor inserted."""

    results: Results
    row: int
    reference: Lane
    vendors: tuple[Lane, ...]

    def __len__(self) -> int:
        return len(self.reference.position)

    def column(self, position: int) -> int:
        """The first column after `position` reference words, where any insertions come first."""
        columns = (self.reference.position != BLANK).nonzero()[0]
        first = columns[min(position, len(columns)) - 1] + 1 if position and len(columns) else 0
        return int(min(first, max(len(self) - 1, 0)))

    def per_column(self, values: NDArray[Any], blank: object) -> NDArray[Any]:
        """Spread a value per reference word over the columns."""
        spread = np.full(len(self), blank, values.dtype)
        spread[self.reference.position != BLANK] = values
        return spread

    @cached_property
    def speakers(self) -> NDArray[np.object_]:
        """An inserted word belongs to the turn before it."""
        labels = pd.Series(self.per_column(self.reference.tokens.detail("speaker"), None), dtype=object)
        return labels.ffill().bfill().fillna("").to_numpy()

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """When each column starts, from the finest times that any side has. All NaN if none has any."""
        alignments = self.results.alignments
        sides = [alignments[self.vendors[0].name].reference, *(a.hypothesis for a in alignments.values())]
        recording = self.results.recordings[self.row]
        details = [side.source.details.get(recording) for side in sides]
        for level in ("words", "segments"):
            for name, detail in zip([None, *alignments], details, strict=True):
                spans = getattr(detail, level, None)
                if spans is not None and not np.isnan(spans.start).all():
                    return pd.Series(self.per_column(self._word_times(name), np.nan)).ffill().bfill().to_numpy()
        return np.full(len(self), np.nan)

    def _word_times(self, system: str | None) -> NDArray[np.float64]:
        if system is None:
            return self.reference.tokens.detail("start")
        alignment = self.results.alignments[system].take(np.array([self.row]))
        paired = alignment.pairs()
        times = np.full(len(self.reference.tokens), np.nan)
        paired = paired.pick(paired.reference < len(times))  # NIST alternations can lengthen a vendor's reference
        times[paired.reference] = alignment.hypothesis.detail("start")[paired.hypothesis]
        return times

    def fold_between(self, written: str, other: str) -> str:
        """The fold that makes two spellings equal, or "". Capitals and punctuation are too common to point out."""
        if written == other or _SPACING.sub("", written.lower()) == _SPACING.sub("", other.lower()):
            return ""
        languages = self.results.languages
        folds = normalizer(self.results.rules, languages.codes[languages.rows[self.row]]).folds_between(written, other)
        return next((name for name in folds if name not in PRESETS["basic"]), "")

    def find(self, query: str) -> Flags:
        """The columns where some side starts this text, whatever its case, spaces and punctuation."""
        found, wanted = np.zeros(len(self), bool), _searchable(query)
        for columns, words in self._searchable_lanes if wanted else ():
            starts = offsets_of(np.fromiter(map(len, words), np.int64, len(words)))[:-1]
            hits = [match.start() for match in regex.finditer(regex.escape(wanted), "".join(words), overlapped=True)]
            found[columns[np.isin(starts, hits)]] = True
        return found

    @cached_property
    def _searchable_lanes(self) -> list[tuple[Ints, list[str]]]:
        lanes = []
        for lane in (self.reference, *self.vendors):
            columns, tokens = (lane.position != BLANK).nonzero()[0], lane.tokens
            for words in (tokens.words(0, len(tokens)), tokens.written(np.arange(len(tokens)))):
                forms = {word: _searchable(word) for word in set(words)}
                lanes.append((columns, [forms[word] for word in words]))
        return lanes


def stack(results: Results, recording: str, systems: Sequence[str]) -> Stack:
    """Vendors whose NIST alternations gave them another reference than the first one's are left out."""
    row = results.corpus.reference.row(recording)
    alignments = {name: results.alignments[name].take(np.array([row])) for name in systems}
    reference = alignments[systems[0]].reference
    alignments = {name: a for name, a in alignments.items() if np.array_equal(a.reference.codes, reference.codes)}

    insertions = [a.edits.reference[a.edits.kind == Step.INSERTION] for a in alignments.values()]
    slots = np.max([np.bincount(before, minlength=len(reference) + 1) for before in insertions], axis=0)
    firsts = offsets_of(slots + 1)
    words, size = firsts[1:-1] - 1, int(firsts[-1]) - 1
    position = np.full(size, BLANK)
    position[words] = np.arange(len(reference))
    top = Lane("Reference", reference, position, np.minimum(position, Step.HIT), np.full(size, "", object))
    return Stack(results, row, top, tuple(_lane(name, a, firsts, words, size) for name, a in alignments.items()))


def _lane(name: str, alignment: Alignment, firsts: Ints, words: Ints, size: int) -> Lane:
    steps, respellings = alignment.steps(), alignment.respellings
    inserted = steps.kind == Step.INSERTION
    before = steps.reference[inserted]
    columns = np.empty(len(inserted), np.int64)
    columns[~inserted] = words
    columns[inserted] = firsts[before] + np.arange(len(before)) - before.searchsorted(before)

    kind, position = np.full((2, size), BLANK)
    kind[columns] = steps.kind
    spoken = columns[steps.kind != Step.DELETION]
    position[spoken] = np.arange(len(spoken))
    rule = np.full(size, "", object)
    names = np.array(respellings.rule, object).repeat(respellings.size)
    rule[spoken[ranges(respellings.position, respellings.size)]] = names
    return Lane(name, alignment.hypothesis, position, kind, rule)


def _searchable(text: str) -> str:
    return _SPACING.sub("", text.casefold())
