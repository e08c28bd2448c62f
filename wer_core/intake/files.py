"""The files, the plan while it is being worked out, and what each file is for."""

from __future__ import annotations

import dataclasses
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import pandas as pd

from wer_core import formats
from wer_core.formats.reading import REFERENCE, SPEECH, Reading, ReadOptions
from wer_core.headers import means, mentions, role_of
from wer_core.intake.names import base_keys, parts_of, stretches
from wer_core.intake.plan import (
    CHECKLIST,
    CHOSEN,
    CONDITIONS,
    FACTS,
    LEFT_OUT,
    TERMS,
    TRANSCRIPT,
    Key,
    Plan,
    Question,
    Remark,
    Row,
)
from wer_core.problems import InputError

UNREADABLE = "Unreadable"  # as `Reading.format`; the cause is its `failure`
OUTRANKED = "Another reference was given."
_NOTES = "Its name says that it holds no speech, and no recording has that name."
_TERMS = "Its name says that it lists terms."
_NO_SPEECH = (".py", ".sh", ".bat", ".ps1", ".ipynb", ".yaml", ".yml", ".ini", ".toml", ".png", ".jpg", ".jpeg", ".gif")
_KALDI = re.compile(r"(?:utt|spk|reco)2\w+|segments|\w+\.scp")
_SHELF = re.compile(r"^upload \d+/")
_MOST_IDS = 50_000
_AS_FOUND = ReadOptions()


def shelved(path: str, upload: int) -> str:
    """Where a file is kept whose path an earlier upload has taken."""
    return f"upload {upload}/{path}"


class File:
    """A file as it was given, with every reading made of it."""

    def __init__(self, path: str, data: bytes, upload: int) -> None:
        self.path, self.data = path, data
        self.given_path = _SHELF.sub("", path) if upload else path
        self.parts = parts_of(self.given_path)
        self._readings: dict[ReadOptions, Reading] = {}

    def read(self, options: ReadOptions) -> Reading:
        if (reading := self._readings.get(options)) is None:
            try:
                reading = formats.read(self.path, self.data, options)
            except InputError as error:
                reading = Reading(UNREADABLE, failure=str(error).removeprefix(f"{self.path}: "))
            self._readings[options] = reading
        return reading


class Draft:
    """A plan in the making. Each step fills in the rows that are open, and adds its remarks."""

    def __init__(self, given: Mapping[str, bytes], plan: Plan, known: Mapping[str, File]) -> None:
        self.plan = plan
        paths = [path for path in given if path != plan.undo.get("removed")]
        self.rows = dict.fromkeys(map(Key, paths), Row())
        self.rows |= {key: row for key, row in plan.rows.items() if Key(key.path) in self.rows}
        # One that is named on the command line takes the place of any that the other files hold.
        self.is_reference_given = plan.reference == REFERENCE and any(
            row.side == REFERENCE and not row.reason for row in plan.rows.values()
        )
        self.files: dict[str, File] = {}
        self.options: dict[str, ReadOptions] = {}
        self.readings: dict[str, Reading] = {}
        self.remarks: list[Remark] = []
        self.unused: dict[Key, str] = {}  # why what has a role is not used after all
        self.inherited: dict[Key, list[int]] = {}  # the rows that were left out of a table's earlier version
        self.replaced: dict[Key, int] = {}  # those of `unused` that gave way to a later upload, with its number
        for path in paths:
            row, file = self.rows[Key(path)], known.get(path)
            self.files[path] = file if file and file.data is given[path] else File(path, given[path], row.upload)
            changes = {"encoding": row.encoding, "as_written": row.as_written}
            self.reread(path, **{**(plan.readings or {}).get(path, {}), **{k: v for k, v in changes.items() if v}})
            if plan.readings is None and self.readings[path].by_channel:
                self.reread(path, merge_channels=True)  # paths name whole recordings; channels are settled later
        self.first_options = dict(self.options)

    def reread(self, path: str, **changes: Any) -> None:
        self.options[path] = _changed(self.options.get(path, _AS_FOUND), changes)
        self.readings[path] = self.files[path].read(self.options[path])

    def tried(self, path: str, **changes: Any) -> Reading:
        return self.files[path].read(_changed(self.options[path], changes))

    def having(self, *roles: str) -> Iterator[str]:
        """The paths of the files in use with one of these roles."""
        return (path for path in self.files if (row := self.rows[Key(path)]).role in roles and not row.replaced_by)

    def companions(self) -> list[str]:
        """The paths of audio, terms and the other files that belong to the transcripts."""
        return [path for path in self.files if self.rows[Key(path)].role not in (TRANSCRIPT, CONDITIONS, LEFT_OUT)]

    def is_in_use(self, key: Key) -> bool:
        row, file = self.rows[key], self.rows[Key(key.path)]
        return LEFT_OUT not in (row.role, file.role) and not (row.replaced_by or file.replaced_by)

    def upload_of(self, key: Key) -> int:
        return self.rows[Key(key.path)].upload

    def fill(self, key: Key, **found: Any) -> Row:
        """Sets those fields of a row that are still empty."""
        row = self.rows.get(key) or Row()
        row = self.rows[key] = row._replace(**{name: value for name, value in found.items() if not getattr(row, name)})
        return row

    def leave_out(self, key: Key, reason: str) -> None:
        self.rows[key] = self.rows[key]._replace(role=LEFT_OUT, reason=reason, provisional=())

    def replace(self, older: Key, newer: Key) -> None:
        self.unused[older] = "Replaced by a later upload."
        self.replaced[older] = self.upload_of(newer)

    def ask(self, topic: str, title: str, text: str, options: Mapping[str, str]) -> str:
        """The user's answer, once there is one."""
        if self.plan.answers.get(topic) in options:
            return self.plan.answers[topic]
        raise Question(topic, title, text, options, lambda plan, answer: plan.with_answer(topic, answer))

    def note(self, text: str) -> None:
        self.remarks.append(Remark(text))

    def warn(self, text: str, fails_gate: bool = False, confirm: Callable[[Plan], Plan] | None = None) -> None:
        self.remarks.append(Remark(text, True, fails_gate, confirm))


def _changed(options: ReadOptions, changes: Mapping[str, Any]) -> ReadOptions:
    """Saved options come with lists in place of tuples."""
    hashable: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in changes.items()
    }
    return dataclasses.replace(options, **hashable) if changes else options


def give_roles(draft: Draft) -> None:
    """The reason for a transcript, and for most companions, comes with its place."""
    sizes = Counter((row.side, row.upload) for row in draft.rows.values())
    names = {part for file in draft.files.values() for part in file.parts}
    has_tables = any(reading.tables for reading in draft.readings.values())
    has_reference = has_tables and any(mentions(name, "reference") for name in names)
    for path, reading in draft.readings.items():
        row = draft.rows[Key(path)]
        if not row.role:
            is_given = row.side and sizes[row.side, row.upload] == 1  # to a side, on its own, whatever its name
            found = (reading.companion or TRANSCRIPT, "")
            role, reason = found if reading.companion or is_given else _role(draft, path, has_reference)
            is_by_name = reason in (_NOTES, _TERMS)  # a later file may show it to be a recording
            row = draft.fill(Key(path), role=role, reason=reason, provisional=["role"] if is_by_name else ())
        elif row.role in (CONDITIONS, TERMS, CHECKLIST):
            draft.fill(Key(path), reason=CHOSEN)
        if row.role == TERMS and not reading.tables:
            draft.reread(path, lines="utterances")  # so that "Metformin (500mg)" is not taken for words and an id


def _role(draft: Draft, path: str, has_reference: bool) -> tuple[str, str]:
    file, reading = draft.files[path], draft.readings[path]
    titles = [str(title) for table in reading.tables.values() for title in table]
    *folders, stem = file.parts
    if titles and (role := _table_role(titles, stem, has_reference)):
        return role, "" if role == FACTS else "Its name or its headers say so."
    if _KALDI.fullmatch(path.rpartition("/")[2]):
        return LEFT_OUT, "It is one of Kaldi's lists, and holds no speech."
    if path.lower().endswith(_NO_SPEECH):
        return LEFT_OUT, "It is a script, a picture or a file of settings."
    is_listed = bool(folders) and means(folders[-1], "term")
    if is_listed or mentions(stem, "readme", "term", "remark"):
        if means(stem, "readme", "remark") and not reading.tables and not _is_recording(draft, file):
            return LEFT_OUT, _NOTES
        if (is_listed or mentions(stem, "term")) and _is_list(file, reading) and not _is_recording(draft, file):
            return TERMS, _TERMS
    return TRANSCRIPT, ""


def _table_role(titles: list[str], stem: str, has_reference: bool) -> str | None:
    roles = [role_of(title) for title in titles]
    if any(means(title, "fact", "text", "name") and mentions(title, "fact") for title in titles):
        return None if "vendor" in roles else FACTS
    if any(role in ("reference", "vendor", "hypothesis") for role in roles):
        return None
    if mentions(stem, "conditions"):  # a data set's metadata.csv may also be all there is of the reference
        return CONDITIONS if has_reference or not any(map(_names_speech, titles)) else None
    if "text" in roles:
        return None
    if "term" in roles and (mentions(stem, "term") or not {"id", "recording"} & set(roles)):
        return TERMS
    return FACTS if "fact" in roles else CHECKLIST if "instruction" in roles else None


def _names_speech(title: str) -> bool:
    return means(title, "reference", "text", "hypothesis", "vendor")


def _is_recording(draft: Draft, file: File) -> bool:
    """Whether a name such as "license" is a recording's: other files have it too, or a table has it as an id."""
    stem, upload = file.parts[-1].lower(), draft.upload_of(Key(file.path))
    if stem == "readme" or mentions(stem, "reference", "vendor", "hypothesis"):
        return stem != "readme"
    words = {stem, *(part for part, _ in stretches(stem) if means(part, "term"))}  # as in "terms_acme"
    for path, other in draft.files.items():
        reading, name = draft.readings[path], other.parts[-1].lower()
        if other.parts == file.parts:
            continue
        if any(word in name for word in words) and (shared := words & {part for part, _ in stretches(name)}):
            # In another upload it may be a newer version, unless one of the two is a reference.
            is_beside = stem in shared and draft.upload_of(Key(path)) == upload
            if is_beside or any(mentions(part, "reference") for part in other.parts + file.parts):
                return True
        elif reading.tables or any(len(side) > 1 for side in reading.sides.values()):
            firsts = [pd.Index(table.iloc[:_MOST_IDS, 0]) for table in reading.tables.values() if table.shape[1] > 1]
            if any(stem in base_keys(ids[:_MOST_IDS]) for ids in (*firsts, *(s.ids for s in reading.sides.values()))):
                return True
    return False


def _is_list(file: File, reading: Reading) -> bool:
    if reading.tables:
        # Atop a lone column, "Google" is a term and no header.
        titles = [str(title) for table in reading.tables.values() for title in table]
        return len(titles) == 1 or not any(map(_names_speech, titles))
    listed = file.read(ReadOptions(lines="utterances"))
    if listed.lines is None:
        return False
    head = "\n".join(listed.sides[SPEECH].texts[:200].to_pylist())[:4000]
    return head.count(" ") <= 4 * len(re.split("[\n,;]", head))
