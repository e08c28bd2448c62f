"""The frame that every results page shares."""

from __future__ import annotations

import streamlit as st

from pages.common import ahead, filters, options, state
from pages.common.kinds import rewritten_warning
from pages.common.navigation import link
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.rules import RULES, describe_language
from wer_core.tasks.kinds import NO_WER
from wer_core.wording import listing, plural


def results_page(title: str) -> Evaluation:
    """Draw the title, the active rules and the filters, and give the filtered results. Stops if there are none."""
    heading = st.container(horizontal=True, vertical_alignment="center")
    heading.title(title, anchor=False)
    require_transcripts()
    evaluation = state.evaluation()
    with heading:
        _active_rules(evaluation)
        filters.control(evaluation)
        options.control(evaluation)
    counts = plural(len(evaluation.systems), "vendor"), plural(len(evaluation.recordings), "recording")
    facts = [state.project().name, *counts, _languages(evaluation), f"counted in {evaluation.counted_unit}"]
    st.caption(plain(" · ".join(filter(None, facts))))
    rewritten_warning()
    shown = filters.apply(evaluation)
    ahead.note(shown)
    return shown


def require_transcripts() -> None:
    found = state.intake()
    if state.pipeline().has_transcripts(state.project()):
        return
    if found.corpus is not None:
        st.info(NO_WER, icon=":material/article:")
        link("tasks", "Check them against the facts", ":material/arrow_forward:")
        st.stop()
    with st.container(border=True, horizontal_alignment="center"):
        st.subheader("Nothing to score yet", anchor=False, text_alignment="center")
        advice = "Add reference transcripts and at least one vendor's, or open the demo."
        st.markdown(plain("\n".join(found.problems) if state.project().files else advice), text_alignment="center")
        link("upload", "Go to Upload", ":material/upload_file:")
    st.stop()


def _active_rules(evaluation: Evaluation) -> None:
    rules = evaluation.rules
    with st.popover(f"Rules: {rules.preset}", icon=":material/tune:"):
        titles = [rule.title for name, rule in RULES.items() if name in rules.active]
        st.markdown(f"**Not counted as errors:** {plain('; '.join(titles))}." if titles else "Every difference counts.")
        if rules.variants or rules.ignored:
            st.markdown(
                f"Your own: {plural(len(rules.variants), 'variant')}, {plural(len(rules.ignored), 'ignored word')}."
            )
        link("rules", "Change the rules", ":material/arrow_forward:")


def _languages(evaluation: Evaluation) -> str:
    return listing([describe_language(code) if code else "language unsure" for code in evaluation.languages.codes])
