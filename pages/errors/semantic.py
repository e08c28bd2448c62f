"""Semantic distance, measured on request."""

from __future__ import annotations

import streamlit as st

from pages.common.columns import number_column
from pages.common.text import plain
from pages.errors.clicks import clicked_cell, clicked_mark, open_places
from wer_core import Evaluation
from wer_core.analysis import semantic
from wer_core.render.error_charts import semantic_chart
from wer_core.wording import plural

SAMPLES = (semantic.MOST_PASSAGES, 1000, 3000)


def show(results: Evaluation) -> None:
    st.markdown("**How far does each transcript stray from the meaning of the reference?**")
    st.caption(
        "A language model turns each passage into a point, and the distance runs from 0 (the same meaning) to about 1 "
        "(unrelated). It does not replace the check for critical errors: “no pain” and “pain” lie close together."
    )
    measured = max(filter(None, semantic.measurements(results)), default=0)
    if measured:
        _results(results, measured)
    if semantic.is_installed():
        _offer(results, measured)
    else:
        with st.container(border=True):
            st.markdown(
                "This needs an optional extra, of 1 GB or more. Run this where WER Lens is installed, then restart it:"
            )
            st.code(semantic.INSTALL, language=None)


def _offer(results: Evaluation, measured: int) -> None:
    total, name = semantic.passage_count(results), semantic.model_name()
    sizes = sorted({min(size, total) for size in SAMPLES if min(size, total) > measured})
    if not sizes:
        return
    with st.container(border=True):
        source = f"from huggingface.co ({semantic.MODEL_SIZE})" if name == semantic.MODEL else "unless it is a folder"
        if not measured:
            st.markdown(
                f"The first run downloads the model **{plain(name)}** {plain(source)}. "
                "It then runs on this computer: no transcript leaves it."
            )
        most = sizes[0]
        if most < total:
            most = st.radio(f"Passages to sample, of {total:,}", sizes, format_func="{:,}".format, horizontal=True)
        if st.button("Measure more passages" if measured else "Measure semantic distance", type="primary"):
            bar = st.progress(0.0, "Loading the model…")
            semantic.semantic_distances(results, most, lambda done: bar.progress(done, "Reading the passages…"))
            st.rerun()


def _results(results: Evaluation, most: int) -> None:
    distances = semantic.semantic_distances(results, most)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.subheader("Distance against WER", anchor=False)
        if mark := clicked_mark(results, semantic_chart, most, alt="Semantic distance against WER, by passage"):
            open_places("A passage", distances.iloc[[mark[1]]])
        st.caption("A point per passage with errors. High on the left, few errors changed much. Click one to see it.")
    with right:
        st.subheader("Mean distance", anchor=False)
        means = semantic.mean_distances(results, most).reset_index()
        columns = {"system": "Vendor", "distance": number_column("Distance", "%.3f")}
        if cell := clicked_cell("semantic_means", means, columns):
            farthest = distances[distances["distance"] > 0].sort_values("distance", ascending=False)
            open_places("Passages, farthest in meaning first", farthest, means["system"].iloc[cell.row])
        total = semantic.passage_count(results)
        measured = plural(most, "passage") + f" of {total:,}" * (most < total)
        st.caption(f"Lower is better. On {measured}, the same for every vendor.")
