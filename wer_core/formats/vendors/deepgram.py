"""Deepgram, pre-recorded and streaming."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, phrase, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, first, get, only, reading, text, word


def read(objects: list[Json]) -> Reading | None:
    if get(objects[0], "results", "channels") is not None:
        return _recorded(only(objects)["results"])
    messages = [item for item in objects if get(item, "channel", "alternatives") is not None]
    if not messages:
        return None
    return reading("Deepgram streaming", [_message(item) for item in messages if item.get("is_final")])


def _recorded(results: Json) -> Reading:
    channels = [first(channel.get("alternatives")) for channel in results["channels"]]
    if len(channels) == 1:
        words = _words(channels[0])
        spoken = text(channels[0].get("transcript"))
        # `transcript` can be bare lower case while the words carry the punctuation.
        is_bare = spoken.islower() and any("punctuated_word" in item for item in channels[0].get("words") or ())
        is_complete = len(words) >= len(spoken.split())
        return reading("Deepgram", phrases_of(words), None if is_bare and is_complete else spoken)
    if utterances := results.get("utterances"):
        return reading("Deepgram", [_phrase(item, label(item.get("channel"))) for item in utterances])
    return reading(
        "Deepgram",
        [
            item
            for index, best in enumerate(channels)
            for item in phrases_of(_words(best), str(index)) or [_phrase(best, str(index))]
        ],
    )


def _message(message: Json) -> Piece:
    result = _phrase(first(message["channel"]["alternatives"]), label((message.get("channel_index") or [None])[0]))
    return result if result.words else result._replace(start=number(message.get("start")))


def _phrase(item: Json, channel: str) -> Piece:
    result = phrase(text(item.get("transcript")), _words(item), channel, number(item.get("confidence")))
    if "start" not in item:
        return result
    timed = word(item)
    return result._replace(start=timed.start, end=timed.end, speaker=timed.speaker or result.speaker)


def _words(item: Json) -> list[Piece]:
    return [word(entry) for entry in item.get("words") or ()]
