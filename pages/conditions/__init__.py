"""Conditions: does the ranking hold on noisy calls, phone audio, each language?"""

from __future__ import annotations

from collections.abc import Iterator

import streamlit as st

from pages.common import charts
from pages.common.answer import answer
from pages.common.widgets import results_page
from pages.conditions import editor, tables
from wer_core import Evaluation
from wer_core.analysis.conditions.breakdown import FEWEST_WORDS, MOST_CROSSED, breakdown, most_telling
from wer_core.analysis.conditions.grouping import LENGTH, condition_names
from wer_core.analysis.conditions.verdict import condition_verdict
from wer_core.analysis.vendors.ranking import ranking
from wer_core.render.condition_charts import MOST_ROWS, condition_chart, crossed_chart, fits_bars, heatmap
from wer_core.statistics.sample import FEWEST_UNITS
from wer_core.statistics.sampling import sample_of

_SMALL = f"A star marks a group too small to trust: under {FEWEST_UNITS} samples or {FEWEST_WORDS} words."


def show() -> None:
    results = results_page("Conditions")
    if not sample_of(results).size:
        st.info("These references have no words, so there are no rates to break down.", icon=":material/info:")
        return
    names = condition_names(results)
    if st.session_state.get("condition") not in names:
        st.session_state["condition"] = most_telling(results) or LENGTH
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        condition = st.selectbox("Group by", names, key="condition", persist_state="session", width=280)
        if results.corpus.conditions.columns.empty:
            st.caption(
                "Your files name no conditions, so these are derived. To compare clean with noisy audio, say, add a "
                "table with a row per recording on the Upload page, or type the values under “Edit conditions”."
            )

    headline, *details = condition_verdict(results, condition)
    answer(headline, details)

    views = {
        "By group": _by_group,
        "Heatmap": _heatmap,
        "Two conditions": _crossed,
        "Worst groups": tables.worst,
        "Edit conditions": editor.show,
    }
    for tab, view in zip(st.tabs(list(views), key="view", bind="query-params"), views.values(), strict=True):
        if tab.open:
            with tab:
                view(results, condition)


def prepare(results: Evaluation) -> Iterator[object]:
    if sample_of(results).size:
        yield (condition := most_telling(results) or LENGTH)
        yield condition_verdict(results, condition)
        if len(breakdown(results, condition).groups) > 1:
            yield charts.spec(results, condition_chart if fits_bars(results, condition) else heatmap, condition)


def _by_group(results: Evaluation, condition: str) -> None:
    if len(breakdown(results, condition).groups) == 1:
        st.caption("With one group there is nothing to compare. Pick another condition, or add one.")
    elif fits_bars(results, condition):
        st.caption(f"Lower is better. The thin lines are 95% intervals. {_SMALL}")
        charts.draw(results, condition_chart, condition, alt="Each vendor's WER in each group")
    else:
        _heatmap(results, condition)
    tables.groups(results, condition)


def _heatmap(results: Evaluation, condition: str) -> None:
    cut = f" The {MOST_ROWS} largest groups are drawn." * (len(breakdown(results, condition).groups) > MOST_ROWS)
    st.caption(f"WER per group and vendor. The stronger the colour, the more errors. {_SMALL}{cut}")
    charts.draw(results, heatmap, condition, alt="A heatmap of WER by group and vendor")


def _crossed(results: Evaluation, condition: str) -> None:
    others = [name for name in condition_names(results) if name != condition]
    if not others:
        st.caption("This needs a second condition. Add one under “Edit conditions”.")
        return
    if st.session_state.get("across") not in others:
        st.session_state["across"] = most_telling(results, condition) or others[0]
    with st.container(horizontal=True):
        across = st.selectbox("Crossed with", others, key="across", width=280)
        vendor = st.selectbox("Vendor", ranking(results).index, key="crossed_vendor", width=280)
    st.caption(f"The vendor's WER for each combination, with at most {MOST_CROSSED} groups a side. {_SMALL}")
    charts.draw(results, crossed_chart, condition, across, vendor, alt="One vendor's WER under two conditions")
    tables.groups(results, condition, across)
