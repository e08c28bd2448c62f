"""Reviewing one document at a time: each proposal beside its evidence, confirmed or changed in one click."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.text import plain
from wer_core.analysis.documents.review import UNSURE, VERDICTS
from wer_core.analysis.documents.statements import as_written
from wer_core.tasks.measures import Measures
from wer_core.wording import plural

PAGE = 20  # items of one kind

# Each kind's heading, its question, and the titles of the item and of its evidence.
_SECTIONS = {
    "fact": ("Facts", "Did the document keep each one? This gives the recall.", "Fact", "The document says"),
    "statement": (
        "Statements",
        "Is each one true to the source? This gives the precision. A greeting or a signature makes no claim.",
        "The document says",
        "Closest fact",
    ),
    "instruction": ("Checklist", "Did the document follow each instruction?", "Instruction", ""),
}
_URGENCY = {UNSURE: 0, "contradicted": 1, "kept": 3, "correct": 3}
_COLOURS = {"kept": "green", "correct": "green", "contradicted": "red", UNSURE: "blue", "no_claim": "gray"}


def show(measures: Measures) -> None:
    items = measures.review
    st.subheader("Review", anchor=False)
    st.caption(
        "WER Lens proposes, and you decide. It proposes “correct” only where the words and every detail agree. "
        "Until you decide, an open question counts as not correct."
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        system = st.selectbox("Vendor", items["system"].unique(), key="review_vendor", width=220, bind="query-params")
        recordings = items["recording"].unique()
        recording = st.selectbox("Recording", recordings, key="review_recording", width=220, bind="query-params")
        is_here = (items["system"] == system) & (items["recording"] == recording)
        _actions(items[is_here & ~items["confirmed"]], items[~is_here & ~items["confirmed"]])
    _texts(measures, system, recording)
    for kind in VERDICTS:
        if len(own := items[is_here & (items["kind"] == kind)]):
            _section(kind, own)


def _actions(waiting: pd.DataFrame, elsewhere: pd.DataFrame) -> None:
    proposed = waiting[waiting["proposal"] != UNSURE]
    if len(proposed):
        verdicts = dict(zip(proposed["key"], proposed["proposal"], strict=True))
        label = f"Confirm {plural(len(proposed), 'proposal')}"
        st.button(label, icon=":material/done_all:", type="primary", on_click=_record, args=(verdicts,))
    elif len(waiting):
        st.button(f"{len(waiting):,} left for you to decide", icon=":material/help:", disabled=True)
    else:
        st.button("All confirmed", icon=":material/check_circle:", disabled=True)
    if len(elsewhere):
        following = elsewhere[elsewhere.index > waiting.index.max()] if len(waiting) else elsewhere
        first = (following if len(following) else elsewhere).iloc[0]
        choice = {"review_vendor": first["system"], "review_recording": first["recording"]}
        kind: Any = "secondary" if len(waiting) else "primary"
        st.button(
            "Next document",
            icon=":material/arrow_forward:",
            type=kind,
            on_click=st.session_state.update,
            args=(choice,),
        )


def _texts(measures: Measures, system: str, recording: str) -> None:
    corpus = measures.generated.corpus
    sides = {"The document": corpus.systems[system].get(recording), "The source": corpus.reference.get(recording)}
    texts = {title: as_written(side) for title, side in sides.items() if side and side.text}
    if texts:
        with st.expander("Read the whole document", icon=":material/article:"):
            for column, (title, text) in zip(st.columns(len(texts)), texts.items(), strict=True):
                column.caption(title)
                column.container(height=280 if len(text) > 700 else "content", border=False).text(text)


def _section(kind: str, items: pd.DataFrame) -> None:
    heading, question, own, evidence = _SECTIONS[kind]
    with st.container(gap=None):
        st.markdown(f"**{heading}**")
        st.caption(question)
    # By proposal, not by verdict, so that no row moves under the pointer.
    items = items.sort_values("proposal", key=lambda proposals: proposals.map(_URGENCY).fillna(2), kind="stable")
    if len(items) > PAGE:
        first = items.iloc[0]
        page = st.pagination(-(-len(items) // PAGE), key=f"page_{kind}_{first['system']}_{first['recording']}")
        items = items.iloc[(page - 1) * PAGE : page * PAGE]
    with st.container(gap="xsmall"):
        for index, item in zip(items.index, items.to_dict("records"), strict=True):
            with st.container(border=True, key=f"{kind}_{index}"):
                _item(index, item, own, evidence)


def _item(index: int, item: Mapping[Any, Any], own: str, evidence: str) -> None:
    left, middle, right = (column.container(gap=None) for column in st.columns([3, 3, 4.4]))
    is_fact = item["kind"] == "fact"
    marks = [own, "required" if is_fact and item["required"] else "", item["speaker"] and f"said by {item['speaker']}"]
    left.caption(plain(" · ".join(filter(None, marks))))
    left.markdown(plain(item["text"]))
    if evidence:
        middle.caption(evidence)
        middle.markdown(plain(item["evidence"]) or "*Nothing found*")
    if item["quote"]:
        (left if is_fact else middle).caption(f"Source: *{plain('“' + item['quote'].replace(chr(10), ' … ') + '”')}*")

    titles, key = VERDICTS[item["kind"]], f"verdict_{index}"
    st.session_state[key] = item["verdict"] if item["confirmed"] else None
    with right.container(gap="xsmall"):
        st.segmented_control(
            f"Verdict on {plain(item['text'])}",
            [
                verdict
                for verdict in titles
                if verdict != "misattributed" or item["speaker"] or verdict == item["verdict"]
            ],
            format_func=titles.__getitem__,
            key=key,
            label_visibility="collapsed",
            disabled=not item["key"],
            on_change=lambda: _record({item["key"]: st.session_state[key]}),
        )
        if evidence:
            st.markdown(f"{_badge(item)} :small[{plain(item['reason'])}]")


def _badge(item: Mapping[Any, Any]) -> str:
    if item["confirmed"]:
        return f":gray-badge[:material/check: {'Confirmed' if item['verdict'] == item['proposal'] else 'Your verdict'}]"
    title = VERDICTS[item["kind"]].get(item["proposal"])
    colour, label = _COLOURS.get(item["proposal"], "orange"), f"Proposed: {title.lower()}" if title else "You decide"
    return f":{colour}-badge[{label}]"


def _record(verdicts: Mapping[str, str | None]) -> None:
    """None takes a verdict back."""
    merged = {**state.setting("verdicts", {}), **verdicts}
    state.set_setting("verdicts", {key: verdict for key, verdict in merged.items() if verdict})
