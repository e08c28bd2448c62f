"""Rev AI, asynchronous and streaming."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, first, only, reading, text
from wer_core.formats.vendors.streams import FINAL, PARTIAL, Result, check_one_session, has, replay


def read(objects: list[Json]) -> Reading | None:
    monologues = objects[0].get("monologues")
    if isinstance(monologues, list) and "terms" not in first(monologues):
        return reading("Rev AI", map(_monologue, only(objects)["monologues"]))
    return None


def read_stream(events: list[Json]) -> Reading | None:
    if not has(events, _is_result):
        return None
    check_one_session(event.get("id") for event in events if event.get("type") == "connected")
    return replay("Rev AI streaming", map(_result, filter(_is_result, events)))


def _is_result(event: Json) -> bool:
    return "elements" in event and event.get("type") in ("partial", "final")


def _result(event: Json) -> Result:
    if event["type"] == "final":
        return Result(_monologue(event), FINAL)
    return Result(Piece(text(first(event["elements"]).get("value"))), PARTIAL)  # only whether it has words matters


def _monologue(monologue: Json) -> Piece:
    speaker = label(monologue.get("speaker"))
    spoken, words, follows_word = [], [], False
    for item in monologue["elements"]:
        is_word = item.get("type") != "punct"
        # Spaces are elements too, unless punctuation was turned off.
        spoken += [" " if is_word and follows_word else "", item["value"]]
        follows_word = is_word
        if is_word:
            start, end = number(item.get("ts")), number(item.get("end_ts"))
            who = speaker or label(item.get("speaker_id"))
            words.append(Piece(text(item["value"]), start, end, who, number(item.get("confidence"))))
    return phrase(join("".join(spoken).split()), words)
