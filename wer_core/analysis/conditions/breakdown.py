"""Each vendor's WER within the groups of one condition, or of two crossed."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import pandas as pd

from wer_core.analysis.conditions.grouping import groups, telling_conditions
from wer_core.analysis.conditions.values import Groups
from wer_core.analysis.vendors.ranking import VOLATILE_WORDS, contenders, recording_sizes
from wer_core.arrays import Ints, offsets_of
from wer_core.results import Results, remembered
from wer_core.statistics.intervals import intervals
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.sample import FEWEST_UNITS
from wer_core.statistics.sampling import sample_of

FEWEST_WORDS = 100
MOST_GROUPS, MOST_CROSSED = 100, 12
OTHERS = "(all others)"
TOO_CLOSE, TOO_SMALL = "too close to call", "too small to trust"


@dataclass(frozen=True, eq=False)
class Breakdown:
    """Both tables start with `group` and `across` (empty unless crossed), and are in the groups' reading order."""

    groups: pd.DataFrame  # recordings, words, samples, is_small, is_volatile, lowest (vendor), is_clear, leader
    cells: pd.DataFrame  # a row per group and vendor: vendor, wer, wer_low, wer_high, errors, and the group's sizes
    across_order: list[str]


def breakdown(results: Results, condition: str, across: str | None = None) -> Breakdown:
    return _breakdown(results, condition, across)  # one answer, whether `across` is left out or None


@remembered
def _breakdown(results: Results, condition: str, across: str | None) -> Breakdown:
    vendors = list(vendors_of(results.systems))
    codes, labels = _largest(groups(results, condition), MOST_CROSSED if across else MOST_GROUPS)
    other_codes, other_labels = _largest(groups(results, across), MOST_CROSSED) if across else (0, [""])
    codes = codes * len(other_labels) + other_codes
    order, bounds = np.argsort(codes, kind="stable"), offsets_of(np.bincount(codes))

    described, figures = [], []
    for code in np.diff(bounds).nonzero()[0].tolist():
        rows = order[bounds[code] : bounds[code + 1]]
        sample, (first, second) = sample_of(results, rows), divmod(code, len(other_labels))
        words, close = int(sample.total_words[0]), contenders(sample)
        is_small = sample.size < FEWEST_UNITS or words < FEWEST_WORDS
        is_clear = len(close) == 1 and not is_small
        is_shared = np.count_nonzero(sample.rates == sample.rates[close[0]]) > 1
        lowest = vendors[close[0]] if words and not is_shared else ""
        leader = TOO_SMALL if is_small else lowest if is_clear else TOO_CLOSE
        sizes = len(rows), words, sample.size, is_small, words < VOLATILE_WORDS * len(rows)
        described.append((labels[first], other_labels[second], *sizes, lowest, is_clear, leader))
        figures.append(np.column_stack([sample.rates, *intervals(sample), sample.total_errors]))

    sizes_named = ["group", "across", "recordings", "words", "samples", "is_small", "is_volatile"]
    table = pd.DataFrame(described, columns=[*sizes_named, "lowest", "is_clear", "leader"])
    cells = table.loc[table.index.repeat(len(vendors)), sizes_named].reset_index(drop=True)
    cells["vendor"] = vendors * len(table)
    cells[["wer", "wer_low", "wer_high", "errors"]] = np.concatenate([np.empty((0, 4)), *figures])
    return Breakdown(table, cells, other_labels)


@remembered
def worst_groups(results: Results, condition: str | None = None) -> pd.DataFrame:
    """Each vendor's highest WER under one condition, or under any. A small group counts only if all are small."""
    names = [condition] if condition else telling_conditions(results)
    tables = [breakdown(results, name).cells.assign(condition=name) for name in names]
    if not tables:
        return pd.DataFrame(columns=["condition", "group", "wer", "recordings", "words", "is_small"])
    cells = pd.concat(tables, ignore_index=True).dropna(subset="wer")
    worst = cells.sort_values(["is_small", "wer"], ascending=[True, False], kind="stable").drop_duplicates("vendor")
    return worst.set_index("vendor").sort_values("wer")


@remembered
def most_telling(results: Results, besides: str | None = None) -> str | None:
    """The condition to show first: the user's own before a derived one, with sound groups that differ most."""
    sizes = recording_sizes(results)

    def interest(name: str) -> tuple[bool, bool, float]:
        codes = groups(results, name).codes
        words = np.bincount(codes, sizes.words)
        rates = np.bincount(codes, sizes.errors) / np.maximum(words, 1)
        sound = rates[(np.bincount(codes) >= FEWEST_UNITS) & (words >= FEWEST_WORDS)]
        return name in results.corpus.conditions, len(sound) > 1, float(np.std(sound if len(sound) > 1 else rates))

    return max((name for name in telling_conditions(results) if name != besides), key=interest, default=None)


def _largest(values: Groups, most: int) -> tuple[Ints, list[str]]:
    """Codes and labels, with the smallest groups beyond `most` merged into one."""
    codes, labels = values.codes.astype(np.int64), values.categories
    if len(labels) <= most:
        return codes, list(labels)
    kept = np.sort(np.argsort(-values.sizes, kind="stable")[: most - 1])
    slots = np.full(len(labels), len(kept))
    slots[kept] = np.arange(len(kept))
    return slots[codes], [*labels[kept], OTHERS]
