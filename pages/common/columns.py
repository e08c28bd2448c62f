"""How data grids show numbers."""

from __future__ import annotations

from typing import Any

import streamlit as st


def percent_column(title: str, digits: int = 1, **options: Any) -> Any:
    """For values in percent, not fractions."""
    return number_column(title, f"%.{digits}f%%", **options)


def number_column(title: str, format: str | None = "localized", **options: Any) -> Any:
    # Titles are always on the left, so in a wide column a right-aligned number would sit under the next one.
    return st.column_config.NumberColumn(title, format=format, alignment="left", **options)
