"""The choice between recall, precision and F1."""

from __future__ import annotations

import streamlit as st

MEASURES = {
    "recall": ("Recall", "Of those in the reference, the share that the vendor has too."),
    "precision": ("Precision", "Of those that the vendor wrote, the share that the reference has too."),
    "f1": ("F1", "One figure that is high only if recall and precision both are."),
}


def choose_measure(key: str, default: str) -> str:
    with st.container(horizontal=True, vertical_alignment="center"):
        measure = st.segmented_control(
            "Measure",
            MEASURES,
            default=default,
            required=True,
            format_func=lambda name: MEASURES[name][0],
            key=key,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.caption(MEASURES[measure][1])
    return measure
