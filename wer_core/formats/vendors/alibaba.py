"""Alibaba Cloud: DashScope's file transcription, and the short-sentence service."""

from __future__ import annotations

from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, first, listed, only, reading, text
from wer_core.formats.vendors.replies import error_reply

_SUCCESS = 20000000


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if "channel_id" in first(listed(head, "transcripts")):
        channels = only(objects)["transcripts"]
        phrases = [
            _piece(item)._replace(channel=label(channel["channel_id"]), words=[*map(_piece, item.get("words") or ())])
            for channel in channels
            for item in (
                channel["sentences"] if len(channels) > 1 and channel["text"] else listed(channel, "sentences")
            )
        ]
        return reading("Alibaba DashScope", phrases, text(channels[0]["text"]))
    if "task_id" in head and isinstance(head.get("result"), str) and number(head.get("status")) >= _SUCCESS:
        if number(only(objects)["status"]) != _SUCCESS:
            return error_reply(head)
        return reading("Alibaba NLS", [], text(head["result"]))
    return None


def _piece(item: Json) -> Piece:
    start, end = number(item.get("begin_time")) / 1000, number(item.get("end_time")) / 1000
    return Piece(text(item["text"]), start, end, label(item.get("speaker_id")))
