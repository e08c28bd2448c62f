"""The Documents tab: the scores, and the review that confirms them."""

from __future__ import annotations

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.kinds import system_kinds
from pages.common.navigation import link
from pages.tasks import review
from pages.tasks.parts import overview
from wer_core.render.spreadsheets import to_csv
from wer_core.tasks.measures import Measures


def show(measures: Measures) -> None:
    with st.spinner("Checking the documents against the facts…"):
        items = measures.review
    overview(measures, "documents")
    if measures.generated.facts:
        review.show(measures)
        st.download_button(
            "Download all verdicts",
            lambda: to_csv(items.drop(columns="key")),
            "verdicts.csv",
            on_click="ignore",
            icon=":material/download:",
            type="tertiary",
        )
        _instructions()
    else:
        _ask_for_facts(measures)
    system_kinds()


def _ask_for_facts(measures: Measures) -> None:
    st.markdown(
        "List what each document should say, **one short fact to a row**, such as “No fever”. Mark the facts that "
        "must not be left out as required. A quote from the source, and the speaker, are optional."
    )
    columns = {
        "recording": measures.generated.corpus.recordings,
        "fact": "",
        "required": "yes",
        "quote": "",
        "speaker": "",
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        st.download_button(
            "Download a table to fill in",
            lambda: to_csv(pd.DataFrame(columns)),
            "facts.csv",
            on_click="ignore",
            icon=":material/download:",
        )
        link("upload", "Then add it on Upload", ":material/upload_file:")


def _instructions() -> None:
    def change() -> None:
        lines = (line.strip() for line in st.session_state["instructions"].splitlines())
        state.set_setting("instructions", list(filter(None, lines)))

    with st.expander("Add instructions to the checklist", icon=":material/checklist:"):
        st.text_area(
            "Instructions that every document should follow, one to a line",
            "\n".join(state.setting("instructions", [])),
            key="instructions",
            placeholder="Keep it under 100 words",
            on_change=change,
        )
