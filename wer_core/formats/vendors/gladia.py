"""Gladia v2, pre-recorded and live."""

from __future__ import annotations

from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import Json, get, inner, only, reading, text, utterance
from wer_core.formats.vendors.streams import Result, check_one_session, has, replay


def read(objects: list[Json]) -> Reading | None:
    if _transcription(objects[0]) is None:
        return None
    found = _transcription(only(objects)) or {}
    return reading("Gladia", map(utterance, found.get("utterances") or ()), text(found["full_transcript"]))


def _transcription(reply: Json) -> Json | None:
    """A job has it under `result`, and a callback under `payload`."""
    found = inner(inner(reply, "result", "payload") or reply, "transcription") or reply
    return found if "full_transcript" in found and (found is not reply or "utterances" in found) else None


def read_stream(events: list[Json]) -> Reading | None:
    if not has(events, _is_result):
        return None
    check_one_session(event.get("session_id") for event in events)
    found = (event["data"] for event in events if _is_result(event))
    return replay("Gladia streaming", (Result(utterance(item["utterance"]), bool(item["is_final"])) for item in found))


def _is_result(event: Json) -> bool:
    return event.get("type") == "transcript" and isinstance(get(event, "data", "utterance"), dict)
