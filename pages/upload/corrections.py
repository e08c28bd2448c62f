"""Records the user's corrections in the plan."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.common import state
from wer_core.intake import Plan, uploads


def change(edit: Callable[..., Plan], *arguments: Any, **options: Any) -> None:
    """`edit` takes the plan first, as its own methods do."""
    state.update(uploads.with_plan(state.project(), edit(state.intake().plan, *arguments, **options)))


def bound(key: str, shown: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that always shows the project's value, whatever it held before."""
    st.session_state[key] = shown
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}
