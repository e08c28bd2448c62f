"""The Speakers tab."""

from __future__ import annotations

import streamlit as st

from pages.common import charts
from pages.common.navigation import open_occurrences
from pages.common.text import plain
from pages.tasks.parts import option, overview
from wer_core.analysis.speakers.attribution import most_confused, speaker_confusion, wrong_passages
from wer_core.analysis.speakers.der import DerOptions
from wer_core.analysis.speakers.labels import diarized, field_of
from wer_core.analysis.speakers.speaker_wer import are_names, speaker_wer_table
from wer_core.render.task_charts import confusion_chart
from wer_core.results import Results
from wer_core.tasks.measures import Measures

_MOST_ROWS = 1000


def show(measures: Measures) -> None:
    overview(measures, "speakers")
    results = measures.results
    if "der" in measures.speakers or measures.settings.der != DerOptions():
        _der_options(measures.settings.der)
    elif not measures.speakers.empty:
        st.caption("DER, which compares speaking times, needs times on both sides. An RTTM file per recording will do.")
    if results is None or not field_of(results, None):
        return
    if diarized(results):
        _confusion(results)
    st.subheader("WER by speaker", anchor=False)
    st.caption("Whose words are hardest to recognize? This needs no speaker labels from the vendors.")
    table = speaker_wer_table(results).head(_MOST_ROWS).rename_axis("Speaker")
    shown = table.style.format(dict.fromkeys(results.systems, "{:.1%}"), thousands=",", na_rep="–")
    columns = {name: st.column_config.Column(alignment="left") for name in table.columns}
    st.dataframe(shown, column_config={"_index": st.column_config.Column(width="medium"), **columns})


def _der_options(options: DerOptions) -> None:
    with (
        st.expander("How DER is counted", icon=":material/tune:"),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.number_input(
            "Collar, in seconds on each side",
            0.0,
            step=0.05,
            help="Time around the start and end of each reference turn that is not scored. 0 and 0.25 are usual.",
            **option("der", "collar", float(options.collar)),
        )
        st.number_input(
            "Longest pause within a turn",
            0.0,
            step=0.1,
            help="Where a file times only its words, one speaker's words make a turn until a longer pause.",
            **option("der", "pause", float(options.pause)),
        )
        st.toggle("Score overlapping speech", **option("der", "overlap", options.overlap))


def _confusion(results: Results) -> None:
    st.subheader("Who was taken for whom", anchor=False)
    st.caption("Each row shares out one speaker's words among the speakers that the vendor gave them to.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        systems = sorted(diarized(results), key=lambda system: -len(wrong_passages(results, system)))
        system = st.selectbox("Vendor", systems, width=240)
        confusion, places = speaker_confusion(results, system), wrong_passages(results, system)
        if confusion["recording"].nunique() > 1 and not are_names(confusion["speaker"]):
            recording = st.selectbox("Recording, worst first", most_confused(confusion)[:_MOST_ROWS], width=240)
            confusion, places = (table[table["recording"] == recording] for table in (confusion, places))
        if st.button("See the wrong-speaker words", icon=":material/manage_search:", disabled=places.empty):
            open_occurrences(f"Words that {system} gave to the wrong speaker", places.assign(system=system))
    if confusion.empty:
        st.caption(f"{plain(system)} has no words in the recordings that have speakers.")
    else:
        with st.container(width=min(260 + 130 * confusion["speaker"].nunique(), 1100)):
            charts.show(confusion_chart(confusion), "The share of each speaker's words given to each speaker")
