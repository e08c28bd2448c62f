"""Intervals against the quality bands or the user's target, and the kinds of error."""

from __future__ import annotations

import streamlit as st

from pages.common import charts, state
from wer_core import Evaluation
from wer_core.analysis.vendors.costs import has_bands
from wer_core.analysis.vendors.verdict import verdict
from wer_core.render.vendor_charts import error_kinds_chart, interval_chart


def show(results: Evaluation) -> None:
    if verdict(results).outcome == "no speech":
        st.caption("With no words in the references there are no rates to chart.")
        return
    target = state.setting("target")
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("How sure is each figure?", anchor=False)
        st.caption("The dot is the WER, and the bar its 95% interval. Bars can overlap and a lead still be real.")
        charts.draw(results, interval_chart, target, alt="Each vendor's word error rate with its 95% interval")
    with right:
        st.subheader("What kind of errors?", anchor=False)
        st.caption("Substitutions are wrong words, deletions are missed words, and insertions are added words.")
        charts.draw(results, error_kinds_chart, alt="Substitutions, deletions and insertions per vendor")
    _target(results, target)


def _target(results: Evaluation, target: float | None) -> None:
    def save() -> None:
        typed = st.session_state["target_percent"]
        state.set_setting("target", None if typed is None else typed / 100)

    st.session_state["target_percent"] = None if target is None else round(target * 100, 6)
    field, guide = st.columns([1, 4], gap="medium", vertical_alignment="bottom")
    with field:
        st.number_input(
            "Your target WER, in %",
            0.0,
            100.0,
            None,
            0.5,
            "%g",
            "target_percent",
            on_change=save,
            placeholder="None",
        )
    with guide:
        st.caption(
            "The bands are a rough guide for English: under 5% is excellent, to 10% good, to 15% acceptable, to 20% "
            "fair, and above that poor. Professional transcribers reach 4 to 6%. Your own target replaces them."
            if has_bands(results)
            else "Quality bands exist only for English, and no threshold is universal. Set the WER that you need."
        )
