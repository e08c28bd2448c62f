"""The first screen: take files in, and show what was understood of them."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from pages.common import saving, state
from pages.upload import adding, columns, files, summary, vendors, welcome


def show() -> None:
    st.html(Path(__file__).with_name("upload.css"))
    if state.project().files:
        _understood()
        saving.recent()
    else:
        welcome.show()
        saving.recent(welcome.WIDTH)


def _understood() -> None:
    summary.heading()
    with st.spinner("Reading the files…"):
        found = state.intake()
    adding.outcome()
    summary.show(found)
    parts = {"Vendors": vendors.show, "Files as read": files.show} | ({"Columns": columns.show} if found.tables else {})
    details, more = st.columns([5, 2], gap="large")
    with more:
        adding.more()
    # Without vendors, the files and columns are where to put things right.
    first = None if found.sides else list(parts)[-1]
    for tab, draw in zip(
        details.tabs(list(parts), default=first, key="details", on_change="rerun"), parts.values(), strict=True
    ):
        if tab.open:
            with tab:
                draw(found)
