"""The box that opens a page with its answer."""

from __future__ import annotations

from collections.abc import Sequence

import streamlit as st

from pages.common.text import plain

_STYLE = """<style>
.st-key-verdict { background: #4f6df510; border-color: #4f6df540; padding: 1.1rem 1.3rem; }
.st-key-verdict h2 { padding-top: 0; }
</style>"""


def answer(headline: str, details: Sequence[str], basis: str = "") -> None:
    """All three are plain text."""
    st.html(_STYLE)
    with st.container(border=True, key="verdict", gap="xsmall"):
        st.header(plain(headline), anchor=False)
        if details:
            st.markdown(plain(" ".join(details)))
        if basis:
            st.caption(plain(basis))
