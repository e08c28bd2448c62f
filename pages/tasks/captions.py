"""The Subtitles and Live captions tabs."""

from __future__ import annotations

from typing import Any

import streamlit as st

from pages.common import charts
from pages.common.navigation import open_occurrences
from pages.tasks.parts import option, overview
from wer_core.analysis.captions.readability import FAULTS, CaptionLimits, cue_faults
from wer_core.analysis.captions.timing import mistimed_cues
from wer_core.render.task_charts import delay_chart, timing_chart
from wer_core.render.task_tables import COLUMNS
from wer_core.results import Results
from wer_core.tasks.measures import Measures
from wer_core.wording import clock, plural

_MOST_ROWS = 1000
# Each limit's label and step. The step's type is the limit's.
_LIMITS: dict[str, tuple[str, float]] = {
    "tolerance": ("Seconds early or late", 0.1),
    "reading_speed": ("Characters a second", 1.0),
    "line_length": ("Characters in a line", 1),
    "lines": ("Lines", 1),
    "shortest": ("Least seconds on screen", 0.1),
    "longest": ("Most seconds on screen", 0.5),
}


def subtitles(measures: Measures) -> None:
    overview(measures, "subtitles")
    results, table, limits = measures.results, measures.subtitles, measures.settings.captions
    with st.expander("Change the limits", icon=":material/tune:"), st.container(horizontal=True):
        for name, (label, step) in _LIMITS.items():
            _limit(limits, name, label, step)
    if results is None or "readable" not in table:
        return
    if "cues" in table:
        st.subheader("Timing", anchor=False)
        st.caption("The higher the line, the better. A cue is one subtitle. Cues are compared by their words.")
        charts.draw(results, timing_chart, limits.tolerance, alt="The share of cues within each offset")
    _faults(results, list(table["readable"].dropna().sort_values().index), limits)


def live(measures: Measures) -> None:
    overview(measures, "live_captions")
    table, limits = measures.live_captions, measures.settings.captions
    if measures.results is None or "shown_in_time" not in table:
        return
    st.subheader("How soon words show", anchor=False)
    st.caption("The higher the line, the better. A word counts from the moment that it shows and is not changed again.")
    _limit(limits, "delay", "Your limit, in seconds", 0.5)
    charts.draw(measures.results, delay_chart, limits.delay, alt="The share of words shown within each delay")


def _limit(limits: CaptionLimits, name: str, label: str, step: float) -> None:
    number = type(step)
    st.number_input(label, number(0), step=step, width=170, **option("captions", name, number(getattr(limits, name))))


def _faults(results: Results, systems: list[str], limits: CaptionLimits) -> None:
    st.subheader("Cues to fix", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        system = st.selectbox("Vendor", systems, width=240)
        off_time = mistimed_cues(results, system, limits.tolerance)
        if len(off_time) and st.button(f"See {plural(len(off_time), 'mistimed cue')}", icon=":material/manage_search:"):
            open_occurrences(f"Cues that {system} shows too early or too late", off_time.assign(system=system))
    cues = cue_faults(results, system, limits)
    faulty = cues[cues[list(FAULTS)].any(axis=1)]
    st.caption(f"Hard to read: {len(faulty):,} of {plural(len(cues), 'cue')}.")
    if faulty.empty:
        return
    shown = faulty.head(_MOST_ROWS)
    problems = [", ".join(COLUMNS[name].title for name in FAULTS if cue[name]) for cue in shown.to_dict("records")]
    titles: dict[str, Any] = {
        "recording": "Recording",
        "start": "At",
        "problem": "Problem",
        "text": "Cue",
        "reading_speed": st.column_config.NumberColumn("Characters a second", format="%.1f"),
        "line_length": "Longest line",
        "duration": st.column_config.NumberColumn("Seconds", format="%.1f"),
    }
    shown = shown.assign(problem=problems, start=shown["start"].map(clock), text=shown["text"].str.replace("\n", " / "))
    st.dataframe(shown[list(titles)], hide_index=True, column_config=titles)
