"""Gives each new file its side, recording and test set."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions, role_of
from wer_core.intake.datasets import Dataset, Entry, Rests, are_alike, datasets_of, with_tables
from wer_core.intake.files import OUTRANKED, UNREADABLE, Draft
from wer_core.intake.layouts import Place, Recordings, laid_out, located, unmarked_recordings
from wer_core.intake.names import SURE, ends, is_reference_marker, is_vendor_like, reference_rank, stretches, trimmed
from wer_core.intake.parts import Part, Table
from wer_core.intake.plan import CHOSEN, FACTS, Key
from wer_core.intake.renewals import earlier_datasets, relate, renew
from wer_core.intake.sides import BY_FORMAT, ask_whose, name_sides
from wer_core.transcript import Transcripts
from wer_core.wording import quoted


def place(draft: Draft, parts: Sequence[Part], tables: Sequence[Table], fact_ids: pd.Index | None) -> None:
    """The references come first, since their names identify the recordings in all the other paths."""
    by_home: dict[Key, list[Part]] = defaultdict(list)
    for part in parts:
        by_home[part.key.home].append(part)
    entries = [Entry(draft, key, own) for key, own in by_home.items()]
    settled = [entry for entry in entries if entry.row.reason]
    new = [entry for entry in entries if not entry.row.reason]
    companions = [Entry(draft, Key(path)) for path in draft.companions()]

    earlier = earlier_datasets([entry for entry in settled if draft.plan.reference in entry.sides])
    datasets, wrappers = _references(draft, new, earlier)
    references = {entry for dataset in datasets for entry in dataset.members}
    vendors = [entry for entry in new if entry not in references and draft.is_in_use(entry.key)]
    relate(draft, datasets, earlier, vendors)
    known = [*datasets, *earlier] or _named_by_facts(companions, fact_ids)
    if known or not vendors:
        recordings = Recordings(known, wrappers, [*vendors, *companions])
    else:
        recordings = unmarked_recordings(draft, vendors, companions)

    places = laid_out(vendors, recordings, {side for entry in settled for side in entry.sides})
    places |= _fill_references(draft, datasets)
    _fill_vendors(draft, places, name_sides(draft, places, settled, len(entries) == 1))
    ask_whose(draft, places, entries, earlier)
    for dataset in datasets:
        renew(draft, dataset, new, settled)
    _leave_out_strays(draft, vendors, fact_ids is not None)
    described = [Entry(draft, table.key) for table in tables if table.key not in by_home]
    _place_companions(draft, companions, described, recordings, {side for entry in entries for side in entry.sides})


def _named_by_facts(companions: Sequence[Entry], ids: pd.Index | None) -> list[Dataset]:
    if ids is None or ids.empty:
        return []
    facts = next(entry for entry in companions if entry.row.role == FACTS)
    facts.parts = [Part(facts.key, Transcripts.of(dict.fromkeys(ids, "")), is_table=True)]
    return [Dataset("", {facts: ()})]


def _fill_references(draft: Draft, datasets: Sequence[Dataset]) -> dict[Entry, Place]:
    """Gives the places of those that hold a vendor too, which is still to be named."""
    places = {}
    for dataset in datasets:
        for entry, names in dataset.members.items():
            recording = dataset.prefix + "".join(names[:1])
            if entry in dataset.trails:
                # A set that is known already is no part of the vendor's name, unless a vendor is called after it.
                known = {dataset.name} - {row.side for row in draft.rows.values()} if dataset.earlier else set()
                trail = tuple(name for name in dataset.trails[entry] if name not in known) or dataset.trails[entry]
                places[entry] = Place(recording, trail, "", dataset, "It holds a reference of its own.")
            else:
                reason = "A header in it says so." if entry.reference else "Its path says “reference” or the like."
                reason = CHOSEN if entry.row.side else reason
                draft.fill(entry.key, side=REFERENCE, recording=recording, dataset=dataset.name, reason=reason)
    return places


def _fill_vendors(draft: Draft, places: Mapping[Entry, Place], sides: Mapping[Entry, str]) -> None:
    for entry, found in places.items():
        reason = CHOSEN if entry.row.side else BY_FORMAT if entry in sides and not found.trail else found.reason
        draft.fill(entry.key, side=sides.get(entry, ""), recording=found.recording, reason=reason)
        if found.dataset:
            draft.fill(entry.key, dataset=found.dataset.name)
        elif entry.is_single:  # its reference may yet come
            draft.fill(entry.key, provisional=[name for name in ("side", "recording") if not getattr(entry.row, name)])


def _references(draft: Draft, new: Sequence[Entry], earlier: Sequence[Dataset]) -> tuple[list[Dataset], set[str]]:
    """The sets that the new references form, and the folders that only wrap them."""
    bare = [entry for entry in new if not entry.row.side and not any(part.side for part in entry.parts)]
    rests = _marked(bare, earlier)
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
    is_among_many = len(rests) == 1 and not are_alike([(entry, other) for entry in rests for other in others])
    is_among_many &= bool(earlier) or not all(
        rest[-2] in e.folders for rest, _ in rests.values() if rest[1:] for e in others
    )
    datasets, wrappers = datasets_of(rests, True, is_among_many or any(len(old.ids) > 1 for old in earlier))
    datasets = with_tables(draft, datasets, [entry for entry in new if entry.reference and entry.vendors])
    return datasets, wrappers


def _marked(entries: Sequence[Entry], earlier: Sequence[Dataset]) -> Rests:
    """The files that a folder, name, prefix or suffix marks, under the surest marker that there is."""
    found: dict[str, Rests] = defaultdict(dict)
    marked = {name for name in {name for entry in entries for name in entry.names} if mentions(name, "reference")}
    options = {
        entry: [
            (mark, rest)
            for mark, rest in stretches(entry.stem)
            if is_reference_marker(mark) and (rest or means(mark, "reference", "text"))
        ]
        for entry in entries
        if entry.stem in marked
    }
    usual = Counter(mark for pairs in options.values() for mark in {mark.lower() for mark, _ in pairs})
    for entry in entries:
        for index, name in enumerate(entry.folders):
            if name in marked:
                found[name.lower()][entry] = (*entry.names[:index], *entry.names[index + 1 :]), index
        if entry in options:  # "gold_plan_ref" is the reference of "gold_plan"
            mark, rest = max(
                options[entry],
                key=lambda pair: (usual[pair[0].lower()], entry.stem.endswith(pair[0]), len(pair[0])),
                default=(entry.stem, ""),
            )
            found[mark.lower()].setdefault(entry, ((*entry.folders, rest), len(entry.folders)))
    markers = [marker for marker, rests in found.items() if _marks(marker, list(rests), entries, earlier)]
    best, *others = sorted(markers, key=lambda marker: (-reference_rank(marker), -len(found[marker]))) or [""]
    rivals = [marker for marker in others if reference_rank(marker) == reference_rank(best)]
    if not best or (rivals and not is_reference_marker(best)):
        return {}  # such as "reference v1" and "reference v2": the user chooses
    result = found[best]
    for marker in rivals:  # more references, under another spelling of the marker
        taken = {rest for rest, _ in result.values()}
        if taken.isdisjoint(rest for rest, _ in found[marker].values()) and found[marker].keys().isdisjoint(result):
            result |= found[marker]
    return result


def _marks(marker: str, own: Sequence[Entry], entries: Sequence[Entry], earlier: Sequence[Dataset]) -> bool:
    """Not so a word in a recording's name, as in "manual_review" or "gold_plan", nor the name of the whole upload."""
    if files := [(entry.names, names) for dataset in earlier for entry, names in dataset.members.items()]:
        if all(marker in "/".join(path).lower() and marker not in "".join(names).lower() for path, names in files):
            return True  # the earlier references have it too
        if reference_rank(marker) < SURE:
            return False
    if len(own) > 1 and own[0].is_single and not are_alike([(own[0], entry) for entry in own[1:]]):
        return len({entry.stem for entry in own}) == len(own) or len(own) < len(entries) or marker.startswith("ref")
    is_whole_name = is_reference_marker(marker) and marker in map(str.lower, own[0].names)
    if len(own) == len(entries) > 1:
        return is_whole_name and len({entry.stem for entry in own}) == len(own) and not is_vendor_like(own[-1].stem)
    is_alone = len(own) == 1 and are_alike([(own[0], entry) for entry in entries if entry is not own[0]])
    return is_whole_name or marker.startswith("ref") or is_alone or not own[0].is_single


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
        if not (entry.row.reason and entry.row.recording):
            draft.fill(entry.key, side=side, recording=recording, reason="Its content shows what it is.")
    for entry in tables:
        if not entry.row.recording and (dataset := recordings.dataset_of(entry)):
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
