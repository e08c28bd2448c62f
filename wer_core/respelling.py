"""The second layer of the rules: around wrong stretches, give the hypothesis the reference's spelling."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wer_core.arrays import Flags, Ints, lengths_of, offsets_of, owners, ranges
from wer_core.levenshtein import Step, Steps, fewest_edits
from wer_core.rules import OPTIONAL, Normalizer, Respelling
from wer_core.tokens import Places, Tokens

CONTEXT = 3  # matching tokens that a window has on each side, and may have between its errors
MOST_PARTS = 4  # of a word written apart


class Respellings(NamedTuple):
    """The record of what the equivalences did: tokens `start:stop` of `before` became `size` tokens at `position`."""

    before: Tokens
    row: Ints
    start: Ints
    stop: Ints
    position: Ints
    size: Ints
    rule: Sequence[str]

    @classmethod
    def none(cls, hypothesis: Tokens) -> Respellings:
        empty = np.zeros(0, np.int64)
        return cls(hypothesis, empty, empty, empty, empty, empty, ())

    def take(self, rows: Ints, hypothesis: Tokens) -> Respellings:
        """Those in some rows of the respelled `hypothesis`, renumbered as `Tokens.take` does."""
        firsts = self.row.searchsorted(rows)
        sizes = self.row.searchsorted(rows, side="right") - firsts
        which, row, before = ranges(firsts, sizes), owners(sizes), self.before.take(rows)
        shift = before.offsets[row] - self.before.offsets[rows[row]]
        position = self.position[which] + (offsets_of(hypothesis.lengths[rows])[:-1] - hypothesis.offsets[rows])[row]
        rules = [self.rule[index] for index in which.tolist()]
        return Respellings(
            before, row, self.start[which] + shift, self.stop[which] + shift, position, self.size[which], rules
        )


class _Stretches:
    """One side of the wrong stretches, which were found among its counted tokens."""

    def __init__(self, tokens: Tokens, is_counted: Flags, counted: Tokens, row: Ints, start: Ints, stop: Ints) -> None:
        self._codes, self._start, self._stop = tokens.codes, start, stop
        self._places = np.concatenate([[-1], is_counted.nonzero()[0], [len(tokens)]])
        self._room = start - counted.offsets[row], counted.offsets[row + 1] - stop
        self._ends = tokens.offsets[row], tokens.offsets[row + 1]

    def widen(self, margin: int) -> tuple[Ints, Ints]:
        """Their bounds among all tokens, with some matching tokens each side and the optional ones next to those."""
        left, right = (np.minimum(margin, room) for room in self._room)
        return (
            np.maximum(self._places[self._start - left] + 1, self._ends[0]),
            np.minimum(self._places[self._stop + right + 1], self._ends[1]),
        )

    def holds(self, table: Flags, margin: int) -> Flags:
        start, stop = self.widen(margin)
        places = table[self._codes].nonzero()[0]
        return places.searchsorted(stop) > places.searchsorted(start)


def counted_tokens(tokens: Tokens) -> Flags:
    """Which tokens are not optional."""
    counted: Flags = tokens.vocabulary.table(_is_counted, bool)[tokens.codes]
    return counted


def _is_counted(token: str) -> bool:
    return token[0] != OPTIONAL


def _reaches(token: str) -> bool:
    """Whether it bears on the words beside it even if it matches itself: "14:30" against "14:30 Uhr"."""
    return token[0] == OPTIONAL or token[0].isdigit() or token[-1].isdigit()


class Respeller:
    """Respells hypotheses against one reference. Vendors often err alike, so each distinct window is tried once."""

    def __init__(self, normalizers: Sequence[Normalizer], languages: Ints) -> None:
        self._normalizers = normalizers
        self._languages = languages
        self._known: dict[tuple[int, bytes, bytes], Sequence[Respelling]] = {}

    def respell(self, spoken: Tokens, counted: Flags, reference: Tokens, written: Tokens) -> tuple[Tokens, Respellings]:
        """`spoken` is the reference with its optional tokens, and `counted` marks the others.

        The optional tokens of `written` are left out of the result, unless one turns out to match.
        """
        if not any(normalizer.equates for normalizer in self._normalizers):
            return written, Respellings.none(written)
        is_heard = counted_tokens(written)
        hypothesis = written if is_heard.all() else written.keep(is_heard)
        edits = fewest_edits(reference, hypothesis)
        if not len(edits.row):
            return hypothesis, Respellings.none(hypothesis)
        bounds = edits.stretches(CONTEXT + 1)
        first, last = edits.pick(bounds[:-1]), edits.pick(bounds[1:] - 1)
        sides = (
            _Stretches(spoken, counted, reference, first.row, first.reference, last.reference_stop),
            _Stretches(written, is_heard, hypothesis, first.row, first.hypothesis, last.hypothesis_stop),
        )
        table = spoken.vocabulary.table
        inside = np.logical_or.reduce([table(normalizer.is_candidate, bool) for normalizer in self._normalizers])
        worthwhile = np.zeros(len(first.row), bool)
        for side in sides:
            worthwhile |= side.holds(inside, 0) | side.holds(table(_reaches, bool), 1)
        if any(normalizer.joins for normalizer in self._normalizers):
            worthwhile[_joinable(reference, hypothesis, edits, owners(lengths_of(bounds)))] = True
        columns = first.row, self._languages[first.row], *sides[0].widen(CONTEXT), *sides[1].widen(CONTEXT)
        found = self._equate(spoken, written, [column[worthwhile].tolist() for column in columns])
        if not found:
            return hypothesis, Respellings.none(hypothesis)
        respelled, record = _apply(written, found)
        if hypothesis is written:
            return respelled, record
        kept = counted_tokens(respelled)
        return respelled.keep(kept), record._replace(position=offsets_of(kept)[record.position])

    def _equate(self, spoken: Tokens, hypothesis: Tokens, windows: list[list[int]]) -> list[tuple[int, Respelling]]:
        found, done = [], 0
        references, hypotheses = spoken.codes.tobytes(), hypothesis.codes.tobytes()
        width = spoken.codes.itemsize
        for row, language, a, b, c, d in zip(*windows, strict=True):
            key = language, references[a * width : b * width], hypotheses[c * width : d * width]
            respellings = self._known.get(key)
            if respellings is None:
                equate = self._normalizers[language].equate
                respellings = self._known[key] = equate(spoken.words(a, b), hypothesis.words(c, d))
            for start, stop, tokens, rule in respellings:
                if c + start >= done:  # neighbouring windows may share their context
                    found.append((row, Respelling(c + start, c + stop, tokens, rule)))
                    done = c + stop
        return found


def _weight(token: str) -> int:
    """Adds up when tokens are joined, so that arrays can find the few joins worth a look."""
    return sum(map(_square, token.encode()))


_square = [(byte * 2654435761) ** 2 % 1000003 for byte in range(256)].__getitem__


def _joinable(reference: Tokens, hypothesis: Tokens, edits: Steps, window: Ints) -> Ints:
    """The windows where neighbouring tokens of one side may join into a wrong token of the other."""
    weights = reference.vocabulary.table(_weight, np.int64)
    singles, joins = [], []
    sides = (reference, edits.reference, Step.INSERTION.value), (hypothesis, edits.hypothesis, Step.DELETION.value)
    for tokens, positions, skips in sides:
        wrong = edits.kind != skips
        run = weights[tokens.codes.take(positions[wrong, None] + np.arange(MOST_PARTS), mode="clip")].cumsum(axis=1)
        run += window[wrong, None] << 32
        singles.append(run[:, 0])
        joins.append(run[:, 1:].ravel())
    found = [own[_among(own, other)] for own, other in zip(singles, reversed(joins), strict=True)]
    return np.minimum(np.concatenate(found) >> 32, window[-1])


def _among(values: Ints, others: Ints) -> Flags:
    others.sort()
    return others.searchsorted(values, side="right") > others.searchsorted(values)


def _apply(hypothesis: Tokens, found: list[tuple[int, Respelling]]) -> tuple[Tokens, Respellings]:
    row, start, stop, size = np.array([(row, new.start, new.stop, len(new.tokens)) for row, new in found]).T
    words = chain.from_iterable(new.tokens for _, new in found)
    added = np.fromiter(map(hypothesis.vocabulary.__getitem__, words), np.int32)
    # Alternate between untouched runs and new tokens, the latter being kept behind the old ones.
    starts, lengths = np.zeros((2, 2 * len(found) + 1), np.int64)
    starts[2::2], starts[1::2] = stop, len(hypothesis) + offsets_of(size)[:-1]
    lengths[::2], lengths[1::2] = np.append(start, len(hypothesis)) - starts[::2], size
    offsets = (
        hypothesis.offsets + offsets_of(size - (stop - start))[row.searchsorted(np.arange(len(hypothesis.offsets)))]
    )

    def splice(old: Ints, new: Ints) -> Ints:
        return np.concatenate([old, new])[ranges(starts, lengths)]

    def locate() -> Places:
        begins, stops = hypothesis.places
        return Places(splice(begins, begins[start].repeat(size)), splice(stops, stops[stop - 1].repeat(size)))

    respelled = Tokens(hypothesis.source, hypothesis.vocabulary, splice(hypothesis.codes, added), offsets, locate)
    rules = [new.rule for _, new in found]
    return respelled, Respellings(hypothesis, row, start, stop, offsets_of(lengths)[1:-1:2], size, rules)
