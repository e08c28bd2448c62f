"""The user's own variants and ignored words."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from pages.common import state
from pages.rules.proposal import propose
from wer_core.formats.reading import ReadOptions
from wer_core.formats.source import Source
from wer_core.rules import parse_ignored, parse_variants


def show() -> None:
    rules = state.project().rules
    with st.form(f"own_words_{rules.fingerprint}", border=False):
        left, right = st.columns(2, gap="large")
        with left:
            variants = _typed_or_uploaded(
                "Spellings that count as the same",
                "\n".join(" = ".join(group) for group in rules.variants),
                "Acme = Akme\nokay = OK",
                "A group per line, with = between its spellings.",
            )
        with right:
            ignored = _typed_or_uploaded(
                "Words to ignore",
                "\n".join(rules.ignored),
                "you know\nkind of",
                "A word or phrase per line. It is left out of the reference and of every transcript.",
            )
        if st.form_submit_button("Apply to all vendors", type="primary"):
            propose(replace(rules, variants=parse_variants(variants), ignored=parse_ignored(ignored)))


def _typed_or_uploaded(label: str, text: str, example: str, hint: str) -> str:
    typed = st.text_area(label, text, placeholder=example, height=160)
    st.caption(hint)
    file = st.file_uploader("Or add them from a text or CSV file", ["txt", "csv", "tsv"], key=label + text)
    return typed if file is None else f"{typed}\n{Source(file.name, file.getvalue(), ReadOptions()).text}"
