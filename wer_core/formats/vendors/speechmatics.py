"""Speechmatics json-v2, batch and real-time, and its format 1.0."""

from __future__ import annotations

from wer_core.formats.pieces import Piece, join, phrases_of
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, attach, first, listed, only, reading, text
from wer_core.formats.vendors.streams import check_one_session

_UNKNOWN_SPEAKER = "UU"
_REAL_TIME = ("AddTranscript", "AddPartialTranscript", "RecognitionStarted", "EndOfTranscript")


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if any(item.get("message") in _REAL_TIME for item in objects):
        replies = [item for item in objects if item.get("message") == "AddTranscript"]
        check_one_session(item.get("id") for item in objects if item.get("message") == "RecognitionStarted")
    elif _is_batch(head):
        replies = [only(objects)]
    elif "name" in first(listed(head, "words")) or (head.get("words") == [] and "job" in head):
        return reading("Speechmatics 1.0", phrases_of(_old_words(only(objects))))
    else:
        return None
    channels: dict[str, list[Json]] = {}
    channel = ""
    for reply in replies:
        for result in reply.get("results") or ():
            channel = label(result.get("channel", reply.get("channel", channel)))
            channels.setdefault(channel, []).append(result)
    # The stated word delimiter is not trusted: it can be empty for English. The script decides.
    phrases = [item for name in channels for item in phrases_of(_words(channels[name]), name)]
    return reading("Speechmatics", phrases, join(item.text for item in phrases))


def _is_batch(reply: Json) -> bool:
    result = first(listed(reply, "results"))
    if "alternatives" in result:
        return "content" in first(result["alternatives"])
    return result.get("type") == "speaker_change" or ("format" in reply and reply.get("results") == [])


def _words(results: list[Json]) -> list[Piece]:
    words: list[Piece] = []
    prefix, is_joined = "", False
    for result in results:
        best = first(result.get("alternatives"))
        content = text(best.get("content"))
        side = result.get("attaches_to", "previous") if result.get("type") == "punctuation" else "none"
        if not content:
            continue
        if side == "next":
            prefix += content
        elif side != "none" or is_joined:
            attach(words, content)
            is_joined = side == "both"
        else:
            start, end = number(result.get("start_time")), number(result.get("end_time"))
            speaker = label(best.get("speaker"))
            speaker = "" if speaker == _UNKNOWN_SPEAKER else speaker
            words.append(Piece(prefix + content, start, end, speaker, number(best.get("confidence"))))
            prefix = ""
    return words


def _old_words(reply: Json) -> list[Piece]:
    turns = sorted((number(turn.get("time")), label(turn.get("name"))) for turn in reply.get("speakers") or ())[::-1]
    words: list[Piece] = []
    speaker = ""
    for item in reply["words"]:
        name, start = text(item["name"]), number(item.get("time"))
        while turns and turns[-1][0] <= start:
            speaker = turns.pop()[1]
        if name in (".", ",", "?", "!"):
            attach(words, name)
        else:
            end = start + number(item.get("duration"))
            known = "" if speaker == _UNKNOWN_SPEAKER else speaker
            words.append(Piece(name, start, end, known, number(item.get("confidence"))))
    return words
