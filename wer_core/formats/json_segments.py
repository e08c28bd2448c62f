"""One recording as a list of timed segments or words, as scripts, chat models and smaller services write it."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from wer_core import headers
from wer_core.formats.event_logs import has_partials, recordings_in
from wer_core.formats.pieces import Piece, in_time_order, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.values import clock
from wer_core.formats.vendors import whisper
from wer_core.formats.vendors.mapping import Json, by_time_if_grouped, duration, listed, phrases_by_channel, reading
from wer_core.problems import InputError

_LISTS = ("segments", "utterances", "sentences", "phrases", "turns", "entries", "transcript", "transcription")
_UNIT = "(time|at|offset)?(s|secs?|seconds|ms|millis|milliseconds)?"
_FIELDS = {
    "text": "text|content|transcript|transcription|sentence",
    "word": "word",
    "start": f"(start|begin){_UNIT}|timestamp",
    "end": f"(end|stop){_UNIT}",
    "speaker": "speaker(id|name|displayname|label)?|spk",
    "channel": "(media|audio)?channel(id|index|tag|number)?",
}
_LATEST = 1e9  # a later time is a clock's, not the recording's
_JITTER = 1.0  # seconds by which a recognizer's own segments may be out of order
_SLOWEST = 20  # seconds per word, beyond which the times are milliseconds


def read_nested(objects: list[Json]) -> Reading | None:
    items = listed(objects[0], *_LISTS)
    return read(items) if items and len(objects) == 1 else None


def read(items: list[Json]) -> Reading | None:
    if not is_segment(items[0]):
        return None
    keys = _keys(tuple(items[0]))
    spoken = keys.get("text") or keys["word"]
    if not all(spoken in item for item in items) or recordings_in(items) or has_partials(items):
        return None
    if any(isinstance(value, str) and _names_a_side(key) for key, value in items[0].items()):
        return None  # a table, with a column for each side
    renamed = {field: key for field, key in keys.items() if field != key}
    pieces = _in_seconds([_piece(item, renamed) for item in items], keys["start"])
    if "word" in keys and "text" not in keys:
        if len({item.channel for item in pieces}) > 1:
            return reading("Timed words", phrases_by_channel(pieces))
        return reading("Timed words", [phrase(join(item.text for item in pieces), pieces)])
    if isinstance(items[0][keys["start"]], list):  # the transformers pipeline, whose clock starts again in every window
        return reading("Timed segments", pieces)
    pieces = by_time_if_grouped(pieces)
    if _starts_again(pieces):
        raise InputError(
            "it holds timed segments whose times start again, as those of several recordings do. "
            "Save each recording as a file of its own, or give each segment a “file”."
        )
    goes_back = any(item.start < before.start - _JITTER for before, item in pairwise(pieces))
    return reading("Timed segments", in_time_order(pieces) if goes_back else pieces)


def is_segment(item: Json) -> bool:
    keys = _keys(tuple(item))
    if not ("start" in keys and keys.keys() & {"text", "word"}):
        return False
    start = item[keys["start"]]
    return start is None or isinstance(start, list) or seconds(start) < _LATEST


def seconds(value: Any) -> float:
    return clock(value.removesuffix("s")) if isinstance(value, str) else duration(value)


@lru_cache(maxsize=4096)
def _names_a_side(key: str) -> bool:
    return headers.means(key, "reference", "hypothesis", "vendor")


@lru_cache(maxsize=256)
def _keys(item: tuple[str, ...]) -> dict[str, str]:
    """What an item with these keys calls each field. The usual name wins over another."""
    plain = {key: key.lower().replace("_", "") for key in sorted(item, key=lambda key: key in _FIELDS)}
    return {field: key for key in plain for field, names in _FIELDS.items() if re.fullmatch(names, plain[key])}


def _piece(item: Json, renamed: dict[str, str]) -> Piece:
    if renamed:
        item = item | {field: item.get(key) for field, key in renamed.items()}
    piece = whisper.segment(item)
    if math.isnan(piece.start):
        piece = piece._replace(start=seconds(item.get("start")), end=seconds(item.get("end")))
    return piece


def _in_seconds(pieces: list[Piece], key: str) -> list[Piece]:
    head = pieces[0]
    is_slow = head.start.is_integer() and head.end - head.start > _SLOWEST * (len(head.text) / 5 + 1)
    if not (is_slow or re.search("ms$|milli", key.lower())):
        return pieces

    def scaled(item: Piece) -> Piece:
        return item._replace(start=item.start / 1000, end=item.end / 1000, words=[*map(scaled, item.words)])

    return [*map(scaled, pieces)]


def _starts_again(pieces: Sequence[Piece]) -> bool:
    """Whether the first speaker, on the first channel, comes back to the time of the first segment."""
    head = pieces[0]
    own = [item for item in pieces if (item.speaker, item.channel) == (head.speaker, head.channel)]
    opening = max(head.start + _JITTER, head.end)
    if len(own) > 1 and all(item.start == head.start < item.end for item in own):
        return True
    return any(item.start < opening <= before.start for before, item in pairwise(own))
