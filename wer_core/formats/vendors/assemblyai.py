"""AssemblyAI."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label
from wer_core.formats.vendors.mapping import Json, only, reading, text, word
from wer_core.formats.vendors.replies import job_status


def read(objects: list[Json]) -> Reading | None:
    if "status" not in objects[0] or not objects[0].keys() & {"audio_url", "audio_src_url", "audio_duration"}:
        return None
    reply = only(objects)
    if reply["status"] != "completed":
        return job_status(reply["status"])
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
    words = [word(entry, per_second=1000) for entry in item.get("words") or ()]
    return word(item, per_second=1000)._replace(channel=label(item.get("channel")), words=words)
