"""Every pair of vendors at a glance, and two of them in detail."""

from __future__ import annotations

import streamlit as st

from pages.common import charts
from pages.common.columns import number_column
from pages.common.navigation import open_occurrences, open_recording
from pages.common.text import plain
from wer_core import Evaluation
from wer_core.analysis.vendors.head_to_head import MOST_POINTS, paired_recordings, places_won, words_won
from wer_core.analysis.vendors.ranking import ranked_systems, ranking
from wer_core.analysis.vendors.verdict import duel, verdict
from wer_core.render.vendor_charts import pairwise_chart, scatter_chart
from wer_core.statistics.repeats import vendors_of
from wer_core.wording import plural


def show(results: Evaluation) -> None:
    if len(results.systems) < 2 or verdict(results).outcome == "no speech":
        st.caption("A head to head needs two vendors, and references with words. Add them on the Upload page.")
        return
    if len(ranking(results)) > 2:
        _matrix(results)
    st.subheader("Two vendors in detail", anchor=False)
    a, b = _pair(results)
    st.markdown(plain(duel(results, a, b, by_vendor=False)))
    left, right = st.columns(2, gap="large")
    with left:
        _recordings(results, a, b)
    with right:
        st.caption(
            "Words that each gets right where the other does not (won), and the reverse (lost). Click one to see where."
        )
        for column, (winner, loser) in zip(st.columns(2), ((a, b), (b, a)), strict=True):
            with column:
                _words(results, winner, loser)


def _matrix(results: Evaluation) -> None:
    def choose(a: str, b: str) -> None:
        runs = vendors_of(results.systems)
        st.session_state.update(first_rival=runs[a][0], second_rival=runs[b][0])

    st.subheader("Which leads are real?", anchor=False)
    st.caption(
        "The row's WER minus the column's, in percentage points. A coloured gap is too large to be chance, even "
        "allowing for the number of pairs. Click a cell to compare those two below."
    )
    charts.pick(results, pairwise_chart, alt="The difference in WER for every pair of vendors", on_pick=choose)


def _pair(results: Evaluation) -> tuple[str, str]:
    ranked = ranked_systems(results)
    with st.container(horizontal=True):
        a = st.selectbox("Vendor", ranked, key="first_rival", persist_state="session", width=260)
        others = [system for system in ranked if system != a]
        return a, st.selectbox("Against", others, key="second_rival", persist_state="session", width=260)


def _recordings(results: Evaluation, a: str, b: str) -> None:
    gaps = paired_recordings(results, a, b).gap
    wins = f"{a} does better on {plural(int((gaps < 0).sum()), 'recording')}, above the line"
    note = f"{wins}, and {b} on {(gaps > 0).sum():,}. Click a dot to inspect it."
    if len(gaps) > MOST_POINTS:
        note += f" About {MOST_POINTS} are drawn: the widest gaps, and an even selection of the rest."
    st.caption(plain(note))
    charts.pick(
        results,
        scatter_chart,
        a,
        b,
        alt="The two vendors' WER on each recording",
        on_pick=lambda recording: open_recording(recording, [a, b]),
    )


def _words(results: Evaluation, winner: str, loser: str) -> None:
    table = words_won(results, winner, loser)
    if table.empty:
        st.caption(plain(f"There is no word that only {winner} gets right."))
        return
    columns = {
        "word": st.column_config.TextColumn(winner, width=115),
        "won": number_column("Won", width=55),
        "lost": number_column("Lost", width=55),
    }
    event = st.dataframe(
        table,
        hide_index=True,
        column_config=columns,
        height=min(388, 35 * len(table) + 38),
        on_select="rerun",
        selection_mode="single-cell",
        key=f"words_{results.systems.index(winner)}_{results.systems.index(loser)}",
    )
    for row, _ in event.selection.cells:
        word = table.word.iloc[row]
        st.session_state["inspect_systems"] = [winner, loser]
        open_occurrences(f"“{word}”, right in {winner} and wrong in {loser}", places_won(results, winner, loser, word))
