"""Vosk's recognizer results, and its command line."""

from __future__ import annotations

from wer_core.formats.event_logs import is_growing, is_partial
from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import SAMPLE, Json, first, listed, only, reading, text, word

_KEYS = {"text", "result", "partial", "partial_result", "alternatives", "confidence", "spk", "spk_frames"}


def read(objects: list[Json]) -> Reading | None:
    if isinstance(objects[0].get("monologues"), list):
        terms = ([word(item) for item in monologue["terms"]] for monologue in only(objects)["monologues"])
        return reading("Vosk", [phrase(join(item.text for item in words), words) for words in terms])
    if not (any("word" in first(listed(item, "result")) for item in objects) or _is_wordless(objects)):
        return None
    finals = [item for item in objects[:SAMPLE] if "partial" not in item]
    if any(map(is_partial, finals)) or is_growing(finals):
        return None  # somebody's own log around Vosk's words
    return reading("Vosk", [_utterance(first(item.get("alternatives")) or item) for item in objects])


def _is_wordless(objects: list[Json]) -> bool:
    """Results without word times. One that has only a text could be anybody's."""
    if len(objects) == 1 and objects[0].keys() <= {"text"}:
        return False
    if len(objects) > 1 and "confidence" in objects[0]:
        return False  # Vosk gives one only to an alternative
    bests = (first(listed(item, "alternatives")) or item for item in objects)
    is_text = all(isinstance(best.get("text", best.get("partial")), str) for best in bests)
    return is_text and all(item.keys() <= _KEYS and not item.get("result") for item in objects)


def _utterance(item: Json) -> Piece:
    words = [word(entry) for entry in item.get("result") or ()]
    return phrase(text(item.get("text")) or join(entry.text for entry in words), words)
