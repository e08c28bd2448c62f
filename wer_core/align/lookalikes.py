"""Among equally good alignments, prefer the one that substitutes similar words for each other."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from wer_core.align.steps import Step, Steps
from wer_core.align.tokens import Tokens
from wer_core.arrays import Ints, lengths_of, offsets_of, owners, ranges


def pair_lookalikes(reference: Tokens, hypothesis: Tokens, edits: Steps) -> Steps:
    """Against "a reminder", "reminded" stands for the second word. No count changes.

    A stretch of errors has deletions or insertions, never both. They move, as a block, to where the substitutions
    on either side of them look most alike.
    """
    if not len(edits.row):
        return edits
    bounds = edits.stretches(1)
    sizes, pairs = lengths_of(bounds), lengths_of(offsets_of(edits.kind == Step.SUBSTITUTION)[bounds])
    uneven = (pairs > 0) & (pairs < sizes)
    if not uneven.any():
        return edits
    starts, sizes, pairs = bounds[:-1][uneven], sizes[uneven], pairs[uneven]
    first, spare = edits.pick(starts), sizes - pairs
    deleted = edits.reference_stop[starts + sizes - 1] - first.reference - pairs
    inserted = spare - deleted

    sketches = reference.vocabulary.column(_sketches)

    def likeness(reference_starts: Ints, hypothesis_starts: Ints) -> Ints:
        said = sketches[reference.codes[ranges(reference_starts, pairs)]]
        heard = sketches[hypothesis.codes[ranges(hypothesis_starts, pairs)]]
        shared: Ints = 100 * np.bitwise_count(said & heard).astype(np.int64) // np.bitwise_count(said | heard)
        return shared

    early = likeness(first.reference, first.hypothesis)
    gains = offsets_of(early - likeness(first.reference + deleted, first.hypothesis + inserted))
    # The number of substitutions before the block rides in the low bits, so one maximum finds it.
    leading = ranges(np.zeros_like(pairs), pairs + 1)
    choices = gains[ranges(offsets_of(pairs)[:-1], pairs + 1)] << 24 | leading
    best = np.maximum.reduceat(choices, offsets_of(pairs + 1)[:-1]) & 0xFFFFFF

    stretch, step = owners(sizes), ranges(np.zeros_like(sizes), sizes)
    skipped = (step - best[stretch]).clip(0, spare[stretch])
    in_block, is_deletion = (step >= best[stretch]) & (skipped < spare[stretch]), deleted[stretch] > 0
    moved, slots = Steps(*(column.copy() for column in edits)), ranges(starts, sizes)
    moved.kind[slots] = np.where(in_block, np.where(is_deletion, Step.DELETION, Step.INSERTION), Step.SUBSTITUTION)
    moved.reference[slots] = first.reference[stretch] + step - skipped * ~is_deletion
    moved.hypothesis[slots] = first.hypothesis[stretch] + step - skipped * is_deletion
    return moved


def _sketches(words: list[str]) -> NDArray[np.uint64]:
    """A bit for each pair of neighbouring letters. All digits look alike, so that a number pairs with a number."""
    spaced = [" 0 " if word[-1:].isdigit() else f" {word[:24].lower()} " for word in words]
    letters = np.frombuffer("".join(spaced).encode("utf-32-le"), "<u4")
    starts = offsets_of(np.fromiter(map(len, spaced), np.int64, len(spaced)))
    bits = np.uint64(1) << (letters * 31 + np.roll(letters, -1)) % 61
    bits[starts[1:] - 1] = 0  # no pair spans two words
    sketches: NDArray[np.uint64] = np.bitwise_or.reduceat(bits, starts[:-1])
    return sketches
