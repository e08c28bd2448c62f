"""Turns the conditions' text into numbers where it can, and names the language column."""

from __future__ import annotations

import re

import numpy as np
import pandas as pd

from wer_core.corpus import LANGUAGE_HEADERS
from wer_core.formats.values import clock
from wer_core.headers import means, role_of
from wer_core.intake.choices import Remarks
from wer_core.wording import quoted

_BLANKS = r"(?i)[-–—?]*|n/?a|nan|null|none|н/д|k\.a\.|#[\w/]+[!?]?"  # the last is a spreadsheet's error
_GAPS = "[ \u00a0\u202f'’]"
_POINT = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_COMMA = r"[-+]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"


def typed(conditions: pd.DataFrame, remarks: Remarks) -> pd.DataFrame:
    columns = {str(title): _typed(str(title), conditions[title], remarks) for title in conditions}
    if not any(title.casefold() in LANGUAGE_HEADERS for title in columns):
        stated = next(
            (t for t in columns if role_of(t) == "language" and means(t, "language", "recording", "name")), ""
        )
        columns = {"language" if title == stated else title: cells for title, cells in columns.items()}
    return pd.DataFrame({title: cells for title, cells in columns.items() if cells.notna().any()}, conditions.index)


def _typed(title: str, cells: pd.Series, remarks: Remarks) -> pd.Series:
    codes, distinct = pd.factorize(cells)
    values = pd.Series(distinct, dtype="str")
    result = _numbers(title, values, remarks)
    if result is None and len(values) <= 1000:  # "Noisy" and "noisy" are one group
        values = values.groupby(values.str.normalize("NFKC").str.lower()).transform("first")
    result = values if result is None else result
    return pd.Series(result.array.take(codes, allow_fill=True), cells.index)


def _numbers(title: str, values: pd.Series, remarks: Remarks) -> pd.Series | None:
    """None unless every value is a number. Ids, and numbers with leading zeros, are text."""
    is_wordy = sum(bool(re.search(r"[^\W\d]{5}", value)) for value in values.head(20)) > 2
    if is_wordy or re.search(r"(?i)(?:\b|_)id$", title):
        return None
    cells = values.mask(values.str.fullmatch(_BLANKS)).str.normalize("NFKC").str.replace("−", "-")
    cells = cells.str.replace(rf"(\d){_GAPS}(\d\d\d)", r"\1\2", regex=True)
    filled = cells.dropna()
    if filled.empty or (role_of(title) == "duration" and filled.str.fullmatch(r"\d+(?::\d\d){1,2}(?:[.,]\d+)?").all()):
        return None if filled.empty else cells.map(clock, na_action="ignore").astype(float)
    if filled.str.contains(r"^0\d|^\+?\d{15}").any():
        return None
    with_points, with_commas = filled.str.fullmatch(_POINT), filled.str.fullmatch(_COMMA)
    if with_points.all() and with_commas.all() and filled.str.contains(",").any():
        example = filled[filled.str.contains(",")].iloc[0]
        remarks.warnings.append(
            f"The condition {quoted(title)} is kept as text: in {quoted(example)}, the comma may mark decimals or "
            "thousands. Write it with a decimal point or without separators."
        )
        return None
    if with_points.all():
        cells = cells.str.replace(",", "")
    elif with_commas.all():
        cells = cells.str.replace(".", "").str.replace(",", ".")
    elif filled.str.fullmatch(r"[-+]?\d+(?:[.,]\d+)?").all():  # a workbook with both typed and stored numbers
        cells = cells.str.replace(",", ".")
    else:
        if len(odd := filled[~with_points & ~with_commas]) and len(odd) * 3 <= len(filled) - len(odd):
            remarks.warnings.append(
                f"The condition {quoted(title)} is kept as text: {quoted(odd.iloc[0])} is no number."
            )
        return None
    numbers = cells.astype(float)
    is_whole = numbers.notna().all() and (numbers % 1 == 0).all() and numbers.abs().max() < 2**53
    return numbers.astype(np.int64) if is_whole else numbers
