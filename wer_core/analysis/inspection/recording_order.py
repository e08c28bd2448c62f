"""The order in which to look through recordings."""

from __future__ import annotations

import pandas as pd

from wer_core.results import Results, remembered

ORDERS = ("Worst first", "Most errors", "By name")


@remembered
def ordered_recordings(results: Results, order: str) -> pd.Series:
    """Each recording's WER, pooled over the systems. NaN for an empty reference."""
    errors = pd.Series(results.matrix("errors").sum(axis=0), results.recordings)
    rates = errors / results.matrix("reference_words").sum(axis=0)  # infinite for words over silence: the worst
    keys = {"Worst first": -rates.fillna(0), "Most errors": -errors, "By name": results.recordings}
    ordered: pd.Series = rates.iloc[keys[order].argsort(kind="stable")]
    return ordered.replace(float("inf"), float("nan"))
