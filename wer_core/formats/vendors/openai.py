"""The streams of OpenAI's API, and Mistral's. Their whole replies have Whisper's shape."""

from __future__ import annotations

from dataclasses import replace

from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import SAMPLE, Json, get, only, reading, text, utterance
from wer_core.formats.vendors.replies import describe
from wer_core.formats.vendors.streams import FINAL, PARTIAL, Result, check_one_session, has, replay
from wer_core.wording import plural

_FILE_STREAMS = {
    "OpenAI API stream": ("transcript.text.delta", "transcript.text.segment", "transcript.text.done"),
    "Mistral stream": ("transcription.text.delta", "transcription.segment", "transcription.done"),
}
_HEARD = "conversation.item.input_audio_transcription."  # the other transcripts in a log are the model's own answers
_REALTIME = "OpenAI realtime"


def read_file_stream(events: list[Json]) -> Reading | None:
    """One file's transcript, sent in parts. The closing event repeats everything before it."""
    for name, kinds in _FILE_STREAMS.items():
        if any(event.get("type") in kinds for event in events[:SAMPLE]):
            _, segments, closing = ([event for event in events if event.get("type") == kind] for kind in kinds)
            if not (segments or closing):
                return Reading(name, failure="The stream ends before its closing event, so it is incomplete.")
            done = only(closing) if closing else {}
            phrases = [utterance(item) for item in segments or done.get("segments") or ()]
            return reading(name, phrases, None if any(item.speaker for item in phrases) else text(done.get("text")))
    return None


def read_realtime(events: list[Json]) -> Reading | None:
    if not has(events, lambda event: label(event.get("type")).startswith((_HEARD, "input_audio_buffer.speech_"))):
        return None
    check_one_session(get(event, "session", "id") for event in events)
    # Transcripts can arrive out of order, so an item takes its place when its audio is first mentioned.
    heard: dict[str, Piece] = {}
    results, errors = [], []
    for event in events:
        kind, name = label(event.get("type")), event.get("item_id")
        if not kind.startswith((_HEARD, "input_audio_buffer.")):
            continue
        item = heard.get(label(name), Piece(""))
        if "audio_start_ms" in event:
            item = item._replace(start=number(event["audio_start_ms"]) / 1000)
        elif "audio_end_ms" in event:
            item = item._replace(end=number(event["audio_end_ms"]) / 1000)
        heard[label(name)] = item
        if kind.endswith(".completed"):
            results.append(Result(item._replace(text=text(event["transcript"])), FINAL, name))
        elif kind.endswith(".failed"):
            errors.append(describe(event.get("error")))
        else:
            results.append(Result(item._replace(text=text(event.get("delta") or event.get("text"))), PARTIAL, name))
    if not any(result.stage == FINAL for result in results):
        if errors:
            return Reading(_REALTIME, failure=f"The vendor replied with an error: {errors[0]}")
        if not any(result.phrase.text for result in results):
            return None  # speech was heard, but transcription was not turned on
    found = replay(_REALTIME, results)
    if not errors:
        return found
    return replace(found, notes=(f"The vendor failed on {plural(len(errors), 'utterance')}: {errors[0]}",))
