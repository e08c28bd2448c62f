"""Deepgram, pre-recorded, streaming and Flux."""

from __future__ import annotations

import math

from wer_core.formats.pieces import Piece, phrase, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, first, get, only, reading, text, word
from wer_core.formats.vendors.streams import FINAL, PARTIAL, Result, check_one_session, has, replay


def read(objects: list[Json]) -> Reading | None:
    if get(objects[0], "results", "channels") is None:
        return None
    return _recorded(only(objects)["results"])


def read_stream(events: list[Json]) -> Reading | None:
    if has(events, _is_message):
        messages = list(filter(_is_message, events))
        check_one_session(get(item, "metadata", "request_id") for item in messages)
        return replay("Deepgram streaming", map(_message, messages))
    if has(events, _is_turn):
        turns = list(filter(_is_turn, events))
        check_one_session(item.get("request_id") for item in turns)
        return replay("Deepgram Flux", map(_turn, turns), keeps_open_turns=True)
    return None


def _is_message(event: Json) -> bool:
    return isinstance(channel := event.get("channel"), dict) and channel.get("alternatives") is not None


def _is_turn(event: Json) -> bool:
    return "turn_index" in event and "event" in event and "transcript" in event


def _turn(event: Json) -> Result:
    start, end = number(event.get("audio_window_start")), number(event.get("audio_window_end"))
    item = _phrase(event, "")
    item = item._replace(start=start, end=end) if math.isnan(item.start) else item
    return Result(item, event["event"] == "EndOfTurn", event["turn_index"])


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


def _message(message: Json) -> Result:
    best, channel = first(message["channel"]["alternatives"]), label((message.get("channel_index") or [None])[0])
    if not message.get("is_final"):
        return Result(Piece(text(best.get("transcript")), channel=channel), PARTIAL)
    item = _phrase(best, channel)
    return Result(item if item.words else item._replace(start=number(message.get("start"))), FINAL)


def _phrase(item: Json, channel: str) -> Piece:
    result = phrase(text(item.get("transcript")), _words(item), channel, number(item.get("confidence")))
    if "start" not in item:
        return result
    timed = word(item)
    return result._replace(start=timed.start, end=timed.end, speaker=timed.speaker or result.speaker)


def _words(item: Json) -> list[Piece]:
    return [word(entry) for entry in item.get("words") or ()]
