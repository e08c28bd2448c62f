"""The preset, the language and a switch per rule, beside the ranking that they give."""

from __future__ import annotations

from dataclasses import replace

import streamlit as st

from pages.common import state
from pages.common.navigation import link
from pages.common.text import plain
from wer_core.rules import LANGUAGE_NAMES, PRESET_SENTENCES, PRESETS, RULES, Rule
from wer_core.wording import percent

LAYERS = {"fold": "Applied to each text alone", "equivalence": "Matched between the two texts"}


def preset_and_language() -> None:
    project = state.project()
    preset = project.rules.preset
    st.session_state["preset"] = preset if preset in PRESETS else None
    st.session_state["language"] = [] if project.language == "auto" else project.language.split(",")
    left, right = st.columns([3, 2], gap="large")
    left.segmented_control("Preset", PRESETS, key="preset", required=True, on_change=_choose_preset)
    left.caption(PRESET_SENTENCES.get(preset, "Your own choice of switches."))
    right.multiselect(
        "Language",
        dict.fromkeys([*LANGUAGE_NAMES, *st.session_state["language"]]),
        format_func=lambda code: LANGUAGE_NAMES.get(code, code),
        placeholder="Detect from each reference",
        key="language",
        select_all=False,
        on_change=lambda: state.update(replace(project, language=",".join(st.session_state["language"]) or "auto")),
        help="Choose several for speech that mixes languages. A “language” column in your conditions comes first.",
    )


def show() -> None:
    *columns, side = st.columns([4, 4, 3], gap="medium")
    for column, (layer, heading) in zip(columns, LAYERS.items(), strict=True):
        with column:
            st.markdown(f"**{heading}**")
            for rule in RULES.values():
                if rule.layer == layer:
                    _switch(rule)
    if state.pipeline().has_transcripts(state.project()):
        with side.container(border=True, gap="xsmall", key="live_ranking"):
            _ranking()


def _switch(rule: Rule) -> None:
    key, rules = f"rule_{rule.name}", state.project().rules
    st.session_state[key] = rule.name in rules.active
    with st.container(gap=None):
        st.toggle(
            rule.title, key=key, on_change=lambda: state.set_rules(rules.switch(rule.name, st.session_state[key]))
        )
        st.caption(f"{plain(rule.sentence)}  \n*{plain(rule.example[0])}* = *{plain(rule.example[1])}*")


def _choose_preset() -> None:
    state.set_rules(replace(state.project().rules, active=PRESETS[st.session_state["preset"]]))


def _ranking() -> None:
    st.markdown("**WER under these rules**")
    evaluation = state.evaluation()
    rates = {system: evaluation.score(system).wer for system in evaluation.systems}
    ranked = sorted(rates, key=lambda system: rates[system] or 0)
    st.table({plain(system): percent(rates[system], 2) for system in ranked}, border="horizontal")
    link("compare", "Open the full comparison", ":material/arrow_forward:")
