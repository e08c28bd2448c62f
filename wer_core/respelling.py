"""The second layer of the rules: around wrong stretches, give the hypothesis the reference's spelling."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wer_core.arrays import Flags, Ints, lengths_of, offsets_of, owners, ranges
from wer_core.levenshtein import Step, Steps, fewest_edits
from wer_core.rules import Normalizer, Respelling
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


class Respeller:
    """Respells hypotheses against one reference. Vendors often err alike, so each distinct window is tried once."""

    def __init__(self, normalizers: Sequence[Normalizer], languages: Ints) -> None:
        self._normalizers = normalizers
        self._languages = languages
        self._known: dict[tuple[int, bytes, bytes], Sequence[Respelling]] = {}

    def respell(
        self, spoken: Tokens, counted: Flags, reference: Tokens, hypothesis: Tokens
    ) -> tuple[Tokens, Respellings]:
        """`spoken` is the reference with its optional tokens, and `counted` marks the others."""
        edits = fewest_edits(reference, hypothesis) if any(n.equates for n in self._normalizers) else None
        if edits is None or not len(edits.row):
            return hypothesis, Respellings.none(hypothesis)
        bounds = edits.stretches(CONTEXT + 1)
        first, last = edits.pick(bounds[:-1]), edits.pick(bounds[1:] - 1)
        kept = np.concatenate([[-1], counted.nonzero()[0], [len(spoken)]])

        def windows(margin: int) -> tuple[Ints, Ints, Ints, Ints]:
            row = first.row
            left = np.minimum(margin, first.reference - reference.offsets[row])
            right = np.minimum(margin, reference.offsets[row + 1] - last.reference_stop)
            return (
                np.maximum(kept[first.reference - left], spoken.offsets[row] - 1) + 1,
                np.minimum(kept[last.reference_stop + right + 1], spoken.offsets[row + 1]),
                first.hypothesis - left,
                last.hypothesis_stop + right,
            )

        candidate = np.logical_or.reduce([spoken.vocabulary.table(n.is_candidate, bool) for n in self._normalizers])
        in_reference = offsets_of(candidate[spoken.codes] | ~counted)
        in_hypothesis = offsets_of(candidate[hypothesis.codes])
        a, b, c, d = windows(1)
        worthwhile = (in_reference[b] > in_reference[a]) | (in_hypothesis[d] > in_hypothesis[c])
        if any(normalizer.joins for normalizer in self._normalizers):
            worthwhile[_joinable(reference, hypothesis, edits, owners(lengths_of(bounds)))] = True
        chosen = [column[worthwhile].tolist() for column in (first.row, self._languages[first.row], *windows(CONTEXT))]
        return _apply(hypothesis, self._equate(spoken, hypothesis, chosen))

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
    if not found:
        return hypothesis, Respellings.none(hypothesis)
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
