"""Signs that a list of JSON objects is not what it first seems: a log of events, or the parts of several recordings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.formats.vendors.mapping import SAMPLE, Json

_KEYS = {
    "final": r"(is|speech|segment)?(final(i[sz]ed)?|stable|completed?)|endofturn|eou|definite|sentenceend",
    "partial": r"(is)?(partial|interim|delta|unstable)(text|result|transcript)?",
    "kind": r"(message|msg|event|result|speech)?(type|event|kind|action)",
    "stage": r"status|state|mode|message|name|reason",
    "recording": r"(audio|source)?(file|wav|recording|call|clip|audio)(name|path|id|url)?|path",
}
_PARTIAL_KIND = re.compile(
    r"\S*(partial|interim|delta|recognizing|intermediate|resultchanged|pass-online)\S*", re.IGNORECASE
)
_EVENT_KIND = re.compile(r"\S*(transcri|recogni|session|connected|final|result|[a-z]\.[a-z]+\.)\S*", re.IGNORECASE)


@lru_cache(maxsize=4096)
def _meaning(key: str) -> str | None:
    plain = re.sub(r"[\s_-]", "", key.lower())
    return next((meaning for meaning, pattern in _KEYS.items() if re.fullmatch(pattern, plain)), None)


def is_partial(item: Json) -> bool:
    """Whether it says of itself that a later result replaces it."""
    for key, value in item.items():
        meaning = _meaning(key)
        if meaning == "final" and value in (False, "false", "False"):
            return True
        if meaning == "partial" and (value is True or value == 1 or (isinstance(value, str) and value != "false")):
            return True
        if meaning in ("kind", "stage") and isinstance(value, str) and _PARTIAL_KIND.fullmatch(value):
            return True
    return False


def has_partials(segments: Sequence[Json]) -> bool:
    """By their own word, or because a segment comes again from the same start, grown longer."""
    sample = segments[:SAMPLE]
    if any(map(_meaning, set().union(*sample))) and any(map(is_partial, sample)):
        return True
    return any(
        before.get("start") == item.get("start") != before.get("end", "") and "start" in item and _grows(before, item)
        for before, item in pairwise(sample)
    )


def is_growing(items: Sequence[Json]) -> bool:
    """Whether many of the texts continue the one before, as unmarked partial results do."""
    sample = items[:SAMPLE]
    return sum(_grows(before, item) for before, item in pairwise(sample)) >= max(2, len(sample) / 3)


def is_log(records: Sequence[Json], has_own_names: bool) -> bool:
    """Records that each have a name of their own may have a condition called "partial" or "type"."""
    sample = records[:SAMPLE]
    is_marked = any(is_partial(part) for item in sample for part in (item, *item.values()) if isinstance(part, dict))
    if has_own_names:
        return is_marked and any(_grows(before, item) for before, item in pairwise(sample))
    return (
        is_marked or any(map(_is_flagged, sample)) or _has_kinds(sample) or is_growing(sample) or has_partials(sample)
    )


def _is_flagged(item: Json) -> bool:
    return any(isinstance(value, bool) and _meaning(key) in ("final", "partial") for key, value in item.items())


def _has_kinds(sample: Sequence[Json]) -> bool:
    """Events are named after what a service does, or each kind has fields of its own."""
    for key in (key for key in sample[0] if _meaning(key) == "kind"):
        shapes = {str(item.get(key)): frozenset(item) for item in sample}
        if len(set(shapes.values())) > 1 or any(map(_EVENT_KIND.fullmatch, shapes)):
            return True
    return False


def recordings_in(items: Sequence[Json]) -> str | None:
    """The key under which the items name more than one recording."""
    for key in sorted(set().union(*items[:SAMPLE])):
        if _meaning(key) == "recording":
            names = {name for item in items if isinstance(name := item.get(key), str | int)}
            if key.lower() == "audio":  # which can also hold the sound itself
                names = {name for name in names if AUDIO_SUFFIX.search(str(name)[-10:])}
            if len(names) > 1:
                return key
    return None


def _grows(before: Json, item: Json) -> bool:
    texts = ((before.get(key), new) for key, new in item.items() if isinstance(new, str))
    return any(isinstance(old, str) and _continues(old, new) for old, new in texts) and not recordings_in(
        [before, item]
    )


def _continues(old: str, new: str) -> bool:
    old = old.lower().strip(" .")
    return len(new) > len(old) + 1 > 1 and new.lower().strip().startswith(old) and (" " in new or not new.isascii())
