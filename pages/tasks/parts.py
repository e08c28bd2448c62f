"""What the tabs of the Tasks page share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core.render import task_tables
from wer_core.tasks.measures import Measures


def overview(measures: Measures, topic: str) -> None:
    """The answer in a sentence, then every vendor's figures."""
    st.header(plain(task_tables.headline(measures, topic)), anchor=False)
    table = task_tables.readable(measures, topic)
    if not table.empty:
        figures(table, {column.title: column.meaning for column in task_tables.columns_of(measures, topic)})
        st.caption(
            plain(task_tables.method(measures, topic))
            + "  \nPoint at a heading to see what it means. "
            + task_tables.NO_INTERVALS
        )


def figures(table: pd.DataFrame, meanings: Mapping[str, str]) -> None:
    """A table of formatted figures, already in order."""
    columns = {title: st.column_config.TextColumn(help=meanings.get(title)) for title in table.columns}
    st.dataframe(table.reset_index(), hide_index=True, column_config=columns, height="content")


def save(name: str, value: Any) -> None:
    state.set_setting("tasks", {**state.setting("tasks", {}), name: value})


def option(group: str, name: str, value: Any) -> dict[str, Any]:
    """The arguments that tie a widget to one saved option."""
    key = f"{group}_{name}"
    st.session_state[key] = value

    def change() -> None:
        save(group, {**state.setting("tasks", {}).get(group, {}), name: st.session_state[key]})

    return {"key": key, "on_change": change}
