"""One visitor's project and its results. Nothing here is shared between visitors."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any, TypeVar

import streamlit as st

from pages.common import visitor
from pages.common.text import plain
from wer_core import Evaluation, Options, Rules
from wer_core.intake import Intake
from wer_core.pipeline import Pipeline
from wer_core.project import Project
from wer_core.store import Autosave, Store
from wer_core.tasks.measures import Measures

T = TypeVar("T")

LINK = "e"  # the query parameter that names the open evaluation


def kept(key: str, create: Callable[[], T]) -> T:
    """A value that lasts as long as the browser tab."""
    if key not in st.session_state:
        st.session_state[key] = create()
    value: T = st.session_state[key]
    return value


def autosave() -> Autosave:
    return kept("autosave", lambda: Autosave(Store(), visitor.token()))


def project() -> Project:
    return autosave().project


def update(changed: Project) -> None:
    """Every change to the open project goes through here, and is saved with its plan."""
    autosave().update(pipeline().planned(changed))
    show_link()


def show_link() -> None:
    saved = autosave().saved
    if saved is None:
        st.query_params.pop(LINK, None)
    elif st.query_params.get(LINK) != saved.id:
        st.query_params[LINK] = saved.id


def start(new: Project) -> None:
    """Open another project, with none of the last one's filters, choices or results."""
    for key in st.session_state.keys() - {"pages"}:
        del st.session_state[key]
    update(new)


def setting(key: str, default: Any = None) -> Any:
    """Treat the value as read-only: change it with `set_setting`."""
    return project().settings.get(key, default)


def set_setting(key: str, value: Any) -> None:
    update(project().with_setting(key, value))


def set_rules(rules: Rules) -> None:
    update(replace(project(), rules=rules))


def set_options(**changes: Any) -> None:
    set_setting("options", asdict(replace(Options.of(setting("options", {})), **changes)))


def pipeline() -> Pipeline:
    return kept("pipeline", Pipeline)


def intake() -> Intake:
    return pipeline().intake(project())


def has_only_documents() -> bool:
    return intake().corpus is not None and not pipeline().has_transcripts(project())


def measures(shown: Evaluation | None = None) -> Measures:
    return pipeline().measures(project(), shown)


def evaluation() -> Evaluation:
    """All recordings, before any filter. Shows progress if there is scoring to do."""
    bar, systems = st.empty(), list(pipeline().corpus(project()).systems)

    def progress(system: str) -> None:
        bar.progress(systems.index(system) / len(systems), f"Scoring {plain(system)}…")

    scored = pipeline().evaluate(project(), progress)
    bar.empty()
    return scored
