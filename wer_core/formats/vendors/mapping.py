"""What the vendors' readers share."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from rapidfuzz.distance import Levenshtein

from wer_core.formats import pieces
from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading, speech
from wer_core.formats.values import label, number
from wer_core.problems import InputError

Json = dict[str, Any]

SAMPLE = 100  # objects, which are enough to tell a format by


def only(objects: Sequence[Json]) -> Json:
    if len(objects) > 1:
        raise InputError(f"it holds {len(objects):,} whole replies. Save each recording's reply as a file of its own.")
    return objects[0]


def get(item: Any, *path: str) -> Any:
    """The value under camelCase or PascalCase keys or their snake_case twins, or None."""
    for key in path:
        if not isinstance(item, dict):
            return None
        item = item[key] if key in item else item.get(_snake_case(key))
    return item


def either(item: Json, *keys: str) -> Any:
    """The first of these values that is not null. Zero counts."""
    for key in keys:
        if (value := item.get(key)) is not None:
            return value
    return None


def inner(item: Json, *keys: str) -> Json | None:
    """The first object under one of these keys, for a reply that may come wrapped."""
    return next((item[key] for key in keys if isinstance(item.get(key), dict)), None)


def listed(item: Json, *keys: str) -> list[Json]:
    """The first list of objects under one of these keys, or an empty one."""
    for key in keys:
        if isinstance(found := item.get(key), list) and found and isinstance(found[0], dict):
            return found
    return []


def first(alternatives: list[Json] | None) -> Json:
    """The others are rival guesses, never more speech."""
    return alternatives[0] if alternatives else {}


def text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise TypeError("text was expected")
    return label(value).strip()


def word(item: Json, per_second: float = 1) -> Piece:
    """A word or phrase under the names that most vendors use."""
    return Piece(
        text(either(item, "punctuated_word", "word", "text")),
        number(item.get("start")) / per_second,
        number(item.get("end")) / per_second,
        label(item.get("speaker")),
        number(either(item, "confidence", "probability", "score", "conf")),
    )


def utterance(item: Json, per_second: float = 1) -> Piece:
    """A phrase with its channel and its words, under the names that most vendors use."""
    found = word(item, per_second)
    return found._replace(
        speaker=found.speaker or label(item.get("speaker_id")),
        channel=label(item.get("channel")),
        words=[word(entry, per_second) for entry in item.get("words") or ()],
    )


def protobuf_piece(spelling: str, item: Json) -> Piece:
    """Protobuf leaves out a start of zero."""
    start, end = item.get("start") or get(item, "startTime"), item.get("end") or get(item, "endTime")
    return Piece(spelling, duration(start or 0) if end else math.nan, duration(end))


def duration(value: Any) -> float:
    """Seconds from a protobuf duration: "1.3s", {"seconds": "1", "nanos": 300000000}, or a plain number."""
    if isinstance(value, dict):
        return number(value.get("seconds", 0)) + number(value.get("nanos", 0)) / 1e9
    return number(value.removesuffix("s") if isinstance(value, str) else value)


def attach(words: list[Piece], mark: str) -> None:
    """Punctuation joins the word before it."""
    if words:
        words[-1] = words[-1]._replace(text=words[-1].text + mark)


def phrases_by_channel(words: Iterable[Piece]) -> list[Piece]:
    channels: dict[str, list[Piece]] = {}
    for item in words:
        channels.setdefault(item.channel, []).append(item)
    return [item for channel, own in channels.items() for item in pieces.phrases_of(own, channel)]


def by_time_if_grouped(phrases: list[Piece]) -> list[Piece]:
    """All of one speaker and then all of the next is how tracks that were transcribed apart get saved."""
    runs = [speaker for speaker, _ in groupby(item.speaker for item in phrases)]
    return pieces.in_time_order(phrases) if 1 < len(runs) == len(set(runs)) else phrases


def reading(name: str, phrases: Iterable[Piece], full_text: str | None = None, words: Sequence[Piece] = ()) -> Reading:
    """One recording. Several channels are merged by the start of their phrases, and `full_text` is then unused."""
    channels: dict[str, list[Piece]] = {}
    phrases = [item for item in phrases if item.text]
    for item in phrases:
        channels.setdefault(item.channel, []).append(item)
    if len(channels) < 2:
        return Reading(name, speech(pieces.transcript(phrases, full_text or None, words)))
    distinct: list[list[Piece]] = []
    for channel in channels.values():
        if not any(_is_copy(channel, other) for other in distinct):
            distinct.append(channel)
    merged = [_by_channel(item) for channel in distinct for item in channel] if len(distinct) > 1 else distinct[0]
    result = Reading(name, speech(pieces.transcript(pieces.in_time_order(merged))))
    if len(distinct) < len(channels):
        return replace(result, stripped=("A channel that repeats another: the same audio was transcribed twice",))
    return result


def _by_channel(item: Piece) -> Piece:
    """Each channel is a party of its own, and vendors number the speakers of each from the start."""

    def party(speaker: str) -> str:
        if len(speaker) == 1:
            return f"Channel {item.channel}, speaker {speaker}"
        return speaker or f"Channel {item.channel}"

    words = [Piece(w.text, w.start, w.end, party(w.speaker or item.speaker), w.confidence) for w in item.words]
    return item._replace(speaker=party(item.speaker), words=words)


def _is_copy(channel: list[Piece], other: list[Piece]) -> bool:
    """Nearly the same words from the same moment on. Two parties who each say "hello" do so at different times."""
    if abs(channel[0].start - other[0].start) > 0.25:
        return False
    a, b = (re.findall(r"\w+", " ".join(item.text for item in side).lower())[:2000] for side in (channel, other))
    if len(a) < 3 and math.isnan(channel[0].start):
        return False
    return Levenshtein.normalized_similarity(a, b) >= 0.85


@cache
def _snake_case(key: str) -> str:
    return re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", key).lstrip("_")
