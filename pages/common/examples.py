"""The way to the scorecards and their examples, for visitors whose files call for no Tasks page."""

from __future__ import annotations

from contextlib import suppress

import streamlit as st

from pages.common import state
from pages.common.navigation import go, link
from wer_core import InputError
from wer_core.tasks.examples import ABOUT, example
from wer_core.tasks.measures import topics
from wer_core.tasks.scorecards import SCORECARDS


def task_topics() -> list[str]:
    found = state.intake()
    return [] if found.corpus is None else topics(state.pipeline().kinds(state.project()), found.attachments)


def offers_tasks() -> bool:
    with suppress(InputError):  # the open page reports it
        return bool(state.setting("tasks", {}).get("scorecard") or task_topics())
    return False


def example_menu(has_link: bool = True) -> None:
    # A new key closes the menu once an example has opened.
    with st.popover(
        "Examples by task", icon=":material/checklist:", type="tertiary", key=f"examples_{state.project().name}"
    ):
        st.caption("For some tasks WER is only part of the answer. Each example is small and invented.")
        example_buttons()
        if has_link and state.intake().corpus is not None:
            link("tasks", "Scorecards for your own files", ":material/arrow_forward:")


def example_buttons() -> None:
    """An example opens as an evaluation of its own, so the visitor's work stays saved."""
    with st.container(gap=None):
        for name, card in SCORECARDS.items():
            if st.button(f"**{card.title}** · {ABOUT[name]}", key=f"example_{name}", type="tertiary"):
                state.start(example(name))
                go("tasks")
