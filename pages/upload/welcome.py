"""What a visitor sees before there are any files."""

from __future__ import annotations

import streamlit as st

from pages.common import state
from pages.common.examples import example_menu
from pages.common.navigation import go
from pages.upload import adding, paste
from wer_core import demo

WIDTH = 880
_NEEDS = (
    (
        ":material/verified: A reference",
        "What was really said, as a person wrote it down. Call its folder, file or column “reference”.",
    ),
    (
        ":material/graphic_eq: Each vendor's output",
        "Just as you got it: JSON from Whisper, Google, Amazon, Azure and others, subtitles, Word, text or a table.",
    ),
    (
        ":material/category: More, if you like",
        "A table of noise, language or channel per recording. Audio, to listen. Names or drugs to check, as terms.txt.",
    ),
)


def show() -> None:
    with st.container(horizontal_alignment="center"), st.container(key="welcome", width=WIDTH):
        st.title("Which speech-to-text vendor is best on your audio?", anchor=False, text_alignment="center")
        st.markdown(
            "WER Lens ranks vendors against your reference transcripts and shows you every error.",
            text_alignment="center",
        )
        adding.outcome()
        adding.drop_zone("drop_zone", "Drop files, a folder or a zip")
        with st.container(horizontal=True, horizontal_alignment="center", vertical_alignment="center"):
            adding.folder_button()
            if st.button("Paste text", icon=":material/content_paste:"):
                paste.dialog()
            if st.button("Open the demo", icon=":material/play_circle:", help=demo.ABOUT):
                state.start(demo.project())
                go("compare")
            example_menu()
        st.space("small")
        for column, (title, text) in zip(st.columns(3, gap="medium"), _NEEDS, strict=True):
            need = column.container(gap="xxsmall")
            need.markdown(f"**{title}**")
            need.caption(text)
        st.space("small")
