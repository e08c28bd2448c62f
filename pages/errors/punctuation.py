"""Punctuation and capitals, which WER ignores."""

from __future__ import annotations

import streamlit as st

from pages.common.text import plain
from pages.errors.clicks import clicked_mark, open_places
from pages.errors.measures import choose_measure
from wer_core import Evaluation
from wer_core.analysis.errors.punctuation import PUNCTUATION_MEANING, punctuation_errors, punctuation_scores
from wer_core.render.error_charts import punctuation_chart
from wer_core.wording import listing


def show(results: Evaluation) -> None:
    scores = punctuation_scores(results)
    if scores.empty:
        cause = "The whisper preset removes them." if results.rules.preset == "whisper" else ""
        st.info(f"The reference has no punctuation or capitals to compare with. {cause}", icon=":material/info:")
        return
    provided = scores.groupby("system", sort=False)["is_provided"].any()
    without = [str(system) for system in provided.index[~provided]]
    sums = scores[scores["is_provided"]].groupby("system")[["right", "expected", "written"]].sum()
    closest = (sums["right"] / (sums["expected"] + sums["written"])).dropna()
    sentences = (
        [f"{closest.idxmax()} is closest to the reference's punctuation and capitals."] if len(closest) > 1 else []
    )
    sentences += [f"{listing(without)} {'writes' if len(without) == 1 else 'write'} none."] if without else []
    if sentences:
        st.markdown(f"**{plain(' '.join(sentences))}**")
    st.caption(PUNCTUATION_MEANING)

    measure = choose_measure("punctuation_measure", "f1")
    if mark := clicked_mark(results, punctuation_chart, measure, alt="Punctuation scores by vendor and mark"):
        system, name = mark
        open_places(f"{name}, missed or added", punctuation_errors(results, system, name), system)
    st.caption("Click a cell to see in Inspect where the vendor differs.")
