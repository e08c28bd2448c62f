"""Finding many phrases at once in an array of words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from wer_core.analysis.wordlists import Phrase
from wer_core.analysis.words.plain import Glossary, Words
from wer_core.arrays import Flags, Ints, lengths_of, ranges

T = TypeVar("T")


class Matches(NamedTuple):
    """Runs of positions, each with a label."""

    start: Ints
    stop: Ints
    label: Ints

    @staticmethod
    def join(*parts: Matches) -> Matches:
        return Matches(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))

    def labelled(self, label: int) -> Matches:
        return self._replace(label=np.full(len(self.start), label))

    def pick(self, which: Ints | Flags) -> Matches:
        return Matches(self.start[which], self.stop[which], self.label[which])

    @property
    def positions(self) -> Ints:
        return ranges(self.start, self.stop - self.start)

    def spread(self, values: Ints) -> Ints:
        """A value per match, repeated for each of its words."""
        return values.repeat(self.stop - self.start)


def runs_of(words: Words, flags: Flags, ends: Flags | None = None) -> Matches:
    """Each stretch of flagged words within a row. One also stops after a word that `ends` flags."""
    positions, goes_on = flags.nonzero()[0], flags if ends is None else flags & ~ends
    bounds = np.append((~words.neighbour(goes_on, positions, -1)).nonzero()[0], len(positions))
    start = positions[bounds[:-1]]
    return Matches(start, start + lengths_of(bounds), np.zeros(len(start), np.int8))


class PhraseFinder(Generic[T]):
    """A trie over word codes, which all candidate positions walk together."""

    def __init__(self, size: int, phrases: Iterable[tuple[Iterable[int], T]]) -> None:
        """`phrases` are runs of codes below `size`, each with a label. Of equal ones the first counts."""
        self.labels: list[T] = []
        self._size = size
        edges: dict[int, int] = {}
        ends: dict[int, int] = {}
        for codes, label in phrases:
            node = 0
            for code in codes:
                node = edges.setdefault(node * size + code, len(edges) + 1)
            if node and node not in ends:
                ends[node] = len(self.labels)
                self.labels.append(label)
        self._edges = np.array(sorted(edges), np.int64)
        self._targets = np.array([edges[edge] for edge in sorted(edges)], np.int64)
        self._ends = np.full(len(edges) + 1, -1)
        self._ends[list(ends)] = list(ends.values())
        self._opens = np.zeros(size, bool)
        self._opens[self._edges[self._edges < size]] = True

    @staticmethod
    def of(glossary: Glossary, listed: Callable[[str], Iterable[tuple[Phrase, T]]]) -> PhraseFinder[T]:
        """`listed` gives a language's labelled phrases."""
        phrases = (
            ([glossary[word, language] for word in phrase], label)
            for language in glossary.languages
            for phrase, label in listed(language)
            if all((word, language) in glossary for word in phrase)
        )
        return PhraseFinder(len(glossary), phrases)

    def find(self, words: Words) -> Matches:
        """The longest phrase at each position, except those inside an earlier match. Labels index `labels`."""
        start = self._opens[words.codes].nonzero()[0]
        stop, label = start.copy(), np.full(len(start), -1)
        walking, node, at = np.arange(len(start)), np.zeros(len(start), np.int64), start
        while len(walking):
            wanted = node * self._size + words.codes[at]
            edge = np.minimum(self._edges.searchsorted(wanted), len(self._edges) - 1)
            goes_on = self._edges[edge] == wanted
            walking, node, at = walking[goes_on], self._targets[edge[goes_on]], at[goes_on] + 1
            ended = self._ends[node] >= 0
            stop[walking[ended]], label[walking[ended]] = at[ended], self._ends[node[ended]]
            in_row = ~words.opens_row[at]
            walking, node, at = walking[in_row], node[in_row], at[in_row]
        found = Matches(start, stop, label).pick(label >= 0)
        return found.pick(np.diff(np.maximum.accumulate(found.stop), prepend=0) > 0)
