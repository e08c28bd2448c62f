"""Which vendor makes the fewest critical errors."""

from __future__ import annotations

import math

import numpy as np
import pandas as pd

from wer_core.analysis.key_words.critical import CRITICAL_KINDS, CRITICAL_TITLES, critical_edits
from wer_core.analysis.vendors.ranking import per_vendor, ranking
from wer_core.results import Results, remembered
from wer_core.wording import listing, plural


@remembered
def critical_counts(results: Results) -> pd.DataFrame:
    """A row per system: its critical errors of each kind, their total, and the total per 1,000 reference words."""
    rows = [np.bincount(kinds, minlength=len(CRITICAL_KINDS))[1:] for kinds in critical_edits(results).values()]
    table = pd.DataFrame(rows, pd.Index(results.systems, name="system"), list(CRITICAL_TITLES))
    total, words = table.sum(axis=1), results.matrix("reference_words").sum(axis=1)
    return table.assign(critical=total, per_1000=1000 * total / np.where(words > 0, words, np.nan))


@remembered
def safest_sentence(results: Results) -> str:
    counts = per_vendor(results, critical_counts(results))
    fewest, is_alone = counts[counts["critical"] == counts["critical"].min()], len(counts) == 1
    who = f"{listing(list(fewest.index))} {'makes' if len(fewest) == 1 else 'make'}"
    total, rate = math.ceil(fewest["critical"].iloc[0]), fewest["per_1000"].iloc[0]
    if not total:
        return f"{who} no critical errors."
    figures = plural(total, "critical error") if is_alone else f"the fewest critical errors: {total:,}"
    return f"{who} {figures}." if np.isnan(rate) else f"{who} {figures}, or {rate:.1f} per 1,000 words."


@remembered
def safety_note(results: Results) -> str | None:
    """A sentence if the vendor with the lowest WER is not the one with the fewest critical errors."""
    counts = per_vendor(results, critical_counts(results))
    rates, totals = counts["per_1000"], counts["critical"]
    if rates.isna().any():
        return None
    best, safest = str(rates[ranking(results)["rank"] == 1].idxmin()), str(rates.idxmin())
    if rates[best] == rates[safest]:
        return None
    # Two counts of rare events differ by chance by up to twice the root of their sum.
    is_slight = totals[best] - totals[safest] < 2 * math.sqrt(totals[best] + totals[safest])
    return (
        f"{best} has the lowest WER, but it is not the safest: {safest} makes {rates[safest]:.1f} critical errors "
        f"per 1,000 words against its {rates[best]:.1f} ({totals[safest]:,.0f} against {totals[best]:,.0f} in all)."
    ) + " A gap this small may be chance." * bool(is_slight)
