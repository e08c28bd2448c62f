"""Format version 1 kept only the user's corrections to the pairing. This makes the plan that it had."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import pandas as pd
from rapidfuzz.distance import LCSseq

from wer_core import demo
from wer_core.amendments import condition_edits, edits
from wer_core.amendments.edits import Correction
from wer_core.formats.reading import REFERENCE, ReadOptions
from wer_core.headers import means, mentions, role_of
from wer_core.intake import SETTING, Intake, uploads
from wer_core.intake.names import inverted, match, near_matches
from wer_core.intake.plan import CHOSEN, CONDITION, ID, LEFT_OUT, TRANSCRIPT, Key, Plan, Question, Row
from wer_core.intake.renewals import BOTH
from wer_core.pipeline import Pipeline
from wer_core.project import EXAMPLE, Project
from wer_core.wording import quoted, quoted_listing

_AS_SAVED = "It is as it was when this evaluation was saved."
_ANSWERS = {
    "twice": "first",
    "versions": BOTH,
    "name": "apart",
    "tables": "sets",
}  # what it did where there is now a question
_ONCE_VENDORS = re.compile("(?i)observation|feedback|beobachtung|osservazion|наблюдени")  # as headers
_TYPED = {"Word document": (".docx",), "Plain text": (".txt", ".md"), "Text with speakers or times": (".txt", ".md")}


def migrated(project: Project) -> Project:
    if not project.files:
        return project
    if project.name == demo.NAME or project.name.endswith("(invented example)"):
        project = project.with_setting(EXAMPLE, True)
    plan = _plan(project.settings.get(SETTING, {}), project.files)
    understood = partial(Pipeline().following, project)
    found = uploads.answered(understood, plan, _answer)
    found = uploads.answered(understood, _with_old_labels(_with_old_guesses(plan, found), found), _answer)
    project = uploads.with_plan(project, _with_changes_named(found))
    if found.corpus is None:
        return project
    ids = found.corpus.recordings
    if corrections := project.settings.get(edits.SETTING):
        names = _renamed([correction["recording"] for correction in corrections], ids)
        corrections = [{**correction, "recording": names[correction["recording"]]} for correction in corrections]
        project = project.with_setting(edits.SETTING, _moved(corrections, found))
    if changed := project.settings.get(condition_edits.SETTING):
        names = _renamed([name for values in changed.values() for name in values], ids)
        changed = {title: {names[name]: value for name, value in values.items()} for title, values in changed.items()}
        project = project.with_setting(condition_edits.SETTING, changed)
    return project


def _answer(question: Question) -> str | None:
    kind = question.topic.partition(" ")[0]
    return next(iter(question.options)) if kind == "layout" else _ANSWERS.get(kind)


def _plan(choices: Mapping[str, Any], files: Mapping[str, bytes]) -> Plan:
    def chosen(name: str, path: str) -> str:
        """For a file, or else for the nearest folder above it. The path "" stood for all files."""
        by_path = choices.get(name, {})
        while path and path not in by_path:
            path = path.rpartition("/")[0]
        return str(by_path.get(path, "")).replace("ignored", LEFT_OUT) if name == "roles" else by_path.get(path, "")

    rows = {}
    for path in files:
        role, side, recording = (chosen(name, path) for name in ("roles", "sides", "recordings"))
        reason = CHOSEN * (role == LEFT_OUT)
        rows[Key(path)] = Row(role, side, recording, reason=reason, encoding=chosen("encodings", path))
    for table, roles in choices.get("columns", {}).items():
        path, _, sheet = (table, "", "") if table in files else table.rpartition(", sheet ")
        for title, role in roles.items():
            rows[Key(path, sheet, title)] = Row(role.replace("ignored", LEFT_OUT), reason=CHOSEN)
    names = choices.get("names", {})
    return Plan(
        rows,
        choices.get("reference") or "",
        names,
        choices.get("removed", ()),
        choices.get("lines"),
        choices.get("matches", {}),
        answers={f"twice {name}": "first" for name in names.values()},
    )


def _with_old_guesses(plan: Plan, found: Intake) -> Plan:
    """Where today's guess about a table differs, the old one holds, with a warning."""
    rows = dict(plan.rows)
    for table in found.tables:
        if not table.titles(REFERENCE, TRANSCRIPT):
            continue
        if footers := found.rows[table.key].skipped:
            # Only totals without any text were left out.
            cells = table.frame[table.titles(REFERENCE, TRANSCRIPT)].iloc[list(footers)].ne("").any(axis=1)
            doubt = f"{table.key}: {quoted(table.labels(footers)[-1])} is scored, as when it was saved. Is it a note?"
            skipped = [row for row, is_filled in zip(footers, cells, strict=True) if not is_filled]
            rows[table.key] = rows.get(table.key, Row())._replace(skipped=skipped, doubt=doubt * bool(cells.any()))
        numbered = [title for title in table.titles(ID) if title in ("#", "№")] or not table.titles(ID)
        for title, role in table.roles.items():
            key, name = table.key._replace(column=title), f"The column {quoted(title)}"
            if key in rows:
                continue
            if role == TRANSCRIPT and role_of(title) in ("measure", "remark") and not _ONCE_VENDORS.search(title):
                old = LEFT_OUT if role_of(title) == "measure" and mentions(title, "vendor", "result") else CONDITION
                rows[key] = Row(old, reason=_AS_SAVED, doubt=f"{name} is not scored, but reads like a vendor's.")
            elif role == CONDITION and (found.rows[key].doubt or _is_old_vendor(title, table.frame[title])):
                rows[key] = Row(TRANSCRIPT, reason=_AS_SAVED, doubt=f"{name} is scored, but reads like remarks.")
            elif role == CONDITION and numbered and means(title, "channel"):
                rows[key] = Row(ID, reason=_AS_SAVED, doubt=f"{name} is taken for the ids, but may be a condition.")
                rows |= {key._replace(column=own): Row(CONDITION, reason=_AS_SAVED) for own in table.titles(ID)}
    is_tabled = found.reference and all(found.readings[path].tables for path in found.sides[found.reference].paths)
    has_sheets = found.corpus is not None and "sheet" in found.corpus.conditions
    return replace(plan, rows=rows, set_title="" if has_sheets else "table" if is_tabled else "folder")


def _is_old_vendor(title: str, cells: pd.Series) -> bool:
    return bool(_ONCE_VENDORS.search(title)) and cells.head(300).str.count(" ").mean() >= 4


def _with_old_labels(plan: Plan, found: Intake) -> Plan:
    """Loose files were labelled by a format, which today's readers may name otherwise."""
    rows = dict(plan.rows)
    for key, row in found.rows.items():  # the bracket that closed a prefix or suffix was cut off
        is_affix = not key.column and row.side not in found.files[key.path].parts and row.side in key.path
        if row.side.endswith(")") and is_affix and not rows[Key(key.path)].side:
            rows[key] = rows.get(key, Row())._replace(side=row.side[:-1])
    for label in {plan.reference, *plan.names, *plan.removed, *plan.matches} - set(found.sides):
        endings = _TYPED.get(label.partition(" (")[0], ())
        sides = [s for s in found.sides.values() if s.label.startswith(tuple(_TYPED)) and s.paths[0].endswith(endings)]
        for path in sides[0].paths if len(sides) == 1 else ():
            rows[Key(path)] = rows[Key(path)]._replace(side=label)
    return replace(plan, rows=rows)


def _with_changes_named(found: Intake) -> Plan:
    """Where the files no longer pair as they did, the evaluation opens with a warning that says so."""
    plan, sentences = found.plan, []
    manifests = [
        row for key, row in plan.rows.items() if key.column == REFERENCE and not found.readings[key.path].tables
    ]
    if manifests and len({row.dataset for row in plan.rows.values()} - {""}) > 1:
        sentences.append("Its manifests were each a system, and are now systems on test sets.")
    if lost := sorted({*plan.names, *plan.removed} - set(found.sides)):
        sentences.append(f"It renamed or removed {quoted_listing(lost)}, which no vendor is called now.")
    if not (sentences and found.reference):
        return plan
    key = Key(found.sides[found.reference].paths[0])
    doubt = " ".join(["This evaluation is paired otherwise than when it was saved.", *sentences])
    return replace(plan, rows={**plan.rows, key: plan.rows[key]._replace(doubt=doubt)})


def _renamed(names: Sequence[str], ids: pd.Index) -> dict[str, str]:
    """Each old id as today's, which may differ by a folder or a prefix."""
    old = pd.Index(list(names), dtype="str").unique()
    rows = match(old, ids)
    rows = match(old, ids, near_matches(old, ids, rows))
    return dict(zip(old, old, strict=True)) | {
        old[at]: ids[row] for row, at in enumerate(inverted(rows, len(ids))) if at >= 0
    }


def _moved(corrections: Sequence[Correction], found: Intake) -> list[Correction]:
    """Corrections are offsets into the text as it was read, which had titles and labels that are now left out."""
    assert found.corpus and found.reference
    reference, result = found.corpus.reference, list(corrections)
    paths = {found.rows[Key(path)].recording: path for path in found.sides[found.reference].paths}
    for recording in {correction["recording"] for correction in corrections} & paths.keys():
        if recording not in reference.ids or (transcript := reference.get(recording)) is None:
            continue
        own = [index for index, correction in enumerate(corrections) if correction["recording"] == recording]
        raw = found.files[paths[recording]].read(
            ReadOptions(found.readings[paths[recording]].encoding, as_written=True)
        )
        candidates = [transcript.written, transcript.text, *(side.texts[0].as_py() for side in raw.sides.values())]
        old = max(filter(None, candidates), key=lambda text: _fitting(text, [corrections[i] for i in own]), default="")
        new = transcript.text
        for index in own if old != new else ():
            correction = corrections[index]
            if old.startswith(correction["was"], correction["begin"]):
                result[index] = {**correction, "begin": _offset(old, new, correction["begin"])}
                old, new = _applied(old, correction), _applied(new, result[index])
    return result


def _applied(text: str, correction: Correction) -> str:
    begin, was = correction["begin"], correction["was"]
    return text[:begin] + correction["now"] + text[begin + len(was) :] if text.startswith(was, begin) else text


def _fitting(text: str, corrections: Sequence[Correction]) -> int:
    count = 0
    for correction in corrections:
        count += text.startswith(correction["was"], correction["begin"])
        text = _applied(text, correction)
    return count


def _offset(old: str, new: str, begin: int) -> int:
    """The place in `new` of the word at `begin` in `old`, or past its end if that word is gone."""
    ours, theirs = (list(re.finditer(r"\S+", text)) for text in (old, new))
    for block in LCSseq.editops([word[0] for word in ours], [word[0] for word in theirs]).as_matching_blocks():
        for step in range(block.size):
            if ours[block.a + step].start() <= begin <= ours[block.a + step].end():
                return theirs[block.b + step].start() + begin - ours[block.a + step].start()
    return len(new) + 1
