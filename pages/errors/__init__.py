"""Errors: what each vendor gets wrong that matters."""

from __future__ import annotations

import streamlit as st

from pages.common.widgets import results_page
from pages.errors import advice, breakdown, critical, entities, punctuation, reference, runs, semantic

TABS = {
    "Critical errors": critical.show,
    "Names and terms": entities.show,
    "Breakdown": breakdown.show,
    "Runs": runs.show,
    "Punctuation": punctuation.show,
    "Meaning": semantic.show,
    "Check the reference": reference.show,
    "Advice": advice.show,
}

prepare = critical.prepare


def show() -> None:
    results = results_page("Errors")
    if "errors_tab" not in st.session_state:  # coming back from Inspect lands on the tab that led there
        st.session_state["errors_first_tab"] = st.session_state.get("errors_last_tab")
    tabs = st.tabs(list(TABS), default=st.session_state["errors_first_tab"], key="errors_tab", on_change="rerun")
    for tab, (title, draw) in zip(tabs, TABS.items(), strict=True):
        if tab.open:
            st.session_state["errors_last_tab"] = title
            with tab:
                draw(results)
