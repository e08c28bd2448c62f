"""The top bar, and moving between pages."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pandas as pd
import streamlit as st

from pages.common import ahead, saving
from pages.common.text import plain
from wer_core import InputError

# The browser would fetch a Material icon for its tab from Google.
_LOGO, _ICON = (Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("logo.svg", "icon.svg"))


@dataclass(frozen=True)
class Entry:
    """A page: the module `pages.<name>`, whose `show()` draws it. It is imported when first opened."""

    name: str
    title: str
    icon: str
    is_offered: Callable[[], bool] = lambda: True


@dataclass(frozen=True)
class Occurrences:
    """Places to step through in Inspect. The table has `recording` and `position`, and may have `system`."""

    title: str
    places: pd.DataFrame


def navigate(entries: Sequence[Entry]) -> None:
    ahead.stop()
    st.set_page_config(page_icon=_ICON, layout="wide")
    st.html(Path(__file__).with_name("app.css"))
    st.html(Path(__file__).with_name("app.html"), unsafe_allow_javascript=True)
    st.logo(_LOGO, size="large")
    saving.resume()
    pages = st.session_state["pages"] = {entry.name: _page(entry, entry is entries[0]) for entry in entries}
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(page_title=f"{page.title} · WER Lens")
    saving.show_status()
    try:
        page.run()
    except InputError as problem:
        st.error(plain(str(problem)), icon=":material/error:")
    ahead.start()


def go(name: str, **parameters: str) -> None:
    st.switch_page(st.session_state["pages"][name], query_params=parameters)


def link(name: str, label: str, icon: str | None = None) -> None:
    st.page_link(st.session_state["pages"][name], label=label, icon=icon)


def open_recording(recording: str, systems: Sequence[str] | None = None) -> None:
    st.session_state.pop("occurrences", None)
    if systems:
        st.session_state["inspect_systems"] = list(systems)
    go("inspect", recording=recording)


def open_occurrences(title: str, places: pd.DataFrame) -> None:
    """`title` is plain text, such as "“5” heard as “50”"."""
    st.session_state["occurrences"] = Occurrences(title, places)
    st.session_state["occurrence"] = 0
    go("inspect")


def _page(entry: Entry, is_default: bool) -> st.Page:
    return st.Page(
        lambda: import_module(f"pages.{entry.name}").show(),
        title=entry.title,
        icon=f":material/{entry.icon}:",
        url_path=entry.name,
        default=is_default,
        visibility="visible" if entry.is_offered() else "hidden",
    )
