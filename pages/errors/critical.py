"""The errors that change what a transcript says."""

from __future__ import annotations

from collections.abc import Iterator

import streamlit as st

from pages.common import charts
from pages.common.text import plain
from pages.errors.clicks import clicked_mark, commonest_errors, commonest_table, open_places
from wer_core import Evaluation
from wer_core.analysis.errors.confusions import critical_as_heard
from wer_core.analysis.key_words.critical import CRITICAL_MEANING, CRITICAL_TITLES, critical_errors
from wer_core.analysis.key_words.names import name_sources
from wer_core.analysis.key_words.safety import critical_counts, safest_sentence, safety_note
from wer_core.render.error_charts import critical_chart, critical_kinds_chart


def show(results: Evaluation) -> None:
    counts = critical_counts(results)
    st.markdown(f"**{plain(safest_sentence(results))}**")
    if note := safety_note(results):
        st.warning(plain(note), icon=":material/warning:")
    st.caption(f"{CRITICAL_MEANING} {plain(name_sources(results))}")
    if not counts["critical"].any():
        return

    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.subheader("Per 1,000 words", anchor=False)
        if mark := clicked_mark(results, critical_chart, alt="Critical errors per 1,000 words, by vendor"):
            open_places("Critical errors", critical_errors(results), mark[0])
    with right:
        st.subheader("By kind", anchor=False)
        if mark := clicked_mark(results, critical_kinds_chart, alt="Critical errors by vendor and kind"):
            open_places(CRITICAL_TITLES[mark[1]], critical_errors(results, mark[1]), mark[0])
    st.caption("Counts are shaded against the worst of their kind. Click a bar or a count to see it in Inspect.")

    st.subheader("What went wrong", anchor=False)
    kinds = [kind for kind in CRITICAL_TITLES if counts[kind].any()]
    kind = st.pills(
        "Kind",
        ["all", *kinds],
        default="all",
        required=True,
        format_func=lambda kind: CRITICAL_TITLES.get(kind, "All kinds"),
        key="critical_kind",
        label_visibility="collapsed",
        persist_state="session",
    )
    commonest_errors(results, critical_as_heard, kind if kind in kinds else None)


def prepare(results: Evaluation) -> Iterator[object]:
    if critical_counts(results)["critical"].any():
        yield charts.spec(results, critical_chart)
        yield charts.spec(results, critical_kinds_chart)
        yield commonest_table(results, critical_as_heard, None)
