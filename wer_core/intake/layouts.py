"""Splits each path into whose file it is and which recording it holds, by the first layout that fits it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

import pandas as pd
from propcache.api import cached_property

from wer_core.headers import means, mentions
from wer_core.intake.datasets import Dataset, Entry, Names, Rests, are_alike, datasets_of
from wer_core.intake.files import Draft
from wer_core.intake.names import (
    base_keys,
    ends,
    is_generic,
    is_vendor_like,
    positions,
    skeleton,
    stretches,
    trimmed,
)
from wer_core.wording import quoted_listing

UNKNOWN_SIDE = "Its name matches no recording and no vendor."

_SAMPLE, _MOST_RESPELLED = 40, 200_000


class Place(NamedTuple):
    recording: str  # as in `Row`
    folders: Names  # with the affix, what is left of the path to name the side
    affix: str = ""
    dataset: Dataset | None = None  # None where the path names no known recording
    reason: str = ""

    @property
    def trail(self) -> Names:
        return (*self.folders, self.affix) if self.affix else self.folders


class Recordings:
    """The reference's recordings, by the names under which other paths may mention them."""

    def __init__(self, datasets: Sequence[Dataset], wrappers: set[str], entries: Sequence[Entry]) -> None:
        self.datasets, self._entries = datasets, entries
        self._idle = wrappers | {name.lower() for dataset in datasets for name in dataset.folders}
        self._by_name: dict[str, list[tuple[Dataset, str]]] = defaultdict(list)
        for dataset in datasets:
            for entry, names in dataset.members.items():
                pairs = [(name, names[0]) for name in names] or self._mentioned(entry)
                for name, recording in (*pairs, *zip(entry.channels, entry.channels, strict=True)):
                    self._by_name[name.lower()].append((dataset, recording))

    @cached_property
    def _wanted(self) -> pd.Index:
        names = {name for entry in self._entries if entry.is_single or entry.is_rows for name in entry.names}
        return pd.Index(list({part.lower() for name in names for part, _ in stretches(name)}), dtype="str")

    def _mentioned(self, entry: Entry) -> list[tuple[str, str]]:
        """Of a file of many recordings, just those that some path names."""
        if not len(self._wanted) or (part := entry.reference or entry.parts[0]).is_ordered:
            return []
        keys = base_keys(part.transcripts.ids)
        is_wanted = positions(keys, self._wanted) >= 0
        return list(zip(keys[is_wanted], part.transcripts.ids[is_wanted], strict=True))

    @cached_property
    def _by_skeleton(self) -> dict[Names, list[tuple[Dataset, str]]]:
        found = defaultdict(list)
        for dataset in self.datasets:
            for recording in dataset.ids if len(dataset.ids) <= _MOST_RESPELLED and not dataset.is_ordered else ():
                found[_spelling(recording)].append((dataset, ""))
        return found

    @cached_property
    def sole(self) -> tuple[Dataset, str] | None:
        """The one recording, if there are no more."""
        if any(len(dataset.ids.unique()) != 1 or dataset.is_ordered for dataset in self.datasets):
            return None
        ids = {dataset.prefix + dataset.ids[0]: dataset for dataset in self.datasets}
        return next((dataset, recording) for recording, dataset in ids.items()) if len(ids) == 1 else None

    def dataset_of(self, entry: Entry, among: Sequence[Dataset] | None = None) -> Dataset | None:
        """The one whose folders the path has, or else the only one, or the only new one."""
        among = self.datasets if among is None else among
        if len({dataset.name for dataset in among}) > 1:
            names = {part.lower() for name in entry.names for part in (name, *dict(ends(name, 6)))}
            fitting = [one for one in among if one.folders and names.issuperset(map(str.lower, one.folders))]
            most = max((len("/".join(one.folders)) for one in fitting), default=0)
            among = [one for one in fitting if len("/".join(one.folders)) == most] or among
            among = [one for one in among if not next(iter(one.members)).row.reason] or among
        return among[0] if len({dataset.name for dataset in among}) == 1 else None

    def own_folders(self, entry: Entry, *but: str) -> Names:
        return tuple(name for name in entry.folders if name.lower() not in self._idle and name not in but)

    def places(self, entry: Entry, name: str, affix: str, is_respelled: bool) -> list[Place]:
        """A respelled name, such as "Call 01" for "call_1", is kept as it is: pairing decides about it."""
        if is_respelled and affix and name.isdigit():  # the 2 of "Zeta-2" is not "002"
            return []
        found = self._by_skeleton.get(_spelling(name)) if is_respelled else self._by_name.get(name.lower())
        dataset = found and (found[0][0] if len(found) == 1 else self.dataset_of(entry, [one for one, _ in found]))
        if not (found and dataset):
            return []
        spellings = [recording for one, recording in found if one is dataset]
        if len(set(spellings)) > 1:  # "noisy/1" and "clean/1" in one table
            spellings = [
                one
                for one in spellings
                if one == name or one.replace("\\", "/").split("/")[-2:-1] == list(entry.folders[-1:])
            ]
        own = (folder for folder in entry.folders if folder.lower() == name.lower())
        folders = self.own_folders(
            entry, *own, *(one.replace("\\", "/").split("/")[-2] for one in spellings if "/" in one)
        )
        return [Place(dataset.prefix + (recording or name), folders, affix, dataset) for recording in spellings[:1]]


def _spelling(name: str) -> Names:
    """The same for "Call 02" and "call_2", but not for the "2-call" in "Zeta-2-call-3"."""
    return *skeleton(name), "0" * name[:1].isdigit()


# Each layout gives the ways to read a path: a recording's name, and what is left of the file's name for the side.


def folder_per_vendor(entry: Entry) -> Iterator[tuple[str, str]]:
    yield entry.stem, ""


def folder_per_recording(entry: Entry) -> Iterator[tuple[str, str]]:
    for folder in reversed(entry.folders):
        rests = (rest for name, rest in stretches(entry.stem) if name.lower() == folder.lower())
        yield folder, next(rests, entry.stem)


def prefix_or_suffix(entry: Entry) -> Iterator[tuple[str, str]]:
    yield from stretches(entry.stem)


def id_in_the_file(entry: Entry) -> Iterator[tuple[str, str]]:
    if entry.own_id:
        yield entry.own_id, trimmed(entry.stem)


LAYOUTS = {
    folder_per_vendor: "Its name is the recording's.",
    folder_per_recording: "Its folder names the recording.",
    prefix_or_suffix: "Its name holds the recording's.",
    id_in_the_file: "The file says which recording it holds.",
}


def located(entries: Sequence[Entry], recordings: Recordings) -> dict[Entry, Place]:
    """The files whose paths name a recording."""
    found = {entry: options for entry in entries if (options := _options(entry, recordings))}
    # In "scribe_1_2", the recording is the one that leaves the same affix as in other names.
    usual = Counter(place.affix.lower() for options in found.values() for place in options)
    return {
        entry: options[0] if len(options) == 1 else max(options, key=lambda p: (usual[p.affix.lower()], -len(p.affix)))
        for entry, options in found.items()
    }


def _options(entry: Entry, recordings: Recordings) -> list[Place]:
    for is_respelled in (False, True):
        for layout, reason in LAYOUTS.items():
            places = [place for pair in layout(entry) for place in recordings.places(entry, *pair, is_respelled)]
            if places:
                return [place._replace(reason=reason) for place in places]
    return []


def laid_out(entries: Sequence[Entry], recordings: Recordings, sides: Iterable[str]) -> dict[Entry, Place]:
    """A place for each file of a vendor. `sides` are those that earlier files have."""
    places = _with_marks(located([entry for entry in entries if entry.is_single or entry.is_rows], recordings), entries)
    known = {place.trail for place in places.values()} | {(side,) for side in sides}
    crowds = Counter(entry.folders for entry in entries)
    has_places = bool(places)
    for entry in entries:
        if entry not in places:
            is_alone = crowds[entry.folders] == 1
            places[entry] = (
                _many_recordings(entry, recordings)
                or _one_recording(entry, recordings, is_alone, has_places)
                or _unknown_recording(entry, recordings, known, is_alone, has_places)
            )
    return {entry: places[entry] for entry in entries}


def _with_marks(places: Mapping[Entry, Place], entries: Sequence[Entry]) -> dict[Entry, Place]:
    """Without those whose affix is no vendor's mark: "call1_final" may well be another recording than "call1"."""
    counts = Counter((place.folders, place.affix.lower()) for place in places.values())
    sizes = Counter(entry.folders for entry in entries)
    recordings = len({place.recording for place in places.values()})

    @cache
    def is_mark(folders: Names, affix: str, size: int) -> bool:
        count = counts[folders, affix]
        if count == 1 and any(counts[folders, end] > 1 for end, _ in ends(affix)):  # "call1_final_google"
            return False
        is_needed = not folders or (all(map(is_generic, folders)) and not counts[folders, ""])
        is_usual = count == size or count >= max(2, recordings / 2)
        return is_needed or is_usual or is_vendor_like(affix) or is_generic(affix) or affix in map(str.lower, folders)

    kept = {
        entry: place
        for entry, place in places.items()
        if not place.affix
        or place.reason != LAYOUTS[prefix_or_suffix]
        or is_mark(place.folders, place.affix.lower(), sizes[entry.folders])
    }
    kinds = Counter(folders for folders, _ in {(place.folders, place.affix) for place in kept.values()})

    def telling(place: Place) -> Place:
        """In a vendor's own folder, an affix that all files have adds nothing to the folder's name."""
        is_idle = kinds[place.folders] == 1 and not all(map(is_generic, place.folders))
        is_kept = not is_idle or place.reason == LAYOUTS[folder_per_recording] or mentions(place.affix, "vendor")
        return place._replace(affix=trimmed(place.affix) if is_kept else "")

    return {entry: telling(place) if place.affix else place for entry, place in kept.items()}


def _many_recordings(entry: Entry, recordings: Recordings) -> Place | None:
    if entry.is_single:
        return None
    dataset, stem = recordings.dataset_of(entry), entry.stem
    folders = recordings.own_folders(entry)
    for name in dataset.folders if dataset else ():
        stem = next(
            (rest for part, rest in stretches(stem) if part.lower() == name.lower() and (rest or folders)), stem
        )
    return Place(dataset.prefix if dataset else "", folders, trimmed(stem), dataset, "It holds many recordings.")


def _one_recording(entry: Entry, recordings: Recordings, is_alone: bool, has_places: bool) -> Place | None:
    """Unless both files are named after a recording, and not after the same."""
    if not recordings.sole:
        return None
    (dataset, recording), folders = recordings.sole, recordings.own_folders(entry)
    reference, names = next(iter(dataset.members.items()))
    is_unnamed = names in ((), ("recording",), (reference.own_id,)) or (is_generic(entry.stem) and len(folders) < 2)
    is_own = means(entry.stem, "vendor", "hypothesis") or (not has_places and are_alike([(reference, entry)]))
    is_beside = not folders and is_own
    if is_unnamed or is_beside or (entry.row.side and is_alone):
        return Place(recording, folders, trimmed(entry.stem), dataset, "There is only one recording.")
    return None


def _unknown_recording(
    entry: Entry, recordings: Recordings, known: set[Names], is_alone: bool, has_places: bool
) -> Place:
    """Its side is one that other files have, where the path allows."""
    folders, stem, dataset = recordings.own_folders(entry), entry.stem, recordings.dataset_of(entry)

    def place(recording: str, own: Names, affix: str = "") -> Place:
        prefix = dataset.prefix if dataset else ""
        return Place(prefix + recording, own, trimmed(affix), None, "Its path says whose it is.")

    def is_known(own: Names, affix: str) -> bool:
        return (*own, trimmed(affix)) in known or (trimmed(affix),) in known

    if folders and is_known(folders[:-1], stem):
        return place(folders[-1], folders[:-1], stem)
    for end, rest in ends(stem):
        if folders[-1:] == (rest,) and is_known(folders[:-1], end):
            return place(rest, folders[:-1], end)
        if is_known(folders, end) or (has_places and mentions(end, "vendor") and end.isalpha()):
            return place(rest, folders, end)
    if folders in known or folders[-1:] in known or (folders and not is_alone and not is_vendor_like(stem)):
        return place(entry.own_id or stem, folders)
    if folders or not has_places or mentions(stem, "vendor"):  # its lines may yet turn out to be the recordings
        return place(entry.own_id or stem, folders, stem)
    return Place(entry.own_id or stem, (), reason=UNKNOWN_SIDE)


# Where nothing is marked as the reference, any one side's files can name the recordings. Each layout proposes
# groups of files that may be one side, with their paths less the side's name.


def _by_folder(entries: Sequence[Entry], depth: int) -> Iterator[tuple[str, Entry, Names]]:
    stems = {entry.stem.lower() for entry in entries}
    for entry in entries:
        if len(entry.folders) > depth:
            yield entry.folders[depth], entry, (*entry.names[:depth], *entry.names[depth + 1 :])
        elif not any(rest.lower() in stems for _, rest in ends(entry.stem)):
            yield entry.extension, entry, entry.names


def _by_file_name(entries: Sequence[Entry], depth: int) -> Iterator[tuple[str, Entry, Names]]:
    for entry in entries:
        if len(entry.folders) > depth:
            yield "/".join(entry.names[depth + 1 :]), entry, (*entry.names[: depth + 1], "")


def _by_suffix(entries: Sequence[Entry], depth: int) -> Iterator[tuple[str, Entry, Names]]:
    return ((end, e, (*e.folders, rest)) for e in entries for end, rest in list(ends(e.stem, 2))[::2])


def _by_prefix(entries: Sequence[Entry], depth: int) -> Iterator[tuple[str, Entry, Names]]:
    return ((end, e, (*e.folders, rest)) for e in entries for end, rest in list(ends(e.stem, 2))[1::2])


_UNMARKED = {
    "folder per vendor": _by_folder,
    "folder per recording": _by_file_name,
    "suffix": _by_suffix,
    "prefix": _by_prefix,
}


class _Fit(NamedTuple):
    recordings: Recordings
    pairs: list[tuple[Entry, Entry]]  # files of one recording


def unmarked_recordings(draft: Draft, entries: Sequence[Entry], others: Sequence[Entry]) -> Recordings:
    """By the layout that fits. Where several do, it is the one under which a recording's texts are alike."""
    depth = 0
    while all(len(entry.folders) > depth and entry.folders[depth] == entries[0].folders[depth] for entry in entries):
        depth += 1
    wrappers = {name.lower() for name in entries[0].folders[:depth]}

    def following(rests: Rests) -> Recordings:
        return Recordings(datasets_of(rests)[0], wrappers, [*entries, *others])

    if tables := [entry for entry in entries if not entry.is_single and not entry.is_rows]:
        return following({tables[0]: ((*tables[0].folders, ""), 0)})
    fits: dict[str, _Fit] = {}
    fallback: Rests = {}
    for name, layout in _UNMARKED.items():
        groups: dict[str, Rests] = defaultdict(dict)
        for mark, entry, rest in layout(entries, depth):
            groups[mark][entry] = rest, len(rest)
        marks = sorted(groups, key=lambda mark: (-len(groups[mark]), is_vendor_like(mark), len(mark)))[:6]
        fallback = fallback or next((groups[mark] for mark in marks), {})
        found = filter(None, (_fit(groups[mark], following(groups[mark]), entries) for mark in marks))
        fit = max(found, key=lambda fit: (are_alike(fit.pairs), len(fit.pairs)), default=None)
        if fit and not any(_same_pairing(fit, other) and are_alike(other.pairs) for other in fits.values()):
            fits[name] = fit
    if len(fits) > 1:
        fits = {name: fit for name, fit in fits.items() if are_alike(fit.pairs)} or fits
    if len(fits) > 1:
        options = {name: quoted_listing(fit.recordings.datasets[0].ids, 3) for name, fit in fits.items()}
        text = "The names of the files can be read in more than one way, and their text does not settle it."
        return fits[draft.ask("layout", "Which are the recordings?", text, options)].recordings
    if fits:
        return fits.popitem()[1].recordings
    first = entries[0]
    is_named = any(is_vendor_like(entry.stem) or is_generic(entry.stem) for entry in entries)
    is_one = len(entries) > 1 and (is_named or are_alike([(first, other) for other in entries[1:]]))
    is_few = len({entry.folders for entry in entries}) in (1, len(entries)) and len(entries) <= _SAMPLE
    return following({first: (("",), 0)} if is_one and is_few else fallback)


def _fit(rests: Rests, recordings: Recordings, entries: Sequence[Entry]) -> _Fit | None:
    """A layout fits if it finds a recording for at least half of the other files, and names none like a side."""
    others = [entry for entry in entries if entry not in rests]
    own = {names[0]: entry for dataset in recordings.datasets for entry, names in dataset.members.items() if names}
    if not others or any(
        means(name, "vendor", "hypothesis", "original", "text", "reference") for name in list(own)[:99]
    ):
        return None
    by_skeleton = {skeleton(name): entry for name, entry in own.items()}
    places = located(others, recordings).items()
    pairs = [(first, entry) for entry, place in places if (first := by_skeleton.get(skeleton(place.recording)))]
    return _Fit(recordings, pairs) if len(pairs) * 2 >= len(others) else None


def _same_pairing(first: _Fit, second: _Fit) -> bool:
    """Whether what one layout pairs, the other puts under one recording too."""
    homes = {entry: anchor for pair in second.pairs for anchor in pair[:1] for entry in pair}
    return all(homes.get(a, a) is homes.get(b, b) for a, b in first.pairs)
