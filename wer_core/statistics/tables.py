"""Intervals and differences as tables."""

from __future__ import annotations

import pandas as pd

from wer_core.results import Results, remembered
from wer_core.statistics.differences import differences
from wer_core.statistics.intervals import intervals
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.sampling import sample_of


@remembered
def wer_intervals(results: Results, *, by_vendor: bool = False) -> pd.DataFrame:
    """`wer_low` and `wer_high`, per system or with repeated runs grouped."""
    low, high = intervals(sample_of(results, by_vendor=by_vendor))
    return pd.DataFrame({"wer_low": low, "wer_high": high}, _names(results, by_vendor))


@remembered
def comparisons(results: Results, *, by_vendor: bool = False) -> pd.DataFrame:
    """A row per pair: a, b, difference (a's WER minus b's), low, high, p_value and significant."""
    found = differences(sample_of(results, by_vendor=by_vendor))
    names = _names(results, by_vendor)
    return pd.DataFrame(found._asdict() | {"a": names[found.a], "b": names[found.b]})


@remembered
def matchups(results: Results, *, by_vendor: bool = False) -> pd.DataFrame:
    """The comparisons with each pair in both directions."""
    pairs = comparisons(results, by_vendor=by_vendor)
    mirrored = pairs.assign(a=pairs.b, b=pairs.a, difference=-pairs.difference, low=-pairs.high, high=-pairs.low)
    return pd.concat([pairs, mirrored], ignore_index=True)


def _names(results: Results, by_vendor: bool) -> pd.Index:
    names = list(vendors_of(results.systems)) if by_vendor else results.systems
    return pd.Index(names, dtype="str", name="vendor" if by_vendor else "system")
