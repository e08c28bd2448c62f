"""Editing a reference, and undoing what was changed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.amendments import edits
from wer_core.amendments.edits import Correction
from wer_core.wording import plural

MOST_SHOWN, MOST_LISTED, MOST_LETTERS = 100, 1000, 200


def saved() -> list[Correction]:
    return list(state.setting(edits.SETTING, []))


def add(corrections: Sequence[Correction]) -> None:
    if not corrections:
        st.toast("The reference already reads so.", icon=":material/info:")
        return
    state.set_setting(edits.SETTING, [*saved(), *corrections])
    st.toast(f"{plural(len(corrections), 'correction')} saved. All vendors are scored again.", icon=":material/check:")
    st.rerun()


def history() -> None:
    corrections, rules, original = saved(), state.project().rules, state.intake().corpus
    if original is None or not (corrections or rules.variants):
        return
    st.subheader("Your changes", anchor=False)
    fits = edits.applied(original, corrections)
    with st.container(
        border=True, height=260 if len(corrections) + len(rules.variants) > 5 else "content", gap="xxsmall"
    ):
        for index in reversed(range(len(corrections))[-MOST_SHOWN:]):
            was, now = (_quoted(text) for text in (corrections[index]["was"], corrections[index]["now"]))
            stale = "" if fits[index] else " :red-badge[Not applied: the file no longer has these words here]"
            if _undo(f"{was} became {now} in {plain(corrections[index]['recording'])}{stale}", f"correction {index}"):
                state.set_setting(edits.SETTING, edits.undo(corrections, index))
                st.rerun()
        for group in rules.variants[:MOST_SHOWN]:
            if _undo(f"{' and '.join(map(_quoted, group))} count as the same", f"variant {group}"):
                state.set_rules(replace(rules, variants=tuple(other for other in rules.variants if other != group)))
                st.rerun()
    if len(corrections) > MOST_SHOWN:
        st.caption(f"The latest {MOST_SHOWN} of {len(corrections):,} corrections.")
    if len(corrections) > 1 and st.button(f"Undo all {len(corrections):,} corrections", icon=":material/undo:"):
        state.set_setting(edits.SETTING, [])
        st.rerun()


def editor(results: Evaluation) -> None:
    panel = st.expander("Edit any reference", icon=":material/edit:", key="reference_editor", on_change="rerun")
    if not panel.open:
        return
    with panel:
        is_partial = len(results.recordings) > MOST_LISTED
        recording = st.selectbox(
            "Recording", results.recordings[:MOST_LISTED], accept_new_options=is_partial, width=360
        )
        transcript = results.corpus.reference.get(recording) if recording and recording in results.recordings else None
        if not recording or transcript is None:
            st.caption(f"There is no recording “{plain(recording)}”.")
            return
        text = st.text_area("Reference", transcript.text, height=260, key=f"edit {recording} {hash(transcript.text)}")
        st.caption("Only the words that you change are recorded. Speakers and times stay in place.")
        if st.button("Save the changes", type="primary"):
            add(edits.corrections_between(recording, 0, transcript.text, text))


def _undo(description: str, key: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.markdown(description, width="stretch")
        return st.button("Undo", key=key, icon=":material/undo:", type="tertiary")


def _quoted(text: str) -> str:
    words = " ".join(text.split())
    return f"**“{plain(words[:MOST_LETTERS])}{'…' * (len(words) > MOST_LETTERS)}”**" if words else "nothing"
