"""T-Bank VoiceKit, which looks like Google but times each result and counts channels from zero."""

from __future__ import annotations

from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading
from wer_core.formats.values import label
from wer_core.formats.vendors.mapping import Json, first, get, inner, listed, only, protobuf_piece, reading, text


def read(objects: list[Json]) -> Reading | None:
    results = listed(inner(objects[0], "response") or objects[0], "results")
    if not (isinstance(get(first(results), "endTime"), str | dict) and "alternatives" in results[0]):
        return None
    if any(
        result.keys() - {"alternatives", "channel", "start_time", "end_time", "startTime", "endTime"}
        for result in results
    ):
        return None
    only(objects)
    return reading("T-Bank VoiceKit", map(_phrase, results))


def _phrase(result: Json) -> Piece:
    best = first(result.get("alternatives"))
    words = [protobuf_piece(text(word["word"]), word) for word in best.get("words") or ()]
    return protobuf_piece(text(best.get("transcript")), result)._replace(
        channel=label(result.get("channel", 0)), words=words
    )
