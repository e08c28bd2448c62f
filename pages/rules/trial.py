"""Try the rules on any pair of sentences."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from wer_core import evaluate
from wer_core.analysis.rule_effects.waterfall import rule_by_rule
from wer_core.render.alignment_html import LEGEND, STYLE, excerpt
from wer_core.rules import describe_language
from wer_core.wording import plural

EXAMPLE = (
    "Um, Dr. Lee said it's $125 for the 50 mg tablets.",
    "doctor lee said it is one hundred twenty five dollars for the fifteen milligram tablets",
)
LONGEST = 1000  # characters


def show() -> None:
    said, heard = (
        column.text_area(label, example, max_chars=LONGEST, height=80, key=f"trial_{label}", persist_state="session")
        for column, label, example in zip(st.columns(2, gap="large"), ("Reference", "Transcript"), EXAMPLE, strict=True)
    )
    project = state.project()
    trial = evaluate({"": said}, {"Transcript": {"": heard}}, None, project.rules, project.language)
    score = trial.score("Transcript")
    st.markdown(
        f"**{plural(score.errors, 'error')}** in {plural(score.reference_words, 'word')}. "
        f"Language: {describe_language(trial.languages.codes[0])}."
    )
    st.html(f"<style>{STYLE}</style>{excerpt(trial, '', words=LONGEST)}{LEGEND}")
    st.subheader("Rule by rule", anchor=False)
    st.caption("Each row adds one rule to those above it. Rules that change nothing here are left out.")
    st.dataframe(rule_by_rule(trial, "Transcript"), hide_index=True, height="content")
