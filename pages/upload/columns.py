"""The role of each column of a table, and corrections to it."""

from __future__ import annotations

from functools import partial

import streamlit as st

from pages.common.text import plain
from pages.upload import corrections
from wer_core.formats.reading import REFERENCE
from wer_core.intake import Intake
from wer_core.intake.choices import IGNORED, TRANSCRIPT
from wer_core.intake.columns import CONDITION, ID, VENDOR
from wer_core.intake.tables import Table
from wer_core.wording import plural

_ROLES = {
    ID: "Recording id",
    REFERENCE: "Reference",
    TRANSCRIPT: "A vendor's transcript",
    VENDOR: "Name of the vendor",
    CONDITION: "Condition",
    IGNORED: "Ignore",
}
_MOST_COLUMNS = 100


def show(found: Intake) -> None:
    tables = {table.name: table for table in found.tables}
    table = tables[st.selectbox("Table", list(tables))] if len(tables) > 1 else found.tables[0]
    st.caption(plain(f"{table.name}: {plural(len(table.frame), 'row')}, {plural(len(table.roles), 'column')}."))
    with st.container(gap="xsmall"):
        for title, role in list(table.roles.items())[:_MOST_COLUMNS]:
            examples = " · ".join(dict.fromkeys(filter(None, table.frame[title].head(4).str[:100])))
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{plain(title)}**", width=150)
                st.selectbox(
                    plain(f"Role of {title}"),
                    list(_ROLES),
                    format_func=_ROLES.__getitem__,
                    label_visibility="collapsed",
                    width=200,
                    **corrections.bound(f"column_{table.name}_{title}", role, partial(_assign, table, title)),
                )
                st.caption(plain(" ".join(examples.split())[:60] + "…" * (len(examples) > 60)), width="stretch")


def _assign(table: Table, title: str, role: str) -> None:
    """The other columns keep their roles, except that a table has only one id, reference and vendor column."""
    successor = {ID: CONDITION, REFERENCE: TRANSCRIPT, VENDOR: CONDITION}.get(role, role)
    roles = {other: successor if old == role else old for other, old in table.roles.items()}
    corrections.choose_for("columns", table.name, roles | {title: role})
