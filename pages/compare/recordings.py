"""Each vendor's WER on each recording."""

from __future__ import annotations

from typing import Any

import numpy as np
import streamlit as st

from pages.common.columns import number_column, percent_column
from pages.common.navigation import open_recording
from pages.common.paging import page_of
from wer_core import Evaluation
from wer_core.analysis.inspection.recording_order import ORDERS, ordered_recordings
from wer_core.analysis.vendors.ranking import (
    VOLATILE_WORDS,
    ranked_systems,
    recording_rates,
    recording_sizes,
    worst_for,
)
from wer_core.wording import listing


def show(results: Evaluation) -> None:
    st.caption(
        "WER per recording. Click a row to inspect it, or a column's title to sort the rows shown. Recordings of under "
        f"{VOLATILE_WORDS} words are marked as volatile: one error moves their WER a long way."
    )
    systems = ranked_systems(results)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        orders = {order: order for order in ORDERS} | {f"Worst for {system}": system for system in systems}
        order = st.selectbox("Order", orders, key="recordings_order", width=260)
        ordered = ordered_recordings(results, order).index if order in ORDERS else worst_for(results, orders[order])
        shown = ordered[page_of(len(ordered), "recordings_page")]

    page = results.select(shown)
    sizes, missing = recording_sizes(page), page.missing
    failed = [listing(list(missing.columns[row]), 3) for row in missing.to_numpy()]
    lengths = np.where(sizes.words == 0, "no speech", np.where(sizes.is_volatile, "volatile", ""))
    notes = [f"failed: {names}" if names else note for names, note in zip(failed, lengths, strict=True)]
    # Columns go by number, since a vendor may be called anything.
    table = (100 * recording_rates(page)[systems]).set_axis([str(n) for n in range(len(systems))], axis=1)
    columns: dict[str, Any] = {
        "recording": st.column_config.TextColumn("Recording", pinned=True),
        "words": number_column("Words"),
        **{str(n): percent_column(system) for n, system in enumerate(systems)},
        **({"note": st.column_config.TextColumn("Note")} if any(notes) else {}),
    }
    event = st.dataframe(
        table.assign(recording=shown, words=sizes.words, note=notes)[list(columns)],
        hide_index=True,
        column_config=columns,
        placeholder="n/a",
        height=min(565, 35 * len(table) + 38),
        on_select="rerun",
        selection_mode="single-cell",
        key="recordings_table",
    )
    for row, _ in event.selection.cells:
        open_recording(shown[row])
