"""Rules: choose which differences are no errors, and audit what that choice does."""

from __future__ import annotations

import streamlit as st

from pages.common.locking import rules_lock
from pages.rules import audit, own_words, rules_file, switches, trial

TABS = {
    "Switches": switches.show,
    "Your own words": own_words.show,
    "Try a sentence": trial.show,
    "What was forgiven": audit.forgiven,
    "Ranking by preset": audit.presets,
}


def show() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title("Rules", anchor=False)
        rules_file.show()
    st.caption(
        "Vendors spell the same speech in different ways, such as “$5” and “five dollars”. Rules say which "
        "differences are not errors. They apply to every vendor alike, and a change re-scores everything."
    )
    switches.preset_and_language()
    for tab, draw in zip(st.tabs(list(TABS), key="rules_tab", on_change="rerun"), TABS.values(), strict=True):
        if tab.open:
            with tab:
                draw()
    st.divider()
    rules_lock()
