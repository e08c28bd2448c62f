"""Errors that all vendors share, against those of one alone."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wer_core.align.steps import Step
from wer_core.analysis.errors.spans import edit_slots, slot_offsets
from wer_core.arrays import Ints
from wer_core.results import Results, remembered
from wer_core.statistics.repeats import vendors_of

SHARING = ("this vendor alone", "some others too", "all vendors")
SHARING_MEANING = (
    "An error that all vendors make points to the audio or to the reference. One that a vendor makes alone is what "
    "choosing another would save."
)


@remembered
def sharing(results: Results) -> dict[str, Ints]:
    """For each system's edits, an index into SHARING: who else got that word wrong, or added one at that place.

    A system with no transcript of the recording has no say, and the words that it lacks count as its own.
    Repeated runs are one vendor.
    """
    keys = {
        system: 2 * edit_slots(results, alignment) + (alignment.edits.kind == Step.INSERTION)
        for system, alignment in results.alignments.items()
    }
    wrong = np.zeros(2 * slot_offsets(results)[-1], np.int16)
    present = np.zeros(len(results.recordings), np.int16)
    for runs in vendors_of(results.systems).values():
        own = [keys[run][~results.alignments[run].missing[results.alignments[run].edits.row]] for run in runs]
        wrong[np.concatenate(own)] += 1  # once, where a key is repeated
        present += ~results.missing[list(runs)].to_numpy().all(axis=1)

    def shared(system: str) -> Ints:
        alignment, count = results.alignments[system], wrong[keys[system]]
        rows = alignment.edits.row
        return np.select([(count == 1) | alignment.missing[rows], count < present[rows]], [0, 1], 2).astype(np.int8)

    return {system: shared(system) for system in results.systems}


def sharing_counts(results: Results) -> pd.DataFrame:
    """Each system's (rows) errors by who shares them (columns)."""
    rows = [np.bincount(shared, minlength=len(SHARING)) for shared in sharing(results).values()]
    return pd.DataFrame(rows, pd.Index(results.systems, name="system"), list(SHARING))
