"""Amazon Transcribe, batch and streaming, Call Analytics and HealthScribe."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, in_time_order, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, attach, first, get, only, reading, text
from wer_core.formats.vendors.streams import Result, has, replay


def read(objects: list[Json]) -> Reading | None:
    if not isinstance(get(objects[0], "results", "transcripts"), list):
        return None
    results = only(objects)["results"]
    speakers = {
        number(item.get("start_time")): label(item.get("speaker_label") or segment.get("speaker_label"))
        for segment in get(results, "speaker_labels", "segments") or ()
        for item in segment.get("items") or ()
    }
    channels = get(results, "channel_labels", "channels") or ()
    phrases = [
        phrase
        for channel in channels
        for phrase in phrases_of(_words(channel.get("items") or [], speakers), label(channel.get("channel_label")))
    ]
    if len(results["transcripts"]) > 1:
        return None  # Amazon writes one, whatever the number of channels
    if len({phrase.channel for phrase in phrases}) < 2:
        phrases = phrases_of(_words(results.get("items") or [], speakers))
    return reading("Amazon Transcribe", phrases, text(first(results["transcripts"]).get("transcript")))


def _words(items: list[Json], speakers: dict[float, str]) -> list[Piece]:
    words: list[Piece] = []
    for item in items:
        best = first(item.get("alternatives"))
        if item.get("type") == "punctuation":
            attach(words, text(best.get("content")))
            continue
        start, end = number(item.get("start_time")), number(item.get("end_time"))
        speaker = label(item.get("speaker_label")) or speakers.get(start, "")
        words.append(Piece(text(best.get("content")), start, end, speaker, number(best.get("confidence"))))
    return words


def read_call_analytics(objects: list[Json]) -> Reading | None:
    if not isinstance(objects[0].get("Transcript"), list):
        return None
    turns = [
        _timed(turn)._replace(
            words=[_timed(item) for item in turn.get("Items") or () if item.get("Type") != "punctuation"]
        )
        for turn in only(objects)["Transcript"]
    ]
    return reading("Amazon Call Analytics", in_time_order(turns))


def _timed(item: Json) -> Piece:
    return Piece(
        text(item["Content"]),
        number(item.get("BeginOffsetMillis")) / 1000,
        number(item.get("EndOffsetMillis")) / 1000,
        label(item.get("ParticipantRole") or item.get("ParticipantId")),
        number(item.get("Confidence")),
    )


def read_health_scribe(objects: list[Json]) -> Reading | None:
    if get(objects[0], "Conversation", "TranscriptSegments") is None:
        return None
    segments = [
        Piece(
            text(item["Content"]),
            number(item.get("BeginAudioTime")),
            number(item.get("EndAudioTime")),
            label(get(item, "ParticipantDetails", "ParticipantRole")),
        )
        for item in get(only(objects), "Conversation", "TranscriptSegments")
    ]
    return reading("Amazon HealthScribe", in_time_order(segments))


def read_stream(events: list[Json]) -> Reading | None:
    if not has(events, lambda event: any(get(result, "IsPartial") is not None for result in _results(event))):
        return None
    return replay("Amazon Transcribe streaming", (_result(item) for event in events for item in _results(event)))


def _results(event: Json) -> list[Json]:
    found = get(event.get("TranscriptEvent", event), "Transcript", "Results")
    return (
        found if isinstance(found, list) else [event] if get(event, "ResultId") and get(event, "Alternatives") else []
    )


def _result(result: Json) -> Result:
    best, is_final = first(get(result, "Alternatives")), not get(result, "IsPartial")
    words = [
        _streamed(item, "Content")._replace(speaker=label(get(item, "Speaker")))
        for item in (is_final and get(best, "Items")) or ()
        if (get(item, "Type") or item.get("item_type")) not in ("punctuation", "speaker-change")
    ]
    whole = _streamed(result | best, "Transcript")._replace(channel=label(get(result, "ChannelId")), words=words)
    return Result(whole, is_final, get(result, "ResultId"))


def _streamed(item: Json, key: str) -> Piece:
    start, end = number(get(item, "StartTime")), number(get(item, "EndTime"))
    return Piece(text(get(item, key)), start, end, confidence=number(get(item, "Confidence")))
