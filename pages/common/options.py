"""The choices besides the rules that change the figures. They are saved with the evaluation."""

from __future__ import annotations

from typing import Any

import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.statistics.sampling import sample_of
from wer_core.statistics.units import BLOCKS, RECORDINGS, units_of

_AUTOMATIC = ""
_UNITS = {_AUTOMATIC: "Choose for me", RECORDINGS: "Each recording", BLOCKS: "Blocks of the audio"}


def control(evaluation: Evaluation) -> None:
    popover = st.popover("Options", icon=":material/settings:", key="options_popover", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(width=360):
        st.toggle(
            "Only recordings that every vendor has",
            help="Otherwise a missing transcript counts as all its words deleted.",
            **_bound(evaluation, "common_only"),
        )
        _unit(evaluation)
        st.markdown("**Character error rate (CER)**")
        st.toggle("Count spaces", **_bound(evaluation, "spaces"))
        st.toggle(
            "Count a letter with its marks as one character",
            help="Counts graphemes in place of Unicode code points. It matters for scripts such as Hindi and Thai.",
            **_bound(evaluation, "graphemes"),
        )


def _unit(evaluation: Evaluation) -> None:
    choices = _UNITS | {str(name): f"Each value of “{name}”" for name in evaluation.corpus.conditions}
    st.session_state["option_unit"] = evaluation.options.unit if evaluation.options.unit in choices else _AUTOMATIC
    st.selectbox(
        "Count as one sample",
        choices,
        format_func=choices.__getitem__,
        key="option_unit",
        on_change=lambda: state.set_options(unit=st.session_state["option_unit"] or None),
    )
    now = plain(units_of(evaluation).counted(sample_of(evaluation).size))
    st.caption(
        f"Now: {now}. Utterances from one call or speaker tend to go wrong together, so the intervals are honest "
        "only if each call or speaker counts once."
    )


def _bound(evaluation: Evaluation, option: str) -> dict[str, Any]:
    key = f"option_{option}"
    st.session_state[key] = getattr(evaluation.options, option)
    return {"key": key, "on_change": lambda: state.set_options(**{option: st.session_state[key]})}
