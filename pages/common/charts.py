"""Charts that are built once per results, and may answer a click."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

import streamlit as st

from wer_core.render.specs import as_written, spec_of
from wer_core.results import Results, remembered


def draw(results: Results, chart: Callable[..., Any], *arguments: Hashable, alt: str) -> None:
    """Show `chart(results, *arguments)`. `alt` describes it to a screen reader."""
    st.vega_lite_chart(spec=spec(results, chart, *arguments), width="stretch", alt=alt)


def show(chart: Any, alt: str) -> None:
    """Show a small chart that depends on more than the results, and so is built on every run."""
    st.vega_lite_chart(spec=_unstyled(chart), width="stretch", alt=alt)


def pick(
    results: Results, chart: Callable[..., Any], *arguments: Hashable, alt: str, on_pick: Callable[..., None]
) -> None:
    """The same for a chart with one selection. `on_pick` gets the fields of the clicked mark by name."""
    key = f"chart_{chart.__name__}"

    def picked() -> None:
        for marks in filter(None, st.session_state[key].selection.values()):
            on_pick(**{field: as_written(value) for field, value in marks[0].items()})

    st.vega_lite_chart(spec=spec(results, chart, *arguments), width="stretch", alt=alt, key=key, on_select=picked)


@remembered
def spec(results: Results, chart: Callable[..., Any], *arguments: Hashable) -> dict[str, Any]:
    return _unstyled(chart(results, *arguments))


def _unstyled(chart: Any) -> dict[str, Any]:
    # The config holds Altair's default size, which would override Streamlit's.
    return {key: value for key, value in spec_of(chart).items() if key != "config"}
