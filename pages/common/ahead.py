"""While the visitor reads one page, compute what the others open with."""

from __future__ import annotations

from importlib import import_module
from threading import Event, Thread

import streamlit as st

from wer_core import Evaluation

PAGES = ("conditions", "errors", "inspect")  # each has a generator `prepare(results)`, which yields after each step
MOST_WORDS = 2_000_000  # of all vendors; beyond this, a step would hold up the visitor's next click
PAUSE = 0.3  # seconds in which the browser draws the open page


def stop() -> None:
    """A run of the page comes first, so the work ends after its current step."""
    st.session_state.pop("ahead_results", None)
    if stopped := st.session_state.pop("ahead_stopped", None):
        stopped.set()


def note(results: Evaluation) -> None:
    """These are the results that the other pages would show."""
    st.session_state["ahead_results"] = results


def start() -> None:
    results: Evaluation | None = st.session_state.pop("ahead_results", None)
    if results is not None and sum(len(results.unfiltered(name).reference) for name in results.systems) <= MOST_WORDS:
        stopped = st.session_state["ahead_stopped"] = Event()
        Thread(target=_prepare, args=(results, stopped), daemon=True).start()


def _prepare(results: Evaluation, stopped: Event) -> None:
    if stopped.wait(PAUSE):
        return
    for page in PAGES:
        for _ in import_module(f"pages.{page}").prepare(results):
            if stopped.is_set():
                return
