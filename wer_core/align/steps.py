"""The steps of an alignment, as arrays."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wer_core.arrays import Flags, Ints


class Step(IntEnum):
    HIT = 0
    SUBSTITUTION = 1
    DELETION = 2
    INSERTION = 3


class Steps(NamedTuple):
    """Steps of an alignment, in reading order. A side that a step skips gives the position of its next token."""

    row: Ints
    kind: Ints
    reference: Ints
    hypothesis: Ints

    @property
    def reference_stop(self) -> Ints:
        stop: Ints = self.reference + (self.kind != Step.INSERTION.value)
        return stop

    @property
    def hypothesis_stop(self) -> Ints:
        stop: Ints = self.hypothesis + (self.kind != Step.DELETION.value)
        return stop

    def pick(self, which: Ints | Flags | slice) -> Steps:
        return Steps(self.row[which], self.kind[which], self.reference[which], self.hypothesis[which])

    def stretches(self, hits: int) -> Ints:
        """Offsets that group edits, starting anew at each row and after every run of `hits` or more hits."""
        starts = np.ones(len(self.row) + 1, bool)
        starts[1:-1] = (self.reference[1:] - self.reference_stop[:-1] >= hits) | (self.row[1:] != self.row[:-1])
        return starts.nonzero()[0]
