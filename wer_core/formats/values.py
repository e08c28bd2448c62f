"""Numbers, times, labels and ids, as files spell them."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from typing import Any, TypeVar

from wer_core.problems import InputError

T = TypeVar("T")

AUDIO_SUFFIX = re.compile(r"(?:\.(?:wav|mp3|flac|ogg|oga|opus|m4a|aac|wma|webm|mp4|mov|mkv|amr|aiff?|sph))+$", re.I)


def number(value: Any) -> float:
    """NaN for anything that is no finite number. Numbers often arrive as text, some with a decimal comma."""
    if value is None:
        return math.nan
    try:
        result = float(value.replace(",", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        return math.nan
    return result if math.isfinite(result) else math.nan


def clock(value: str) -> float:
    """Seconds from "1:02:10.5", "0:08" or "7.38"."""
    seconds = 0.0
    for part in value.split(":"):
        seconds = seconds * 60 + number(part)
    return seconds


def label(value: Any) -> str:
    """Zero is a real speaker or channel, and only None is none."""
    return "" if value is None else str(value)


def audio_name(path: str) -> str:
    """A recording's id from its path or link, without the query, which can hold a secret."""
    name = (path.partition("?")[0] if "://" in path else path).replace("\\", "/").rpartition("/")[2]
    return AUDIO_SUFFIX.sub("", name)


def audio_names(paths: list[str]) -> list[str]:
    """As `audio_name`, but with the folders where the names alone would clash."""
    names = [audio_name(path) for path in paths]
    if len(set(names)) == len(set(paths)):
        return names
    return [AUDIO_SUFFIX.sub("", path.partition("?")[0]) for path in paths]


def by_id(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    found: dict[str, T] = {}
    for name, item in pairs:
        if name in found:
            raise InputError(f"it has a duplicate id: “{name[:80]}” appears more than once. Keep one, or rename one.")
        found[name] = item
    return found
