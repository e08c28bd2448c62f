"""Ways to pick out one side's files, whose names then identify the recordings in all the other paths."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from wer_core.headers import means, mentions
from wer_core.intake.names import ends, is_generic, is_reference_marker, reference_rank, stretches

_TRIED = 3  # markers of each kind


@dataclass(frozen=True, eq=False)
class Entry:
    """A file, or a sheet, whose path must say whose it is."""

    parts: tuple[str, ...]  # the folders, then the name
    extension: str = ""
    format: str = ""
    opening: str = ""  # its first words; none if it holds no speech
    own_id: str = ""  # the id that a file of one recording gives it
    ids: pd.Index | None = None  # of a file of several
    side: str | None = None  # where the user has said

    @property
    def folders(self) -> tuple[str, ...]:
        return self.parts[:-1]


@dataclass(frozen=True, eq=False)
class Anchor:
    marker: str
    rests: Mapping[Entry, tuple[str, ...]]  # each file's path without the marker
    rank: int = 0  # how surely the marker says "reference"


def named_anchors(entries: Sequence[Entry]) -> list[Anchor]:
    """The files that a folder, prefix or suffix marks as references, by marker, the surest first."""
    found: dict[str, dict[Entry, tuple[str, ...]]] = defaultdict(dict)
    for entry in entries:
        for index, folder in enumerate(entry.folders):
            if reference_rank(folder):
                found[folder.lower()][entry] = (*entry.parts[:index], *entry.parts[index + 1 :])
        if reference_rank(stem := entry.parts[-1]):
            marks = (pair for pair in stretches(stem) if pair[0] != stem or means(stem, "reference", "text"))
            pure = [(mark, rest) for mark, rest in marks if is_reference_marker(mark)]
            # The ends of a name come first: "gold_plan_ref" is the reference of "gold_plan".
            mark, rest = max(pure, key=lambda p: (stem.endswith(p[0]), len(p[0])), default=(stem, ""))
            found[mark.lower()].setdefault(entry, (*entry.folders, rest))
    anchors = [Anchor(marker, rests, reference_rank(marker)) for marker, rests in found.items()]
    # A marker on every file is only the name of the folder that wraps them.
    if len(anchors) > 1 or not all(is_reference_marker(anchor.marker) for anchor in anchors):
        anchors = [anchor for anchor in anchors if len(anchor.rests) < len(entries)]
    return sorted(anchors, key=lambda anchor: (-anchor.rank, -len(anchor.rests)))


def unnamed_anchors(entries: Sequence[Entry]) -> Iterator[Anchor]:
    """The largest groups of files that share a folder, a name, a prefix or suffix, or just a format."""
    kinds: list[dict[str, dict[Entry, tuple[str, ...]]]] = [defaultdict(dict) for _ in range(4)]
    plain, folders, affixes, stems = kinds
    names = Counter(entry.parts[-1].lower() for entry in entries)
    for entry in entries:
        stem = entry.parts[-1]
        for index, folder in enumerate(entry.folders):
            folders[folder][entry] = (*entry.parts[:index], *entry.parts[index + 1 :])
        for affix, rest in ends(stem, 2):
            affixes[affix][entry] = (*entry.folders, rest)
        stems[stem][entry] = (*entry.folders, "")
        if not any(rest.lower() in names for _, rest in ends(stem)):
            plain["/".join((*entry.folders, entry.extension))][entry] = entry.parts
    for kind in kinds:
        groups = [(marker, rests) for marker, rests in kind.items() if len(rests) < len(entries) or kind is plain]
        groups.sort(key=lambda group: (mentions(group[0], "vendor", "hypothesis"), -len(group[1])))
        for marker, rests in groups[: _TRIED * (2 if kind is affixes else 1)]:
            yield Anchor("" if kind is plain else marker, rests)


@dataclass(frozen=True)
class Recording:
    id: str
    names: tuple[str, ...]  # by which other paths may mention it
    folders: tuple[str, ...] = ()  # that tell it from others


def recordings_of(anchor: Anchor) -> tuple[dict[Entry, Recording], set[str]]:
    """The recording that each of the anchor's files holds, and the folders that they all lie in."""
    rests = anchor.rests
    if not rests:
        return {}, set()
    shared = set.intersection(*({folder.lower() for folder in rest[:-1]} for rest in rests.values()))
    stems = _without_shared_ends([rest[-1] for rest in rests.values()])
    own_ids = Counter(entry.own_id for entry in rests)
    is_one_name = len(set(stems)) == 1
    found = {}
    for (entry, rest), stem in zip(rests.items(), stems, strict=True):
        folders = [name for name in rest[:-1] if name.lower() not in shared and not means(name, "vendor")]
        names = [stem, rest[-1] if stem else ""]
        if folders and (not stem or is_one_name):
            names = [stem := folders[-1]]
        own_id = entry.own_id if own_ids[entry.own_id] == 1 else ""
        spellings = tuple(dict.fromkeys(filter(None, (*names, own_id))))
        found[entry] = Recording(own_id or stem, spellings, tuple(name for name in folders if name != stem))
    homes = Counter(name for name, _ in {(recording.id, recording.folders) for recording in found.values()})
    folders_used = Counter(recording.folders for recording in found.values())
    for entry, recording in found.items():
        if homes[recording.id] > 1:
            found[entry] = Recording("/".join((*recording.folders, recording.id)), recording.names, recording.folders)
        elif recording.folders and len(folders_used) == len(found):  # a folder per recording
            found[entry] = Recording(recording.id, (*recording.names, recording.folders[-1]), recording.folders)
    return found, shared


def without_shared_suffix(recordings: Collection[Recording]) -> dict[str, list[Recording]]:
    """The recordings by shorter names, where all end in one word, as in "call1_anna" and "call2_anna"."""
    splits = {recording: next(ends(recording.id.lower(), 1), ("", "")) for recording in recordings}
    suffixes = {suffix for suffix, _ in splits.values()}
    is_shared = len(splits) > 1 and len(suffixes) == 1 and suffixes.pop().isalpha()
    return {rest: [recording] for recording, (_, rest) in splits.items()} if is_shared else {}


def _without_shared_ends(stems: list[str]) -> list[str]:
    """As "call1" from "call1_transcript" or "call1_ref"."""

    def bare(stem: str) -> str:
        if means(stem, "text", "reference") or (is_generic(stem) and not mentions(stem, "recording")):
            return ""
        return next((rest for end, rest in ends(stem) if means(end, "text", "reference") and end.isalpha()), stem)

    shortened = [bare(stem) for stem in stems]
    is_shared = all(short != stem for short, stem in zip(shortened, stems, strict=True))
    return shortened if is_shared and len(set(shortened)) == len(set(stems)) else stems
