"""Filters by condition. They hold for every results page in this browser tab, and are not saved."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.analysis.conditions.grouping import condition_names, filtered, groups
from wer_core.pipeline import Recent
from wer_core.wording import plural

MOST_LISTED = 1000


def control(evaluation: Evaluation) -> None:
    # The label stays the same, or the popover would close at each choice.
    popover = st.popover("Filter", icon=":material/filter_list:", key="filter_popover", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=320):
        names = condition_names(evaluation)
        condition = st.selectbox("Filter by", names, key="filter_condition", persist_state="session")
        chosen = st.session_state["filter_groups"] = _active(evaluation).get(condition, [])
        labels = groups(evaluation, condition).categories
        st.multiselect(
            "Keep only",
            list(dict.fromkeys([*labels[:MOST_LISTED], *chosen])),
            key="filter_groups",
            placeholder="All groups",
            accept_new_options=len(labels) > MOST_LISTED,
            on_change=lambda: _keep_only(condition, st.session_state["filter_groups"]),
        )
        st.caption("Filters add up, and carry over to the other pages. The report always covers every recording.")


def _keep_only(condition: str, labels: list[str]) -> None:
    st.session_state["filters"] = {**st.session_state.get("filters", {}), condition: labels}


def apply(evaluation: Evaluation) -> Evaluation:
    """Say what is filtered, and give the recordings that are left. Stops if there are none."""
    filters = _active(evaluation)
    recent: Recent[Evaluation] = state.kept("filtered", lambda: Recent(2))
    kept = recent.get((evaluation, filters), lambda: filtered(evaluation, filters))
    notice = st.container()  # always there, so that what follows keeps its place and is not drawn anew
    if filters:
        terms = "; ".join(
            f"**{plain(name)}** is {plain(' or '.join(labels[:6]) + ' …' * (len(labels) > 6))}"
            for name, labels in filters.items()
        )
        share = f"{len(kept.recordings):,} of {plural(len(evaluation.recordings), 'recording')}"
        with notice.container(border=True, horizontal=True, vertical_alignment="center"):
            st.markdown(f":material/filter_list: Showing {share}, where {terms}.", width="stretch")
            st.button("Clear filters", type="tertiary", icon=":material/close:", on_click=_clear)
    if kept.recordings.empty:
        cause = "passes all the filters" if filters else "has a transcript from every vendor. See Options"
        st.info(f"No recording {cause}.", icon=":material/info:")
        st.stop()
    return kept


def _active(evaluation: Evaluation) -> dict[str, list[str]]:
    """Without the groups that an edit or a new upload has taken away."""
    present = {
        name: [label for label in labels if label in groups(evaluation, name).categories]
        for name, labels in st.session_state.get("filters", {}).items()
        if name in condition_names(evaluation)
    }
    return {name: labels for name, labels in present.items() if labels}


def _clear() -> None:
    del st.session_state["filters"]
