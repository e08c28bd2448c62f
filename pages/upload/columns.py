"""The role of each column of a table, the rows that are left out, and corrections to both."""

from __future__ import annotations

from collections import Counter
from functools import partial

import streamlit as st

from pages.common.text import plain
from pages.upload import corrections
from wer_core.formats.reading import REFERENCE
from wer_core.intake import Intake, Plan
from wer_core.intake.parts import Table
from wer_core.intake.plan import CONDITION, ID, LEFT_OUT, TRANSCRIPT, VENDOR
from wer_core.wording import plural

_ROLES = {
    ID: "Recording id",
    REFERENCE: "Reference",
    TRANSCRIPT: "A vendor's transcript",
    VENDOR: "Name of the vendor",
    CONDITION: "Condition",
    LEFT_OUT: "Leave out",
}
_MOST_COLUMNS = 100
_LISTED_ROWS = 1_000  # at each end of a table; the others are found by typing their ids


def show(found: Intake) -> None:
    tables = {str(table.key): table for table in found.tables}
    table = tables[st.selectbox("Table", list(tables))] if len(tables) > 1 else found.tables[0]
    st.caption(plain(f"{table.key}: {plural(len(table.frame), 'row')}, {plural(len(table.roles), 'column')}."))
    with st.container(gap="xsmall"):
        for title in list(table.roles)[:_MOST_COLUMNS]:
            examples = " · ".join(dict.fromkeys(filter(None, table.frame[title].head(4).str[:100])))
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{plain(title)}**", width=150)
                role_box(table, title)
                st.caption(plain(" ".join(examples.split())[:60] + "…" * (len(examples) > 60)), width="stretch")
    _rows(table, list(found.rows[table.key].skipped or ()))


def role_box(table: Table, title: str, label: str = "") -> None:
    st.selectbox(
        label or plain(f"Role of {title}"),
        list(_ROLES),
        format_func=_ROLES.__getitem__,
        label_visibility="visible" if label else "collapsed",
        width=200,
        **corrections.bound(
            f"column_{table.key}_{title}",
            table.roles[title],
            partial(corrections.change, Plan.with_column, table.key._replace(column=title), roles=table.roles),
        ),
    )


def _rows(table: Table, skipped: list[int]) -> None:
    every = range(len(table.frame))
    listed = sorted({*skipped, *every[:_LISTED_ROWS], *every[-_LISTED_ROWS:]})
    labels = {row: label[:80] for row, label in zip(listed, table.labels(listed), strict=True)}
    uses = Counter(labels.values())
    names = {
        row: label if uses[label] == 1 else f"{label} (row {row + 1:,} of the data)" for row, label in labels.items()
    }

    def choose(chosen: list[str]) -> None:
        rows = {row for row, name in names.items() if name in chosen}
        for typed in set(chosen) - set(names.values()):
            rows |= (called := set(table.rows_called(typed.strip())))
            if not called:
                st.toast(plain(f"No row is called “{typed}”."))
        corrections.change(Plan.with_rows, [table.key], skipped=sorted(rows))

    st.multiselect(
        "Rows to leave out",
        list(names.values()),
        placeholder="Choose rows, or type an id",
        select_all=False,
        accept_new_options=len(listed) < len(every),
        **corrections.bound(f"rows_{table.key}", [names[row] for row in skipped], choose),
    )
