"""How vendors and their figures appear in tables and charts alike."""

from __future__ import annotations

import pandas as pd

from wer_core.analysis.key_words.safety import critical_counts
from wer_core.analysis.vendors.ranking import per_vendor, ranking
from wer_core.analysis.vendors.verdict import points
from wer_core.evaluation import Evaluation
from wer_core.render.theme import vendor_colours
from wer_core.results import Results
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.tables import matchups
from wer_core.wording import percent

# Each rate's title and meaning.
RATES = {
    "wer": ("WER", "all errors divided by all reference words"),
    "mean_wer": (
        "Mean WER",
        "the average of the recordings' own rates, where a short one counts as much as a long one",
    ),
    "cer": ("CER", "the same as WER, for characters"),
    "mer": ("MER", "match error rate: errors divided by errors plus correct words, so never above 100%"),
    "wip": ("WIP", "word information preserved, the one measure here for which higher is better"),
    "wil": ("WIL", "word information lost, which is 100% minus WIP"),
    "ser": ("SER", "sentence error rate: the share of recordings with at least one error"),
}


def colours_of(results: Results) -> dict[str, str]:
    """By system, and by vendor: one with several runs takes the colour of its first."""
    colours = vendor_colours(results.systems)
    return colours | {vendor: colours[runs[0]] for vendor, runs in vendors_of(results.systems).items()}


def slower_figures(results: Evaluation) -> pd.DataFrame:
    """Each vendor's `cer`, and its `critical` errors per 1,000 words."""
    return per_vendor(results, results.word_measures[["cer"]].assign(critical=critical_counts(results).per_1000))


def interval_text(table: pd.DataFrame) -> list[str]:
    ends = zip(table.wer_low, table.wer_high, strict=True)
    return ["n/a" if pd.isna(low) else f"{percent(low)} to {percent(high)}" for low, high in ends]


def p_value_text(p_value: float) -> str:
    return "under 0.001" if p_value < 0.001 else f"{p_value:.3f}"


def signed_points(difference: float) -> str:
    return ("−" if difference < 0 else "+" if difference else "") + points(difference)


def comparison_table(results: Results) -> pd.DataFrame:
    """Each pair of vendors once, the one ahead first, in the ranking's order."""
    pairs, order = matchups(results, by_vendor=True).dropna(subset="difference"), ranking(results).index
    pairs = pairs.assign(behind=order.get_indexer(pd.Index(pairs.a)), ahead=order.get_indexer(pd.Index(pairs.b)))
    pairs = pairs[pairs.ahead < pairs.behind].sort_values(["ahead", "behind"])
    ends = zip(pairs.low, pairs.high, strict=True)
    return pd.DataFrame(
        {
            "Ahead": pairs.b,
            "Behind": pairs.a,
            "Gap": list(map(points, pairs.difference)),
            "Interval": [
                "n/a" if pd.isna(low) else f"{signed_points(low)} to {signed_points(high)}" for low, high in ends
            ],
            "p-value": list(map(p_value_text, pairs.p_value)),
            "Lead": ["real" if significant else "could be chance" for significant in pairs.significant],
        }
    )
