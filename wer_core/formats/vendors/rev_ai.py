"""Rev AI, asynchronous and streaming."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, first, only, reading, text


def read(objects: list[Json]) -> Reading | None:
    monologues = objects[0].get("monologues")
    if isinstance(monologues, list) and "terms" not in first(monologues):
        return reading("Rev AI", map(_monologue, only(objects)["monologues"]))
    if any("elements" in item and "type" in item for item in objects[:100]):
        return reading("Rev AI streaming", [_monologue(item) for item in objects if item.get("type") == "final"])
    return None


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
