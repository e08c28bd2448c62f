"""The Scorecard tab."""

from __future__ import annotations

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from pages.common import charts, state
from pages.common.examples import example_menu
from pages.common.kinds import system_kinds
from pages.common.text import plain
from pages.tasks.parts import figures, save
from wer_core.render import task_tables
from wer_core.render.task_charts import scorecard_chart
from wer_core.render.theme import vendor_colours
from wer_core.tasks.measures import Measures
from wer_core.tasks.scorecards import ORIGIN, PARTS, SCORECARDS
from wer_core.tasks.scoring import scorecard, supported_scorecards, weights_of


def show(measures: Measures) -> None:
    default = "dictation" if measures.results else "medical"
    st.session_state["scorecard"] = next(iter(supported_scorecards(measures)), default)
    with st.container(horizontal=True, vertical_alignment="bottom", horizontal_alignment="distribute"):
        name = st.selectbox(
            "Your task",
            list(SCORECARDS),
            format_func=lambda name: SCORECARDS[name].title,
            key="scorecard",
            on_change=lambda: save("scorecard", st.session_state["scorecard"]),
            width=300,
        )
        example_menu(has_link=False)
    card, weights = scorecard(measures, name), weights_of(measures, name)
    if card.empty:
        _other_kind(name)
    else:
        _ranking(card, weights, vendor_colours(measures.generated.kinds.systems))
    _weights(name, weights)
    st.caption(f"Scores and parts run from 0 to 100, and higher is better. {task_tables.NO_INTERVALS} {ORIGIN}")


def _other_kind(name: str) -> None:
    needed = (
        "generated documents, such as notes or letters, and a table of facts to check them against"
        if SCORECARDS[name].is_for_documents
        else "verbatim transcripts and their references"
    )
    st.info(f"This scorecard needs {needed}. No vendor here has those.", icon=":material/info:")
    system_kinds()


def _ranking(card: pd.DataFrame, weights: Mapping[str, float], colours: Mapping[str, str]) -> None:
    st.header(plain(task_tables.scorecard_headline(card)), anchor=False)
    if card["score"].notna().any():
        charts.show(scorecard_chart(card, weights, colours), "Each score, as the points that its parts bring")
    table = task_tables.readable_scorecard(card, weights)
    figures(table, dict(zip(table.columns[1:], (PARTS[part].meaning for part in weights), strict=True)))
    for sentence in task_tables.scorecard_needs(card):
        st.info(plain(sentence), icon=":material/info:")
    if "provisional" in card and (card["provisional"].any() or (card["needs"] != "").any()):
        st.button(
            "Review the documents",
            icon=":material/fact_check:",
            type="primary",
            on_click=st.session_state.update,
            args=({"tasks_tab": task_tables.TITLES["documents"]},),
        )


def _weights(name: str, weights: Mapping[str, float]) -> None:
    def keep(edited: Mapping[str, float]) -> None:
        save("weights", {**state.setting("tasks", {}).get("weights", {}), name: edited})

    def change() -> None:
        keep({part: st.session_state[f"weight_{part}"] for part in weights})

    st.subheader("Weights", anchor=False)
    for column, (part, weight) in zip(st.columns(3), weights.items(), strict=False):
        st.session_state[f"weight_{part}"] = int(weight)
        column.number_input(PARTS[part].title, 0, step=5, key=f"weight_{part}", on_change=change)
        column.caption(PARTS[part].meaning)
    if weights != SCORECARDS[name].weights:
        st.button("Back to the default weights", icon=":material/undo:", on_click=keep, args=({},))
