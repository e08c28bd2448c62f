"""The first screen: take files in, and show the plan that was made of them."""

from __future__ import annotations

from pathlib import Path

import streamlit as st

from pages.common import saving, state
from pages.upload import adding, attention, columns, files, summary, vendors, welcome


def show() -> None:
    st.html(Path(__file__).with_name("upload.css"))
    if state.project().files:
        with st.container(key="plan"):
            _understood()
        saving.recent()
    else:
        welcome.show()
        saving.recent(welcome.WIDTH)


def _understood() -> None:
    summary.heading()
    with st.spinner("Reading the files…"):
        found, remarks = state.intake(), state.pipeline().remarks(state.project())
    # Each part has a container whether or not it has anything to say, so that the widgets below keep their places.
    with st.container():
        adding.outcome()
    summary.show(found, remarks)
    with st.container():
        attention.show(found, remarks)
    parts = ({"Vendors": vendors.show} if found.sides else {}) | {"Files as read": files.show}
    parts |= {"Columns and rows": columns.show} if found.tables else {}
    details, more = st.columns([5, 2], gap="large")
    with more:
        adding.more()
    # Without vendors, the files and columns are where to put things right.
    first = None if found.sides or found.question else list(parts)[-1]
    for tab, draw in zip(
        details.tabs(list(parts), default=first, key="details", on_change="rerun"), parts.values(), strict=True
    ):
        if tab.open:
            with tab:
                draw(found)
