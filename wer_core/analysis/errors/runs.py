"""Runs of errors: invented passages, repetition loops, text over silence and dropped passages."""

from __future__ import annotations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wer_core.align.alignment import Alignment
from wer_core.align.tokens import Tokens
from wer_core.analysis.errors.spans import Stretches, stacked
from wer_core.arrays import Flags, Ints, lengths_of, owners, ranges
from wer_core.results import Results, remembered
from wer_core.wording import percent

RUN_KINDS = ("invented passage", "repetition loop", "text over silence", "dropped passage")
INVENTED, LOOP, SILENCE, DROPPED = range(len(RUN_KINDS))
SHORTEST_RUN = 4  # words more, or fewer, than the reference has there
LONGEST_PERIOD = 30  # words of a phrase that loops
SHORTEST_SILENCE = 2.0  # seconds between two words of the reference
RUNS_MEANING = (
    f"A run is a passage where a vendor wrote {SHORTEST_RUN} or more words too many or too few. A loop repeats one "
    "phrase. Text over silence stands where the reference is empty or, if both sides have times, in a pause."
)


@remembered
def runs(results: Results) -> pd.DataFrame:
    """A row per run, longest first: its place, `kind`, `errors`, and the words of both sides."""
    table = stacked(_runs_of(results, system) for system in results.systems)
    return table.sort_values("errors", ascending=False, kind="stable", ignore_index=True)


@remembered
def run_shares(results: Results) -> pd.DataFrame:
    """A row per system and kind: the `runs`, their `errors`, and those as a `share` of the system's errors."""
    index = pd.MultiIndex.from_product([results.systems, RUN_KINDS], names=["system", "kind"])
    sizes = runs(results).groupby(["system", "kind"])["errors"].agg(runs="size", errors="sum")
    table = sizes.reindex(index, fill_value=0).reset_index()
    totals = results.matrix("errors").sum(axis=1).repeat(len(RUN_KINDS))
    return table.assign(share=table["errors"] / np.maximum(totals, 1))


def runs_sentence(results: Results) -> str:
    shares = run_shares(results).groupby("system")["share"].sum()
    if not shares.any():
        return "No vendor invented, repeated or dropped a whole passage."
    return f"Runs make up {percent(shares.max())} of the errors of {shares.idxmax()}" + (
        f", and {percent(shares.min())} of those of {shares.idxmin()}." if shares.min() < shares.max() else "."
    )


def _runs_of(results: Results, system: str) -> pd.DataFrame:
    alignment = results.alignments[system]
    bounds = alignment.edits.stretches(2)  # one word may match by chance
    found = Stretches.of(alignment.edits, bounds)
    said, heard = found.stop - found.start, found.heard_stop - found.heard_start
    is_lopsided = np.abs(heard - said) >= np.maximum(SHORTEST_RUN, np.maximum(heard, said) / 2)

    kind = np.where(is_lopsided & ~alignment.missing[found.row], np.where(heard > said, INVENTED, DROPPED), -1)
    added = (kind == INVENTED).nonzero()[0]
    kind[_is_over_silence(results, alignment, found)] = SILENCE
    kind[added[_is_loop(alignment.hypothesis, found.pick(added))]] = LOOP
    kept = kind >= 0
    kinds = pd.array(RUN_KINDS, dtype="str").take(kind[kept])
    return found.pick(kept).table(results, system, kind=kinds, errors=lengths_of(bounds)[kept])


def _is_loop(tokens: Tokens, found: Stretches) -> Flags:
    """Whether most of the words repeat at one distance: three times over, or twice for a whole phrase."""
    sizes = found.heard_stop - found.heard_start
    at, run = ranges(found.heard_start, sizes), owners(sizes)
    low, high = tokens.offsets[found.row[run]], tokens.offsets[found.row[run] + 1]

    def recurs(distance: int) -> Flags:
        there = at + distance
        is_same: Flags = (there >= low) & (there < high) & (tokens.codes.take(there, mode="clip") == tokens.codes[at])
        return is_same

    best = np.zeros(len(sizes))
    for period in range(1, LONGEST_PERIOD + 1):
        before, after = recurs(-period), recurs(period)
        is_copy = before | after
        if period < SHORTEST_RUN:
            is_copy = before & (after | recurs(-2 * period)) | after & recurs(2 * period)
        best = np.maximum(best, np.bincount(run[is_copy], minlength=len(sizes)))
    is_loop: Flags = best >= 0.75 * sizes
    return is_loop


def _is_over_silence(results: Results, alignment: Alignment, found: Stretches) -> Flags:
    """In a recording whose reference is empty or, where both sides have times, inside a pause of the reference."""
    reference, hypothesis = alignment.reference, alignment.hypothesis
    flags: Flags = reference.lengths[found.row] == 0
    asked: Ints = ((found.start == found.stop) & ~flags).nonzero()[0]
    if not len(asked) or not reference.source.details or not hypothesis.source.details:
        return flags
    starts, ends = _times(results, reference)
    if np.isnan(ends).all():
        return flags
    row, at, _, first, last = found.pick(asked)
    opens = np.where(at > reference.offsets[row], ends[at - 1], 0)
    closes = np.where(at < reference.offsets[row + 1], starts.take(at, mode="clip"), np.inf)
    middle = (hypothesis.detail("start")[first] + hypothesis.detail("end")[last - 1]) / 2
    # The margin keeps out a word that only spills over the edge of the speech.
    margin = SHORTEST_SILENCE / 2
    flags[asked] = (middle >= opens + margin) & (middle <= closes - margin)
    return flags


@remembered
def _times(results: Results, reference: Tokens) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    return reference.detail("start"), reference.detail("end")
