"""Gives each new file its side, recording and test set, and finds the reference among the sides."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions, role_of
from wer_core.intake import datasets as sets
from wer_core.intake.datasets import Dataset, Entry, Names
from wer_core.intake.files import OUTRANKED, UNREADABLE, Draft
from wer_core.intake.layouts import (
    UNKNOWN_RECORDING,
    UNKNOWN_SIDE,
    Place,
    Recordings,
    laid_out,
    located,
    side_names,
    telling,
    unmarked_recordings,
)
from wer_core.intake.names import base_keys, ends, is_generic, is_vendor_like, trimmed, unversioned
from wer_core.intake.parts import Part, Table
from wer_core.intake.plan import CHOSEN, CONDITIONS, FACTS, LEFT_OUT, TRANSCRIPT, Key, Plan, Question
from wer_core.problems import InputError
from wer_core.transcript import Transcripts
from wer_core.wording import listing, plural, quoted, quoted_listing

_TYPED_BY_PEOPLE = (".txt", ".docx", ".odt", ".md", ".stm", ".nlp", ".textgrid", ".eaf", ".cha")
_MADE_BY_MACHINES = (".json", ".jsonl", ".ctm")
_GIVEN = "You said whose it is."
_BY_FORMAT = "Nothing in its path says whose it is, so it goes with the files of its format."


def place(draft: Draft, parts: Sequence[Part], tables: Sequence[Table], fact_ids: pd.Index | None) -> None:
    by_home: dict[Key, list[Part]] = defaultdict(list)
    for part in parts:
        by_home[part.key.home].append(part)
    for key in by_home if any(not draft.rows[key].reason for key in by_home) else ():
        row = draft.rows[key]
        if row.reason in (UNKNOWN_RECORDING, UNKNOWN_SIDE, _GIVEN):  # its reference may be among the new files
            draft.rows[key] = row._replace(side=row.side * (row.reason == _GIVEN), recording="", reason="")
    entries = [Entry(draft, key, own) for key, own in by_home.items()]
    settled, new = (
        [entry for entry in entries if entry.row.reason],
        [entry for entry in entries if not entry.row.reason],
    )
    companions = [
        Entry(draft, Key(path))
        for path in draft.files
        if (row := draft.rows[Key(path)]).role not in (TRANSCRIPT, CONDITIONS, LEFT_OUT)
        and not (row.reason and row.recording)
    ]
    described = [Entry(draft, table.key) for table in tables if table.key not in by_home]
    if not (new or companions or any(not entry.row.reason for entry in described)):
        return
    label = draft.plan.reference
    earlier = sets.earlier_datasets([e for e in settled if label and label in e.sides])
    datasets, wrappers = _references(draft, new, earlier)
    references = {entry for dataset in datasets for entry in dataset.members}
    vendors = [entry for entry in new if entry not in references and draft.rows[entry.key].role != LEFT_OUT]
    sets.relate(draft, datasets, earlier, vendors)
    if not (datasets or earlier) and fact_ids is not None and len(fact_ids):  # the facts name the recordings
        facts = next(entry for entry in companions if entry.row.role == FACTS)
        facts.parts = [Part(facts.key, Transcripts.of(dict.fromkeys(fact_ids, "")), is_table=True)]
        earlier = [Dataset("", {facts: ()})]
    if datasets or earlier or not vendors:
        recordings = Recordings([*datasets, *earlier], wrappers, [*vendors, *companions])
    else:
        recordings = unmarked_recordings(draft, vendors, companions)
    known = {side: entry for entry in settled for side in entry.sides}
    places = laid_out(vendors, recordings, list(known))
    for dataset in datasets:
        for entry, names in dataset.members.items():
            recording = dataset.prefix + "".join(names[:1])
            if entry in dataset.trails:
                places[entry] = Place(recording, dataset.trails[entry], "", dataset, "It holds a reference of its own.")
            else:
                reason = "A header in it says so." if entry.reference else "Its path says “reference” or the like."
                reason = CHOSEN if entry.row.side else reason
                draft.fill(entry.key, side=REFERENCE, recording=recording, dataset=dataset.name, reason=reason)
    sides = _name_sides(draft, places, settled, len(entries) == 1)
    for entry, found in places.items():
        dataset_name = found.dataset.name if found.dataset else ""
        reason = _BY_FORMAT if sides.get(entry) and not found.trail else found.reason
        reason = _GIVEN if entry.row.side and not entry.row.recording and not found.dataset else reason
        draft.fill(entry.key, side=sides.get(entry, ""), recording=found.recording, dataset=dataset_name, reason=reason)
    _ask_whose(draft, places, entries, earlier)
    for dataset in datasets:
        sets.renew(draft, dataset, new, settled)
    _leave_out_strays(draft, vendors, fact_ids is not None)
    _place_companions(draft, companions, described, recordings, {side for e in entries for side in e.sides})


def _references(draft: Draft, new: Sequence[Entry], earlier: Sequence[Dataset]) -> tuple[list[Dataset], set[str]]:
    """The sets that the new references form, and the folders that only wrap them."""
    bare = [entry for entry in new if not entry.row.side and not any(part.side for part in entry.parts)]
    rests = sets.marked_references(bare, earlier)
    if draft.is_reference_given:
        for entry in rests:
            draft.leave_out(entry.key, OUTRANKED)
        rests = {}
    for entry in new:
        if entry.reference and not entry.vendors:
            stem = "" if means(entry.stem, "reference", "text") and not entry.is_single else entry.stem
            rests[entry] = (*entry.folders[bool(entry.row.side and entry.folders[:1] == (REFERENCE,)) :], stem), 99
    # A lone reference is the only recording unless other references, or files of other speech, show that it is not.
    others = [entry for dataset in earlier for entry in dataset.members] or [e for e in bare if e not in rests]
    is_among_many = len(rests) == 1 and not sets.are_alike([(entry, other) for entry in rests for other in others])
    is_among_many &= bool(earlier) or not all(
        rest[-2] in e.folders for rest, _ in rests.values() if rest[1:] for e in others
    )
    datasets, wrappers = sets.datasets_of(rests, True, is_among_many or any(len(old.ids) > 1 for old in earlier))
    datasets = sets.with_tables(datasets, [entry for entry in new if entry.reference and entry.vendors])
    return datasets, wrappers


def _name_sides(
    draft: Draft, places: Mapping[Entry, Place], settled: Sequence[Entry], is_alone: bool
) -> dict[Entry, str]:
    """The side of each file that does not name its own."""
    sides: dict[Entry, str] = {}
    labels = {side.lower(): side for entry in settled for side in entry.sides}
    labels |= {name.lower(): label for label, name in draft.plan.names.items()}
    by_path = {(entry.file.given_path, entry.key.sheet): entry.row for entry in settled}
    groups: dict[Names, list[Entry]] = defaultdict(list)
    trails = {trail: telling(trail) for trail in {place.trail for place in places.values()}}
    for entry, found in places.items():
        if entry.row.side or found.reason == UNKNOWN_SIDE or all(part.side for part in entry.vendors):
            continue
        twin = by_path.get((entry.file.given_path, entry.key.sheet))
        if twin and twin.side and twin.reason != _BY_FORMAT and found.trail:
            sides[entry] = twin.side
        elif is_alone and entry.reading.tables and not any(mentions(name, "vendor") for name in entry.names):
            # With no other table to tell it from, a vendor goes by its header.
            sides[entry] = entry.vendors[0].key.column if entry.reference else found.trail[-1]
        else:
            groups[trails[found.trail]].append(entry)
    for trail in list(groups):
        own = groups[trail]
        tails = (" ".join(trail[start:]).lower() for start in range(len(trail)))
        is_crowded = len({(entry.upload, places[entry].recording) for entry in own}) < len(own)
        if not trail or (is_generic(trail[0]) and is_crowded):
            sides |= _by_format(groups.pop(trail))
        elif label := next((labels[tail] for tail in tails if tail in labels), None):
            sides |= dict.fromkeys(groups.pop(trail), label)
    held = {trail: _recordings([(entry, places[entry].recording) for entry in own]) for trail, own in groups.items()}
    for trail in {(side,) for side in labels.values()} if groups else ():
        held[trail] = _recordings([(e, e.row.recording) for e in settled if trail[0] in e.sides])
    for trail, name in side_names(held).items():
        name = (
            f"other {name}" if name == REFERENCE and any(row.side == REFERENCE for row in draft.rows.values()) else name
        )
        sides |= dict.fromkeys(groups.get(trail, ()), name)
    return sides


def _recordings(files: Sequence[tuple[Entry, str]]) -> pd.Index:
    singles = pd.Index([recording.lower() for entry, recording in files if entry.is_single], dtype="str")
    many = [prefix.lower() + base_keys(e.parts[-1].transcripts.ids) for e, prefix in files if not e.is_single]
    return singles.append(many).unique()


def _kind(entry: Entry) -> tuple[str, str]:
    """A recognizer's JSON says more than its extension. Typed text varies within one side."""
    return entry.extension, entry.reading.format if entry.extension in _MADE_BY_MACHINES else ""


def _by_format(entries: Sequence[Entry]) -> dict[Entry, str]:
    """A broken file or an error reply goes with the other files of its extension."""
    labels: dict[tuple[str, str], str] = {}
    read = Counter((_kind(entry), entry.reading.format) for entry in entries if not entry.reading.failure)
    for (kind, name), _ in read.most_common():
        label = f"{name} ({kind[0]})" if name in labels.values() and kind not in labels else name
        labels.setdefault(kind, label)
    by_extension = {extension: label for (extension, _), label in reversed(labels.items())}
    return {e: labels.get(_kind(e)) or by_extension.get(e.extension, e.reading.format) for e in entries}


def _ask_whose(
    draft: Draft, places: Mapping[Entry, Place], entries: Sequence[Entry], earlier: Sequence[Dataset]
) -> None:
    """About later files that may as well be corrections as a new vendor, or a vendor as well as the reference."""
    first = min(entry.upload for entry in entries) if entries else 0
    groups: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        side = draft.rows[entry.key].side
        if entry.upload > first and side and not (entry.row.side or entry.row.reason) and len(entry.parts) == 1:
            groups[entry.upload, side].append(entry)
    for (upload, side), own in groups.items():
        before = [entry for entry in entries if entry.upload < upload]
        sides = list(dict.fromkeys(side for entry in before for side in sorted(entry.sides)))
        if draft.rows[own[0].key].reason == _BY_FORMAT:
            same = {entry.file.data: entry for entry in before if entry.is_single}
            if all(e.file.data in same and same[e.file.data].names[-1] == e.stem for e in own) and side in sides:
                continue  # the same files again
            taken = {(_kind(entry), draft.rows[entry.key].recording.lower()) for entry in before}
            if any((_kind(entry), places[entry].recording.lower()) in taken for entry in own):
                raise _whose(draft, own, side, sides, "No folder or name says whose transcript it is.")
        if not earlier or side in sides or own[0].reading.format == UNREADABLE:
            continue
        covered = sum(len(entry.parts[0].transcripts) for entry in own if entry in places and places[entry].dataset)
        is_whole_set = any(draft.rows[e.key].side == REFERENCE and e.upload == upload for e in entries)
        if side == REFERENCE or mentions(side, "reference"):
            raise _whose(draft, own, side, sides, "The name marks a reference, and there is one already.")
        if any(unversioned(side) == other.lower() for other in sides):
            raise _whose(draft, own, side, sides, "The name may be that of a new version.")
        is_list = own[0].reading.lines and len(own) == 1 and own[0].file.data.count(b"\n") > 1 and not covered
        is_few = covered * 2 < min(len(dataset.ids.unique()) for dataset in earlier)
        if is_few and not (is_vendor_like(side) or is_list or is_whole_set):
            raise _whose(draft, own, side, sides, "That covers few of the recordings, and may be a correction.")


def _whose(draft: Draft, entries: Sequence[Entry], side: str, sides: Sequence[str], why: str) -> Question:
    new = side if side not in sides else next(f"{side} {n}" for n in range(2, 999) if f"{side} {n}" not in sides)
    reference = draft.plan.reference or REFERENCE
    options = {label: draft.plan.names.get(label, label) for label in sides} | {reference: "The reference"}
    options[new] = f"A new vendor, {quoted(new)}"
    if side == REFERENCE:
        options[side] = f"The reference, so that {quoted(reference)} is a vendor"

    def apply(plan: Plan, answer: str) -> Plan:
        plan = plan.with_rows([entry.key for entry in entries], side=answer)
        return plan.with_reference(answer) if answer == REFERENCE else plan

    names = listing([entry.file.given_path for entry in entries], 3)
    title = f"Whose {'is this file' if len(entries) == 1 else 'are these ' + plural(len(entries), 'file')}?"
    return Question(
        "side",
        title,
        f"You added {names}. {why} A newer transcript replaces the older.",
        options,
        apply,
        takes_name=True,
    )


def _leave_out_strays(draft: Draft, entries: Sequence[Entry], has_facts: bool) -> None:
    """Files that cannot be read make no vendor of their own, and nor do the notes kept with each recording."""
    by_side: dict[str, list[Entry]] = defaultdict(list)
    for entry in entries:
        by_side[draft.rows[entry.key].side].append(entry)
    earlier = Counter(row.side for key, row in draft.rows.items() if not key.column)
    for side, own in by_side.items():
        if not side or is_vendor_like(side) or earlier[side] > len(own) or any(entry.row.side for entry in own):
            continue
        for entry in own if not has_facts and len(own) > 1 and means(side, "remark", "conditions", "readme") else ():
            draft.leave_out(entry.key, f"The files called {quoted(side)} seem to be no speech.")
        for entry in own if all(entry.reading.format == UNREADABLE for entry in own) else ():
            draft.rows[entry.key] = draft.rows[entry.key]._replace(side="")


def _place_companions(
    draft: Draft, companions: Sequence[Entry], tables: Sequence[Entry], recordings: Recordings, sides: set[str]
) -> None:
    labels, places = {side.lower(): side for side in sides}, located(companions, recordings)
    for entry in companions:
        found = places.get(entry)
        names = found.trail[::-1] if found else entry.names[::-1]
        candidates = (part.lower() for name in names for part in (name, trimmed(name), *dict(ends(name))))
        side = next((labels[name] for name in candidates if name in labels), "")
        recording = found.recording if found else ""
        draft.fill(entry.key, side=side, recording=recording, reason="Its content shows what it is.")
    for entry in tables:
        if dataset := recordings.dataset_of(entry):
            draft.fill(entry.key, recording=dataset.prefix)
        draft.fill(entry.key, reason="It holds no transcripts.")


def fact_ids(draft: Draft) -> pd.Index | None:
    """The recordings that tables of facts name, or None without such a table."""
    frames = [frame for path in draft.having(FACTS) for frame in draft.readings[path].tables.values()]
    columns = []
    for frame in frames:
        titles = [t for t in frame.columns if mentions(t, "recording", "id") and not mentions(t, "fact", "speaker")]
        if titles:
            title = min(titles, key=lambda t: (role_of(t) == "id" and frame[t].is_unique, frame[t].nunique()))
            columns.append(frame[title])
    ids = pd.Index(pd.concat(columns).unique() if columns else [], dtype="str")
    return ids[ids != ""] if frames else None


def find_reference(draft: Draft, sides: Mapping[str, Sequence[Part]]) -> str:
    """The side that is marked as such, or else the only one with the first of these signs that any has."""
    if draft.plan.reference in sides or REFERENCE in sides:
        return draft.plan.reference if draft.plan.reference in sides else REFERENCE
    if len(sides) == 1:
        names = quoted_listing(sides)
        raise InputError(
            f"There is only one set of transcripts, {names}. Add the reference or a vendor to compare with."
        )

    def is_all(label: str, endings: tuple[str, ...]) -> bool:
        return all(part.key.path.lower().endswith(endings) for part in sides[label])

    def is_unmarked(label: str) -> bool:
        part = sides[label][0]
        is_typed = draft.readings[part.key.path].lines is not None or is_all(label, _TYPED_BY_PEOPLE)
        return draft.rows[part.key.home].reason == _BY_FORMAT and is_typed

    def states_it(label: str) -> bool:
        return any(REFERENCE in draft.readings[part.key.path].sides for part in sides[label])

    human = [label for label in sides if not is_vendor_like(label) and not is_all(label, _MADE_BY_MACHINES)]
    is_only_typed = len(human) == 1 and all(is_all(label, _MADE_BY_MACHINES) for label in sides if label not in human)
    signs = {
        "": [label for label in sides if mentions(label, "reference")],  # as in "reference v2": too weak to go by
        "its format": [label for label in sides if states_it(label)],
        "what it is called": [label for label in human if mentions(label, "original", "conditions")],
        "its lack of a vendor's mark": [s for s in sides if is_unmarked(s) or (s in human and means(s, "text"))],
        "its being typed text": [label for label in human if is_only_typed and is_all(label, _TYPED_BY_PEOPLE)],
    }
    sign, candidates = next((pair for pair in signs.items() if pair[1]), ("", []))
    if len(candidates) != 1 or not sign:
        names = quoted_listing(candidates if candidates[1:] else sides, 8)
        text = f"It is not clear which is the reference: {names}. Choose it, or name its folder, file or column so."
        options = {label: draft.plan.names.get(label, label) for label in (*candidates, *sides)}
        raise Question(REFERENCE, "Which one is the reference?", text, options, Plan.with_reference)
    doubt = f"Nothing is named “reference”, so {quoted(candidates[0])} is taken to be it, going by {sign}."
    for part in sides[candidates[0]]:
        draft.fill(part.key, doubt=doubt)
    return candidates[0]
