"""The lock on the rules, for the Rules and Report pages."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core.store.lock import lock, lock_of, moment


def rules_lock() -> None:
    held = lock_of(state.project())
    if held is None:
        st.caption(
            "Lock the rules before you add vendors, to show that they were not tuned to a favourite. You can still "
            "change them, and the report then says what changed and when. A lock cannot be lifted."
        )
        st.button("Lock the rules", icon=":material/lock:", on_click=_lock)
        return
    st.markdown(f":material/lock: {plain(held.sentence)}")
    for change in held.changes:
        st.caption(plain(f"{moment(change.at)}: {change.what}"))


def _lock() -> None:
    corpus = state.intake().corpus
    state.update(lock(state.project(), () if corpus is None else corpus.systems))
