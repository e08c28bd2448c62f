"""What to do about it."""

from __future__ import annotations

import streamlit as st

from pages.common.text import plain
from wer_core import Evaluation
from wer_core.analysis.advice import advice


def show(results: Evaluation) -> None:
    findings = advice(results)
    if not findings:
        st.info("Nothing stands out in these results. More recordings may show a pattern.", icon=":material/info:")
        return
    st.caption("Drawn from these results alone.")
    for start in range(0, len(findings), 2):
        for column, item in zip(st.columns(2), findings[start : start + 2], strict=False):
            with column.container(border=True, height="stretch"):
                st.subheader(plain(item.title), anchor=False)
                st.markdown(plain(item.finding))
                if item.examples:
                    st.caption(plain(item.examples))
                st.markdown(f":material/arrow_forward: {plain(item.action)}")
