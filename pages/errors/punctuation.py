"""Punctuation and capitals, which WER ignores."""

from __future__ import annotations

import streamlit as st

from pages.common.text import plain
from pages.errors.clicks import clicked_mark, open_places
from pages.errors.measures import choose_measure
from wer_core import Evaluation
from wer_core.analysis.errors.punctuation import (
    PUNCTUATION_MEANING,
    punctuation_errors,
    punctuation_scores,
    punctuation_sentence,
)
from wer_core.render.error_charts import punctuation_chart


def show(results: Evaluation) -> None:
    if punctuation_scores(results).empty:
        cause = "The whisper preset removes them." if results.rules.preset == "whisper" else ""
        st.info(f"The reference has no punctuation or capitals to compare with. {cause}", icon=":material/info:")
        return
    if sentence := punctuation_sentence(results):
        st.markdown(f"**{plain(sentence)}**")
    st.caption(PUNCTUATION_MEANING)

    measure = choose_measure("punctuation_measure", "f1")
    if mark := clicked_mark(results, punctuation_chart, measure, alt="Punctuation scores by vendor and mark"):
        system, name = mark
        open_places(f"{name}, missed or added", punctuation_errors(results, system, name), system)
    st.caption("Click a cell to see in Inspect where the vendor differs.")
