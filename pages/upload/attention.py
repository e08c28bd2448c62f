"""What needs a look: warnings and guesses, transcripts without a partner, and all that was left out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import streamlit as st

from pages.common.paging import PAGE_ROWS
from pages.common.text import plain
from pages.upload import corrections
from wer_core.intake import Intake, Plan
from wer_core.intake.plan import Key, Remark
from wer_core.render.plan_table import left_out_sentences

_SHOWN = 6  # warnings and near matches, before the rest fold away
MOST_OPTIONS = 5_000  # of a list to choose from


def show(found: Intake, remarks: Sequence[Remark]) -> None:
    _near_matches(found)
    for text, confirm in ((remark.text, remark.confirm) for remark in remarks if remark.confirm):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.warning(plain(text), icon=":material/help:")
            st.button("That is right", key=f"confirm_{text}", on_click=corrections.change, args=(confirm,))
    warnings = [remark.text for remark in remarks if remark.is_warning and not remark.confirm]
    if warnings:
        st.warning(f"**Worth a look**\n\n{bullets(warnings[:_SHOWN])}", icon=":material/warning:")
    if rest := warnings[_SHOWN:]:
        st.expander(f"{len(rest)} more to look at").markdown(bullets(rest))
    _by_hand(found)
    if sentences := [*left_out_sentences(found), *found.notes]:
        with st.container(border=True, key="notes", gap="xsmall"):
            st.markdown("**How the files were read**")
            st.markdown(bullets(sentences[: 3 * _SHOWN]))
            if rest := sentences[3 * _SHOWN :]:
                st.expander(f"{len(rest):,} more").markdown(bullets(rest[:PAGE_ROWS]))


def bullets(sentences: Iterable[str]) -> str:
    return "\n".join(f"- {plain(' '.join(sentence.split()))}" for sentence in sentences)


def _near_matches(found: Intake) -> None:
    proposals = [(label, own, theirs) for label, near in found.proposals.items() for own, theirs in near.items()]
    if not proposals:
        return
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(
                "**Are these the same recording?** The names are close, so they pair only if you say so.",
                width="stretch",
            )
            if len(proposals) > 1:
                arguments = Plan.with_matches, found.proposals
                st.button(f"Pair all {len(proposals):,}", on_click=corrections.change, args=arguments)
        for label, own, theirs in proposals[:_SHOWN]:
            name = found.sides[label].name if label in found.sides else label
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(f"“{own}” in {name}, and “{theirs}” in the reference"), width="stretch")
                arguments = Plan.with_matches, {label: {own: theirs}}
                st.button("Pair", key=f"pair_{label}_{own}", on_click=corrections.change, args=arguments)
        if rest := proposals[_SHOWN : _SHOWN + PAGE_ROWS]:
            table = pd.DataFrame(rest, columns=["In", "Name there", "Name in the reference"])
            st.expander(f"{len(proposals) - _SHOWN:,} more").dataframe(table, hide_index=True)


def _by_hand(found: Intake) -> None:
    """For a vendor's transcript that has no reference, and for a file that has no side."""
    vendors = [label for label in found.sides if label != found.reference and label not in found.plan.removed]
    loose = [(label, own) for label in vendors for own in found.sides[label].unmatched[:MOST_OPTIONS]]
    loose = [pair for pair in loose if pair[1] not in found.proposals.get(pair[0], ())]
    loose = [("", path) for path in found.strays] + loose
    if not loose or found.recordings.empty:
        return
    with st.container(border=True):
        st.markdown("**Pair by hand**")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            names = [f"{own} ({found.sides[label].name})" if label else own for label, own in loose[:MOST_OPTIONS]]
            label, own = loose[names.index(st.selectbox("This transcript", names))]
            side = label or st.selectbox(
                "Is from",
                [*vendors, *filter(None, [found.reference])],
                None,
                lambda label: found.sides[label].name if label in found.sides else label,
                placeholder="Choose or type a name",
                accept_new_options=True,
                key=f"side_of_{own}",
            )
            system = found.corpus.systems.get(found.sides[label].name) if found.corpus and label else None
            free = found.recordings if system is None else found.recordings[np.asarray(system.texts.is_null())]
            recording = st.selectbox(
                "And is of the recording",
                free[:MOST_OPTIONS].tolist(),
                None,
                placeholder="Choose a recording" if len(free) else "It has them all",
                key=f"recording_of_{label}_{own}",
            )
            st.button(
                "Pair them",
                key=f"by_hand_{label}_{own}",
                disabled=not (side and recording),
                on_click=corrections.change,
                args=(Plan.with_matches, {label: {own: recording}}) if label else (Plan.with_rows, [Key(own)]),
                kwargs={} if label else {"side": side, "recording": recording},
            )
