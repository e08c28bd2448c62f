"""From scored recordings to a sample of independent units."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wer_core.arrays import Ints
from wer_core.results import Results, remembered
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.sample import Floats, Sample
from wer_core.statistics.units import BLOCKS, units_of

# Few and long, so that a bad passage seldom spans two blocks.
MOST_BLOCKS, BLOCK_WORDS = 20, 100


def sample_of(results: Results, rows: Ints | None = None, *, by_vendor: bool = True) -> Sample:
    """All recordings, or some rows. By vendor, repeated runs are averaged: they are no new evidence about the audio."""
    # Without repeats both kinds are the same, and are computed once.
    by_vendor = by_vendor and len(vendors_of(results.systems)) < len(results.systems)
    return _whole(results, by_vendor) if rows is None else _sample(results, rows, by_vendor)


@remembered
def _by_recording(results: Results, by_vendor: bool) -> Sample:
    """A column per recording, whatever the unit."""
    counts = results.counts.values()
    return _stacked(results, [c.errors.astype("f4") for c in counts], _reference_words(results), by_vendor)


@remembered
def _whole(results: Results, by_vendor: bool) -> Sample:
    return _sample(results, None, by_vendor)


def _sample(results: Results, rows: Ints | None, by_vendor: bool) -> Sample:
    units = units_of(results)
    if units.name == BLOCKS:
        return _blocks(results if rows is None else results.select(results.recordings[rows]), by_vendor)
    sample = _by_recording(results, by_vendor)
    if rows is not None:
        sample = sample.take(rows)
    return sample if units.groups is None else sample.merge(units.groups if rows is None else units.groups[rows])


def _reference_words(results: Results) -> list[Ints]:
    first, *others = results.counts.values()
    words = first.reference_words
    # Only NIST alternations let systems differ.
    is_shared = not any(transcript.alternations for transcript in results.corpus.reference.details.values())
    return [words] if is_shared else [words, *(counts.reference_words for counts in others)]


def _blocks(results: Results, by_vendor: bool) -> Sample:
    """The references end to end, cut into equal stretches."""
    alignments = list(results.alignments.values())
    count = min(MOST_BLOCKS, max(1, len(alignments[0].reference) // BLOCK_WORDS))
    errors, words = [], []
    for alignment in alignments:
        bounds = np.arange(count + 1) * len(alignment.reference) // count
        errors.append(np.bincount(bounds[1:-1].searchsorted(alignment.edits.reference, "right"), minlength=count))
        words.append(np.diff(bounds))
    return _stacked(results, errors, words, by_vendor)


def _stacked(results: Results, errors: Sequence[Ints | Floats], words: Sequence[Ints], by_vendor: bool) -> Sample:
    def stack(rows: Sequence[Ints | Floats]) -> Floats:
        if not by_vendor or len(rows) == 1:
            return np.array(rows, np.float32)  # exact for counts, in half the memory
        runs = vendors_of(results.systems).values()
        return np.array([np.mean([rows[results.systems.index(run)] for run in own], 0, float) for own in runs])

    return Sample(stack(errors), stack(words))
