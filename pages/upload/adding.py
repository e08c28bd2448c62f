"""The ways to add files: dropped, as a folder, pasted, or as one named vendor's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Literal
from uuid import uuid4

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.common import saving, state
from pages.common.examples import example_menu
from pages.common.text import plain
from wer_core import InputError, intake, store
from wer_core.intake import uploads
from wer_core.project import EXAMPLE, Project
from wer_core.wording import listing, quoted_listing


@dataclass(frozen=True)
class _Outcome:
    """What the last drop has to report, besides what it changed. It is shown until the project changes again."""

    project: Project
    refusals: Sequence[str]
    notice: str


def drop_zone(key: str, label: str, vendor: str = "") -> None:
    with st.container(key=key):
        _uploader(label, True, vendor)
    st.html(f"<script>{Path(__file__).with_name('folders.js').read_text()}</script>", unsafe_allow_javascript=True)


def folder_button(vendor: str = "") -> None:
    with st.container(key="folder", width=148):
        _uploader("Choose a folder", "directory", vendor)


def more() -> None:
    st.subheader("Add more", anchor=False)
    st.caption("Another vendor, a table of conditions, audio or key terms.")
    vendor = st.text_input(
        "Vendor name (optional)",
        key=f"vendor_{state.kept('drop', uuid4)}",
        placeholder="From the file names",
        help="Fill this in first if all the files that you add next are one vendor's.",
    )
    drop_zone("more", "Add files", vendor.strip())
    with st.container(horizontal=True, vertical_alignment="center"):
        folder_button(vendor.strip())
        example_menu()


def outcome() -> None:
    last: _Outcome | None = st.session_state.get("outcome")
    if last is not None and last.project is state.project():
        for refusal in last.refusals:
            st.error(plain(refusal), icon=":material/error:")
        if last.notice:
            st.info(last.notice, icon=":material/info:")
    found = state.intake()
    if not (undo := found.plan.undo):
        return
    if "removed" in undo:
        sentences = [f"Removed {undo['removed']}."]
    else:
        names = [found.files[key.path].given_path for key, row in found.rows.items() if row.upload == undo["upload"]]
        sentences = [f"Your last upload: {listing(names, 3)}.", *state.pipeline().changes(state.project())]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.info(plain(" ".join(sentences)), icon=":material/history:")
        st.button("Undo", key=f"undo_{undo}", on_click=lambda: state.update(uploads.undone(state.project())))


def remove(path: str) -> None:
    state.update(uploads.removed(state.project(), path))


def _uploader(label: str, kind: Literal[True, "directory"], vendor: str = "") -> None:
    key = f"{label}_{state.kept('drop', uuid4)}"  # a new key empties the widget once the project has its files
    st.file_uploader(
        label,
        accept_multiple_files=kind,
        key=key,
        on_change=lambda: _take(st.session_state[key], vendor),
        label_visibility="collapsed",
    )


def _take(dropped: Sequence[UploadedFile], vendor: str) -> None:
    st.session_state.pop("drop", None)
    _release(dropped)
    dropped = [file for file in dropped if isinstance(file, UploadedFile) and intake.is_wanted(file.name)]
    files: dict[str, bytes] = {}
    refusals = []
    if twins := {name for name, count in Counter(file.name for file in dropped).items() if count > 1}:
        refusals.append(
            f"Several files are called {quoted_listing(sorted(twins), 3)}, and were not added. "
            "Use “Choose a folder” or a zip, so that their folders tell them apart."
        )
    for file in (file for file in dropped if file.name not in twins):
        try:
            if store.is_saved_file(file.name, file.getvalue()):
                saving.open_dropped(file.name, file.getvalue())
            else:
                files |= intake.unpacked(file.name, file.getvalue())
        except InputError as refusal:
            refusals.append(str(refusal))
    notice = ""
    try:
        notice = _add(dict(sorted(files.items())), vendor) if files else ""
    except InputError as refusal:
        refusals.append(f"Nothing was added: {refusal}")
    st.session_state["outcome"] = _Outcome(state.project(), refusals, notice)


def _release(dropped: Sequence[UploadedFile]) -> None:
    """Streamlit would keep its own copy of each file until the tab closes, even of a deleted evaluation."""
    context = get_script_run_ctx()
    if context and isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        for file in dropped:
            context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)


def _add(files: Mapping[str, bytes], vendor: str) -> str:
    """Gives what there is to say, if the files are not simply added."""
    is_example = state.setting(EXAMPLE) and not vendor
    if is_example:  # people's own files do not belong among invented ones
        state.start(Project())
    before = state.project()
    project = uploads.added(before, files, vendor)
    if project is before:
        return "These files were your last upload already, so nothing has changed."
    with st.spinner("Reading the files…"):
        state.update(replace(project, name=project.name or _name(files)))
    return "Your files start a new evaluation. The example stays as it was." if is_example else ""


def _name(files: Mapping[str, bytes]) -> str:
    tops = {path.partition("/")[0] if "/" in path else PurePosixPath(path).stem for path in files}
    return tops.pop() if len(tops) == 1 else ""
