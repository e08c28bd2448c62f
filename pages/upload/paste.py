"""A reference and some transcripts, typed or pasted."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from pages.common import state
from pages.common.navigation import go
from pages.common.text import plain
from wer_core import InputError, intake

_MOST_VENDORS = 8


@st.dialog("Paste text", width="medium")
def dialog() -> None:
    reference = st.text_area("Reference: what was really said", height=110)
    pasted = []
    for number in range(1, state.kept("pasted", lambda: 2) + 1):
        name_column, text_column = st.columns([1, 3])
        name = name_column.text_input(f"Name of vendor {number}", placeholder=f"Vendor {number}").strip()
        text = text_column.text_area(f"Transcript {number}", height=90)
        if name or text.strip():
            pasted.append((name or f"Vendor {number}", text))
    st.caption("For several utterances, put each on a line of its own, in the same order everywhere.")
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        is_full = st.session_state["pasted"] >= _MOST_VENDORS
        st.button("Another vendor", icon=":material/add:", on_click=_add_vendor, disabled=is_full)
        is_done = st.button("Compare", type="primary")
    if is_done:
        try:
            _compare(reference, pasted)
        except InputError as problem:
            st.error(plain(problem), icon=":material/error:")


def _add_vendor() -> None:
    st.session_state["pasted"] += 1


def _compare(reference: str, pasted: list[tuple[str, str]]) -> None:
    if not reference.strip() or not pasted:
        raise InputError("Paste the reference and at least one transcript.")
    if len(dict(pasted)) < len(pasted):
        raise InputError("Two vendors have the same name.")
    files, plan = intake.from_pasted(reference, dict(pasted))
    state.update(replace(state.project().with_setting(intake.SETTING, plan), name="Pasted text", files=files))
    go("compare" if state.intake().corpus is not None and not state.intake().warnings else "upload")
