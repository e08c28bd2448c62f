"""A condition's values as groups: categories as they are, and numbers and dates with many values in ranges."""

from __future__ import annotations

import re
from decimal import ROUND_FLOOR, Context
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.arrays import Ints
from wer_core.headers import role_of
from wer_core.statistics.sample import FEWEST_UNITS, Floats
from wer_core.statistics.units import names_units

NOT_GIVEN = "(not given)"
_BLANKS = ["", "-", "–", "—", "?", "na", "n/a", "nan", "null"]
_MOST_CATEGORIES, _MOST_BINS, _MOST_DAYS = 8, 5, 14
_MOST_SORTED = 10_000
_PROBED_ROWS = 1000  # the first rows tell most columns of text from numbers and dates


class Groups(NamedTuple):
    """Like a pandas Categorical, which would take seconds to check that a million labels are distinct."""

    codes: Ints  # each recording's index into the categories
    categories: pd.Index  # in reading order, with those not given last

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.categories))


def groups_of(values: pd.Series) -> Groups:
    numbers = numbers_in(values)
    if numbers is not None and _is_measure(numbers) and not _is_label(str(values.name)):
        return ranges_of(numbers)
    rows, distinct = values.factorize()
    labels = _by_period(pd.Series(distinct).astype("str").str.strip())
    if pd.api.types.is_float_dtype(values):
        labels = labels.str.removesuffix(".0")
    # "Noisy" and "noisy " are one group, under the spelling that came first.
    codes, _ = labels.mask(labels.isin(["", NOT_GIVEN])).str.lower().factorize()
    names = pd.Index(labels[np.diff(np.maximum.accumulate(codes), prepend=-1) > 0])
    if len(names) < _MOST_SORTED:
        ordered = pd.Index(sorted(names, key=_natural), dtype="str")
        codes, names = np.append(ordered.get_indexer(names), -1)[codes], ordered
    return _groups(np.append(codes, -1)[rows], names)


def ranges_of(numbers: Floats) -> Groups:
    """Ranges with round ends and about equally many recordings, enough for an interval where possible."""
    known = np.sort(numbers[~np.isnan(numbers)])
    if not len(known):
        return _groups(np.full(len(numbers), -1), [])
    bins = int(np.clip(len(known) // FEWEST_UNITS, 2, _MOST_BINS))
    cuts = np.quantile(known, np.arange(1, bins) / bins, method="higher")
    for digits in range(2, 18):  # the roundest ends that move few recordings
        edges = np.array([float(Context(digits, ROUND_FLOOR).create_decimal(str(cut))) for cut in cuts])
        if np.abs(known.searchsorted(edges) - known.searchsorted(cuts)).max() <= len(known) // (10 * bins):
            break
    edges = np.unique(edges[edges > known[0]])
    if not len(edges):
        edges = np.unique(known)[1:2]
    if not len(edges):
        return _groups(np.where(np.isnan(numbers), -1, 0), [_number(known[0])])
    is_whole = bool((known % 1 == 0).all())
    between = [_between(low, high, is_whole) for low, high in pairwise(edges)]
    labels = [f"under {_number(edges[0])}", *between, f"{_number(edges[-1])} or more"]
    return _groups(np.where(np.isnan(numbers), -1, np.searchsorted(edges, numbers, "right")), labels)


def numbers_in(values: pd.Series) -> Floats | None:
    """The column as numbers, with NaN for blanks, or None if anything else is in it."""
    if pd.api.types.is_bool_dtype(values):
        return None
    if pd.api.types.is_numeric_dtype(values):
        return values.astype(float).replace([np.inf, -np.inf], np.nan).to_numpy()
    if _parsed(values.head(_PROBED_ROWS)) is None:
        return None
    numbers = _parsed(values)
    return None if numbers is None or np.isnan(numbers).all() else numbers


def _parsed(values: pd.Series) -> Floats | None:
    codes, distinct = values.factorize()
    texts = pd.Series(distinct.astype("str")).str.replace("[ \u00a0\u202f]", "", regex=True).str.replace("−", "-")
    texts = texts.mask(texts.str.lower().isin(_BLANKS))
    # Commas group thousands only if they do so throughout; otherwise they are decimal commas.
    is_grouped = texts[texts.str.contains(",")].str.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?").all()
    texts = texts.str.replace(",", "" if is_grouped else ".")
    if not texts.dropna().str.fullmatch(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?").all():
        return None
    return np.asarray(np.append(texts.astype(float), np.nan)[codes])


def _is_measure(numbers: Floats) -> bool:
    """Many values, or in a small corpus mostly unrepeated ones: a duration, and not a sample rate."""
    known = numbers[~np.isnan(numbers)]
    distinct = len(pd.unique(known))
    return distinct > _MOST_CATEGORIES or distinct > max(FEWEST_UNITS, len(known) / 2)


def _is_label(header: str) -> bool:
    """Numbers that name things, as under "curator_id" or "speaker", but not under "number of speakers"."""
    return names_units(header) or role_of(header.replace("_", " ").rpartition(" ")[2]) == "id"


def _by_period(labels: pd.Series) -> pd.Series:
    """ISO dates by day, or by month where the days are many."""
    for part in labels.head(_PROBED_ROWS), labels:
        if not part.dropna().str.fullmatch(r"(\d{4}-\d\d-\d\d([T ]\d\d:.*)?)?").all():
            return labels
    if labels.nunique() <= _MOST_DAYS:
        return labels
    days = labels.str.slice(0, 10)
    months = days.str.slice(0, 7)
    return months if days.nunique() > _MOST_DAYS and months.nunique() > 1 else days


def _groups(codes: Ints, labels: pd.Index | list[str]) -> Groups:
    """A code of -1 is not given. Labels that no recording has are dropped."""
    categories = pd.Index(labels, dtype="str").append(pd.Index([NOT_GIVEN]))
    codes = np.where(codes < 0, len(labels), codes)
    is_used = np.bincount(codes, minlength=len(categories)) > 0
    return Groups((is_used.cumsum() - 1)[codes], categories[is_used].rename(None))


def _between(low: float, high: float, is_whole: bool) -> str:
    if not is_whole:
        return f"{_number(low)} to under {_number(high)}"
    return _number(low) if high - low == 1 else f"{_number(low)} to {_number(high - 1)}"


def _number(value: float) -> str:
    return f"{value:,.15g}"


def _natural(label: str) -> list[float | str]:
    """Sorts "-5" before "8000", and that before "16000"."""
    parts = re.split(r"((?:^-)?[0-9]+(?:\.[0-9]+)?)", label.casefold())
    return [float(part) if index % 2 else part for index, part in enumerate(parts)]
