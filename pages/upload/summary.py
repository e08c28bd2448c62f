"""What was understood, or the one question that is open, and the way on to the ranking."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st

from pages.common import state
from pages.common.navigation import go
from pages.common.text import plain
from pages.upload import corrections
from wer_core.corpus import Corpus
from wer_core.intake import Intake, Plan
from wer_core.intake.plan import Question, Remark
from wer_core.project import Project
from wer_core.wording import listing, plural, quoted_listing

_LINES = {"recording": "One recording", "utterances": "An utterance per line", "ids": "An id, then words"}
_MOST_ANSWERS = 40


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


def show(found: Intake, remarks: Sequence[Remark]) -> None:
    with st.container(border=True, key="summary"):
        if found.question:
            _question(found.question)
        elif found.corpus is None:
            st.header(":orange[:material/help:] Not ready to compare yet", anchor=False)
            st.markdown(plain(" ".join(found.problems)))
        else:
            _ready(found, found.corpus, sum(remark.is_warning for remark in remarks))
        if found.lines:
            st.segmented_control(
                "Each plain text file holds",
                list(_LINES),
                format_func=_LINES.__getitem__,
                **corrections.bound("lines", found.lines, lambda lines: corrections.change(Plan.changed, lines=lines)),
            )


def _rename(name: str) -> None:
    state.update(replace(state.project(), name=name.strip()))


def _ready(found: Intake, corpus: Corpus, warnings: int) -> None:
    warnings += bool(state.pipeline().kinds(state.project()).warning)
    gaps = sum(transcripts.texts.null_count for transcripts in corpus.systems.values())
    facts = [f"{plural(gaps, 'transcript')} missing" if gaps else "Every vendor has every recording"]
    if warnings:
        facts.insert(0, f"{plural(warnings, 'thing')} to check below, before you trust the ranking")
    if len(corpus.conditions.columns):
        facts.append(f"Conditions: {quoted_listing(corpus.conditions.columns)}")
    if found.audio:
        facts.append(f"Audio for {plural(len(found.audio), 'recording')}")
    if kinds := list(dict.fromkeys(attachment.kind for attachment in found.attachments)):
        facts.append(f"Also: {listing(kinds)}")
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall", key="overview"):
            counts = plural(len(corpus.systems), "vendor"), plural(len(corpus.recordings), "recording")
            mark = ":orange[:material/warning:]" if warnings else ":green[:material/check_circle:]"
            st.header(f"{mark} {counts[0]} on {counts[1]}", anchor=False)
            st.markdown(plain(listing(list(corpus.systems), 10)))
            st.caption(plain(" · ".join(facts)))
        label, page = ("Check the documents", "tasks") if state.has_only_documents() else ("See the ranking", "compare")
        if st.button(label, type="primary", icon=":material/arrow_forward:", icon_position="right", key="onward"):
            go(page)


def _question(question: Question) -> None:
    st.header(f":orange[:material/help:] {plain(question.title)}", anchor=False)
    st.markdown(plain(question.text))
    with st.container(horizontal=True):
        for answer, label in list(question.options.items())[:_MOST_ANSWERS]:
            key = f"answer_{question.text}_{answer}"
            st.button(plain(label), key=key, on_click=corrections.change, args=(question.apply, answer))
    if question.takes_name:
        key = f"name_{question.text}"

        def answer_by_name() -> None:
            if name := st.session_state[key].strip():
                corrections.change(question.apply, state.intake().plan.label_of(name))

        st.text_input(
            "Or a new vendor called",
            placeholder="Type its name, then Enter",
            key=key,
            on_change=answer_by_name,
            width=320,
        )
