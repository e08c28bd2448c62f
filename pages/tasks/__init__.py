"""Tasks: speakers, subtitles, live captions and documents, each where the data supports it, and the scorecards."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.examples import example_buttons, task_topics
from pages.common.text import plain
from pages.common.widgets import results_page
from pages.tasks import captions, documents, scorecards, speakers
from wer_core.render.task_tables import TITLES
from wer_core.tasks.examples import NOTE
from wer_core.wording import plural

VIEWS = {
    "documents": documents.show,
    "live_captions": captions.live,
    "subtitles": captions.subtitles,
    "speakers": speakers.show,
}


def show() -> None:
    if state.intake().corpus is None:
        st.title("Tasks", anchor=False)
        st.markdown("For some tasks WER is only part of the answer. Upload your files, or open an invented example.")
        example_buttons()
        return
    measures = state.measures(None if state.has_only_documents() else results_page("Tasks"))
    if measures.results is None:
        corpus = measures.generated.corpus
        counts = plural(len(corpus.systems), "vendor"), plural(len(corpus.recordings), "recording")
        st.title("Tasks", anchor=False)
        st.caption(plain(" · ".join(filter(None, [state.project().name, *counts]))))
    if measures.results and measures.results.rules.preset == "whisper":
        st.warning(
            "The whisper rules rewrite the text, so its words lose their speakers and times. "
            "Choose other rules for the measures that need them.",
            icon=":material/warning:",
        )
    views = {TITLES[topic]: VIEWS[topic] for topic in task_topics()}
    if state.setting("notes", {}).get("references") == NOTE:
        st.info(NOTE, icon=":material/science:")
        views = {"Scorecard": scorecards.show, **views}
    views["Scorecard"] = scorecards.show
    tabs = st.tabs(list(views), key="tasks_tab", on_change="rerun", bind="query-params")
    for tab, draw in zip(tabs, views.values(), strict=True):
        if tab.open:
            with tab:
                draw(measures)
