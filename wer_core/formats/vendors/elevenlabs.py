"""ElevenLabs Scribe, batch and realtime."""

from __future__ import annotations

import math
from dataclasses import replace

from wer_core.formats.pieces import Piece, phrase, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, either, first, get, listed, only, reading, text
from wer_core.formats.vendors.streams import FINAL, PARTIAL, Result, check_one_session, has, replay
from wer_core.rules import is_unspaced
from wer_core.wording import plural

_CHANNEL_KEYS = {"channel_index", "language_probability", "language_code"}
# One utterance can come in each of these forms. The first that a log has gives its utterances.
_COMMITTED = (
    *("committed_transcript", "committed_transcript_with_timestamps", "diarized_transcript"),
    *("final_transcript", "final_transcript_with_timestamps"),
)
_PARTIAL, _TIMED = "partial_transcript", "_with_timestamps"


def read(objects: list[Json]) -> Reading | None:
    reply = get(objects[0], "data", "transcription") or objects[0]  # a webhook delivers it wrapped
    if not isinstance(reply, dict):
        return None
    if reply.get("transcripts") == [] or first(listed(reply, "transcripts")).keys() & _CHANNEL_KEYS:
        channels = reply["transcripts"]
    elif "language_code" in reply and "segments" in reply:
        channels = [{"words": [item for segment in reply["segments"] for item in _segment_entries(segment)]}]
    elif "words" in reply and reply.keys() & {"language_probability", "language_code"} and "segments" not in reply:
        channels = _separated(reply)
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


def _separated(reply: Json) -> list[Json]:
    """The combined style sorts the words of all channels by time, which shreds overlapping sentences."""
    channels: dict[int, list[Json]] = {}
    for item in reply["words"] or ():
        if (index := item.get("channel_index")) is not None:
            channels.setdefault(index, []).append(item)
    if len(channels) < 2:
        return [reply]
    return [{"channel_index": index, "words": words} for index, words in channels.items()]


def read_stream(events: list[Json]) -> Reading | None:
    if not has(events, lambda event: event.get("message_type") in (_PARTIAL, *_COMMITTED)):
        return None
    check_one_session(event.get("session_id") for event in events)
    forms = {kind: [event for event in events if event.get("message_type") == kind] for kind in _COMMITTED}
    main = next((kind for kind in _COMMITTED if forms[kind]), _COMMITTED[0])
    timed: dict[tuple[str, str], list[Json]] = {}
    for event in reversed(forms["diarized_transcript"] or forms[f"{main.removesuffix(_TIMED)}{_TIMED}"]):
        timed.setdefault(_said(event), []).append(event)
    results = []
    for event in events:
        if event.get("message_type") in (main, _PARTIAL):
            spoken, channel = _said(event)
            twins = timed.get((spoken, channel)) if event["message_type"] == main else None
            entries = listed(twins.pop() if twins else event, "words")
            for item in entries:
                spoken = spoken.replace(item["text"], " ", 1) if item.get("type") == "audio_event" else spoken
            words = [_word(item) for item in entries if item.get("type", "word") == "word"]
            stage = FINAL if event["message_type"] == main else PARTIAL
            results.append(Result(phrase(" ".join(spoken.split()), words, channel), stage))
    return replay("ElevenLabs realtime", results)


def _said(event: Json) -> tuple[str, str]:
    return text(event["text"]), label(event.get("channel_index"))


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
