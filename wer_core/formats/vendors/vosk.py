"""Vosk's recognizer results, and its command line."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import Json, first, only, reading, text, word

_KEYS = {"text", "result", "partial", "partial_result", "alternatives", "confidence", "spk", "spk_frames"}


def read(objects: list[Json]) -> Reading | None:
    if isinstance(objects[0].get("monologues"), list):
        terms = ([word(item) for item in monologue["terms"]] for monologue in only(objects)["monologues"])
        return reading("Vosk", [phrase(join(item.text for item in words), words) for words in terms])
    has_words = any(isinstance(found := item.get("result"), list) and "word" in first(found) for item in objects)
    is_alike = all(item.keys() <= _KEYS for item in objects) and objects != [{"text": objects[0].get("text")}]
    if not (has_words or is_alike) or isinstance(objects[0].get("result"), dict):
        return None
    return reading("Vosk", [_utterance(first(item.get("alternatives")) or item) for item in objects])


def _utterance(item: Json) -> Piece:
    words = [word(entry) for entry in item.get("result") or ()]
    return phrase(text(item.get("text")) or join(entry.text for entry in words), words)
