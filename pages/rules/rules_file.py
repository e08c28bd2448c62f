"""Download the rules, or load them from a file."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.text import plain
from pages.rules.proposal import propose
from wer_core import InputError, Rules
from wer_core.formats.reading import ReadOptions
from wer_core.formats.source import Source


def show() -> None:
    rules = state.project().rules
    with st.popover("Rules file", icon=":material/draft:"):
        st.markdown(f"Fingerprint `{rules.fingerprint}`")
        st.caption(
            "The same rules always have the same fingerprint. `werlens score --rules rules.toml` takes the file."
        )
        st.download_button("Download these rules", rules.dumps(), "rules.toml", icon=":material/download:")
        file = st.file_uploader("Load a rules file", key=f"rules_file_{rules.fingerprint}")
        if file is None or st.session_state.get("rules_file_seen") == file.file_id:
            return
        try:
            loaded = Rules.loads(Source(file.name, file.getvalue(), ReadOptions()).text)
        except InputError as problem:
            st.error(plain(f"{file.name}: {problem}"))
            return
    st.session_state["rules_file_seen"] = file.file_id
    propose(loaded)
