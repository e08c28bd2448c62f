"""Where the equivalences need to look: around the errors of a first alignment, and no wider than matters.

Narrow windows recur, so most of them are answered from memory.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from wer_core.align.levenshtein import fewest_edits
from wer_core.align.steps import Step, Steps
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, any_within, before_dropping, lengths_of, owners
from wer_core.rules import OPTIONAL, Bearing, Normalizer

CONTEXT = 3  # matching tokens that a window may have on each side
MOST_PARTS = 6  # of a word written apart
_STEPS = np.arange(CONTEXT)


class Side(NamedTuple):
    """One text with its optional tokens, which of them count, and those alone."""

    tokens: Tokens
    is_counted: Flags
    counted: Tokens

    @classmethod
    def of(cls, tokens: Tokens) -> Side:
        counts = tokens.vocabulary.table(_is_counted, bool)
        is_counted = np.ones(len(tokens), bool) if counts.all() else counts[tokens.codes]
        return cls(tokens, is_counted, tokens if is_counted.all() else tokens.keep(is_counted))

    def bounds(self, row: Ints, start: Ints, stop: Ints) -> tuple[Ints, Ints]:
        """Stretches of counted tokens as stretches of all tokens, taking in the optional ones at their ends."""
        if self.counted is self.tokens:
            return start, stop
        offsets = self.tokens.offsets
        return np.maximum(self.among_all(start - 1) + 1, offsets[row]), np.minimum(
            self.among_all(stop), offsets[row + 1]
        )

    def among_all(self, positions: Ints) -> Ints:
        """Where the counted tokens at these positions stand among all the tokens."""
        return before_dropping(positions, (~self.is_counted).nonzero()[0])


class Windows(NamedTuple):
    """Positions among all the tokens of each side. Windows are in order, and never touch."""

    row: Ints
    reference_start: Ints
    reference_stop: Ints
    hypothesis_start: Ints
    hypothesis_stop: Ints


def find_windows(reference: Side, hypothesis: Side, normalizers: Sequence[Normalizer]) -> Windows:
    edits = fewest_edits(reference.counted, hypothesis.counted)
    if not len(edits.row):
        return Windows(*[edits.row] * 5)

    bearings = np.bitwise_or.reduce([reference.tokens.vocabulary.table(n.bearing, np.int8) for n in normalizers])
    said, starts_said = _survey(reference, bearings, edits.reference[edits.kind != Step.INSERTION.value])
    heard, starts_heard = _survey(hypothesis, bearings, edits.hypothesis[edits.kind != Step.DELETION.value])
    bounds, left, right = _group(edits, reference.counted, said, heard)
    first, last = edits.pick(bounds[:-1]), edits.pick(bounds[1:] - 1)
    windows = Windows(
        first.row,
        *reference.bounds(first.row, first.reference - left, last.reference_stop + right),
        *hypothesis.bounds(first.row, first.hypothesis - left, last.hypothesis_stop + right),
    )
    worthwhile = any_within(starts_said, *windows[1:3]) | any_within(starts_heard, *windows[3:])
    if any(normalizer.joins for normalizer in normalizers):
        worthwhile[_joinable(reference.counted, hypothesis.counted, edits, owners(lengths_of(bounds)))] = True
    return Windows(*(column[worthwhile] for column in windows))


def _is_counted(token: str) -> bool:
    return token[0] != OPTIONAL


def _near(flags: Flags, distance: int) -> Flags:
    near = flags.copy()
    for step in range(1, distance + 1):
        near[step:] |= flags[:-step]
        near[:-step] |= flags[step:]
    return near


def _survey(side: Side, table: Ints, wrong: Ints) -> tuple[Flags, Ints]:
    """Which counted tokens could bear on an error next to them, and where among all an equivalence may start."""
    bearings = table[side.tokens.codes]
    is_wrong = np.zeros(len(bearings), bool)
    is_wrong[side.among_all(wrong)] = True
    is_optional, is_numeric = ~side.is_counted, bearings & (Bearing.NUMBER | Bearing.BESIDE_NUMBER) > 0
    near_number = _near(bearings & Bearing.NUMBER > 0, CONTEXT)
    starts = is_wrong & ((bearings & Bearing.CANDIDATE > 0) | (near_number & (bearings & Bearing.NEEDS_NUMBER > 0)))
    matters = (near_number & is_numeric) | _near(is_optional | (starts & (bearings & Bearing.NEEDS_NEIGHBOURS > 0)), 2)
    # What matches may still be part of more: "14:30" against "14:30 Uhr", "phase one" against "phase I".
    starts |= is_optional | (is_wrong & is_numeric & _near(bearings & Bearing.ANCHOR > 0, 1))
    # Where words repeat, the first alignment may have matched the wrong one.
    codes = side.tokens.codes
    for step in (1, 2):
        repeated = codes[step:] == codes[:-step]
        matters[step:] |= repeated
        matters[:-step] |= repeated
    # The last entry stands for whatever lies beyond the ends.
    return np.append(matters[side.is_counted], False), starts.nonzero()[0]


def _group(edits: Steps, reference: Tokens, said: Flags, heard: Flags) -> tuple[Ints, Ints, Ints]:
    """Offsets that group the edits into windows, and how many hits each window takes in on its left and right."""
    bounds = edits.stretches(1)
    first, last = edits.pick(bounds[:-1]), edits.pick(bounds[1:] - 1)

    def run(ours: Ints, theirs: Ints, direction: int, room: Ints) -> Ints:
        steps = direction * _STEPS
        matter = said.take(ours[:, None] + steps, mode="clip") | heard.take(theirs[:, None] + steps, mode="clip")
        taken: Ints = np.minimum(np.logical_and.accumulate(matter, axis=1).sum(axis=1), room)
        return taken

    left = run(first.reference - 1, first.hypothesis - 1, -1, first.reference - reference.offsets[first.row])
    right = run(last.reference_stop, last.hypothesis_stop, 1, reference.offsets[first.row + 1] - last.reference_stop)
    hits = first.reference[1:] - last.reference_stop[:-1]
    # A lone hit between two errors may be chance.
    is_apart = (first.row[1:] != first.row[:-1]) | (hits > np.maximum(right[:-1] + left[1:], 1))
    starts = np.concatenate([[0], is_apart.nonzero()[0] + 1, [len(left)]])
    return bounds[starts], left[starts[:-1]], right[starts[1:] - 1]


def _weight(token: str) -> int:
    """Adds up when tokens are joined, so that arrays can find the few joins worth a look."""
    return sum(map(_square, token.encode()))


_square = [(byte * 2654435761) ** 2 % 1000003 for byte in range(256)].__getitem__


def _joinable(reference: Tokens, hypothesis: Tokens, edits: Steps, window: Ints) -> Ints:
    """The windows where neighbouring tokens of one side may join into a wrong token of the other."""
    weights = reference.vocabulary.table(_weight, np.int64)

    def wrong(tokens: Tokens, positions: Ints, skips: Step) -> tuple[Tokens, Ints, Ints]:
        is_present = edits.kind != skips.value
        at = positions[is_present]
        return tokens, at, weights[tokens.codes[at]] + (window[is_present] << 32)

    said, heard = wrong(reference, edits.reference, Step.INSERTION), wrong(hypothesis, edits.hypothesis, Step.DELETION)
    found = []
    for (tokens, at, own), (_, _, others) in (said, heard), (heard, said):
        others = np.append(np.sort(others), -1)
        parts = (weights[tokens.codes.take(at + step, mode="clip")] for step in (-1, *range(1, MOST_PARTS)))
        # The first part may have matched another word by chance: "news cast NewsNation", "newscast news nation".
        for rest in chain([next(parts)], accumulate(parts)):
            joined = own + rest
            found.append(joined[others[others[:-1].searchsorted(joined)] == joined])
    windows: Ints = np.minimum(np.concatenate(found) >> 32, window[-1])
    return windows
