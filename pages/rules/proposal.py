"""New rules that could hide a real error wait for the user's word."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core import Rules
from wer_core.rules import risks


def propose(rules: Rules) -> None:
    project, pipeline = state.project(), state.pipeline()
    languages = pipeline.evaluate(project).languages.codes if pipeline.has_transcripts(project) else ()
    accepted = risks(project.rules, languages)
    if found := [risk for risk in risks(rules, languages) if risk not in accepted]:
        _confirm(rules, found)
    else:
        _apply(rules)


@st.dialog("These rules would hide real errors", icon=":material/warning:")
def _confirm(rules: Rules, found: list[str]) -> None:
    st.markdown("\n".join(f"- {plain(risk)}" for risk in found))
    with st.container(horizontal=True):
        if st.button("Go back", type="primary"):
            st.rerun()
        if st.button("Apply anyway"):
            _apply(rules)


def _apply(rules: Rules) -> None:
    state.set_rules(rules)
    st.toast("The rules apply to all vendors now.", icon=":material/check:")
    st.rerun()
