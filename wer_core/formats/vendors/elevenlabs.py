"""ElevenLabs Scribe."""

from __future__ import annotations

import math
from dataclasses import replace

from wer_core.formats.pieces import Piece, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, either, get, only, reading, text
from wer_core.rules import is_unspaced
from wer_core.wording import plural


def read(objects: list[Json]) -> Reading | None:
    reply = get(objects[0], "data", "transcription") or objects[0]  # a webhook delivers it wrapped
    if isinstance(reply.get("transcripts"), list):
        channels = reply["transcripts"]
    elif "language_code" in reply and "segments" in reply:
        channels = [{"words": [item for segment in reply["segments"] for item in _segment_entries(segment)]}]
    elif "words" in reply and reply.keys() & {"language_probability", "language_code"} and "segments" not in reply:
        channels = [reply]
    else:
        return None
    only(objects)
    phrases: list[Piece] = []
    spoken, events = "", 0
    for index, channel in enumerate(channels):
        entries = [{"text": channel["text"]}] if "text" in channel and not channel.get("words") else channel["words"]
        speech = [item for item in entries if item.get("type") != "audio_event"]
        events += len(entries) - len(speech)
        words = [_word(item) for item in speech if text(item.get("text"))]
        phrases += phrases_of(words, label(channel.get("channel_index", index)) if len(channels) > 1 else "")
        if len(channels) == 1 and any(item.get("type") == "spacing" or is_unspaced(item["text"]) for item in speech):
            parts = (" " if item.get("type") == "audio_event" else item["text"] for item in entries)
            spoken = " ".join("".join(parts).split())
    result = reading("ElevenLabs", phrases, spoken)
    if not events:
        return result
    return replace(result, stripped=(*result.stripped, f"{plural(events, 'audio event')}, such as laughter"))


def _segment_entries(segment: Json) -> list[Json]:
    speaker = get(segment, "speaker", "name") or get(segment, "speaker", "id") or segment.get("speaker_id")
    return [{"speaker_id": speaker} | item for item in (*(segment.get("words") or [segment]), {"text": " "})]


def _word(item: Json) -> Piece:
    return Piece(
        text(item["text"]),
        number(either(item, "start", "start_time")),
        number(either(item, "end", "end_time")),
        label(item.get("speaker_id")),
        math.exp(min(number(item.get("logprob")), 0.0)),
    )
