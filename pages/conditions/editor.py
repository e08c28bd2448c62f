"""Adding conditions and changing their values."""

from __future__ import annotations

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.paging import page_of
from wer_core import Evaluation
from wer_core.amendments.condition_edits import SETTING, as_text, with_changes
from wer_core.wording import plural


def show(results: Evaluation, condition: str) -> None:
    st.caption(
        "Double-click a cell to change it, or paste a column from a spreadsheet. Changes are saved with the "
        "evaluation, and your files stay as they are."
    )
    conditions = results.corpus.conditions.rename(columns=str)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.text_input("Find recordings", placeholder="Part of a name", width=240)
        if wanted:
            conditions = conditions[conditions.index.str.contains(wanted, case=False, regex=False)]
        _fill(conditions)
        if state.setting(SETTING):
            with st.popover("Undo my edits", icon=":material/undo:"):
                st.markdown("This removes every condition and value that you typed here.")
                st.button("Remove them", on_click=state.set_setting, args=(SETTING, {}))
    _grid(conditions.iloc[page_of(len(conditions), "conditions_page")])


def _fill(conditions: pd.DataFrame) -> None:
    """One form both adds a condition and sets a value for many recordings."""

    def save() -> None:
        name, value = (st.session_state[key].strip() for key in ("fill_name", "fill_value"))
        if name:
            _change(name, dict.fromkeys(conditions.index, value) if value else {})
            st.session_state["condition"] = name

    with st.popover("Add or fill a condition", icon=":material/add:"), st.form("fill", border=False, width=320):
        st.text_input("Condition", key="fill_name", placeholder="A new name, such as Noise, or one you have")
        st.text_input(
            f"Value for the {plural(len(conditions), 'recording')} listed", key="fill_value", placeholder="Optional"
        )
        st.form_submit_button("Apply", type="primary", on_click=save)


def _grid(conditions: pd.DataFrame) -> None:
    names = list(conditions.columns)
    # Columns go by number, since a condition may be called anything.
    table = pd.DataFrame({str(n): as_text(conditions[name]) for n, name in enumerate(names)}, conditions.index)

    def save() -> None:
        for row, cells in st.session_state[key]["edited_rows"].items():
            for column, value in cells.items():
                _change(names[int(column)], {conditions.index[int(row)]: value or ""})
        st.session_state["conditions_saved"] += 1

    # A fresh key after each save, or the grid would replay its edits on whichever rows are shown next.
    key = f"conditions_editor_{state.kept('conditions_saved', int)}"
    columns = {str(n): st.column_config.TextColumn(name) for n, name in enumerate(names)}
    st.data_editor(
        table.rename_axis("Recording"),
        column_config=columns | {"_index": st.column_config.TextColumn("Recording", disabled=True)},
        key=key,
        on_change=save,
    )


def _change(condition: str, values: dict[str, str]) -> None:
    state.set_setting(SETTING, with_changes(state.setting(SETTING, {}), condition, values))
