"""Index arithmetic for ragged rows that are stored end to end in one array."""

from __future__ import annotations

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]


def offsets_of(lengths: Ints | Flags) -> Ints:
    """Where each row starts, and where the last one stops."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    lengths.cumsum(out=offsets[1:])
    return offsets


def lengths_of(offsets: Ints) -> Ints:
    return offsets[1:] - offsets[:-1]


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The indexes of several ranges, one range after another."""
    offsets = offsets_of(lengths)
    indexes: Ints = (starts - offsets[:-1]).repeat(lengths)
    indexes += np.arange(len(indexes))
    return indexes


def expand(entries: Ints, offsets: Ints, sizes: Ints) -> tuple[Ints, Ints]:
    """Rows of indexes into a table, whose entries have `sizes` parts, as rows of indexes into all those parts."""
    if (sizes == 1).all():
        return entries, offsets
    # In 32 bits, since there is an entry for every word of a corpus.
    counts, ends = sizes.astype(np.int32)[entries], np.zeros(len(entries) + 1, np.int32)
    counts.cumsum(out=ends[1:])
    parts = (sizes.cumsum(dtype=np.int32)[entries] - ends[1:]).repeat(counts)
    parts += np.arange(len(parts), dtype=np.int32)
    return parts, ends[offsets].astype(np.int64)


def batches(offsets: Ints, size: int) -> list[slice]:
    """Runs of whole rows with about `size` items each, which bound the memory that work on them takes."""
    if offsets[-1] <= size:
        return [slice(0, len(offsets) - 1)]
    firsts = [int(offsets.searchsorted(at)) for at in range(offsets[0] + size, offsets[-1], size)]
    return [slice(a, b) for a, b in pairwise([0, *firsts, len(offsets) - 1]) if a < b]


def owners(lengths: Ints) -> Ints:
    """The row of each item."""
    return np.arange(len(lengths)).repeat(lengths)


def owner_of(positions: Ints, offsets: Ints) -> Ints:
    """The row of each of some items."""
    return offsets.searchsorted(positions, side="right") - 1


def before_dropping(positions: Ints, dropped: Ints) -> Ints:
    """Where the items at these positions stood while the `dropped` ones were among them."""
    return positions + (dropped - np.arange(len(dropped))).searchsorted(positions, side="right")


def any_within(positions: Ints, start: Ints, stop: Ints) -> Flags:
    """Whether each range holds any of the sorted positions."""
    return positions.searchsorted(stop) > positions.searchsorted(start)
