"""Charts and tables that answer a click, so that every count leads to its occurrences."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple

import pandas as pd
import streamlit as st

from pages.common.charts import pick
from pages.common.columns import number_column
from pages.common.navigation import open_occurrences
from wer_core import Evaluation
from wer_core.analysis.errors.confusions import NOTHING, commonest
from wer_core.analysis.reference.suggestions import passages
from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.results import remembered

HINT = "Click a number or a row to see those places in Inspect."
_MOST_ROWS, _ROW_HEIGHT = 12, 34


class Cell(NamedTuple):
    row: int
    system: str | None  # None outside the vendors' columns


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
    numbers = {column: number_column(name, number_format) for column, name in systems.items()}
    event = st.dataframe(
        shown,
        key=key,
        hide_index=True,
        height=_ROW_HEIGHT * (_MOST_ROWS + 1) if len(shown) > _MOST_ROWS else "content",
        row_height=_ROW_HEIGHT,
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


def commonest_errors(results: Evaluation, find: Callable[..., pd.DataFrame], *arguments: Hashable) -> None:
    """The distinct errors among `find(results, *arguments)`, with a column of counts per vendor."""
    table, counts = commonest_table(results, find, *arguments)
    if table.empty:
        st.success("There are no such errors.", icon=":material/check_circle:")
        return
    columns = {
        "said": "Said",
        "heard": "Heard as",
        "total": number_column("All"),
        "example": st.column_config.TextColumn("In the reference, for example", width=300),
    }
    if cell := clicked_cell(f"{find.__name__} {arguments}", table, columns, counts):
        errors, (said, heard) = find(results, *arguments), table.iloc[cell.row][["reference", "hypothesis"]]
        title = f"“{said}” heard as “{heard}”" if said and heard else f"“{said}” missed" if said else f"“{heard}” added"
        open_places(title, errors[(errors["reference"] == said) & (errors["hypothesis"] == heard)], cell.system)
    st.caption(HINT)


@remembered
def commonest_table(
    results: Evaluation, find: Callable[..., pd.DataFrame], *arguments: Hashable
) -> tuple[pd.DataFrame, pd.DataFrame]:
    firsts, counts = commonest(find(results, *arguments), ranked_systems(results))
    table = firsts.assign(
        said=firsts["reference"].replace("", NOTHING),
        heard=firsts["hypothesis"].replace("", NOTHING),
        example=[passage.line for passage in passages(results, firsts.assign(length=1), context=3)],
        total=counts.sum(axis=1),
    )
    return table, pd.DataFrame(counts, columns=ranked_systems(results))
