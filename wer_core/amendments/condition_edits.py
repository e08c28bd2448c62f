"""Conditions that the user added or changed. The files they came from stay as they are."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from wer_core.corpus import Corpus

SETTING = "condition_edits"
Edits = Mapping[str, Mapping[str, str]]  # by condition, then by recording; "" clears a value


def edit_conditions(corpus: Corpus, edits: Edits) -> Corpus:
    conditions = corpus.conditions.rename(columns=str)
    for name, changes in edits.items():
        values = as_text(conditions[name]) if name in conditions else pd.Series("", corpus.recordings, "str")
        changed = pd.Series(changes, dtype="str").reindex(corpus.recordings).str.strip().fillna(values)
        conditions[name] = changed.mask(changed == "")
    return replace(corpus, conditions=conditions)


def with_changes(edits: Edits, condition: str, changes: Mapping[str, str]) -> Edits:
    return {**edits, condition: {**edits.get(condition, {}), **changes}}


def as_text(values: pd.Series) -> pd.Series:
    """As the user would type them, so that a stored 8000.0 and a typed 8000 are one value."""
    text = values.astype("str").fillna("")
    return text.str.removesuffix(".0") if pd.api.types.is_float_dtype(values) else text
