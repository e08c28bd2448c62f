"""Files to a plan and a paired corpus, step by step."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from wer_core.corpus import Corpus
from wer_core.formats import ENCODINGS
from wer_core.formats.reading import REFERENCE, Lines, Reading, ReadOptions
from wer_core.headers import mentions
from wer_core.intake import settling
from wer_core.intake.attachments import Attachment, attachments_of
from wer_core.intake.conditions import conditions_of
from wer_core.intake.files import UNREADABLE, Draft, File, give_roles
from wer_core.intake.pairing import Side, Stack, every_position, named, paired, reference_of
from wer_core.intake.parts import Part, Table, parts_of_file, parts_of_table, tables_in
from wer_core.intake.placing import fact_ids, place
from wer_core.intake.plan import CONDITION, CONDITIONS, LEFT_OUT, TRANSCRIPT, Key, Plan, Question, Remark, Row
from wer_core.intake.sides import find_reference
from wer_core.memory import without_collection
from wer_core.problems import InputError
from wer_core.transcript import Transcripts
from wer_core.wording import listing, plural, quoted, quoted_listing

_LINES = {
    "recording": "Each plain text file is read as one recording, whatever its line breaks.",
    "utterances": "Plain text is read as one utterance per line, paired in order.",
    "ids": "Plain text is read as an id and then its words on each line.",
}
_MOST_LISTED = 10  # files that hold no speech


@dataclass(eq=False)
class Intake:
    plan: Plan  # to be saved. It is filled in only once it gives a corpus, as more files may change the reading
    files: Mapping[str, File]
    readings: Mapping[str, Reading]
    rows: Mapping[Key, Row] = field(default_factory=dict)  # as far as they are known, and as they turned out
    corpus: Corpus | None = None
    problems: tuple[str, ...] = ()  # why there is no corpus
    question: Question | None = None
    remarks: tuple[Remark, ...] = ()
    audio: Mapping[str, str] = field(default_factory=dict)  # the path of each recording's
    attachments: tuple[Attachment, ...] = ()
    tables: Sequence[Table] = ()
    sides: dict[str, Side] = field(default_factory=dict)  # by label, removed ones included
    reference: str | None = None  # its label
    recordings: pd.Index = field(default_factory=lambda: pd.Index([], dtype="str"))  # the reference's
    strays: list[str] = field(default_factory=list)  # the paths of transcripts that have no side
    proposals: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # near matches, as `Plan.matches`
    lines: Lines | None = None  # how plain text was read, where another way is possible

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(remark.text for remark in self.remarks if remark.is_warning)

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(remark.text for remark in self.remarks if not remark.is_warning)


def understand(files: Mapping[str, bytes], setting: Mapping[str, Any], earlier: Intake | None = None) -> Intake:
    """`setting` is the `Plan` so far. Files that an `earlier` intake has read are not read again.

    Bad input is described, not raised.
    """
    with without_collection():
        draft = Draft(files, Plan.of(setting), earlier.files if earlier else {})
        found = Intake(draft.plan, draft.files, draft.readings)
        try:
            found.corpus = _corpus(draft, found)
            vendors = {label: side.name for label, side in found.sides.items() if label != found.reference}
            found.attachments, found.audio = attachments_of(draft, vendors, found.corpus)
            options = {path: _chosen(options) for path, options in draft.options.items() if options != ReadOptions()}
            rows = {key: row for key, row in draft.plan.rows.items() if key.path in files} | draft.rows
            found.plan = replace(draft.plan, rows=rows, reference=found.reference or "", readings=options)
        except Question as question:
            found.question, found.problems = question.with_traceback(None), (question.text,)
        except InputError as error:
            found.problems = (str(error),)
        found.rows = _outcomes(draft, found)
        unique = {remark.text: remark for remark in (*_about_files(draft, found), *draft.remarks)}
        found.remarks = tuple(unique.values())
        return found


def _chosen(options: ReadOptions) -> dict[str, Any]:
    usual = asdict(ReadOptions())
    return {k: list(v) if isinstance(v, tuple) else v for k, v in asdict(options).items() if v != usual[k]}


def _corpus(draft: Draft, found: Intake) -> Corpus:
    give_roles(draft)
    found.tables, facts = tables_in(draft), fact_ids(draft)
    parts = [part for table in found.tables for part in parts_of_table(draft, table)]
    parts += [part for path in draft.having(TRANSCRIPT) for part in parts_of_file(draft, path)]
    is_open = draft.plan.readings is None
    if is_open:
        place(draft, parts, found.tables, facts)
        replaced = tuple(
            f"{table.key}{gap}" for table in found.tables if not draft.is_in_use(table.key) for gap in (": ", " has ")
        )
        draft.remarks = [remark for remark in draft.remarks if not remark.text.startswith(replaced)]
        found.tables = [table for table in found.tables if draft.is_in_use(table.key)]
    sides = _sides(draft, found, parts)
    if not sides:
        raise InputError(_why_nothing(draft, found))
    if is_open:
        settling.settle_encodings(draft, sides)
    if facts is None or REFERENCE in sides or draft.plan.reference in sides:
        found.reference = find_reference(draft, sides)
    if is_open:
        settling.settle_channels(draft, sides)
        if found.reference and facts is None:
            own = named(draft, _read_again(draft, sides))[found.reference]
            ids = Stack(draft, own).ids
            ids = every_position(ids) if all(part.is_ordered for part in own) else ids
            settling.settle_lines(draft, sides, found.reference, ids)
        settling.settle_titles(draft, _read_again(draft, sides))
    sides = named(draft, _read_again(draft, sides))
    if found.reference and facts is None and (lines := settling.lines_in_use(draft, sides)):
        found.lines = lines
        draft.note(_LINES[lines])
    if found.reference is None:  # documents are judged by facts alone
        names = (name for parts in sides.values() for name in Stack(draft, parts).ids)
        empty = Transcripts.of(dict.fromkeys(names if facts is None or facts.empty else facts, ""))
        return _pair(draft, found, sides, empty, pd.Series(dtype="str"))
    reference, sets = reference_of(draft, sides[found.reference])
    if not len(reference):
        raise InputError("The reference holds no transcript that can be read.")
    found.sides[found.reference] = replace(found.sides[found.reference], recordings=len(reference))
    return _without_blank_lines(draft, found, _pair(draft, found, sides, reference, sets))


def _sides(draft: Draft, found: Intake, parts: Sequence[Part]) -> dict[str, list[Part]]:
    """The parts in use, by side, without the sides that were removed."""
    sides: dict[str, list[Part]] = defaultdict(list)
    for part in sorted(parts, key=lambda part: draft.upload_of(part.key)):
        if draft.is_in_use(part.key.home) and draft.is_in_use(part.key):
            sides[part.side or draft.rows[part.key.home].side].append(part)
    for part in sides.pop("", ()):
        if not draft.readings[part.key.path].failure:
            found.strays.append(part.key.path)
            draft.unused[part.key] = draft.rows[part.key.home].reason
            draft.warn(f"{part.key.path} is left out: its name matches no recording and no vendor.", fails_gate=True)
    for label, own in sides.items():
        found.sides[label] = Side(label, draft.plan.names.get(label) or label, tuple(settling.paths_of(own)))
        if label in draft.plan.removed:
            draft.unused |= dict.fromkeys((part.key for part in own), f"You removed {found.sides[label].name}.")
    return {label: own for label, own in sides.items() if label not in draft.plan.removed}


def _read_again(draft: Draft, sides: settling.Sides) -> dict[str, list[Part]]:
    """With the options that were settled since the parts were made."""

    def again(part: Part) -> Part:
        is_changed = not part.key.column and draft.options[part.key.path] is not draft.first_options[part.key.path]
        return parts_of_file(draft, part.key.path)[0] if is_changed else part

    return {label: list(map(again, parts)) for label, parts in sides.items()}


def _pair(draft: Draft, found: Intake, sides: settling.Sides, reference: Transcripts, sets: pd.Series) -> Corpus:
    own = sides[found.reference] if found.reference else []
    is_ordered = bool(own) and all(part.is_ordered for part in own)
    found.recordings, vendors = reference.ids, _vendors(draft, found, sides)
    if not vendors:
        raise InputError("There is a reference, but no vendor to compare with it. Add a vendor's transcripts.")
    systems, proposals = {}, {}
    for name, labels in vendors.items():
        parts = [part for label in labels for part in sides[label]]
        side, transcripts = paired(draft, replace(found.sides[labels[0]], name=name), parts, reference, is_ordered)
        found.sides |= {label: replace(side, label=label, paths=found.sides[label].paths) for label in labels}
        proposals[side.label] = side.proposals
        _warn_of_gaps(draft, side, transcripts, reference)
        if transcripts is not None:
            systems[name] = transcripts
    found.proposals = {label: near for label, near in proposals.items() if near}
    paths = (path for labels in vendors.values() for label in labels for path in found.sides[label].paths)
    if all(draft.readings[path].format == UNREADABLE for path in paths):
        raise InputError("None of the vendors' files can be read.")
    if not systems:
        raise InputError(
            "No vendor has a transcript that pairs with the reference. Recordings pair up by id or file name, "
            f"and the reference's are {quoted_listing(reference.ids, 4)}."
        )
    tabled = [*own, *(part for labels in vendors.values() for part in sides[labels[0]] if part.is_table)]
    stated = [(draft.upload_of(p.key), p.conditions) for p in tabled if p.conditions is not None and p.conditions.size]
    if 1 < sets.nunique() < len(sets) or (len(sets) and all(part.is_table for part in own)):
        title = draft.plan.set_title or ("sheet" if all(part.key.sheet for part in own) else "dataset")
        stated.append((-1, sets.to_frame(title)))
    homes = {part.key.home for parts in sides.values() for part in parts}
    tables = [table for table in found.tables if not table.titles(REFERENCE, TRANSCRIPT) and table.key not in homes]
    conditions, near = conditions_of(draft, tables, stated, reference.ids)
    found.proposals = {label: near for label, near in (proposals | near).items() if near}
    unmatched = {name: extra for name in systems if (extra := found.sides[vendors[name][0]].unmatched)}
    return Corpus(reference, systems, conditions, unmatched)


def _vendors(draft: Draft, found: Intake, sides: settling.Sides) -> dict[str, list[str]]:
    """The labels of each vendor, by its name. Those of one name merge, unless they hold the same recordings."""
    groups: dict[str, list[str]] = defaultdict(list)
    for label in sides:
        if label != found.reference:
            groups[found.sides[label].name.lower()].append(label)
            if mentions(label, "reference") and label not in draft.plan.names and found.reference == REFERENCE:
                draft.warn(f"Scored as a vendor, though named like a reference: {quoted(label)}.")
    vendors = {}
    for first, *others in groups.values():
        name = found.sides[first].name
        ids = [Stack(draft, sides[label]).ids.unique() for label in (first, *others)] if others else []
        if ids and not ids[0].append(ids[1:]).is_unique and f"twice {name}" not in draft.plan.answers:
            raise _same_name(name, [first, *others])
        vendors[name] = [first, *others]
    return vendors


def _same_name(name: str, labels: Sequence[str]) -> Question:
    def apply(plan: Plan, answer: str) -> Plan:
        if answer in labels:
            return plan.changed(removed=[*plan.removed, *(label for label in labels if label != answer)])
        for number, label in enumerate(labels):  # each goes back to the name that it was found under
            is_taken = label.lower() in map(str.lower, labels[:number])
            plan = plan.with_name(label, f"{label} ({number + 1})" * is_taken)
        return plan

    options = {"apart": "Keep them apart, under their old names"} | {
        label: f"Use only the files of {quoted(label)}" for label in labels
    }
    text = f"{quoted_listing(labels)} would both be called {quoted(name)}, and they have the same recordings."
    return Question(f"name {name}", "Two vendors have one name", text, options, apply)


def _warn_of_gaps(draft: Draft, side: Side, transcripts: Transcripts | None, reference: Transcripts) -> None:
    if side.unmatched:
        near = next((f" Is {quoted(a)} the same as {quoted(b)}?" for a, b in side.proposals.items()), "")
        outcome = f" That is all it has, so {side.name} is left out." if transcripts is None else ""
        count, names = plural(len(side.unmatched), "transcript"), quoted_listing(side.unmatched, 4)
        draft.warn(f"{side.name} has {count} with no reference: {names}.{outcome}{near}", transcripts is None)
    if transcripts is None:
        return
    if side.missing:
        names = quoted_listing(reference.ids[np.asarray(transcripts.texts.is_null())], 4)
        count = f"{side.missing:,} of {plural(len(reference), 'recording')}"
        draft.warn(f"{side.name} is missing {count}, counted as all deletions: {names}.")
    skipping = [recording for recording, item in reference.details.items() if item.ignored]
    if any((item := transcripts.get(recording)) and item.words is None for recording in skipping):
        draft.warn(
            f"{side.name} has no word times, so its insertions are overstated where the reference ignores a passage."
        )


def _without_blank_lines(draft: Draft, found: Intake, corpus: Corpus) -> Corpus:
    """A line that is blank on every side only sets off a paragraph."""
    is_empty = np.asarray(pc.equal(corpus.reference.texts, ""))
    if is_empty.any() and not is_empty.all() and found.lines == "utterances":
        blanks = [np.asarray(pc.equal(side.texts.fill_null(""), "")) for side in corpus.systems.values()]
        is_kept = ~(is_empty & np.all(blanks, axis=0))
        corpus, is_empty = corpus.take(np.flatnonzero(is_kept)), is_empty[is_kept]
        for label, side in found.sides.items():
            found.sides[label] = replace(side, recordings=side.recordings and len(is_empty) - side.missing)
    if is_empty.any():
        names = quoted_listing(corpus.recordings[is_empty], 4)
        count = plural(int(is_empty.sum()), "recording")
        draft.warn(f"The reference is empty for {count}, so a vendor's words there are insertions: {names}.")
    return corpus


def _why_nothing(draft: Draft, found: Intake) -> str:
    if found.sides:
        return "Every set of transcripts has been removed."
    for table in found.tables[:1]:
        if table.frame.empty:
            return f"{table.key} has a header, but no rows."
        titles = quoted_listing(table.roles, 8)
        return f"No column of {table.key} looks like transcripts: it has {titles}. Say which column is which."
    return "None of the files holds a transcript." if draft.files else "There is nothing to score yet."


def _outcomes(draft: Draft, found: Intake) -> dict[Key, Row]:
    """The rows by file, with all that is not used after all marked as left out."""
    by_path: dict[str, list[tuple[Key, Row]]] = {path: [] for path in draft.files}
    for key, row in draft.rows.items():
        reading, reason = draft.readings[key.path], draft.unused.get(key)
        if key.column and not draft.is_in_use(key.home):
            continue
        if row.replaced_by:
            reason = "Replaced by a newer set."
        elif reading.format == UNREADABLE and row.role != LEFT_OUT and key not in draft.replaced:
            reason = f"It cannot be read: {reading.failure}"
        elif row.role == CONDITIONS and not reading.tables:
            reason = "It is not a table with ids and at least one more column."
        by_path[key.path].append((key, row._replace(role=LEFT_OUT, reason=reason) if reason else row))
    return {key: row for rows in by_path.values() for key, row in rows}


def _about_files(draft: Draft, found: Intake) -> list[Remark]:
    """What there is to say of how each file was read, and the guesses that are not confirmed yet."""
    removed = {path for label in draft.plan.removed if label in found.sides for path in found.sides[label].paths}
    paths = [p for p in draft.files if draft.is_in_use(Key(p)) and Key(p) not in draft.replaced and p not in removed]
    remarks, guessed, merged = [], defaultdict(list), []
    failed = [path for path in paths if draft.readings[path].failure]
    for path in failed[:_MOST_LISTED]:
        is_unreadable = draft.readings[path].format == UNREADABLE
        state = "cannot be read" if is_unreadable else "holds no transcript"
        remarks.append(Remark(f"{path} {state}: {draft.readings[path].failure}", True, is_unreadable))
    if more := [draft.readings[path].format for path in failed[_MOST_LISTED:]]:
        text = f"{plural(len(more), 'more file')} cannot be read or hold no transcript."
        remarks.append(Remark(text, True, UNREADABLE in more))
    for path in paths:
        reading = draft.readings[path]
        if draft.rows[Key(path)].role == CONDITIONS and not reading.tables and not reading.failure:
            remarks.append(Remark(f"{path} gives no conditions, as it is not a table of ids and more columns.", True))
        if settling.is_guessed(draft, path):
            guessed[reading.encoding or ""].append(path)
        merged += [path] * draft.options[path].merge_channels
        remarks += [Remark(f"{path}: {line}", True) for line in reading.notes if reading.tables]
        remarks += [
            Remark(f"Left out of {path}: {line[0].lower()}{line[1:]}") for line in reading.stripped if reading.tables
        ]
    for encoding, own in guessed.items():
        text = (
            f"The encoding of {listing(own, 4)} was guessed to be {ENCODINGS[encoding]}. Check that letters look right."
        )
        remarks.append(Remark(text, True, confirm=partial(settling.with_encoding, own, encoding=encoding)))
    if titled := dict.fromkeys(line for path in paths for line in draft.readings[path].left_out):
        remarks.append(Remark(f"Taken for titles or dates, and not for speech: {quoted_listing(titled, 4)}."))
    if merged and found.corpus:
        remarks.append(
            Remark(f"The channels in {listing(merged, 3)} are merged by time, to pair with the other files.")
        )
    doubts = defaultdict(list)
    for key, row in found.rows.items():
        if row.doubt and key not in draft.unused and not row.replaced_by:
            doubts[row.doubt, row.role].append(key)
    for (text, role), keys in doubts.items():
        may_be_vendor = bool(keys[0].column) and role in (CONDITION, LEFT_OUT)
        remarks.append(Remark(text, True, may_be_vendor, partial(_confirmed, keys)))
    return remarks


def _confirmed(keys: Sequence[Key], plan: Plan) -> Plan:
    return plan.with_rows(keys, doubt="")
