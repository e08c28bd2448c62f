"""What a vendor costs in money and in correcting, and how it measures up to its claims and to a target."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import pandas as pd

from wer_core.analysis.conditions.durations import durations
from wer_core.analysis.vendors.ranking import per_vendor, ranking
from wer_core.results import Results, remembered
from wer_core.statistics.sample import FEWEST_UNITS
from wer_core.statistics.sampling import sample_of
from wer_core.wording import listing, percent

# A rough guide for English only: each band with the WER at which it ends.
BANDS = {"excellent": 0.05, "good": 0.10, "acceptable": 0.15, "fair": 0.20, "poor": math.inf}


@remembered
def edits_per_minute(results: Results) -> pd.Series:
    """Word errors per minute of audio, over the recordings whose duration is known. NaN if none is."""
    seconds = durations(results).to_numpy()
    known = seconds > 0
    minutes = seconds[known].sum() / 60 or math.nan
    edits = pd.Series({name: counts.errors[known].sum() / minutes for name, counts in results.counts.items()})
    return per_vendor(results, edits).iloc[:, 0]


def offers(results: Results, stated: Mapping[str, Mapping[str, Any]]) -> pd.DataFrame:
    """The ranking with what the user stated per vendor: `price` per hour and `advertised` WER, as a fraction.

    `outdone_by` names a vendor that is no dearer and no worse, and better in one of the two.
    """
    table = ranking(results)[["wer", "wer_low", "wer_high"]].assign(edits_per_minute=edits_per_minute(results))
    for field in ("price", "advertised"):
        table[field] = pd.Series([stated.get(name, {}).get(field) for name in table.index], table.index, float)

    def outdone_by(price: float, wer: float) -> str:
        better = (table.price <= price) & (table.wer <= wer) & ((table.price < price) | (table.wer < wer))
        return str(next(iter(table.index[better]), ""))

    return table.assign(outdone_by=list(map(outdone_by, table.price, table.wer)))


def remarks(table: pd.DataFrame) -> list[str]:
    """What the `offers` show, in plain sentences."""
    outdone = table.outdone_by[table.outdone_by != ""]
    sentences = [
        f"{better} costs no more than {listing(list(others.index))}, and has no higher WER here."
        for better, others in outdone.groupby(outdone, sort=False)
    ]
    for vendor, row in table[table.advertised < table.wer_low].iterrows():
        sentences.append(f"{vendor} advertises {percent(row.advertised)}, but has {percent(row.wer)} on your audio.")
    return sentences


def has_bands(results: Results) -> bool:
    rows, codes = results.languages
    return all(codes[code].partition("-")[0] == "en" for code in pd.unique(rows))


def grades(results: Results, target: float | None = None) -> pd.Series | None:
    """Each vendor against the user's target, or else its band. None where neither applies."""
    table = ranking(results).dropna(subset="wer")
    if target is not None:
        is_sure = (sample_of(results).size >= FEWEST_UNITS) & ((table.wer_high <= target) | (table.wer_low > target))
        outcome = (table.wer <= target).map({True: "meets it", False: "misses it"})
        return outcome.where(is_sure, outcome + ", not certain")
    if has_bands(results):
        return table.wer.map(_band)
    return None


def _band(wer: float) -> str:
    if wer == BANDS["fair"]:  # only what is over it is poor
        return "fair"
    return next(band for band, end in BANDS.items() if wer < end)
