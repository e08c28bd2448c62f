"""Stretches of an alignment, and the tables that list them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from wer_core.align.alignment import Alignment
from wer_core.align.characters import span_texts
from wer_core.align.steps import Steps
from wer_core.arrays import Flags, Ints, offsets_of
from wer_core.results import Results, remembered


class Stretches(NamedTuple):
    """Tokens `start:stop` of the reference, and the tokens of the hypothesis that stand for them."""

    row: Ints
    start: Ints
    stop: Ints
    heard_start: Ints
    heard_stop: Ints

    @classmethod
    def of(cls, steps: Steps, bounds: Ints) -> Stretches:
        """The stretches that the steps between each two offsets cover."""
        first, last = steps.pick(bounds[:-1]), steps.pick(bounds[1:] - 1)
        return cls(first.row, first.reference, last.reference_stop, first.hypothesis, last.hypothesis_stop)

    def pick(self, which: Ints | Flags) -> Stretches:
        return Stretches(*(column[which] for column in self))

    def table(self, results: Results, system: str, **columns: Any) -> pd.DataFrame:
        """A row per stretch: where it is, and the normalized words of both sides."""
        alignment = results.alignments[system]
        return places(results, system, self.row, self.start).assign(
            reference=pd.array(span_texts(alignment.reference, self.start, self.stop), dtype="str"),
            hypothesis=pd.array(span_texts(alignment.hypothesis, self.heard_start, self.heard_stop), dtype="str"),
            **columns,
        )


def places(results: Results, system: str, rows: Ints, positions: Ints) -> pd.DataFrame:
    """Positions in a system's reference as a table of occurrences."""
    within = positions - results.alignments[system].reference.offsets[rows]
    return pd.DataFrame({"system": system, "recording": results.recordings.take(rows), "position": within})


def stacked(tables: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, ignore_index=True)


@remembered
def slot_offsets(results: Results) -> Ints:
    """Where each row starts on a scale that all systems share. A row has a slot per word, and one for its end."""
    return offsets_of(np.max([a.reference.lengths for a in results.alignments.values()], axis=0) + 1)


def edit_slots(results: Results, alignment: Alignment) -> Ints:
    row, _, position, _ = alignment.edits
    slots: Ints = position + (slot_offsets(results) - alignment.reference.offsets)[row]
    return slots
