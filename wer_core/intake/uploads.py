"""Adding files to an evaluation, from paths, drops or pasted text, and taking that back."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np
import pyarrow.compute as pc

from wer_core import formats, limits
from wer_core.formats.archives import is_junk
from wer_core.formats.reading import REFERENCE
from wer_core.intake.files import shelved
from wer_core.intake.plan import CONDITIONS, SETTING, Key, Plan, Question, Row
from wer_core.intake.understanding import Intake
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.wording import listing, plural, quoted_listing

Gathered = tuple[dict[str, bytes], dict[str, Any]]  # the files and the setting that `understand` takes


def plan_of(project: Project) -> Plan:
    return Plan.of(project.settings.get(SETTING, {}))


def with_plan(project: Project, plan: Plan) -> Project:
    return project.with_setting(SETTING, plan.setting)


def is_wanted(path: str) -> bool:
    """A folder that a browser sends includes the files that its operating system hides."""
    return not any(map(is_junk, path.split("/")))


def unpacked(name: str, data: bytes) -> dict[str, bytes]:
    """A dropped file. A zip's own name is kept as a folder, since it may be all that names a vendor."""
    files = formats.unpack(name, data)
    return files if list(files) == [name] else _within(PurePosixPath(name).with_suffix(""), files)


def _within(folder: PurePosixPath, files: Mapping[str, bytes]) -> dict[str, bytes]:
    is_wrapped = all(path.startswith(f"{folder.name}/") for path in files)
    return {str((folder.parent if is_wrapped else folder) / path): files[path] for path in sorted(files)}


def from_paths(
    source: Path | None = None,
    references: Sequence[Path] = (),
    systems: Mapping[str, Path] | None = None,
    conditions: Sequence[Path] = (),
) -> Gathered:
    """`source` is laid out in any way that `understand` makes sense of. The other paths have their roles given."""

    def load(path: Path, is_named: bool) -> dict[str, bytes]:
        """With the folder's or zip's own name, as the page would get them."""
        files = formats.load(path)
        name = path.resolve().name if path.is_dir() else path.stem
        return _within(PurePosixPath(name), files) if is_named and list(files) != [path.name] else files

    given = [(Row(side=name), load(path, False)) for name, path in _checked(systems or {}).items()]
    given += [(Row(side=REFERENCE), load(path, len(references) > 1)) for path in references]
    given += [(Row(CONDITIONS), load(path, False)) for path in conditions]
    return _gathered(load(source, True) if source else {}, given)


def from_pasted(reference: str, systems: Mapping[str, str]) -> Gathered:
    texts = {REFERENCE: reference, **_checked(systems)}
    return _gathered(
        {}, [(Row(side=name), {"pasted.txt": text.encode(errors="replace")}) for name, text in texts.items()]
    )


def _checked(systems: Mapping[str, Any]) -> Mapping[str, Any]:
    if REFERENCE in systems:
        raise InputError(f"A vendor cannot be called “{REFERENCE}”.")
    return systems


def _gathered(files: dict[str, bytes], given: Sequence[tuple[Row, Mapping[str, bytes]]]) -> Gathered:
    rows: dict[Key, Row] = {}
    upload = int(bool(files))
    for number, (row, added) in enumerate(given, 2):
        folder = (row.side or row.role).replace("/", "-")
        folder += f" ({number})" * any(f"{folder}/{path}" in files for path in added)
        files = files | {f"{folder}/{path}": data for path, data in added.items()}
        rows |= {Key(f"{folder}/{path}"): row._replace(upload=upload) for path in added}
    return files, Plan(rows, REFERENCE if any(row.side == REFERENCE for row, _ in given) else "").setting


def added(project: Project, files: Mapping[str, bytes], vendor: str = "") -> Project:
    """With one more upload, all of one `vendor` if that is given. No earlier file is overwritten."""
    given, project = project, without_removed(project)
    plan = plan_of(project)
    side = plan.label_of(vendor)
    last = max((row.upload for row in plan.rows.values()), default=0)
    upload = last + 1 if project.files else 0
    latest = {path: data for path, data in project.files.items() if plan.rows.get(Key(path), Row()).upload == last}
    if not side and files in (latest, {path.removeprefix(shelved("", last)): data for path, data in latest.items()}):
        return given
    if any(path in project.files for path in files):
        files = {shelved(path, upload): data for path, data in files.items()}
    plan, files = plan.with_upload(upload, files, side), {**project.files, **files}
    limits.check(len(files), limits.FILES, "files")
    limits.check_size(sum(map(len, files.values())), limits.UNPACKED_BYTES, "the files add up to")
    return with_plan(replace(project, files=files), plan)


def removed(project: Project, path: str) -> Project:
    """The file is kept, unseen, for as long as this can be undone."""
    project = without_removed(project)
    return with_plan(project, plan_of(project).changed(undo={"removed": path})) if path in project.files else project


def without_removed(project: Project) -> Project:
    path = project.settings.get(SETTING, {}).get("undo", {}).get("removed")
    return project if path is None else _without(project, replace(plan_of(project), undo={}), {path})


def undone(project: Project) -> Project:
    """Before the last upload or removal."""
    plan = plan_of(project)
    upload = plan.undo.get("upload")
    paths = {key.path for key, row in plan.rows.items() if upload and row.upload == upload}
    rows = {key: row._replace(replaced_by=0) if row.replaced_by == upload else row for key, row in plan.rows.items()}
    answers = {topic: answer for topic, answer in plan.answers.items() if not topic.startswith(f"set {upload} ")}
    return _without(project, plan.changed(rows=rows, answers=answers, undo={}), paths)


def _without(project: Project, plan: Plan, paths: set[str]) -> Project:
    files = {path: data for path, data in project.files.items() if path not in paths}
    rows = {key: row for key, row in plan.rows.items() if key.path not in paths}
    return with_plan(replace(project, files=files), replace(plan, rows=rows))


def answered(understood: Callable[[Plan], Intake], plan: Plan, answer: Callable[[Question], str | None]) -> Intake:
    """The intake once `answer` has settled all the questions that it can."""
    found, asked = understood(plan), set()
    while (question := found.question) and question.text not in asked and (given := answer(question)) is not None:
        asked.add(question.text)
        found = understood(question.apply(found.plan, given))
    return found


def changes(before: Intake, after: Intake) -> list[str]:
    """What an upload changed, in sentences."""
    old, new = before.corpus, after.corpus
    if old is None or new is None:
        return []
    found = []
    for verb, ours, theirs in (("Added", new, old), ("Took out", old, new)):
        if names := [name for name in ours.systems if name not in theirs.systems]:
            found.append(f"{verb} {'the vendor' if len(names) == 1 else 'the vendors'} {listing(names)}.")
        if len(ids := ours.recordings.difference(theirs.recordings, sort=False)):
            found.append(f"{verb} {plural(len(ids), 'recording')}: {quoted_listing(ids, 3)}.")
    shared = new.recordings.intersection(old.recordings, sort=False)
    pairs = {"The reference": (old.reference, new.reference)}
    pairs |= {name: (old.systems[name], side) for name, side in new.systems.items() if name in old.systems}
    for name, sides in pairs.items():
        was, now = (side.reindex(shared).texts.fill_null("\0") for side in sides)
        if len(ids := shared[np.asarray(pc.not_equal(was, now))]):
            found.append(f"{name}: {plural(len(ids), 'transcript')} changed, {quoted_listing(ids, 3)}.")
    were, are = (corpus.conditions.loc[shared].astype("str").fillna("") for corpus in (old, new))
    for title in dict.fromkeys([*are, *were]):
        if title not in are or title not in were:
            found.append(f"{'Added' if title in are else 'Took out'} the condition “{title!s}”.")
        elif count := int((are[title] != were[title]).sum()):
            found.append(f"The condition “{title!s}” changed for {plural(count, 'recording')}.")
    known = {item.path for item in before.attachments}
    if kinds := list(dict.fromkeys(item.kind for item in after.attachments if item.path not in known)):
        found.append(f"New {listing(kinds)}.")
    if count := len(set(after.audio.values()) - set(before.audio.values())):
        found.append(f"Audio for {plural(count, 'recording')}.")
    return found or ["No transcript or condition that is scored has changed."]
