"""The conditions that recordings can be grouped and filtered by: the user's, and those derived from the data."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np
import pandas as pd

from wer_core.analysis.conditions.durations import duration_column, durations
from wer_core.analysis.conditions.values import Groups, groups_of, ranges_of
from wer_core.results import Results, remembered
from wer_core.statistics.units import units_of

R = TypeVar("R", bound=Results)

LENGTH, DURATION = "Length in words", "Duration in seconds"
SPEAKING_RATE, LANGUAGE = "Words per minute", "Detected language"
_PROBED_ROWS = 1000


def condition_names(results: Results) -> list[str]:
    """The user's conditions in their order, then the derived ones."""
    return list(_groupers(results))


@remembered
def groups(results: Results, condition: str) -> Groups:
    """Each recording's group under a condition."""
    return _groupers(results)[condition]()


@remembered
def telling_conditions(results: Results) -> list[str]:
    """Those that split the recordings into a few groups, and are neither constant nor a name per recording."""
    most = min(30, max(2, len(results.recordings) * 2 // 3))
    # The first rows expose a column of names at a fraction of the cost.
    first_rows = results.corpus.conditions.head(_PROBED_ROWS).items()
    names = {str(name) for name, values in first_rows if len(groups_of(values).categories) > 2 * most}
    candidates = (name for name in condition_names(results) if name not in names)
    return [name for name in candidates if 2 <= len(groups(results, name).categories) <= most]


def filtered(results: R, filters: Mapping[str, Collection[str]]) -> R:
    """The recordings that are in one of the named groups of every named condition."""
    kept = np.ones(len(results.recordings), bool)
    for condition, chosen in filters.items():
        codes, categories = groups(results, condition)
        kept &= categories.isin(list(chosen))[codes]
    if kept.all():
        return results
    # Two speakers are still speakers, though two labels alone would be taken for the sides of a call.
    options = replace(results.options, unit=units_of(results).name)
    return replace(results.select(results.recordings[kept]), options=options)


@remembered
def _groupers(results: Results) -> dict[str, Callable[[], Groups]]:
    words = next(iter(results.counts.values())).reference_words.astype(float)
    seconds = durations(results).to_numpy()
    derived: dict[str, Callable[[], Groups]] = {LENGTH: lambda: ranges_of(words)}
    if not np.isnan(seconds).all():
        derived[SPEAKING_RATE] = lambda: ranges_of(np.round(60 * words / seconds))
        if duration_column(results) is None:
            derived[DURATION] = lambda: ranges_of(seconds)
    rows, codes = results.languages
    if results.corpus.languages is None and len(codes) > 1:
        derived[LANGUAGE] = lambda: groups_of(pd.Series(codes, dtype="str").take(rows))
    own: dict[str, Callable[[], Groups]] = {
        str(name): partial(groups_of, values) for name, values in results.corpus.conditions.items()
    }
    return own | {name: grouper for name, grouper in derived.items() if name not in own}
