"""What the rules did to these transcripts."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import streamlit as st

from pages.common import state
from pages.common.navigation import open_occurrences
from pages.common.text import plain
from pages.common.widgets import require_transcripts
from wer_core.analysis.rule_effects.presets import OWN, dependence, ending_passes, ending_warning, wer_by_preset
from wer_core.analysis.rule_effects.waterfall import Stage, waterfall
from wer_core.render.theme import vendor_colours
from wer_core.render.waterfall_chart import waterfall_chart
from wer_core.results import Results, remembered
from wer_core.rules import PRESET_SENTENCES
from wer_core.wording import percent, plural

T = TypeVar("T")

MOST_ROWS = 500


def forgiven() -> None:
    require_transcripts()
    results = state.evaluation()
    left, right = st.columns([2, 3], gap="large")
    with left:
        system = st.selectbox("Vendor", results.systems, key="audit_system", persist_state="session")
        stages = _slow(results, "Scoring rule by rule…", waterfall, system)
        st.markdown(
            f"The rules take {plain(system)} from **{percent(stages[0].score.wer)}** "
            f"to **{percent(stages[-1].score.wer)}** WER."
        )
        steps = {stage.title: stage for stage in stages[1:]}

        def pick() -> None:
            points = st.session_state["waterfall"].selection.picked
            if points and points[0]["step"] in steps:
                st.session_state["audit_step"] = points[0]["step"]

        st.altair_chart(
            waterfall_chart(stages, vendor_colours(results.systems)[system]), key="waterfall", on_select=pick
        )
        st.caption("Each bar is the change in points of WER. Click one to see what that rule forgave.")
    if steps:
        with right:
            _differences(steps[st.selectbox("Rule", list(steps), key="audit_step")])


def _differences(stage: Stage) -> None:
    table = stage.commonest
    if table.empty:
        st.info("This rule forgave nothing in this vendor's transcripts.")
        return
    st.markdown(f"**{plural(len(stage.forgiven), 'difference')}** forgiven, most frequent first.")
    chosen = st.dataframe(
        table.head(MOST_ROWS),
        hide_index=True,
        height=440,
        on_select="rerun",
        selection_mode="single-row",
        column_config={
            "reference": st.column_config.TextColumn("Reference", width=105),
            "hypothesis": st.column_config.TextColumn("Vendor wrote", width=125),
            "times": st.column_config.NumberColumn("Times", format="localized", width=55),
            "context": "In the reference, for example",
        },
    )
    st.caption("Tick a row to see each of its occurrences in Inspect.")
    for row in chosen.selection.rows:
        said, heard = table["reference"].iloc[row], table["hypothesis"].iloc[row]
        places = stage.forgiven[(stage.forgiven["reference"] == said) & (stage.forgiven["hypothesis"] == heard)]
        open_occurrences(f"“{said}” and “{heard}”, forgiven by {stage.title}", places)


def presets() -> None:
    require_transcripts()
    results = state.evaluation()
    table = _slow(results, "Scoring under each preset…", wer_by_preset)
    st.markdown(f"**{plain(dependence(table))}**")
    ranks = table.rank(method="min")
    cells = ranks.map("#{:.0f} · ".format, na_action="ignore").fillna("") + table.map(percent, digits=2)
    order = ranks.sort_values(OWN if OWN in ranks else results.rules.preset).index
    styled = cells.loc[order].rename_axis("Vendor").style
    st.dataframe(
        styled.apply(
            lambda _: (ranks.loc[order] == 1).map({True: "background-color: #12a59433", False: ""}.get), axis=None
        ),
        height="content",
        column_config={name: st.column_config.Column(help=sentence) for name, sentence in PRESET_SENTENCES.items()},
    )
    st.caption(f"Rank and WER of each vendor. **whisper:** {PRESET_SENTENCES['whisper']}")

    passes = ending_passes(results)
    if passes.any():
        st.subheader("Endings that digits hide", anchor=False)
        st.caption("“2” passes for “две”, where “два” would be an error. That can favour a vendor that writes digits.")
        if warning := ending_warning(results):
            st.warning(plain(warning), icon=":material/warning:")
        st.dataframe(passes.rename("Passes").rename_axis("Vendor"), width="content")


def _slow(results: Results, label: str, work: Callable[..., T], *arguments: Hashable) -> T:
    """Do long work once, under a progress bar. The answer lives as long as the results do."""
    answers, bar = _answers(results), st.empty()
    if (work, arguments) not in answers:
        answers[work, arguments] = work(results, *arguments, lambda share: bar.progress(share, label))
    bar.empty()
    answer: T = answers[work, arguments]
    return answer


@remembered
def _answers(results: Results) -> dict[Hashable, Any]:
    return {}
