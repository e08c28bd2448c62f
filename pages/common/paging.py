"""Long tables, a page at a time."""

from __future__ import annotations

import math

import streamlit as st

PAGE_ROWS = 500


def page_of(rows: int, key: str) -> slice:
    """Draws the page buttons if there is more than one page."""
    if rows <= PAGE_ROWS:
        return slice(0, rows)
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        start = (st.pagination(math.ceil(rows / PAGE_ROWS), key=f"{key}_{rows}", max_visible_pages=5) - 1) * PAGE_ROWS
        st.caption(f"{start + 1:,} to {min(start + PAGE_ROWS, rows):,} of {rows:,}", width="content")
    return slice(start, start + PAGE_ROWS)
