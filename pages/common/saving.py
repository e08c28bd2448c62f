"""The open evaluation's link, and the ways back into saved work."""

from __future__ import annotations

import json
from datetime import timedelta
from typing import Literal

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core import InputError, store
from wer_core.project import Project

_LISTED = 5


def resume() -> None:
    """A tab's first run opens the evaluation in its link. That covers a refresh, a bookmark and a server restart."""
    if "autosave" not in st.session_state and (id := st.query_params.get(state.LINK)):
        try:
            state.autosave().open(id)
        except InputError as problem:
            st.session_state["link_problem"] = str(problem)


def show_status() -> None:
    """Keep the link in the address bar, since changing page clears it, and say when saving needs attention."""
    autosave = state.autosave()
    if autosave.failure:
        autosave.update(autosave.project)
    state.show_link()
    notices = st.container()
    if problem := st.session_state.pop("link_problem", None):
        notices.error(plain(problem), icon=":material/link_off:")
    if autosave.failure:
        advice = "Keep this tab open, or download the evaluation from the Report page."
        notices.error(plain(f"Your last change is not saved: {autosave.failure}. {advice}"), icon=":material/error:")
    elif autosave.saved and autosave.is_outdated:
        with notices.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                "This evaluation was changed or deleted in another tab. A change here will be saved as a copy.",
                icon=":material/tab:",
            )
            _open_button("Load the latest", autosave.saved.id)
    elif autosave.copied_from:
        with notices.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                "Another tab changed or deleted this evaluation first, so your change is saved as a copy.",
                icon=":material/tab:",
            )
            _open_button("Open the original", autosave.copied_from)
            st.button("Stay in the copy", on_click=setattr, args=(autosave, "copied_from", None))


def recent(width: int | Literal["stretch"] = "stretch") -> None:
    """The other evaluations that this browser has opened, if any."""
    autosave = state.autosave()
    entries = autosave.store.opened_by(autosave.visitor) if autosave.visitor else []
    entries = [entry for entry in entries if autosave.saved is None or entry.id != autosave.saved.id]
    if not entries:
        return
    with st.container(horizontal_alignment="center"), st.container(width=width):
        st.subheader("Your saved evaluations", anchor=False, help="Only those that this browser has opened are listed.")
        _list(entries[:_LISTED])
        if older := entries[_LISTED:]:
            with st.expander(f"{len(older)} older"):
                _list(older)


def open_dropped(name: str, data: bytes) -> None:
    """A saved file opens as a new evaluation, so it never overwrites the one that it came from."""
    state.start(store.loads(name, data))


def delete_button(id: str) -> None:
    with st.popover("Delete", icon=":material/delete:", key=f"delete_{id}"):
        st.markdown("Delete this evaluation and its files from this computer? This cannot be undone.")
        st.button("Delete for good", key=f"confirm_{id}", type="primary", on_click=_delete, args=(id,))


def _list(entries: list[store.Entry]) -> None:
    behind_utc = timedelta(minutes=st.context.timezone_offset or 0)
    for entry in entries:
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(plain(entry.name or "Untitled evaluation"), width="stretch")
            st.caption(f"Saved {entry.saved_at - behind_utc:%Y-%m-%d at %H:%M}", width="content")
            _open_button("Open", entry.id)
            delete_button(entry.id)


def _open_button(label: str, id: str) -> None:
    """Loads the page anew, because the browser's widgets would otherwise write this evaluation's values into that."""
    if st.button(label, key=f"{label} {id}"):
        script = f"<script>location.replace(location.pathname + {json.dumps(f'?{state.LINK}={id}')})</script>"
        st.html(script, unsafe_allow_javascript=True)


def _delete(id: str) -> None:
    autosave = state.autosave()
    autosave.store.delete(id)
    if autosave.saved and autosave.saved.id == id:
        state.start(Project())
    st.toast("The evaluation was deleted.")
