"""The plan as a table, each file as it was read, and corrections to a row."""

from __future__ import annotations

from functools import partial
from typing import Any

import pandas as pd
import pyarrow.compute as pc
import streamlit as st

from pages.common import state
from pages.common.paging import page_of
from pages.common.text import plain
from pages.upload import adding, columns, corrections
from pages.upload.attention import MOST_OPTIONS
from wer_core.formats import ENCODINGS
from wer_core.formats.reading import REFERENCE, Reading
from wer_core.intake import Intake, Plan
from wer_core.intake.plan import CHECKLIST, CONDITIONS, FACTS, LEFT_OUT, TERMS, TRANSCRIPT, Key, Row
from wer_core.intake.settling import with_encoding
from wer_core.pipeline import Recent
from wer_core.render.plan_table import TITLES, plan_table
from wer_core.wording import plural

_ROLES = {
    TRANSCRIPT: "Transcripts",
    CONDITIONS: "Conditions",
    TERMS: "Key terms",
    FACTS: "Facts",
    CHECKLIST: "Checklist",
}
_LINES, _LINE_LENGTH = 6, 400
_CHOSEN = "chosen_row"


def show(found: Intake) -> None:
    recent: Recent[pd.DataFrame] = state.kept("plan_table", Recent)
    table = recent.get(found, lambda: plan_table(found))
    page = page_of(len(table), "files")
    keys, table = list(found.rows)[page], table.iloc[page]
    table = table.assign(role=table["role"].str.capitalize()).loc[:, table.ne("").any()]
    chosen = st.session_state.get(_CHOSEN)
    chosen = chosen if chosen in keys else None
    grid = f"plan_{hash(tuple(keys))}"

    def pick() -> None:
        for row, _ in st.session_state[grid]["selection"]["cells"]:
            st.session_state[_CHOSEN] = keys[row]

    st.caption("Click a row to see how it was read, or to change how it is used.")
    st.dataframe(
        table.rename(columns=TITLES),
        hide_index=True,
        height=min(len(table) + 1, 10) * 35 + 3,
        on_select=pick,
        selection_mode="single-cell",
        key=grid,
    )
    by_name = {str(key): key for key in keys}
    st.selectbox(
        "File to look at",
        list(by_name),
        placeholder="Or find a file by its name",
        label_visibility="collapsed",
        **corrections.bound(
            "file", chosen and str(chosen), lambda name: st.session_state.update({_CHOSEN: by_name.get(name)})
        ),
    )
    if chosen:
        with st.container(border=True):
            _contents(found, chosen)
            _corrections(found, chosen)


def _contents(found: Intake, key: Key) -> None:
    reading = found.readings[key.path]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(key)}**", width="stretch")
        st.button("Remove file", key=f"remove_{key.path}", type="tertiary", on_click=adding.remove, args=(key.path,))
    encoding = ENCODINGS.get(reading.encoding or "", reading.encoding)
    st.caption(plain(" · ".join(filter(None, [reading.format, encoding, *_counts(reading)]))))
    st.markdown(plain(found.rows[key].reason))
    for sheet, frame in list(reading.tables.items())[:100]:
        if key.sheet == sheet or len(reading.tables) == 1:
            st.dataframe(frame.head(4), hide_index=True)
    if lines := _first_lines(reading):
        st.code("\n".join(lines), language=None, wrap_lines=True)
    for remark in filter(
        None, (reading.failure, *(f"Not scored: {item}" for item in reading.stripped), *reading.notes)
    ):
        st.markdown(plain(remark))


def _counts(reading: Reading) -> list[str]:
    words, speakers = 0, set()
    for side in reading.sides.values():
        texts = pc.utf8_trim_whitespace(side.texts)
        words += (
            pc.sum(pc.list_value_length(pc.utf8_split_whitespace(texts.filter(pc.not_equal(texts, ""))))).as_py() or 0
        )
        spans = (spans for item in side.details.values() for spans in (item.segments, item.words) if spans)
        speakers |= {speaker for item in spans for speaker in pd.unique(item.speaker)} - {""}
    return [plural(count, noun) for count, noun in ((words, "word"), (len(speakers), "speaker")) if count]


def _first_lines(reading: Reading) -> list[str]:
    lines: list[str] = []
    for side in reading.sides.values():
        texts = pc.utf8_slice_codeunits(side.texts[:_LINES], 0, _LINES * _LINE_LENGTH).fill_null("").to_pylist()
        if len(side) == 1:
            lines += [line for line in texts[0].splitlines() if line.strip()][:_LINES]
        else:
            lines += [f"{name}: {' '.join(text.split())}" for name, text in zip(side.ids[:_LINES], texts, strict=True)]
    return [line if len(line) <= _LINE_LENGTH else line[:_LINE_LENGTH] + "…" for line in lines]


def _corrections(found: Intake, key: Key) -> None:
    reading, shown = found.readings[key.path], found.rows[key]
    row = found.plan.rows.get(key) if found.corpus else None
    row = row or shown  # what the plan means it for, even if it turned out unused

    def field(name: str, value: Any, width: int | str = 170) -> dict[str, Any]:
        return corrections.bound(f"{name}_{key}", value, partial(_choose, key, name)) | {"width": width}

    table = next((table for table in found.tables if table.key == key.home and key.column in table.roles), None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if row.replaced_by:
            st.button("Use it again", on_click=_choose, args=(key, "replaced_by", 0))
            return
        if table:
            columns.role_box(table, key.column, "Holds")
            return
        if key.column:
            roles = {TRANSCRIPT: "Transcripts"} | ({REFERENCE: "Reference"} if row.role == REFERENCE else {})
        else:
            roles = {reading.companion: reading.companion.capitalize()} if reading.companion else _ROLES
        roles = {**roles, LEFT_OUT: "Nothing: leave it out"}
        st.selectbox("Holds", list(roles), format_func=roles.__getitem__, **field("role", row.role or None))
        has_one_side = not key.column and sum(key.path in side.paths for side in found.sides.values()) <= 1
        if has_one_side and (row.role == TRANSCRIPT or reading.turns):
            st.selectbox(
                "Belongs to",
                list(dict.fromkeys([*found.sides, *filter(None, [row.side])])),
                format_func=lambda label: found.sides[label].name if label in found.sides else label,
                accept_new_options=True,
                placeholder="Choose or type a name",
                **field("side", row.side or None),
            )
        if _is_of_one_recording(reading, row):
            options = list(dict.fromkeys([*filter(None, [row.recording]), *found.recordings[:MOST_OPTIONS]]))
            st.selectbox("Recording", options, accept_new_options=True, **field("recording", row.recording or None))
        if key == Key(key.path) and not reading.companion and (reading.encoding or reading.failure or row.encoding):
            encoding = row.encoding or reading.encoding
            on_change = partial(corrections.change, partial(with_encoding, [key.path]))
            chosen = corrections.bound(f"encoding_{key}", encoding if encoding in ENCODINGS else None, on_change)
            st.selectbox("Encoding", list(ENCODINGS), format_func=ENCODINGS.__getitem__, width=170, **chosen)
    if row.as_written or (reading.lines and (reading.stripped or reading.left_out)):
        st.checkbox(
            "Score every word, even labels, times and titles",
            **field("as_written", row.as_written, "content"),
        )


def _is_of_one_recording(reading: Reading, row: Row) -> bool:
    is_single = all(len(side) == 1 for side in reading.sides.values()) and not reading.tables
    return row.role != LEFT_OUT and row.role not in (CONDITIONS, TERMS) and (is_single or row.recording[-1:] not in "/")


def _choose(key: Key, name: str, value: Any) -> None:
    value = (value or "").strip() if name in ("role", "side", "recording") else value
    value = state.intake().plan.label_of(value) if name == "side" else value
    corrections.change(Plan.with_rows, [key], **{name: value})
