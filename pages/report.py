"""Report: the files to hand to a colleague, and the notes that go into them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.common import saving, state
from pages.common.locking import rules_lock
from pages.common.text import plain
from pages.common.widgets import results_page
from wer_core import Evaluation, store
from wer_core.analysis.vendors.verdict import verdict
from wer_core.render import spreadsheets
from wer_core.render.exports import TABLES
from wer_core.render.report.subject import Subject
from wer_core.render.task_tables import headline
from wer_core.wording import plural


def show() -> None:
    evaluation = None
    if state.has_only_documents():
        st.title("Report", anchor=False)
        st.markdown(f"**{plain(headline(state.measures(), 'documents'))}**")
    else:
        shown, evaluation = results_page("Report"), state.evaluation()
        st.markdown(f"**{plain(verdict(evaluation).headline)}**")
        if len(shown.recordings) < len(evaluation.recordings):
            st.info(
                "The report and the tables cover all recordings, whatever the filters.", icon=":material/filter_alt:"
            )
    about, downloads = st.columns(2, gap="large")
    with about:
        _notes()
        st.subheader("Locked rules", anchor=False)
        rules_lock()
    with downloads:
        _report()
        _saved_file()
        if evaluation:
            _tables(evaluation)


def _notes() -> None:
    st.subheader("What the reader should know", anchor=False)
    if st.session_state.get("name") != state.project().name:  # a conflict renames the copy
        st.session_state["name"] = state.project().name
    st.text_input("Name of this evaluation", key="name", on_change=_rename)
    for key, label, hint in (
        ("references", "How were the references made?", "Who typed them, word for word or cleaned up, checked by whom"),
        ("other", "Other notes", "Vendors' models and settings, dates, how the recordings were chosen"),
    ):
        note = state.setting("notes", {}).get(key, "")
        st.text_area(label, note, 120, key=f"note_{key}", placeholder=hint, on_change=_note, args=(key,))


def _rename() -> None:
    state.update(replace(state.project(), name=st.session_state["name"].strip()))


def _note(key: str) -> None:
    state.set_setting("notes", {**state.setting("notes", {}), key: st.session_state[f"note_{key}"]})


def _report() -> None:
    project, intake, measures = state.project(), state.intake(), state.measures()

    def html(with_text: bool) -> str:
        from wer_core.render.report.document import render

        return render(Subject(project, intake, measures, f"werlens score {store.file_name(project)}", with_text))

    with st.container(border=True):
        st.subheader("Report", anchor=False)
        st.caption(
            "One HTML file that opens offline and prints well, with the verdict, charts, conditions, sample "
            "alignments and everything needed to check the figures."
        )
        # Two buttons, not a switch: a quick click after a switch could still fetch the version with text.
        with st.container(horizontal=True):
            _download("Download the report", partial(html, True), "-report.html", is_primary=True)
            _download("Without transcript text", partial(html, False), "-report-no-text.html")


def _saved_file() -> None:
    project, saved = state.project(), state.autosave().saved
    with st.container(border=True):
        st.subheader("The whole evaluation", anchor=False)
        st.caption(
            "It is saved as you work, and this page's address reopens it. The file holds all the transcripts and "
            "your choices: a colleague can drop it on Upload, or get the report's numbers with this command."
        )
        st.code(f"werlens score {store.file_name(project)}", "text", wrap_lines=True)
        with st.container(horizontal=True):
            _download("Download the evaluation", partial(store.dumps, project), store.SUFFIX)
            if saved:
                saving.delete_button(saved.id)


def _tables(evaluation: Evaluation) -> None:
    with st.container(border=True):
        st.subheader("Tables", anchor=False)
        name = st.selectbox("Table to export", list(TABLES), label_visibility="collapsed")
        table, stem = TABLES[name](evaluation), "-" + name.lower().replace(" ", "-")
        with st.container(horizontal=True, vertical_alignment="center"):
            _download("CSV", partial(spreadsheets.to_csv, table), f"{stem}.csv")
            if fits := len(table) <= spreadsheets.EXCEL_ROWS:
                _download("Excel", partial(spreadsheets.to_excel, table), f"{stem}.xlsx")
            _download("JSON", partial(spreadsheets.to_json, table), f"{stem}.json")
            st.caption(plural(len(table), "row") + ("" if fits else ", too many for Excel"))


def _download(label: str, make: Callable[[], bytes | str], suffix: str, is_primary: bool = False) -> None:
    st.download_button(
        label,
        make,
        store.file_name(state.project(), suffix),
        key=f"download_{label}",  # or a new name would replace the button between the press and the release
        on_click="ignore",
        icon=":material/download:",
        type="primary" if is_primary else "secondary",
    )
