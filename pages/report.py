"""Report: the files to hand to a colleague, and the notes that go into them."""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.common import saving, state
from pages.common.locking import rules_lock
from pages.common.text import plain
from pages.common.widgets import results_page
from wer_core import Evaluation, store
from wer_core.analysis.verdict import verdict
from wer_core.project import Project
from wer_core.render import spreadsheets
from wer_core.render.exports import TABLES
from wer_core.render.report.subject import Subject
from wer_core.render.task_tables import headline
from wer_core.wording import plural

_NOTE_DELAY = 0.3  # seconds for the run that saves a note, which a download does not wait for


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
    _note_fields(_saving_status())


def _saving_status() -> tuple[str | None, str | None]:
    return state.autosave().copied_from, state.autosave().failure


@st.fragment
def _note_fields(status_shown: tuple[str | None, str | None]) -> None:
    """A fragment, because a run of the whole page would void the download whose click ended the typing."""
    if _saving_status() != status_shown:
        st.rerun()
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


def _latest() -> Callable[[], Project]:
    """The project with the notes that it has at a click, which may itself have ended the typing."""
    autosave, drawn = state.autosave(), state.project()

    def latest() -> Project:
        time.sleep(_NOTE_DELAY)
        return drawn.with_setting("notes", autosave.project.settings.get("notes", {}))

    return latest


def _report() -> None:
    latest, intake, measures = _latest(), state.intake(), state.measures()

    def html(with_text: bool) -> str:
        from wer_core.render.report.document import render

        project = latest()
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
    latest, saved = _latest(), state.autosave().saved
    with st.container(border=True):
        st.subheader("The whole evaluation", anchor=False)
        st.caption(
            "It is saved as you work, and this page's address reopens it. The file holds all the transcripts and "
            "your choices: a colleague can drop it on Upload, or get the report's numbers with this command."
        )
        st.code(f"werlens score {store.file_name(state.project())}", "text", wrap_lines=True)
        with st.container(horizontal=True):
            _download("Download the evaluation", lambda: store.dumps(latest()), store.SUFFIX)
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
        on_click="ignore",
        icon=":material/download:",
        type="primary" if is_primary else "secondary",
    )
