"""What to inspect: the recording, the vendors, or an occurrence that another page sent."""

from __future__ import annotations

from typing import NamedTuple, cast

import streamlit as st

from pages.common.navigation import Occurrences
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.analysis.inspection.recording_order import ORDERS, ordered_recordings
from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.wording import percent

MOST_LISTED = 500
MOST_STACKED = 8


class Place(NamedTuple):
    recording: str
    position: int
    system: str | None


def occurrence(results: Evaluation) -> Place | None:
    sent: Occurrences | None = st.session_state.get("occurrences")
    if sent is None or sent.places.empty:
        return None
    index, total = st.session_state["occurrence"], len(sent.places)
    row = sent.places.iloc[index]
    if row["recording"] not in results.recordings:
        _close()
        return None

    def button(label: str, icon: str, to: int) -> None:
        is_past_end = not 0 <= to < total
        st.button(label, icon=icon, disabled=is_past_end, on_click=st.session_state.update, kwargs={"occurrence": to})

    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(f"**Occurrence {index + 1:,} of {total:,}** · {plain(sent.title)}", width="stretch")
        button("Previous occurrence", ":material/chevron_left:", index - 1)
        button("Next occurrence", ":material/chevron_right:", index + 1)
        st.button("Close", icon=":material/close:", type="tertiary", on_click=_close)
    return Place(row["recording"], int(row["position"]), row.get("system"))


def recording(results: Evaluation, place: Place | None) -> str:
    """The link holds the choice, so that it can be bookmarked."""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        picker = st.container(horizontal=True, vertical_alignment="bottom", wrap=False, gap="xsmall")
        order = st.selectbox("Order", ORDERS, key="inspect_order", persist_state="session", width=135, on_change=_open)
    rates = ordered_recordings(results, order)
    wanted = place.recording if place else st.query_params.get("recording", _last_shown(results))
    if wanted is not None and wanted not in results.recordings:
        st.caption(f"There is no recording “{plain(wanted)}” under the current filters.")
    index = cast(int, rates.index.get_loc(wanted)) if wanted in results.recordings else 0
    current = st.query_params["recording"] = str(rates.index[index])
    st.session_state.update(inspect_recording=current, inspect_last=current)

    listed = rates.iloc[max(index - MOST_LISTED // 2, 0) :].head(MOST_LISTED).to_dict()
    is_partial = len(listed) < len(rates)
    with picker:
        st.selectbox(
            f"Recording {index + 1:,} of {len(rates):,}",
            listed,
            format_func=lambda name: f"{name} · {percent(listed.get(name))}",
            key="inspect_recording",
            on_change=lambda: _open(st.session_state["inspect_recording"]),
            accept_new_options=is_partial,
            help="With its WER over all vendors." + " Type a name to open one that is not listed." * is_partial,
        )
        for label, side, to in (("Previous recording", "left", index - 1), ("Next recording", "right", index + 1)):
            name = rates.index[to] if 0 <= to < len(rates) else None
            icon = f":material/chevron_{side}:"
            st.button(
                label, icon=icon, key=f"turn_{side}", help=label, disabled=name is None, on_click=_open, args=(name,)
            )
    return current


def vendors(results: Evaluation, place: Place | None) -> list[str]:
    ranked = ranked_systems(results)
    chosen = [name for name in st.session_state.get("inspect_systems", ranked[:MOST_STACKED]) if name in ranked]
    if place and place.system in ranked and place.system not in chosen:
        chosen.append(place.system)
    st.session_state["inspect_vendors"] = chosen
    st.multiselect(
        "Vendors",
        ranked,
        key="inspect_vendors",
        placeholder="All vendors",
        wrap=False,
        on_change=lambda: st.session_state.update(inspect_systems=st.session_state["inspect_vendors"]),
    )
    return chosen or ranked


def _last_shown(results: Evaluation) -> str | None:
    """A change of page clears the link's parameters, even when the browser's Back brought them."""
    name: str | None = st.session_state.get("inspect_last")
    return name if name is not None and name in results.recordings else None


def _open(name: str | None = None) -> None:
    _close()
    if name is None:
        st.session_state.pop("inspect_last", None)
        st.query_params.pop("recording", None)
    else:
        st.query_params["recording"] = name


def _close() -> None:
    st.session_state.pop("occurrences", None)
