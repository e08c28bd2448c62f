"""AssemblyAI: a transcript, its sentences or paragraphs, and streaming v2 and v3."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, phrase, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, listed, only, reading, text, utterance, word
from wer_core.formats.vendors.streams import FINAL, FORMATTED, PARTIAL, Result, check_one_session, has, replay

_V2_STAGES = {"PartialTranscript": PARTIAL, "FinalTranscript": FINAL}
_UNKNOWN_SPEAKER = "UNKNOWN"


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if {"id", "confidence", "audio_duration"} <= head.keys() and listed(head, "sentences", "paragraphs"):
        return reading("AssemblyAI", map(_utterance, listed(only(objects), "sentences", "paragraphs")))
    is_complete = head.get("status") == "completed" and head.keys() & {"text", "words", "utterances"}
    if not (is_complete and head.keys() & {"audio_url", "audio_src_url", "audio_duration"}):
        return None
    reply = only(objects)
    utterances = reply.get("utterances") or ()
    channels: dict[str, list[Piece]] = {}
    for item in reply.get("words") or ():
        channels.setdefault(label(item.get("channel")), []).append(word(item, per_second=1000))
    if utterances and (not channels or len(channels) > 1 or any(item.get("channel") for item in utterances)):
        phrases = [_utterance(item) for item in utterances]
    else:
        phrases = [item for channel, words in channels.items() for item in phrases_of(words, channel)]
        if utterances and not any(item.speaker for item in phrases):
            phrases = [_utterance(item) for item in utterances]
    return reading("AssemblyAI", phrases, text(reply.get("text")))


def _utterance(item: Json) -> Piece:
    return utterance(item, per_second=1000)


def read_stream(events: list[Json]) -> Reading | None:
    if has(events, _is_turn):
        check_one_session(event.get("id") for event in events if event.get("type") == "Begin")
        revised = {item["turn_order"]: item for event in events for item in listed(event, "revisions")}
        turns = (_turn(event, revised.get(event["turn_order"], {})) for event in events if _is_turn(event))
        return replay("AssemblyAI streaming", turns, keeps_open_turns=True)
    if has(events, _is_v2):
        check_one_session(event.get("session_id") for event in events)
        return replay("AssemblyAI streaming", map(_v2_result, filter(_is_v2, events)))
    return None


def _is_turn(event: Json) -> bool:
    return "turn_order" in event and "end_of_turn" in event


def _turn(event: Json, revision: Json) -> Result:
    """A revision gives a turn's words again, with better speakers."""
    speaker = label(revision.get("speaker_label") or event.get("speaker_label")).replace(_UNKNOWN_SPEAKER, "")
    words = [word(item, per_second=1000) for item in revision.get("words") or event.get("words") or ()]
    words = [item._replace(speaker="") if item.speaker == _UNKNOWN_SPEAKER else item for item in words]
    item = phrase(text(event["transcript"]), words)
    stage = PARTIAL if not event["end_of_turn"] else FORMATTED if event.get("turn_is_formatted") else FINAL
    return Result(item._replace(speaker=speaker or item.speaker), stage, event["turn_order"])


def _is_v2(event: Json) -> bool:
    return label(event.get("message_type")) in _V2_STAGES


def _v2_result(event: Json) -> Result:
    start, end = number(event.get("audio_start")) / 1000, number(event.get("audio_end")) / 1000
    stage = _V2_STAGES[event["message_type"]]
    if stage == PARTIAL:
        return Result(Piece(text(event["text"])), PARTIAL)
    item = _utterance(event)._replace(start=start, end=end)
    return Result(item, FORMATTED if event.get("text_formatted") else FINAL, event.get("audio_start"))
