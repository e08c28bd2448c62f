"""Each file as it was read, and corrections to one."""

from __future__ import annotations

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from pages.common import state
from pages.common.paging import page_of
from pages.common.text import plain
from pages.upload import adding, corrections
from wer_core.formats import ENCODINGS
from wer_core.intake import Intake
from wer_core.intake.choices import CHECKLIST, CONDITIONS, FACTS, IGNORED, TERMS, TRANSCRIPT
from wer_core.intake.preview import Preview, previews
from wer_core.pipeline import Recent
from wer_core.wording import plural

_ROLES = {
    TRANSCRIPT: "Transcripts",
    CONDITIONS: "Conditions",
    TERMS: "Key terms",
    FACTS: "Facts",
    CHECKLIST: "Checklist",
    IGNORED: "Nothing (ignore it)",
}
_TITLES = {
    "path": "File",
    "use": "Used as",
    "format": "Format",
    "words": "Words",
    "speakers": "Speakers",
    "remarks": "Stripped or noted",
    "lines": "Begins",
}


def show(found: Intake) -> None:
    paths = sorted(found.files, key=lambda path: (not found.files[path].reading.failure, path))
    paths = paths[page_of(len(paths), "files")]
    recent: Recent[list[Preview]] = state.kept("previews", Recent)
    shown = recent.get((found, paths), lambda: previews(found, paths))
    table = pd.DataFrame(shown)[list(_TITLES)].astype({"words": "Int64", "speakers": "Int64"})
    table = table.assign(lines=table["lines"].str.join(" ").str[:120], remarks=table["remarks"].str.join("; "))
    st.caption("Choose a file to see its first lines, or to correct how it is used.")
    picked = st.dataframe(
        table.drop(columns=[] if table["remarks"].ne("").any() else "remarks").rename(columns=_TITLES),
        hide_index=True,
        height=min(len(table) + 1, 8) * 35 + 3,
        column_config={
            "Words": st.column_config.NumberColumn(format="localized"),
            _TITLES["remarks"]: st.column_config.TextColumn(width="medium"),
        },
        placeholder="",
        on_select="rerun",
        selection_mode="single-row-required",
        key=f"file_{hash(tuple(paths))}",
    )
    with st.container(border=True):
        preview = shown[next(iter(picked["selection"]["rows"]), 0)]
        _contents(found, preview)
        _corrections(found, preview)


def _contents(found: Intake, preview: Preview) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(preview.path)}**", width="stretch")
        st.button("Remove file", type="tertiary", on_click=adding.remove, args=(preview.path,))
    counts = [plural(count, noun) for count, noun in ((preview.words, "word"), (preview.speakers, "speaker")) if count]
    st.caption(plain(" · ".join(filter(None, [preview.format, preview.encoding, *counts]))))
    tables = found.files[preview.path].reading.tables
    for sheet, frame in list(tables.items())[:10]:
        if len(tables) > 1:
            st.caption(plain(f"Sheet {sheet}"))
        st.dataframe(frame.head(4), hide_index=True)
    if preview.lines and not tables:
        st.code("\n".join(preview.lines), language=None, wrap_lines=True)
    for remark in preview.remarks:
        st.markdown(plain(remark))


def _corrections(found: Intake, preview: Preview) -> None:
    path, file, choices = preview.path, found.files[preview.path], corrections.current()

    def field(name: str, shown: str | None) -> dict[str, Any]:
        return corrections.bound(f"{name}_{path}", shown, partial(_choose, name, path)) | {"width": 170}

    with st.container(horizontal=True):
        if not file.reading.companion:
            st.selectbox("Holds", list(_ROLES), format_func=_ROLES.__getitem__, **field("roles", file.role))
        owners = [label for label, side in found.sides.items() if path in side.paths]
        if file.role == TRANSCRIPT and len(owners) <= 1:
            st.selectbox(
                "Belongs to",
                list(found.sides),
                accept_new_options=True,
                placeholder="Choose or type a name",
                **field("sides", owners[0] if owners else None),
            )
        if preview.recording or file.reading.companion:
            st.text_input("Recording", **field("recordings", preview.recording))
        if not file.reading.companion and (file.reading.encoding or file.reading.failure or path in choices.encodings):
            encoding = choices.encodings.get(path, file.reading.encoding)
            shown = encoding if encoding in ENCODINGS else None
            st.selectbox("Encoding", list(ENCODINGS), format_func=ENCODINGS.__getitem__, **field("encodings", shown))


def _choose(name: str, path: str, value: str | None) -> None:
    corrections.choose_for(name, path, (value or "").strip() or None)
