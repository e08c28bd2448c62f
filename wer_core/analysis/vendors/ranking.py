"""The vendors from best to worst, and their WER on each recording."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wer_core.counts import Counts
from wer_core.results import Results, remembered
from wer_core.statistics.differences import differences
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.sample import Floats, Sample
from wer_core.statistics.sampling import sample_of
from wer_core.statistics.tables import wer_intervals

VOLATILE_WORDS = 10  # below this, one error moves a recording's WER by more than ten points
KINDS = ["substitutions", "deletions", "insertions"]


@remembered
def ranking(results: Results) -> pd.DataFrame:
    """A row per vendor, best first. Repeated runs are averaged, and `best_run` and `worst_run` give their range.

    `is_contender` marks the lowest WER and every vendor that cannot be told from it. No CER, which takes longer.
    """
    fields = ["wer", "errors", *KINDS, "reference_words"]
    scores = [[getattr(score, name) for name in fields] for score in map(results.score, results.systems)]
    runs = pd.DataFrame(scores, results.systems, fields, float).assign(missing=results.missing.sum())
    grouped, sample = runs.groupby(_vendor_of(results), sort=False), sample_of(results)
    table = (
        wer_intervals(results, by_vendor=True)
        .join(grouped.mean())
        .assign(wer=sample.rates, runs=grouped.size(), best_run=grouped.wer.min(), worst_run=grouped.wer.max())
    )
    table["is_contender"] = np.isin(np.arange(len(table)), contenders(sample))
    table["rank"] = table.wer.rank(method="min", na_option="bottom").astype(int)
    return table.sort_values("wer", kind="stable")


def per_vendor(results: Results, figures: pd.Series | pd.DataFrame) -> pd.DataFrame:
    """Figures indexed by system, averaged over each vendor's runs and put in the ranking's order."""
    return pd.DataFrame(figures).groupby(_vendor_of(results)).mean().reindex(ranking(results).index)


def ranked_systems(results: Results) -> list[str]:
    """Best vendor first, with a vendor's runs together."""
    runs = vendors_of(results.systems)
    return [run for vendor in ranking(results).index for run in runs[vendor]]


def contenders(sample: Sample) -> list[int]:
    """The system with the lowest WER, then those that are not significantly behind it."""
    order = np.argsort(sample.rates, kind="stable").tolist()
    found = differences(sample)
    close = ~found.significant & ((found.a == order[0]) | (found.b == order[0]))
    tied = {order[0], *found.a[close].tolist(), *found.b[close].tolist()}
    return [system for system in order if system in tied]


@remembered
def recording_rates(results: Results) -> pd.DataFrame:
    """WER per recording (rows) and system (columns)."""
    return pd.DataFrame({name: rates_of(counts) for name, counts in results.counts.items()}, results.recordings)


@remembered
def worst_for(results: Results, system: str) -> pd.Index:
    """The recordings by one system's WER, highest first."""
    return results.recordings[np.argsort(-rates_of(results.counts[system]), kind="stable")]


def rates_of(counts: Counts) -> Floats:
    """Each recording's WER. An empty reference has none."""
    words = counts.reference_words
    return counts.errors / np.where(words > 0, words, np.nan)


@remembered
def recording_sizes(results: Results) -> pd.DataFrame:
    """Per recording: `words`, `errors` (the systems' mean) and `is_volatile`."""
    words = next(iter(results.counts.values())).reference_words
    errors = sum(counts.errors for counts in results.counts.values()) / len(results.systems)
    return pd.DataFrame({"words": words, "errors": errors, "is_volatile": words < VOLATILE_WORDS}, results.recordings)


@remembered
def _vendor_of(results: Results) -> pd.Series:
    return pd.Series({run: vendor for vendor, runs in vendors_of(results.systems).items() for run in runs})
