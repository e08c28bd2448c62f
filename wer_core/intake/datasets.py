"""The test sets that the reference's files form."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from posixpath import splitext

import numpy as np
import pandas as pd
import pyarrow as pa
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
)
from wer_core.intake.parts import Part
from wer_core.intake.plan import Key

SOLE_RECORDING = "recording"  # the id of one that nothing names
SAMPLE = 200  # recordings, by which two sets are compared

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
        ours, theirs = pd.Index(self.texts[:SAMPLE], dtype="str"), pd.Index(other.texts, dtype="str")
        is_shared = len(ours) > 0 and (positions(ours, theirs) >= 0).mean() >= 0.5
        return bool(is_shared) or (self.agreement(other, 1) or 0) >= 0.5

    def agreement(self, other: Dataset, least: float = ALIKE) -> float | None:
        """The share of the ids in common whose references are alike, or None if no id is."""
        ids = self.ids[:SAMPLE] if len(self.ids) > len(other.ids) > SAMPLE else self.ids
        rows = match(ids, other.ids)
        own = np.flatnonzero(rows >= 0)[:SAMPLE]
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
