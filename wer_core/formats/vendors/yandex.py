"""Yandex SpeechKit v1, v2 and v3."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import SAMPLE, Json, duration, first, get, only, reading, text
from wer_core.formats.vendors.replies import is_plain_speech
from wer_core.formats.vendors.streams import check_one_session

_EVENTS = ("finalRefinement", "eouUpdate", "audioCursors")


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if head.keys() == {"result"} and isinstance(head["result"], str) and is_plain_speech(head["result"]):
        return reading("Yandex SpeechKit v1", [], text(only(objects)["result"]))
    chunks = get(head, "response", "chunks") or head.get("chunks")
    is_yandex = "yandex" in label(get(head, "response", "@type")) or get(head, "response", "chunks") == []
    if is_yandex or (isinstance(chunks, list) and "alternatives" in first(chunks)):
        only(objects)
        return reading("Yandex SpeechKit v2", [_chunk(chunk) for chunk in chunks or ()])
    events = [item["result"] if isinstance(item.get("result"), dict) else item for item in objects]
    if any(map(_is_event, events[:SAMPLE])):
        check_one_session(get(event, "sessionUuid", "uuid") for event in events)
        return reading("Yandex SpeechKit v3", _utterances(events))
    return None


def _is_event(event: Json) -> bool:
    has_text = any(get(event, key, "alternatives") is not None for key in ("final", "partial"))
    return has_text or any(isinstance(get(event, key), dict) for key in _EVENTS)


def _chunk(chunk: Json) -> Piece:
    best = first(chunk.get("alternatives"))
    words = [
        Piece(text(item.get("word")), duration(get(item, "startTime") or 0), duration(get(item, "endTime")))
        for item in best.get("words") or ()
    ]
    return phrase(text(best.get("text")), words, label(get(chunk, "channelTag")))


def _utterances(events: list[Json]) -> list[Piece]:
    """Each arrives as `final` and may come again, refined, under the same channel and index."""
    utterances: list[Piece] = []
    finals: dict[str, list[int]] = {}
    indexed: dict[tuple[str, str], int] = {}
    for event in events:
        refinement = get(event, "finalRefinement")
        update = get(refinement, "normalizedText") if refinement else event.get("final")
        if update is None:
            continue
        channel = label(get(event, "channelTag") or get(update, "channelTag")) or "0"
        item = _utterance(first(update.get("alternatives")), channel)
        cursor = get(event, "audioCursors", "finalIndex")
        earlier = finals.setdefault(channel, [])
        index = label(get(refinement, "finalIndex") or 0) if refinement else label(cursor) or str(len(earlier))
        position = indexed.get((channel, index))
        if refinement and (position is None or get(refinement, "finalIndex") is None) and earlier:
            position = earlier[-1]
        if refinement and position is not None and position >= 0:
            utterances[position] = item if item.words else utterances[position]._replace(text=item.text)
        else:
            earlier.append(-1 if refinement else len(utterances))  # no refinement replaces another
            indexed[channel, index] = earlier[-1]
            utterances.append(item)
    return utterances


def _utterance(best: Json, channel: str) -> Piece:
    # The utterance's own start is only where the one before it ended, so its words come first.
    words = [_timed(item) for item in best.get("words") or ()]
    return phrase(text(best.get("text")), words, channel) if words else _timed(best)._replace(channel=channel)


def _timed(item: Json) -> Piece:
    start, end = number(get(item, "startTimeMs") or 0), number(get(item, "endTimeMs"))
    return Piece(text(item.get("text")), start / 1000, end / 1000)
