"""Inspect: every error in its context."""

from __future__ import annotations

import mimetypes
from collections.abc import Iterator

import streamlit as st

from pages.common import state
from pages.common.text import plain
from pages.common.widgets import results_page
from pages.inspect import choice
from pages.inspect.viewer import view
from wer_core import Evaluation
from wer_core.analysis.inspection.stack import Stack, stack
from wer_core.analysis.speakers.attribution import wrong_speaker
from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.wording import listing


def show() -> None:
    results = results_page("Inspect")
    place = choice.occurrence(results)
    left, right = st.columns([2, 3], vertical_alignment="bottom")
    with left:
        recording = choice.recording(results, place)
    with right:
        systems = choice.vendors(results, place)

    grid = stack(results, recording, systems)
    _explain_gaps(results, grid, systems)
    if audio := state.intake().audio.get(recording):
        st.audio(state.project().files[audio], mimetypes.guess_type(audio)[0] or "audio/wav")
    view(grid, place, has_audio=bool(audio))


def prepare(results: Evaluation) -> Iterator[object]:
    for system in ranked_systems(results)[: choice.MOST_STACKED]:
        yield results.unfiltered(system).hypothesis.places
        yield wrong_speaker(results, system)


def _explain_gaps(results: Evaluation, grid: Stack, systems: list[str]) -> None:
    recording = results.recordings[grid.row]
    for system in systems:
        if results.missing[system].iloc[grid.row]:
            cause = results.corpus.systems[system].failures.get(recording, "")
            st.warning(plain(f"{system} has no transcript of this recording, so every word counts as deleted. {cause}"))
    if apart := [system for system in systems if system not in (lane.name for lane in grid.vendors)]:
        st.info(
            f"The reference allows several readings here, and another one suits {plain(listing(apart))}. "
            "Choose that vendor alone to see it."
        )
