"""Splits each path into whose file it is and which recording it holds."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import mentions
from wer_core.intake.anchors import (
    Anchor,
    Entry,
    Recording,
    named_anchors,
    recordings_of,
    unnamed_anchors,
    without_shared_suffix,
)
from wer_core.intake.labels import Claim, name_sides
from wer_core.intake.likeness import likeness
from wer_core.intake.matching import base_keys, positions
from wer_core.intake.names import SURE, ends, is_generic, is_reference_marker, is_vendor_like, stretches, trimmed

SOLE_RECORDING = "recording"  # the id of one that nothing names
_CHANCE = 0.55  # the likeness above which a pairing speaks for a layout
_SAMPLE = 40


@dataclass(frozen=True)
class Place:
    side: str | None
    recording: str | None


@dataclass(frozen=True)
class _Mention:
    recording: Recording
    folders: tuple[str, ...]  # those that do not name the recording
    affix: str
    is_in_folder: bool = False  # a folder names the recording, so the whole file name is the affix


@dataclass
class Layout:
    """The places that follow from one anchor."""

    anchor: Anchor
    entries: Sequence[Entry]
    stated: Sequence[pd.Index]  # the ids of references that no path has to identify
    others: Sequence[Entry] = ()  # companions, which get places but have no say
    places: dict[Entry, Place] = field(init=False)

    def __post_init__(self) -> None:
        self.recordings, self._shared = recordings_of(self.anchor)
        self._index = self._name_index()
        self._names = Counter(entry.parts for entry in self.entries)
        self._crowds = Counter(entry.folders for entry in self.entries)
        rest = [entry for entry in self.entries if entry not in self.recordings]
        self.mentions = self._credible(self._mentions(rest))
        if not self.mentions and self.anchor.rank and (short := without_shared_suffix(self.recordings.values())):
            self._index |= short
            self.mentions = self._credible(self._mentions(rest))
        claims = self._claims()
        known = {claim.trail for claim in claims.values()}
        claims |= {entry: self._stray(entry, known) for entry in rest if entry not in claims}
        shared_homes = {entry.folders for entry in rest}
        for entry, recording in self.recordings.items():
            marker = self.anchor.marker or ("" if entry.folders in shared_homes else "".join(entry.folders[-1:]))
            trail = (marker,) if marker else ()
            side = REFERENCE if self.anchor.rank else entry.side
            claims[entry] = Claim(trail, recording.id or SOLE_RECORDING, side)
        sides = name_sides(claims)
        self.places = {entry: Place(sides[entry], claims[entry].recording) for entry in self.entries}

    @property
    def merit(self) -> float:
        """How much the texts and names speak for this layout."""
        anchors = {recording.id or SOLE_RECORDING: entry for entry, recording in self.recordings.items()}
        pairs = [
            (anchors[place.recording], entry, place)
            for entry, place in self.places.items()
            if entry not in self.recordings and place.side and place.recording in anchors
        ]
        scores = [
            (likeness(first.opening, second.opening) - _CHANCE if first.opening and second.opening else 0.0)
            + 0.3 * (is_vendor_like(place.side or "") - mentions(place.recording or "", "vendor", "hypothesis"))
            for first, second, place in pairs[:: len(pairs) // _SAMPLE + 1]
        ]
        return fmean(scores or [0.0]) * len(pairs)

    def place_companions(self) -> dict[Entry, Place]:
        sides = {place.side.lower(): place.side for place in self.places.values() if place.side}
        found = self._mentions(self.others)
        places = {}
        for entry in self.others:
            mention = found.get(entry)
            names = (mention.affix, *mention.folders[::-1]) if mention else entry.parts[::-1]
            candidates = (part.lower() for name in names for part in (name, *(end for end, _ in ends(name))))
            side = entry.side or next((sides[name] for name in candidates if name in sides), None)
            places[entry] = Place(side, mention.recording.id if mention else None)
        return places

    def _name_index(self) -> dict[str, list[Recording]]:
        index: dict[str, list[Recording]] = defaultdict(list)
        for recording in dict.fromkeys(self.recordings.values()):
            for name in recording.names:
                index[name.lower()].append(recording)
        columns = [*self.stated, *(entry.ids for entry in self.recordings if entry.ids is not None)]
        singles = [entry for entry in (*self.entries, *self.others) if entry.ids is None] if columns else []
        wanted = {name.lower() for entry in singles for part in entry.parts for name, _ in stretches(part)}
        for ids in columns if wanted else ():
            keys = base_keys(ids)
            is_wanted = positions(keys, pd.Index(list(wanted), dtype="str")) >= 0
            for key, name in zip(keys[is_wanted], ids[is_wanted], strict=True):
                recording = Recording(name, (key,), tuple(name.replace("\\", "/").split("/")[-2:-1]))
                index[key] = [*(other for other in index[key] if other.id != name), recording]
        return dict(index)

    def _mentions(self, entries: Sequence[Entry]) -> dict[Entry, _Mention]:
        options = {entry: self._options(entry) for entry in entries}
        # In "scribe_1_2", the recording is the one that leaves the same affix as in other names.
        usual = Counter(option.affix.lower() for found in options.values() for option in found)
        return {
            entry: max(found, key=lambda option: (usual[option.affix.lower()], -len(option.affix)))
            for entry, found in options.items()
            if found
        }

    def _options(self, entry: Entry) -> list[_Mention]:
        folders, stem = entry.folders, entry.parts[-1]
        lowered = {folder.lower() for folder in folders}

        def named(name: str) -> list[Recording]:
            found = self._index.get(name.lower(), [])
            if len(found) > 1:
                found = [one for one in found if lowered.issuperset(map(str.lower, one.folders))]
            return sorted(found, key=lambda one: (name not in one.names, -len(one.folders)))[:1]

        def mention(recording: Recording, affix: str, is_in_folder: bool = False) -> _Mention:
            own = {name.lower() for name in (*recording.names, *recording.folders)}
            if is_in_folder:
                affix = next((rest for name, rest in stretches(affix) if name.lower() in own), affix)
            kept = tuple(name for name in folders if name.lower() not in own and name.lower() not in self._shared)
            return _Mention(recording, kept, affix, is_in_folder)

        return (
            [mention(one, "") for one in named(stem)]
            or [mention(one, stem, True) for folder in folders[::-1] for one in named(folder)][:1]
            or [mention(one, rest) for name, rest in stretches(stem) for one in named(name)]
            or [mention(one, "") for one in named(entry.own_id) if self._own(entry)]
        )

    def _own(self, entry: Entry) -> tuple[str, ...]:
        return tuple(folder for folder in entry.folders if folder.lower() not in self._shared)

    def _credible(self, found: Mapping[Entry, _Mention]) -> dict[Entry, _Mention]:
        """Without those whose affix is no vendor's mark: "call1_final" may well be another recording than "call1"."""
        counts = Counter((mention.folders, mention.affix.lower()) for mention in found.values())
        held = {(mention.folders, mention.affix.lower(), mention.recording) for mention in found.values()}
        totals = Counter(self._own(entry) for entry in self.entries if entry not in self.recordings)
        recordings = len({mention.recording for mention in found.values()})

        def is_credible(entry: Entry, mention: _Mention) -> bool:
            folders, affix = mention.folders, mention.affix.lower()
            count = counts[folders, affix]
            if not affix or mention.is_in_folder or entry.ids is not None:
                return True
            for end, _ in ends(affix):  # "call1_final_google" among other files of "google"
                if counts[folders, end] > count and (count == 1 or (folders, end, mention.recording) not in held):
                    return False
            if is_vendor_like(affix) or is_generic(affix) or affix in map(str.lower, folders):
                return True
            if all(map(is_generic, folders)) and not entry.side and not counts[folders, ""]:
                return True
            return count == totals[self._own(entry)] or count >= max(2, recordings / 2) or not folders

        return {entry: mention for entry, mention in found.items() if is_credible(entry, mention)}

    def _claims(self) -> dict[Entry, Claim]:
        kinds = Counter(folders for folders, _ in {(item.folders, item.affix) for item in self.mentions.values()})
        claims = {}
        for entry, mention in self.mentions.items():
            affix = trimmed(mention.affix)
            # In a vendor's own folder, an affix that all files have adds nothing to the folder's name.
            is_idle = kinds[mention.folders] == 1 and not all(map(is_generic, mention.folders))
            is_kept = affix and (not is_idle or mention.is_in_folder or mentions(affix, "vendor"))
            trail = (*mention.folders, affix) if is_kept else mention.folders
            claims[entry] = Claim(trail, mention.recording.id, entry.side)
        return claims

    def _stray(self, entry: Entry, known: set[tuple[str, ...]]) -> Claim:
        """For a file whose name holds no known recording."""
        folders, stem = self._own(entry), entry.parts[-1]
        if entry.ids is not None:
            return Claim((*folders, trimmed(stem)), stem, entry.side)
        if len(self.recordings) == 1 and not self.stated:
            ((anchor, sole),) = self.recordings.items()
            is_alone = self._crowds[entry.folders] == 1
            is_beside = not folders and not self.mentions and is_vendor_like(stem)
            is_unnamed = not sole.names or sole.names == (anchor.own_id,) or is_generic(stem) or is_beside
            if anchor.ids is None and (is_unnamed or (entry.side and is_alone) or (not folders and not anchor.folders)):
                # One name in several formats is the recording's name, unless it is a vendor's.
                is_shared = not folders and self._names[entry.parts] > 1 and not mentions(stem, "vendor")
                name = f"{stem} {entry.format}" if is_shared else trimmed(stem)
                return Claim((*folders, name), sole.id or SOLE_RECORDING, entry.side)
        if folders and (*folders[:-1], trimmed(stem)) in known:  # a folder for a recording that has no reference
            return Claim((*folders[:-1], trimmed(stem)), folders[-1], entry.side)
        for end, rest in ends(stem):
            if folders[-1:] == (rest,) and (*folders[:-1], trimmed(end)) in known:
                return Claim((*folders[:-1], trimmed(end)), rest, entry.side)
            if (*folders, trimmed(end)) in known or (self.mentions and mentions(end, "vendor") and end.isalpha()):
                return Claim((*folders, trimmed(end)), rest, entry.side)
        has_siblings = self._crowds[entry.folders] > 1
        if folders in known or (folders and has_siblings and not is_vendor_like(stem)):
            return Claim(folders, entry.own_id or stem, entry.side)
        return Claim((*folders, trimmed(stem)), entry.own_id or stem, entry.side, is_doubtful=not folders)


def lay_out(entries: Sequence[Entry], stated: Sequence[pd.Index], companions: Sequence[Entry]) -> Layout:
    """The layout that names, and failing those the texts, speak for. `stated` are the ids of references in tables."""

    def following(anchor: Anchor) -> Layout:
        return Layout(anchor, entries, stated, companions)

    given = {entry: entry.parts for entry in entries if entry.side == REFERENCE}
    named = named_anchors([entry for entry in entries if not entry.side])
    if given and not (named and len(named[0].rests) > len(given)):
        return following(Anchor(REFERENCE, given, SURE))
    if len(named) > 1 and named[0].rank == named[1].rank and not is_reference_marker(named[0].marker):
        named = []  # such as "reference v1" and "reference v2": the user chooses
    layouts = [following(anchor) for anchor in named[:3]]
    if layouts:
        best = max(layouts, key=lambda layout: (layout.merit > 0, layout.anchor.rank))
        is_in_name = all(best.anchor.marker in entry.parts[-1].lower() for entry in best.recordings)
        is_shared_name = len({entry.parts[-1] for entry in best.recordings}) < len(best.recordings)
        # Unless it is only a word in the name of a recording that every folder has, as in "manual_review".
        if best.merit > 0 or not (is_in_name and is_shared_name and all(r[-1] for r in best.anchor.rests.values())):
            return best
    if stated or not entries:
        return following(Anchor(REFERENCE, {}, SURE))
    return max(map(following, unnamed_anchors(entries)), key=lambda layout: round(layout.merit, 6))
