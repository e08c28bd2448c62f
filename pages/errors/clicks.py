"""Charts and tables that answer a click, so that every count leads to its occurrences."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from pages.common.charts import pick
from pages.common.navigation import open_occurrences
from wer_core import Evaluation
from wer_core.analysis.confusions import commonest
from wer_core.analysis.suggestions import passages

HINT = "Click a number or a row to see those places in Inspect."
_MOST_HEIGHT = 423


class Cell(NamedTuple):
    row: int
    system: str | None  # None outside the vendors' columns


def ranked(results: Evaluation) -> list[str]:
    return sorted(results.systems, key=lambda system: results.counts[system].errors.sum())


def clicked_mark(
    results: Evaluation, chart: Callable[..., Any], *arguments: Hashable, alt: str
) -> tuple[str, Any] | None:
    """Draw a chart, and give the system and key of the mark that was just clicked."""
    slot = f"clicked {chart.__name__}"
    pick(
        results, chart, *arguments, alt=alt, on_pick=lambda system, key: st.session_state.update({slot: (system, key)})
    )
    mark: tuple[str, Any] | None = st.session_state.pop(slot, None)
    return mark


def clicked_cell(
    key: str,
    table: pd.DataFrame,
    columns: Mapping[str, Any],
    by_system: pd.DataFrame | None = None,
    number_format: str = "localized",
) -> Cell | None:
    """Draw these `columns` of a table, then one per vendor, and give the cell that was clicked."""
    # A vendor may be called anything, so its name is only a label.
    systems = {} if by_system is None else {f"vendor {n}": str(name) for n, name in enumerate(by_system)}
    shown = table[list(columns)].reset_index(drop=True)
    if by_system is not None:
        shown = shown.join(by_system.set_axis(list(systems), axis=1).reset_index(drop=True))
    numbers = {column: st.column_config.NumberColumn(name, format=number_format) for column, name in systems.items()}
    event = st.dataframe(
        shown,
        key=key,
        hide_index=True,
        height=_MOST_HEIGHT if len(shown) > 11 else "content",
        column_config={**columns, **numbers},
        placeholder="–",
        on_select="rerun",
        selection_mode="single-cell",
    )
    return next((Cell(row, systems.get(column)) for row, column in event.selection.cells), None)


def open_places(title: str, places: pd.DataFrame, system: str | None = None) -> None:
    if system is not None:
        title, places = f"{title} · {system}", places[places["system"] == system]
    if places.empty:
        st.toast("There is nothing to show there.", icon=":material/check:")
    else:
        open_occurrences(title, places)


def commonest_errors(key: str, results: Evaluation, errors: pd.DataFrame, systems: Sequence[str]) -> None:
    """A table of distinct errors, with a column of counts per vendor."""
    if errors.empty:
        st.success("There are no such errors.", icon=":material/check_circle:")
        return
    firsts, counts = commonest(errors, systems)
    examples = [" ".join(found.text.split()) for found in passages(results, firsts.assign(length=0), context=4)]
    table = firsts.assign(total=counts.sum(axis=1), example=examples).replace({"reference": "", "hypothesis": ""}, "—")
    columns = {
        "reference": st.column_config.TextColumn("Said", pinned=True),
        "hypothesis": st.column_config.TextColumn("Heard as", pinned=True),
        "example": st.column_config.TextColumn("In the reference, for example", width=280),
        "total": st.column_config.NumberColumn("All", format="localized"),
    }
    if cell := clicked_cell(key, table, columns, pd.DataFrame(counts, columns=list(systems))):
        said, heard = firsts.iloc[cell.row][["reference", "hypothesis"]]
        title = f"“{said}” heard as “{heard}”" if said and heard else f"“{said}” missed" if said else f"“{heard}” added"
        open_places(title, errors[(errors["reference"] == said) & (errors["hypothesis"] == heard)], cell.system)
    st.caption(HINT)
