"""Statistical figures as they are written in tables and tooltips."""

from __future__ import annotations

import pandas as pd

from wer_core.wording import percent


def interval_text(table: pd.DataFrame) -> list[str]:
    ends = zip(table.wer_low, table.wer_high, strict=True)
    return ["n/a" if pd.isna(low) else f"{percent(low)} to {percent(high)}" for low, high in ends]


def p_value_text(p_value: float) -> str:
    return "under 0.001" if p_value < 0.001 else f"{p_value:.3f}"
