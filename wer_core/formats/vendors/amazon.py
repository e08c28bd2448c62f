"""Amazon Transcribe and Call Analytics."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, in_time_order, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, attach, first, get, only, reading, text


def read(objects: list[Json]) -> Reading | None:
    if get(objects[0], "results", "transcripts") is None:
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
