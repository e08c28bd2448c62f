"""Where the user says which vendors write documents rather than transcripts."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core.tasks.kinds import DOCUMENT, KINDS, TRANSCRIPT


def rewritten_warning() -> None:
    kinds = state.pipeline().kinds(state.project())
    if not kinds.warning:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.warning(plain(kinds.warning), icon=":material/article:")
        st.button("Treat as documents", on_click=_choose, args=(kinds.suspects, DOCUMENT), type="primary")
        st.button("Keep as transcripts", on_click=_choose, args=(kinds.suspects, TRANSCRIPT))


def system_kinds() -> None:
    """The warning for output that looks rewritten, and a choice per vendor."""
    if state.intake().corpus is None:
        return
    rewritten_warning()
    kinds = state.pipeline().kinds(state.project())
    with st.expander(plain(kinds.note or "Does a vendor write summaries or letters?"), icon=":material/article:"):
        st.caption(
            "A good summary has a high WER, so documents get none and are checked against a table of facts instead. "
            "Lightly edited dictation is checked in the same way, and also shows how many words were changed."
        )
        options = [kind for kind in KINDS if kinds.has_source or kind == DOCUMENT]
        with st.container(horizontal=True):
            for system, kind in kinds.by_system.items():
                key = f"kind_{system}"
                st.session_state[key] = kind if kind in options else DOCUMENT
                st.selectbox(
                    plain(system),
                    options,
                    format_func=KINDS.__getitem__,
                    key=key,
                    on_change=_pick,
                    args=(system,),
                    width=230,
                )


def _pick(system: str) -> None:
    _choose([system], st.session_state[f"kind_{system}"])


def _choose(systems: list[str], kind: str) -> None:
    state.set_setting("documents", {**state.setting("documents", {}), **dict.fromkeys(systems, kind)})
