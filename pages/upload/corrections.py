"""Records the user's corrections in the project."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from pages.common import state
from wer_core.intake import SETTING
from wer_core.intake.choices import Choices


def current() -> Choices:
    return Choices.of(state.setting(SETTING, {}))


def choose(name: str, value: Any) -> None:
    """`name` is a field of `Choices`. None leaves it to be worked out again."""
    state.set_setting(SETTING, _with(state.setting(SETTING, {}), name, value))


def choose_for(name: str, item: str, value: Any) -> None:
    choose(name, _with(getattr(current(), name), item, value))


def bound(key: str, shown: Any, on_change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that always shows the project's value, whatever it held before."""
    st.session_state[key] = shown
    return {"key": key, "on_change": lambda: on_change(st.session_state[key])}


def _with(values: Mapping[str, Any], key: str, value: Any) -> dict[str, Any]:
    return {name: item for name, item in {**values, key: value}.items() if item is not None}
