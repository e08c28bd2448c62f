"""Correction effort, and the prices and claims that the user types in."""

from __future__ import annotations

import streamlit as st

from pages.common import charts, state
from pages.common.columns import number_column, percent_column
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.analysis.conditions.durations import durations
from wer_core.analysis.vendors.costs import offers, remarks
from wer_core.render.vendor_charts import cost_chart


def show(results: Evaluation) -> None:
    stated = state.setting("offers", {})
    table = offers(results, stated)

    def save() -> None:
        changed = dict(stated)
        for row, cells in st.session_state["offers_editor"]["edited_rows"].items():
            if cells.get("advertised") is not None:
                cells = cells | {"advertised": cells["advertised"] / 100}
            vendor = table.index[int(row)]
            changed[vendor] = changed.get(vendor, {}) | cells
        state.set_setting("offers", changed)

    st.caption(
        "Type each vendor's price, all in one currency, and the WER that it advertises. Both are optional. "
        f"Edits per minute is the number of words to correct in a minute of audio{_coverage(results)}."
    )
    columns = {
        "vendor": st.column_config.TextColumn("Vendor", disabled=True),
        "price": number_column("Price per hour", None, min_value=0),
        "advertised": number_column("Advertised WER, %", None, min_value=0, max_value=100),
        "wer": percent_column("Measured WER", disabled=True),
        "edits_per_minute": number_column("Edits per minute", format="%.1f", disabled=True),
    }
    st.data_editor(
        table.assign(wer=100 * table.wer, advertised=(100 * table.advertised).round(6)).reset_index()[list(columns)],
        hide_index=True,
        column_config=columns,
        placeholder="",
        key="offers_editor",
        on_change=save,
    )
    if sentences := remarks(table):
        st.markdown(plain("\n".join(sentences)))
    if table[["price", "wer"]].notna().all(axis=1).any():
        st.subheader("Cost against errors", anchor=False)
        st.caption("Lower and further left is better. The bars are 95% intervals.")
        charts.show(cost_chart(results, table), alt="Each vendor's price against its WER")


def _coverage(results: Evaluation) -> str:
    known = durations(results).count()
    if not known:
        return "; it needs a “duration” column in seconds, which you can add on the Conditions page"
    return "" if known == len(results.recordings) else f", from the {known:,} recordings whose duration is known"
