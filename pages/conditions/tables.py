"""The figures behind the charts of conditions."""

from __future__ import annotations

from typing import Any

import numpy as np
import streamlit as st

from pages.common.columns import number_column, percent_column
from wer_core import Evaluation
from wer_core.analysis.conditions.breakdown import TOO_SMALL, breakdown, worst_groups
from wer_core.analysis.vendors.ranking import ranking
from wer_core.render.figures import interval_text

_TEXT = st.column_config.TextColumn
_SIZES = {"recordings": number_column("Recordings"), "words": number_column("Words")}


def groups(results: Evaluation, condition: str, across: str | None = None) -> None:
    found = breakdown(results, condition, across)
    with_intervals = st.toggle("Show the intervals in the table", key="condition_intervals", persist_state="session")
    table = found.groups.assign(leader=found.groups.leader + np.where(found.groups.is_volatile, " (volatile)", ""))
    columns: dict[str, Any] = {
        "group": _TEXT(condition, pinned=True),
        **({"across": _TEXT(across, pinned=True)} if across else {}),
        **_SIZES,
        "leader": _TEXT("Leader", help="Named only where it is ahead of every other vendor by more than chance"),
        "lowest": _TEXT("Lowest WER", help="Whether or not that is more than chance"),
    }
    if len(ranking(results)) == 1:
        del columns["lowest"]
        columns["leader"] = _TEXT("Note")
        table["leader"] = np.where(table.is_small, TOO_SMALL, np.where(table.is_volatile, "volatile", ""))
    # Columns go by number, since a vendor may be called anything.
    for number, vendor in enumerate(ranking(results).index):
        cells = found.cells[found.cells.vendor == vendor]
        table[f"wer{number}"], columns[f"wer{number}"] = 100 * cells.wer.to_numpy(), percent_column(vendor)
        if with_intervals:
            table[f"range{number}"], columns[f"range{number}"] = interval_text(cells), _TEXT("95% interval")
    st.dataframe(
        table[list(columns)],
        hide_index=True,
        column_config=columns,
        placeholder="n/a",
    )
    if found.groups.is_volatile.any():
        st.caption("A volatile group has very short utterances, in which one error moves the WER a long way.")


def worst(results: Evaluation, condition: str) -> None:
    scopes = {"This condition": condition, "Any condition": None}
    scope = st.segmented_control("Look in", scopes, default="This condition", required=True, key="worst_scope")
    table = worst_groups(results, scopes[scope or "This condition"])
    if table.empty:
        st.caption("No condition splits these recordings into groups.")
        return
    st.caption(
        "Where each vendor does worst, from the best of these to the worst. A vendor that is good on average may be "
        "weak where you need it. Groups too small to trust appear only if there are no others."
    )
    columns = {
        "vendor": _TEXT("Vendor", pinned=True),
        "condition": _TEXT("Condition"),
        "group": _TEXT("Worst group"),
        "wer": percent_column("WER there"),
        "interval": _TEXT("95% interval"),
        "overall": percent_column("WER overall"),
        **_SIZES,
    }
    table = table.assign(
        group=table.group + np.where(table.is_small, f" ({TOO_SMALL})", ""),
        wer=100 * table.wer,
        interval=interval_text(table),
        overall=100 * ranking(results).wer,
    )
    st.dataframe(table.reset_index()[list(columns)], hide_index=True, column_config=columns)
