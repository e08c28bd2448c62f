"""Likely mistakes in the reference, reviewed one at a time."""

from __future__ import annotations

from dataclasses import replace

import pandas as pd
import streamlit as st

from pages.common.navigation import open_occurrences
from pages.common.text import plain
from pages.errors import corrections
from pages.errors.clicks import clicked_cell
from pages.rules.proposal import propose
from wer_core import Evaluation, InputError
from wer_core.analysis.errors.confusions import NOTHING
from wer_core.analysis.reference.suggestions import Passage, accept_all, passages, suggested_text
from wer_core.analysis.vendors.ranking import ranked_systems, ranking
from wer_core.render.alignment_html import STYLE, excerpt
from wer_core.wording import plural

MOST_ROWS, MOST_STACKED = 1000, 8


def show(results: Evaluation) -> None:
    found = results.suspects
    if len(ranking(results)) < 2:
        st.info("Mistakes in the reference show where vendors agree against it, so this needs two or more vendors.")
    elif found.empty:
        st.success(
            "Nowhere do most vendors agree with each other against the reference.", icon=":material/check_circle:"
        )
    else:
        st.markdown(f"**At {plural(len(found), 'place')}, most vendors agree with each other against the reference.**")
        st.caption(
            "The likeliest mistakes come first. Vendors can be wrong together, so check before you accept. A change "
            "re-scores every vendor, leaves your file as it is, can be undone, and is listed in the report."
        )
        _review(results, found)
    corrections.history()
    corrections.editor(results)
    if len(found):
        _table(results, found)


def _go_to(index: int) -> None:
    st.session_state["suspect"] = index


def _review(results: Evaluation, found: pd.DataFrame) -> None:
    index = min(st.session_state.get("suspect", 0), len(found) - 1)
    suspect, (passage,) = found.iloc[index], passages(results, found.iloc[[index]])
    said, suggestion = suspect["reference"], suspect["suggestion"]
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            wrote = f"“{plain(suggestion)}”" if suggestion else "nothing"
            has = f"“{plain(said)}”" if said else "nothing"
            voters = f"{suspect['votes']} of {suspect['vendors']} vendors"
            st.markdown(f"The reference has **{has}** where {voters} wrote **{wrote}**.", width="stretch")
            st.caption(f"{index + 1:,} of {len(found):,} · {plain(passage.recording)}", width="content")
            st.button(
                "Previous", icon=":material/chevron_left:", disabled=not index, on_click=_go_to, args=(index - 1,)
            )
            is_last = index + 1 == len(found)
            st.button("Next", icon=":material/chevron_right:", disabled=is_last, on_click=_go_to, args=(index + 1,))
        systems = ranked_systems(results)[:MOST_STACKED]
        stacked = excerpt(results, passage.recording, systems, int(suspect["position"]), 17)
        st.html(f"<style>{STYLE}</style>{stacked}")
        _decide(results, found, index, passage)


def _decide(results: Evaluation, found: pd.DataFrame, index: int, passage: Passage) -> None:
    said, suggestion, position = found.iloc[index][["reference", "suggestion", "position"]]
    try:
        proposed = " ".join(suggested_text(results, passage, position, suggestion).split())
    except InputError as problem:
        st.info(plain(problem), icon=":material/info:")
        return
    text = st.text_input("The reference should read", proposed, key=f"suspect {passage}")
    alike = found[(found["reference"] == said) & (found["suggestion"] == suggestion)]
    with st.container(horizontal=True):
        if st.button("Correct the reference", type="primary", icon=":material/check:"):
            corrections.add(passage.corrections(text))
        if said and suggestion and len(alike) > 1 and st.button(f"Accept all {len(alike):,} like this"):
            corrections.add(accept_all(results, alike))
        help_text = "Both spellings then count as right, everywhere and for every vendor."
        if said and suggestion and st.button("Both are right: add a variant", help=help_text):
            propose(replace(results.rules, variants=(*results.rules.variants, (said, suggestion))))
        if st.button("Open in Inspect", type="tertiary", icon=":material/manage_search:"):
            open_occurrences("Likely mistakes in the reference", found.iloc[index:])


def _table(results: Evaluation, found: pd.DataFrame) -> None:
    st.subheader("The likeliest", anchor=False)
    table = found.head(MOST_ROWS)
    table = table.replace({"reference": "", "suggestion": ""}, NOTHING).assign(
        agree=table["votes"].astype(str) + " of " + table["vendors"].astype(str),
        context=[passage.line for passage in passages(results, table)],
    )
    columns = {
        "reference": "Reference",
        "suggestion": "Vendors wrote",
        "agree": "Agree",
        "context": st.column_config.TextColumn("In the reference", width=560),
        "recording": "Recording",
    }
    # A new key after each click clears the selection, which would otherwise overrule Previous and Next.
    clicks = st.session_state.get("suspect_clicks", 0)
    if cell := clicked_cell(f"suspects_{clicks}", table, columns):
        st.session_state.update(suspect=cell.row, suspect_clicks=clicks + 1)
        st.rerun()
    st.caption("Click a row to review it above.")
