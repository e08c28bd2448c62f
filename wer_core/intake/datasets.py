"""Which files are the reference, which test sets they form, and how a new set stands to an earlier one."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from posixpath import splitext

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from propcache.api import cached_property

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions
from wer_core.intake.files import Draft
from wer_core.intake.names import (
    ALIKE,
    ends,
    is_generic,
    likeness,
    match,
    positions,
    skeleton,
    unversioned,
)
from wer_core.intake.parts import Part
from wer_core.intake.plan import LEFT_OUT, Key, Plan, Question
from wer_core.wording import listing, plural, quoted, quoted_listing

SOLE_RECORDING = "recording"  # the id of one that nothing names
REPLACE, UPDATE, KEEP, BOTH = "replace", "update", "keep", "both"
_ANSWERS = {
    REPLACE: "Replace the whole earlier set",
    UPDATE: "Replace only what they hold",
    BOTH: "Keep both, as two test sets",
}
_SAMPLE, _MOST_COMPARED = 200, 20

Names = tuple[str, ...]
Rests = dict["Entry", tuple[Names, int]]  # one side's paths without the name of the side, and where that stood


class Entry:
    """A file or a sheet, whose path says whose it is and of which recording."""

    def __init__(self, draft: Draft, key: Key, parts: Sequence[Part] = ()) -> None:
        self.key, self.parts, self.row, self.upload = key, parts, draft.rows[key], draft.upload_of(key)
        self.file, self.reading = draft.files[key.path], draft.readings[key.path]
        self.names: Names = (*self.file.parts, key.sheet) if key.sheet else self.file.parts
        self.folders, self.stem = self.names[:-1], self.names[-1]
        self._rows = draft.rows
        self.is_single = not parts or parts[0].is_single
        self.reference = next((part for part in parts if (part.side or self.row.side) == REFERENCE), None)
        apart = draft.tried(key.path, merge_channels=False).sides if draft.options[key.path].merge_channels else {}
        self.channels: list[str] = [name for side in apart.values() for name in side.ids]  # as recordings of their own
        self.vendors = [part for part in parts if part is not self.reference]

    @property
    def sides(self) -> set[str]:
        """As far as they are known by now."""
        return {part.side or self._rows[self.key].side for part in self.parts} - {""}

    @property
    def extension(self) -> str:
        return splitext(self.key.path)[1].lower()

    @property
    def own_id(self) -> str:
        """The one that a file of one recording gives it."""
        return str(self.parts[0].transcripts.ids[0]) if self.parts and self.is_single else ""

    @property
    def is_rows(self) -> bool:
        """A table of one side with no ids, whose rows may be the turns of one recording."""
        return len(self.parts) == 1 and self.parts[0].is_table and self.parts[0].is_ordered

    @cached_property
    def opening(self) -> str:
        return " ".join(filter(None, self.parts[0].transcripts.texts[:20].to_pylist()))[:500]


@dataclass(eq=False)
class Dataset:
    """A test set, by its references."""

    name: str
    members: dict[Entry, Names]  # each with the names of its recording, the id first; none if it holds several
    folders: Names = ()  # that tell its files from those of other sets
    prefix: str = ""  # of its ids, where another set has the same
    earlier: Dataset | None = None  # the one that it renews
    is_subfolder: bool = False  # as in "reference/noisy"
    trails: dict[Entry, Names] = field(default_factory=dict)  # of tables with both sides: what may name the vendor

    @property
    def parts(self) -> list[Part]:
        return [entry.reference or entry.parts[0] for entry in self.members]

    @cached_property
    def ids(self) -> pd.Index:
        """Without the prefix, and in the order of `texts`."""
        singles = pd.Index([names[0] for names in self.members.values() if names], dtype="str")
        return singles.append([part.transcripts.ids for part in self._having(False)])

    @cached_property
    def texts(self) -> pa.Array:
        singles = [(part.joined() if part.is_table else part).transcripts.texts[:1] for part in self._having(True)]
        return pa.concat_arrays([*singles, *(part.transcripts.texts for part in self._having(False))])

    @property
    def is_ordered(self) -> bool:
        return any(part.is_ordered for part in self._having(False))

    def _having(self, is_single: bool) -> list[Part]:
        return [part for part, names in zip(self.parts, self.members.values(), strict=True) if bool(names) == is_single]

    def shares_texts(self, other: Dataset) -> bool:
        """Whether the other has most of these references, but for capitals and punctuation."""
        ours, theirs = pd.Index(self.texts[:_SAMPLE], dtype="str"), pd.Index(other.texts, dtype="str")
        is_shared = len(ours) > 0 and (positions(ours, theirs) >= 0).mean() >= 0.5
        return bool(is_shared) or (self.agreement(other, 1) or 0) >= 0.5

    def agreement(self, other: Dataset, least: float = ALIKE) -> float | None:
        """The share of the ids in common whose references are alike, or None if no id is."""
        ids = self.ids[:_SAMPLE] if len(self.ids) > len(other.ids) > _SAMPLE else self.ids
        rows = match(ids, other.ids)
        own = np.flatnonzero(rows >= 0)[:_SAMPLE]
        pairs = zip(self.texts.take(own).to_pylist(), other.texts.take(rows[own]).to_pylist(), strict=True)
        return float(np.mean([not (a and b) or likeness(a, b) >= least for a, b in pairs])) if len(own) else None


def are_alike(pairs: Sequence[tuple[Entry, Entry]]) -> bool:
    """Whether most of these pairs of files hold the same speech."""
    sample = [(a.opening, b.opening) for a, b in pairs[:: len(pairs) // 40 + 1]]
    return sum(likeness(a, b) >= ALIKE for a, b in sample) * 2 >= sum(bool(a and b) for a, b in sample)


def datasets_of(rests: Rests, is_marked: bool = False, needs_names: bool = False) -> tuple[list[Dataset], set[str]]:
    """The sets that one side's files form, given their paths without the side's name, and the folders around them all.

    With `needs_names`, other recordings exist, so a lone file's folder may name its own.
    """
    if not rests:
        return [], set()
    wrappers = set.intersection(*({folder.lower() for folder in rest[:-1]} for rest, _ in rests.values()))
    has_turns = sum(entry.is_rows and not entry.key.sheet for entry in rests) > 1  # a table per recording
    singles = [entry for entry in rests if entry.is_single or (has_turns and entry.is_rows)]
    stems = dict(zip(singles, _without_shared_ends([rests[entry][0][-1] for entry in singles]), strict=True))
    own_ids = Counter(entry.own_id for entry in singles)
    splits = {stem: next(ends(stem, 1), ("", "")) for stem in stems.values()}
    suffixes = {suffix.lower() for suffix, _ in splits.values()}
    # Other sides may call "call1_anna" and "call2_anna" just "call1" and "call2".
    has_suffix = is_marked and len(splits) > 1 and len(suffixes) == 1 and suffixes.pop().isalpha()
    is_one_name = len(set(stems.values())) == 1
    found: dict[Names, dict[Entry, Names]] = defaultdict(dict)
    for entry, (rest, _) in rests.items():
        folders = [name for name in rest[:-1] if name.lower() not in wrappers and not means(name, "vendor")]
        if entry not in stems:
            is_set = len(rests) > 1 and rest[-1] and not entry.reading.by_channel
            found[(*folders, rest[-1]) if is_set else tuple(folders)][entry] = ()
            continue
        names = [stems[entry], rest[-1] * bool(stems[entry]), splits[stems[entry]][1] * has_suffix]
        if folders and (not stems[entry] or is_one_name):
            names = [folders[-1]]
        elif needs_names and not stems[entry] and rest[:-1]:
            names = [rest[-2]]
        own_id = entry.own_id if own_ids[entry.own_id] == 1 else ""
        spellings = tuple(dict.fromkeys(filter(None, (own_id, *names)))) or (SOLE_RECORDING,)
        found[tuple(name for name in folders if name != names[0])][entry] = spellings
    if len(found) == len(singles) == len({names[0] for own in found.values() for names in own.values()}) > 1:
        # A folder per recording, named otherwise than its file.
        found = {(): {e: (*names, *folders[-1:]) for folders, own in found.items() for e, names in own.items()}}
    datasets = []
    for own, members in found.items():
        first = next(iter(members))
        rest, marker_at = rests[first]
        # The only set is called after the nearest name that is no recording's.
        around = tuple(name for name in rest[: -1 if first in stems else None] if name and name not in members[first])
        is_subfolder = bool(around) and around[-1] in rest[marker_at:]
        datasets.append(Dataset("/".join(own or around[-1:]), members, own or around[-1:], is_subfolder=is_subfolder))
    return datasets, wrappers


def _without_shared_ends(stems: list[str]) -> list[str]:
    """As "call1" from "call1_transcript" or "call1_ref"."""
    shortened = []
    for stem in stems:
        if not stem or means(stem, "text", "reference") or (is_generic(stem) and not mentions(stem, "recording")):
            shortened.append("")
        elif rests := [rest for end, rest in ends(stem) if means(end, "text", "reference")]:
            shortened.append(rests[0])
        else:
            return stems
    return shortened if len(set(shortened)) == len(set(stems)) else stems


def with_tables(draft: Draft, datasets: list[Dataset], tables: Sequence[Entry]) -> list[Dataset]:
    """A table with a reference of its own holds either more vendors for a set, or a set of its own."""
    groups: dict[Dataset, list[Entry]] = {dataset: [] for dataset in datasets}
    for entry in tables:
        own = Dataset("", {entry: ()})
        home = next((other for other, members in groups.items() if _adds_vendors(draft, own, other, members)), own)
        groups.setdefault(home, []).append(entry)
    paths = {entry: _split_names(entry, members, tables) for members in groups.values() for entry in members}
    uses = Counter(name for own in paths.values() for name in set(own))
    result = []
    for dataset, members in groups.items():
        if dataset not in datasets:
            # What names a set is on all its tables and on no other.
            inside = Counter(name for entry in members for name in set(paths[entry]))
            folders = tuple(name for name in paths[members[0]] if inside[name] == len(members) == uses[name])[-1:]
            name = "/".join(folders or paths[members[0]][-2:] * (len(groups) > 1))
            dataset = replace(dataset, name=name, folders=folders)
        trails = {}
        for entry in members:
            named = {name for name in dataset.folders if len(groups) > 1 and not mentions(name, "vendor")}
            trail = [name for name in paths[entry] if name not in named]
            trails[entry] = tuple([name for name in trail if uses[name] < len(tables)] or trail)
        result.append(replace(dataset, members=dataset.members | dict.fromkeys(members, ()), trails=trails))
    return result


def _adds_vendors(draft: Draft, own: Dataset, dataset: Dataset, members: Sequence[Entry]) -> bool:
    (entry,) = own.members
    taken = {part.side for member in members for part in member.vendors} - {""}
    if any(part.side in taken for part in entry.vendors):
        return False
    if own.shares_texts(dataset):
        return True
    if own.is_ordered or (own.agreement(dataset) or 0) < 0.5:
        return False
    if not members or all(part.side for part in entry.vendors):
        return True
    if not entry.reading.audio_paths.isdisjoint(members[0].reading.audio_paths):
        return True
    if (entry.reading.audio_paths and members[0].reading.audio_paths) or (own.agreement(dataset, 0.9) or 0) < 0.8:
        return False
    text = f"{members[0].key} and {entry.key} have the same ids, and references that differ a little."
    options = {"systems": "Systems on one test set", "sets": "One system on several test sets"}
    return draft.ask("tables", "Are these systems or test sets?", text, options) == "systems"


def _split_names(entry: Entry, members: Sequence[Entry], tables: Sequence[Entry]) -> Names:
    """A name such as "whisper_test-clean" in two, where the tables of its set, or of its vendor, end or begin alike."""
    peers = members if len(members) > 1 else tables
    if len(members) < len(tables) and any(peer.stem != entry.stem for peer in peers):
        for end, rest in ends(entry.stem, 6):
            is_telling = peers is members or (mentions(end, "vendor") and not mentions(rest, "vendor"))
            if is_telling and all(end in dict(ends(peer.stem, 6)) for peer in peers):
                return *entry.folders, rest, end
    return entry.names


def earlier_datasets(entries: Sequence[Entry]) -> list[Dataset]:
    """Those of the references that are settled."""
    found: dict[str, Dataset] = {}
    for entry in sorted(entries, key=lambda entry: -entry.upload):  # the one in use comes before those it replaced
        name, recording = entry.row.dataset, entry.row.recording
        prefix = f"{name}/" if recording.startswith(f"{name}/") else ""
        dataset = found.setdefault(name, Dataset(name, {}, tuple(name.split("/")), prefix))
        own = recording.removeprefix(prefix)
        dataset.members[entry] = (own,) if own else ()
    return list(found.values())


def relate(draft: Draft, datasets: list[Dataset], earlier: Sequence[Dataset], others: Sequence[Entry]) -> None:
    """Gives each new set its name and prefix. `others` are the new files that are not references."""
    for dataset in datasets if earlier else ():
        _relate_to_earlier(draft, dataset, earlier, bool(others or dataset.trails))
    own = [dataset for dataset in datasets if dataset.earlier is None]
    if len(own) + len(earlier) < 2:
        return
    for count, dataset in enumerate(own):
        for other in own[:count] if len(own) <= _MOST_COMPARED else ():
            _check_twins(draft, other, dataset, others)
        taken = [other.name for other in (*earlier, *own[:count])]
        dataset.name = dataset.name or "more"
        dataset.name += f" ({len(taken) + 1})" * (dataset.name in taken)
    ids = [dataset.ids.unique() for dataset in (*earlier, *own)]
    is_repeated = ids[0].append(ids[1:]).duplicated(keep=False)
    # Where no vendor's path tells the sets apart, they are two references for one recording.
    mentioned = {part.lower() for entry in others for name in entry.names for part in (name, *dict(ends(name)))}
    are_apart = any(set_.trails or {name.lower() for name in set_.folders} & mentioned for set_ in own)
    if is_repeated[sum(map(len, ids[: len(earlier)])) :].any():
        for dataset in own:
            if are_apart or earlier:
                dataset.prefix = f"{dataset.name}/"
            else:
                dataset.name = own[0].name


def _relate_to_earlier(draft: Draft, dataset: Dataset, earlier: Sequence[Dataset], has_vendors: bool) -> None:
    by_name = [old for old in earlier if unversioned(old.name) == unversioned(dataset.name)]
    agreements = {old: dataset.agreement(old) for old in (*by_name, *earlier)}
    same = [
        old
        for old, agreement in agreements.items()
        if (dataset.shares_texts(old) if dataset.is_ordered and old.is_ordered else False) or (agreement or 0) >= 0.5
    ]
    copied = [old for old in earlier if len(dataset.ids) * 2 >= old.ids.nunique() and dataset.shares_texts(old)]
    rivals = [old for old, agreement in agreements.items() if agreement is not None] + copied
    old = next(iter(same or rivals), None)
    if dataset.is_subfolder and not by_name and all(set_.name for set_ in earlier):
        return
    if old is None:  # more recordings, which are a set of their own only if they come as one
        old = next(iter(by_name), None if dataset.name and has_vendors else earlier[-1])
    elif not same:
        is_copy = agreements[old] is None
        kind = "the same references under other ids" if is_copy else "other speech under the same ids"
        options = [REPLACE] * (is_copy or has_vendors) + [UPDATE] * (not is_copy) + [BOTH]
        if _ask_set(draft, dataset, f"The new files hold {kind}.", options) == BOTH:
            return
    elif draft.plan.answers.get(_topic(dataset)) == BOTH:
        return
    if old is not None:
        dataset.name, dataset.prefix, dataset.earlier = old.name, old.prefix, old


def renew(draft: Draft, dataset: Dataset, new: Sequence[Entry], settled: Sequence[Entry]) -> None:
    """Lets a whole newer set take the place of the earlier one, once its files have their sides."""
    if (old := dataset.earlier) is None:
        return
    ours, theirs = ([e for e in entries if draft.rows[e.key].dataset in (old.name, "")] for entries in (new, settled))
    now, before = ({side for entry in entries for side in entry.sides} for entries in (ours, theirs))
    answer = draft.plan.answers.get(_topic(dataset))
    is_one_vendor = len(now) == 2 and before > now and len(dataset.ids) >= old.ids.nunique()
    if len(now) > 1 and (is_one_vendor or len(now & before) == 1) and answer in (None, KEEP):
        _ask_whose_references(draft, dataset, old)
    elif answer is None and len(now & before) > 1 and dataset.agreement(old) is not None:
        held = {(row.side, skeleton(row.recording)) for row in (draft.rows[e.key] for e in ours if e.is_single)}
        own = {side for side, _ in held}
        gone = [e for e in theirs if e.row.side in own and (e.row.side, skeleton(e.row.recording)) not in held]
        lost = int((match(old.ids.unique(), dataset.ids.unique()) < 0).sum())
        lacking = [plural(lost, "recording")] * bool(lost) + [quoted(side) for side in sorted(before - now)]
        lacking = lacking or [entry.key.path for entry in gone]
        is_version = {unversioned(name) for name in dataset.folders} <= {unversioned(old.name)} or not old.name
        options = [REPLACE, *[UPDATE] * bool(lacking), BOTH]
        text = "The new files are of recordings that are here already."
        text += f" The earlier set has more: {listing(lacking, 4)}." * bool(lacking)
        answer = REPLACE if is_version and not lacking else _ask_set(draft, dataset, text, options)
    if answer == REPLACE:
        for entry in theirs if len(now) > 1 else [entry for entry in old.members if len(entry.parts) == 1]:
            draft.rows[entry.key] = draft.rows[entry.key]._replace(replaced_by=ours[0].upload)


def _ask_whose_references(draft: Draft, dataset: Dataset, old: Dataset) -> None:
    """A vendor's table often comes with the references as they were before any correction."""
    rows = match(dataset.ids, old.ids) if not dataset.is_ordered else np.arange(0)
    own = np.flatnonzero(rows >= 0)
    differing = dataset.ids[own][
        np.asarray(pc.not_equal(dataset.texts.take(own), old.texts.take(rows[own])).fill_null(False))
    ]
    if len(differing):
        text = f"The new files bring references of their own, which differ for {quoted_listing(differing, 3)}."
        options = {KEEP: "Keep the earlier references", UPDATE: "Use the new references"}
        if draft.ask(_topic(dataset), "Which references count?", text, options) == KEEP:
            for part in dataset.parts:
                draft.leave_out(part.key, "You kept the earlier references.")


def _topic(dataset: Dataset) -> str:
    first = next(iter(dataset.members))
    return f"set {first.upload} {first.key}"


def _ask_set(draft: Draft, dataset: Dataset, text: str, answers: Sequence[str]) -> str:
    options = {answer: _ANSWERS[answer] for answer in answers}
    return draft.ask(_topic(dataset), "Do the new files replace the earlier ones?", text, options)


def _check_twins(draft: Draft, first: Dataset, second: Dataset, others: Sequence[Entry]) -> None:
    """Two sets with the same references may be the same audio twice, or one text spoken in two ways."""
    is_version = first.name != second.name and unversioned(first.name) == unversioned(second.name)
    is_same = first.shares_texts(second) or second.shares_texts(first)
    if second.is_subfolder or not (is_same or (is_version and (first.agreement(second) or 0) >= 0.5)):
        return
    files = {}
    for dataset in (first, second):
        inside = [entry for entry in others if dataset.folders and dataset.folders[-1] in entry.names]
        files[str(next(iter(dataset.trails)).key) if dataset.trails else dataset.name] = [*dataset.members, *inside]
    names, topic = quoted_listing(files), f"versions {listing(files)}"
    ours, theirs = (_vendors_texts(entries) - set(first.texts[:_SAMPLE].to_pylist()) for entries in files.values())
    if topic in draft.plan.answers:
        return
    if not is_version and len(ours & theirs) <= 0.3 * min(len(ours), len(theirs)):
        doubt = f"{names} have the same references, and count as two test sets."
        draft.fill(next(iter(second.members)).key, doubt=doubt)
        return

    def apply(plan: Plan, answer: str) -> Plan:
        if answer == BOTH:
            return plan.with_answer(topic, answer)
        unwanted = second if answer == next(iter(files)) else first
        folder = () if unwanted.trails else unwanted.folders[-1:]
        keys = [Key(path) for path, file in draft.files.items() if folder and folder[0] in file.parts]
        return plan.with_rows([*keys, *(entry.key for entry in unwanted.members)], role=LEFT_OUT)

    options = {name: f"Use only {quoted(name)}" for name in files} | {BOTH: _ANSWERS[BOTH]}
    text = f"{names} hold the same recordings, which would count twice."
    raise Question(topic, "Which version counts?", text, options, apply)


def _vendors_texts(entries: Sequence[Entry]) -> set[str]:
    parts = (part for entry in entries[: 5 * _SAMPLE] for part in entry.vendors)
    return {text for part in parts for text in part.transcripts.texts[:_SAMPLE].to_pylist() if text}
