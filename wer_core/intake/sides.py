"""Names the sides from what is left of each path, asks whose a later file is, and finds the reference among them."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions
from wer_core.intake.datasets import Dataset, Entry, Names
from wer_core.intake.files import UNREADABLE, Draft
from wer_core.intake.layouts import UNKNOWN_SIDE, Place
from wer_core.intake.names import base_keys, is_generic, is_vendor_like, unversioned
from wer_core.intake.parts import Part
from wer_core.intake.plan import Plan, Question
from wer_core.problems import InputError
from wer_core.wording import listing, plural, quoted, quoted_listing

BY_FORMAT = "Nothing in its path says whose it is, so it goes with the files of its format."

_TYPED_BY_PEOPLE = (".txt", ".docx", ".odt", ".md", ".stm", ".nlp", ".textgrid", ".eaf", ".cha")
_MADE_BY_MACHINES = (".json", ".jsonl", ".ctm")
_RUN = re.compile(r"(?i)(?:run|try|take|v|version)?[ _#-]?\d+")
_BATCH = re.compile(r"(?i)[ _.-]+((?:part|batch|chunk|shard)[ _-]?\d+)$")


def name_sides(
    draft: Draft, places: Mapping[Entry, Place], settled: Sequence[Entry], is_alone: bool
) -> dict[Entry, str]:
    """The side of each file that does not name its own."""
    sides: dict[Entry, str] = {}
    labels = {side.lower(): side for entry in settled for side in entry.sides}
    labels |= {name.lower(): label for label, name in draft.plan.names.items()}
    by_path = {(entry.file.given_path, entry.key.sheet): entry.row for entry in settled}
    groups: dict[Names, list[Entry]] = defaultdict(list)
    trails = {trail: _telling(trail) for trail in {place.trail for place in places.values()}}
    for entry, found in places.items():
        if entry.row.side or found.reason == UNKNOWN_SIDE or all(part.side for part in entry.vendors):
            continue
        twin = by_path.get((entry.file.given_path, entry.key.sheet))
        if twin and twin.side and found.trail:
            sides[entry] = twin.side
        elif (is_alone and entry.reading.tables and not any(mentions(name, "vendor") for name in entry.names)) or (
            entry.reference and not found.trail
        ):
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

    @cache
    def held(trail: Names) -> pd.Index:
        new = [(entry, places[entry].recording) for entry in groups.get(trail, ())]
        return _recordings(new or [(entry, entry.row.recording) for entry in settled if trail[0] in entry.sides])

    has_reference = any(row.side == REFERENCE for row in draft.rows.values())
    for trail, name in _fewest([*groups, *((side,) for side in labels.values())], held).items():
        sides |= dict.fromkeys(groups.get(trail, ()), f"other {name}" if name == REFERENCE and has_reference else name)
    return sides


def _fewest(trails: Iterable[Names], held: Callable[[Names], pd.Index]) -> dict[Names, str]:
    """The fewest sides that leave none with two files for a recording, given the recordings `held` by each trail."""
    trails = list(dict.fromkeys(trails))

    def from_vendor(trail: Names) -> str:
        last = len(trail) - 1 - (len(trail) > 1 and bool(_RUN.fullmatch(trail[-1])))
        start = next((index for index, name in reversed(list(enumerate(trail))) if mentions(name, "vendor")), last)
        return " ".join(trail[min(start, last) :])

    def vendor(trail: Names) -> str:
        return next((name for name in reversed(trail) if mentions(name, "vendor")), from_vendor(trail))

    def grouped(name_of: Callable[[Names], str]) -> list[list[Names]]:
        found = defaultdict(list)
        for trail in trails:
            found[name_of(trail).lower()].append(trail)
        return list(found.values())

    def is_sound(name_of: Callable[[Names], str]) -> bool:
        merged = (list(map(held, group)) for group in grouped(name_of) if len(group) > 1)
        return all(first.append(others).is_unique for first, *others in merged)

    ways: list[Callable[[Names], str]] = [vendor, from_vendor, lambda trail: trail[0], lambda trail: trail[-1]]
    name_of = min(filter(is_sound, ways), key=lambda way: len(grouped(way)), default=" ".join)
    return {trail: name_of(group[0]) for group in grouped(name_of) for trail in group}


def _telling(trail: Names) -> Names:
    """Without names such as "transcripts", unless there is no other."""
    parts = [part for name in trail for part in _BATCH.split(name) if part]
    spellings = {part.lower(): part for part in reversed(parts) if not is_generic(part)}
    return tuple(part for part in dict.fromkeys(parts) if part in spellings.values()) or trail[-1:]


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


def ask_whose(
    draft: Draft, places: Mapping[Entry, Place], entries: Sequence[Entry], earlier: Sequence[Dataset]
) -> None:
    """About later files that may as well be corrections as a new vendor, or a vendor as well as the reference."""
    settled = [entry.upload for entry in entries if entry.row.reason]
    first = max(settled, default=min((entry.upload for entry in entries), default=0))
    groups: dict[tuple[int, str], list[Entry]] = defaultdict(list)
    for entry in entries:
        side = draft.rows[entry.key].side
        if entry.upload > first and side and not (entry.row.side or entry.row.reason) and len(entry.parts) == 1:
            groups[entry.upload, side].append(entry)
    for (upload, side), own in groups.items():
        before = [entry for entry in entries if entry.upload < upload]
        sides = list(dict.fromkeys(side for entry in before for side in sorted(entry.sides)))
        if draft.rows[own[0].key].reason == BY_FORMAT:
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
        return draft.rows[part.key.home].reason == BY_FORMAT and is_typed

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
