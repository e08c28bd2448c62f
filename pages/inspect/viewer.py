"""The stacked transcript. The server sends a passage at a time; stepping within one happens in the browser."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import streamlit as st

from pages.inspect.choice import Place
from wer_core.analysis.inspection.marks import marks, remarks
from wer_core.analysis.inspection.stack import Stack
from wer_core.arrays import Flags, Ints
from wer_core.render.alignment_html import LEGEND, STYLE, passage
from wer_core.render.overview_html import overview

PASSAGE_CELLS = 1000  # keeps a redraw quick however many vendors are stacked
CONTEXT = 3

_html, _css, _js = (Path(__file__).with_suffix(f".{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
_component = st.components.v2.component(
    "viewer", html=_html.replace("<!-- legend -->", LEGEND), css=STYLE + _css, js=_js
)


@st.fragment
def view(grid: Stack, place: Place | None, has_audio: bool) -> None:
    kinds = marks(grid)
    with st.container(horizontal=True, vertical_alignment="center"):
        query = st.text_input(
            "Search",
            placeholder="Search this recording",
            icon=":material/search:",
            label_visibility="collapsed",
            key="inspect_query",
            persist_state="session",
        )
        chosen = st.multiselect(
            "Kinds of error",
            kinds,
            placeholder="All kinds of error",
            label_visibility="collapsed",
            wrap=False,
            key="inspect_kinds",
            persist_state="session",
        )
        is_brief = st.toggle("Matches only" if query else "Errors only", key="inspect_brief", persist_state="session")
        spellings = ("As written", "Normalized")
        spelling = st.segmented_control(
            "Spelling",
            spellings,
            default=spellings[0],
            required=True,
            label_visibility="collapsed",
            key="inspect_spelling",
            persist_state="session",
        )
    if not len(grid):
        st.info("This recording has no words, in the reference or from these vendors.")
        return

    layers = [kinds[kind]() for kind in chosen] or [np.array([lane.wrong for lane in grid.vendors])]
    flags: Flags = np.logical_or.reduce(layers)
    wanted: Flags = np.logical_or.reduce(flags)
    if query:
        wanted = grid.find(query) & (wanted if chosen else True)
    stops = wanted.nonzero()[0]
    focus = _focus(grid, place, stops[0] if (query or chosen) and len(stops) else None, (query, chosen))
    columns = _with_context(wanted, focus) if is_brief else np.arange(len(grid))

    size = max(PASSAGE_CELLS // (len(grid.vendors) + 1), 40)
    start = min(int(columns.searchsorted(focus or 0)), max(len(columns) - 1, 0)) // size * size
    shown = columns[start : start + size]
    _component(
        key="viewer",
        data={
            "overview": overview(grid, flags),
            "passage": passage(grid, shown, spelling == spellings[0], remarks(grid, shown)),
            "noun": "match" if query else "error",
            "stops": stops.tolist(),
            "has_audio": has_audio,
            "size": len(grid),
            "focus": focus,
            "turn": st.session_state["inspect_turn"],
            "earlier": int(columns[start - size]) if start else None,
            "later": int(columns[start + size]) if start + size < len(columns) else None,
            "part": f"Part {start // size + 1:,} of {-(-len(columns) // size):,}",
        },
        on_moved_change=lambda: _move(st.session_state["viewer"].moved["column"]),
    )


def _focus(grid: Stack, place: Place | None, first_found: int | None, search: object) -> int | None:
    """The column to show. It moves to an occurrence or a search's first result when that is new."""
    subject = grid.results.recordings[grid.row], [lane.name for lane in grid.vendors], len(grid), place
    last_subject, last_search = st.session_state.get("inspect_subject", (None, None))
    if place and subject != last_subject:
        _move(grid.column(place.position))
    elif (subject, search) != (last_subject, last_search):
        _move(None if first_found is None else int(first_found))
    st.session_state["inspect_subject"] = subject, search
    focus: int | None = st.session_state["inspect_focus"]
    return focus


def _move(column: int | None) -> None:
    # The count tells the browser a new focus from a redraw, which must not undo its own steps.
    st.session_state.update(inspect_focus=column, inspect_turn=st.session_state.get("inspect_turn", 0) + 1)


def _with_context(wanted: Flags, focus: int | None) -> Ints:
    near = np.append(wanted.nonzero()[0], [] if focus is None else focus).astype(int)
    return np.unique((near[:, None] + np.arange(-CONTEXT, CONTEXT + 1)).clip(0, len(wanted) - 1))
