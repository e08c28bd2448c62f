"""Names the sides from what is left of each path once the recording is taken out."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import mentions
from wer_core.intake.anchors import Entry
from wer_core.intake.matching import are_distinct, base_keys
from wer_core.intake.names import is_generic, is_reference_marker

Trail = tuple[str, ...]

_RUN = re.compile(r"(?i)(?:run|try|take|v|version)?[ _#-]?\d+")
_BATCH = re.compile(r"(?i)[ _.-]+((?:part|batch|chunk|shard)[ _-]?\d+)$")


@dataclass(frozen=True)
class Claim:
    trail: Trail  # the folders and the affix that may name the side
    recording: str
    side: str | None = None  # where it is already settled
    is_doubtful: bool = False  # the name may be that of a recording rather than of a side


def name_sides(claims: Mapping[Entry, Claim]) -> dict[Entry, str | None]:
    """The fewest sides that leave none with two files for a recording, as far as the paths allow."""
    groups: dict[Trail, list[Entry]] = defaultdict(list)
    sides: dict[Entry, str | None] = {}
    has_names = any(not claim.side and not claim.is_doubtful and e.ids is None for e, claim in claims.items())
    for entry, claim in claims.items():
        is_stray = claim.is_doubtful and has_names and not mentions(claim.trail[-1], "vendor")
        if claim.side or is_stray:
            sides[entry] = claim.side
        else:
            groups[_telling(claim.trail)].append(entry)
    groups = _split_by_format(groups, claims)

    def grouped(name_of: Callable[[Trail], str]) -> dict[str, list[Trail]]:
        found: dict[str, list[Trail]] = defaultdict(list)
        for trail in groups:
            found[name_of(trail).lower()].append(trail)
        return found

    def is_sound(name_of: Callable[[Trail], str]) -> bool:
        merged = (trails for trails in grouped(name_of).values() if len(trails) > 1)
        return not any(_overlap([groups[trail] for trail in trails], claims) for trails in merged)

    ways: list[Callable[[Trail], str]] = [_vendor, _from_vendor, lambda trail: trail[0], lambda trail: trail[-1]]
    name_of = min(filter(is_sound, ways), key=lambda way: len(grouped(way)), default=" ".join)
    references = {claim.recording for claim in claims.values() if claim.side == REFERENCE}
    for trails in grouped(name_of).values():
        name = name_of(trails[0])
        entries = [entry for trail in trails for entry in groups[trail]]
        # More references, for other recordings, under another spelling of the marker.
        is_more = is_reference_marker(name) and references.isdisjoint(claims[e].recording for e in entries)
        name = f"other {name}" if name == REFERENCE and references else name
        sides |= dict.fromkeys(entries, REFERENCE if is_more and references else name)
    return sides


def _telling(trail: Trail) -> Trail:
    parts = [part for name in trail for part in _BATCH.split(name) if part]
    spellings = {part.lower(): part for part in reversed(parts) if not is_generic(part)}
    return tuple(part for part in dict.fromkeys(parts) if part in spellings.values()) or trail[-1:]


def _vendor(trail: Trail) -> str:
    return next((name for name in reversed(trail) if mentions(name, "vendor")), _from_vendor(trail))


def _from_vendor(trail: Trail) -> str:
    last = len(trail) - 1 - (len(trail) > 1 and bool(_RUN.fullmatch(trail[-1])))
    start = next((index for index, name in reversed(list(enumerate(trail))) if mentions(name, "vendor")), last)
    return " ".join(trail[min(start, last) :])


def _split_by_format(groups: Mapping[Trail, list[Entry]], claims: Mapping[Entry, Claim]) -> dict[Trail, list[Entry]]:
    """Loose files, which no folder or affix tells apart, belong together by their format."""
    result: dict[Trail, list[Entry]] = defaultdict(list)
    for trail, entries in groups.items():
        is_crowded = len({claims[entry].recording for entry in entries}) < len(entries)
        if trail and not (is_generic(trail[0]) and is_crowded):
            result[trail] += entries
            continue
        usual = Counter((entry.extension, entry.format) for entry in entries if entry.opening)
        for entry in entries:
            # A broken file or an error reply goes with the other files of its extension.
            alike = (name for (extension, name), _ in usual.most_common() if extension == entry.extension)
            is_known = entry.opening or (entry.extension, entry.format) in usual
            result[(entry.format if is_known else next(alike, entry.format),)].append(entry)
    return result


def _overlap(groups: Sequence[Sequence[Entry]], claims: Mapping[Entry, Claim]) -> bool:
    """Whether two groups hold the same recording."""
    columns = []
    for entries in groups:
        singles = pd.Index([claims[entry].recording for entry in entries if entry.ids is None], dtype="str")
        columns.append(singles.append([base_keys(entry.ids) for entry in entries if entry.ids is not None]).unique())
    return not are_distinct(columns[0].append(columns[1:]))
