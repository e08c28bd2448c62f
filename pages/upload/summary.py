"""What was understood, what needs a look, and the way on to the ranking."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.navigation import go
from pages.common.paging import PAGE_ROWS
from pages.common.text import plain
from pages.upload import corrections
from wer_core.corpus import Corpus
from wer_core.intake import Intake
from wer_core.project import Project
from wer_core.wording import listing, plural, quoted_listing

_LINES = {"recording": "One recording", "utterances": "An utterance per line", "ids": "An id, then words"}
_SHOWN = 5  # warnings and near matches, before the rest fold away


def heading() -> None:
    project = state.project()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(plain(project.name or "Your evaluation"), anchor=False)
        with st.popover("Rename", icon=":material/edit:"):
            st.text_input("Name of this evaluation", **corrections.bound("project_name", project.name, _rename))
        st.button(
            "New evaluation",
            icon=":material/add:",
            help="This one stays saved.",
            on_click=state.start,
            args=(Project(),),
        )


def show(found: Intake) -> None:
    with st.container(border=True, key="summary"):
        if found.corpus is None:
            _problem(found)
        else:
            _ready(found, found.corpus)
        if found.notes:
            st.caption(plain(" ".join(found.notes)))
        if found.lines:
            st.segmented_control(
                "Each plain text file holds",
                list(_LINES),
                format_func=_LINES.__getitem__,
                **corrections.bound("lines", found.lines, lambda lines: corrections.choose("lines", lines)),
            )
    _near_matches(found)
    _warnings([*found.warnings, *_mixups(found)])


def _mixups(found: Intake) -> Sequence[str]:
    if found.corpus is None:
        return ()
    kinds = state.pipeline().kinds(state.project())
    return found.mixups([*kinds.documents.systems, *kinds.suspects])


def _rename(name: str) -> None:
    state.update(replace(state.project(), name=name.strip()))


def _ready(found: Intake, corpus: Corpus) -> None:
    gaps = sum(transcripts.texts.null_count for transcripts in corpus.systems.values())
    facts = [f"{plural(gaps, 'transcript')} missing" if gaps else "Every vendor has every recording"]
    if len(corpus.conditions.columns):
        facts.append(f"Conditions: {quoted_listing(corpus.conditions.columns)}")
    if found.audio:
        facts.append(f"Audio for {plural(len(found.audio), 'recording')}")
    if kinds := list(dict.fromkeys(attachment.kind for attachment in found.attachments)):
        facts.append(f"Also: {listing(kinds)}")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall", key="overview"):
            counts = plural(len(corpus.systems), "vendor"), plural(len(corpus.recordings), "recording")
            st.header(f":green[:material/check_circle:] {counts[0]} on {counts[1]}", anchor=False)
            st.markdown(plain(listing(list(corpus.systems), 10)))
            st.caption(plain(" · ".join(facts)))
        label, page = ("Check the documents", "tasks") if state.has_only_documents() else ("See the ranking", "compare")
        if st.button(label, type="primary", icon=":material/arrow_forward:", icon_position="right", key="onward"):
            go(page)


def _problem(found: Intake) -> None:
    is_open = found.reference is None and len(found.sides) > 1
    title = "Which one is the reference?" if is_open else "Not ready to compare yet"
    st.header(f":orange[:material/help:] {title}", anchor=False)
    st.markdown(plain(" ".join(found.problems)))
    if is_open:
        with st.container(horizontal=True):
            for label, side in list(found.sides.items())[:40]:
                st.button(plain(side.name), key=f"pick_{label}", on_click=corrections.choose, args=("reference", label))


def _warnings(warnings: Sequence[str]) -> None:
    def bullets(sentences: Sequence[str]) -> str:
        return "\n".join(f"- {plain(' '.join(sentence.split()))}" for sentence in sentences)

    if warnings:
        st.warning(f"**Worth a look**\n\n{bullets(warnings[:_SHOWN])}", icon=":material/warning:")
    if rest := warnings[_SHOWN:]:
        st.expander(f"{len(rest)} more to look at").markdown(bullets(rest))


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
                st.button(f"Pair all {len(proposals):,}", on_click=_accept, args=(found.proposals,))
        for label, own, theirs in proposals[:_SHOWN]:
            name = found.sides[label].name if label in found.sides else label
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(plain(f"“{own}” in {name}, and “{theirs}” in the reference"), width="stretch")
                st.button("Pair", key=f"pair_{label}_{own}", on_click=_accept, args=({label: {own: theirs}},))
        if rest := proposals[_SHOWN : _SHOWN + PAGE_ROWS]:
            table = pd.DataFrame(rest, columns=["In", "Name there", "Name in the reference"])
            st.expander(f"{len(proposals) - _SHOWN:,} more").dataframe(table, hide_index=True)


def _accept(proposals: Mapping[str, Mapping[str, str]]) -> None:
    matches = corrections.current().matches
    merged = {label: {**matches.get(label, {}), **near} for label, near in proposals.items()}
    corrections.choose("matches", {**matches, **merged})
