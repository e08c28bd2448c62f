"""Passages that were invented, repeated or dropped."""

from __future__ import annotations

import streamlit as st

from pages.common.columns import number_column
from pages.common.text import plain
from pages.errors.clicks import clicked_cell, clicked_mark, open_places
from wer_core import Evaluation
from wer_core.analysis.errors.runs import RUNS_MEANING, runs, runs_sentence
from wer_core.render.error_charts import runs_chart

MOST_ROWS, MOST_LETTERS = 300, 300


def show(results: Evaluation) -> None:
    found = runs(results)
    if found.empty:
        st.success(plain(runs_sentence(results)), icon=":material/check_circle:")
    else:
        st.markdown(f"**{plain(runs_sentence(results))}**")
    st.caption(RUNS_MEANING)
    if found.empty:
        return
    st.subheader("Share of each vendor's errors", anchor=False)
    if mark := clicked_mark(results, runs_chart, alt="Share of errors in each kind of run, by vendor"):
        open_places(mark[1].capitalize(), found[found["kind"] == mark[1]], mark[0])
    st.caption("The number of runs is in brackets. Click a cell to see them in Inspect.")

    st.subheader("The longest", anchor=False)
    table = found.head(MOST_ROWS)
    table = table.assign(**{side: table[side].str[:MOST_LETTERS] for side in ("reference", "hypothesis")})
    columns = {
        "system": "Vendor",
        "kind": "Kind",
        "errors": number_column("Errors"),
        "reference": st.column_config.TextColumn("Said", width=340),
        "hypothesis": st.column_config.TextColumn("Heard as", width=340),
        "recording": "Recording",
    }
    if cell := clicked_cell("runs", table, columns):
        open_places("Runs, longest first", found.iloc[cell.row :])
