"""Whisper's command line, WhisperX, whisper.cpp, the OpenAI API, and the many tools that copy their shape."""

from __future__ import annotations

import re
from dataclasses import replace

import regex

from wer_core.formats.event_logs import has_partials, is_growing, recordings_in
from wer_core.formats.pieces import Piece, join, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.values import clock, label, number
from wer_core.formats.vendors.mapping import (
    Json,
    by_time_if_grouped,
    first,
    get,
    listed,
    only,
    phrases_by_channel,
    reading,
    text,
    utterance,
    word,
)
from wer_core.formats.vendors.replies import is_plain_speech
from wer_core.rules import is_unspaced

_TEXT_KEYS = {"text", "word", "words"}
_WRITTEN = regex.compile(r"^ \S|\p{Lu}|[.,?!。，？！](?:\s|$)")
_CONTROL = re.compile(r"\[(?:_[A-Z]+_\d*|BLANK_AUDIO|SPEAKER_TURN)\]|<\|[^|>]*\|>")


def read(objects: list[Json]) -> Reading | None:
    reply = objects[0]
    has_lists = any(isinstance(reply.get(key), list) for key in ("segments", "chunks", "words", "word_segments"))
    if len(objects) > 1 or not (has_lists or isinstance(reply.get("text"), str)):
        return None
    entries, spoken = listed(reply, "segments", "chunks"), without_controls(reply.get("text"))
    if recordings_in(entries) or not is_plain_speech(spoken):
        return None
    if entries and (not entries[0].keys() & _TEXT_KEYS or has_partials(entries)):
        if not spoken:
            return None
        entries = []
    segments = by_time_if_grouped([segment(item) for item in entries])
    timed = listed(reply, "words") or ([] if segments else listed(reply, "word_segments"))
    words = [word(item) for item in timed]
    has_speakers = any(item.speaker for item in segments)
    if has_speakers:
        spoken = ""  # the full text may carry the labels
    elif words and not segments and len({item.get("channel") for item in timed}) > 1:
        segments = phrases_by_channel(map(utterance, timed))
    elif not (spoken or segments):
        spoken = join(item.text for item in words)
    if words and not (spoken or segments):
        raise KeyError("word")
    name = (
        "WhisperX" if "word_segments" in reply else "OpenAI API" if reply.keys() & {"usage", "task"} else "Whisper JSON"
    )
    return reading(name, segments, spoken, () if has_speakers else words)


def read_batch(objects: list[Json]) -> Reading | None:
    """The transformers pipeline, given several recordings. Only their order tells them apart."""
    if len(objects) < 2 or not all(item.keys() in ({"text"}, {"text", "chunks"}, {"error"}) for item in objects):
        return None
    if not any("chunks" in item or _WRITTEN.search(label(item.get("text"))) for item in objects):
        return None  # Vosk's utterances of one recording, which have neither capitals nor punctuation
    if is_growing(objects):
        return None
    found = {
        str(position): None
        if "error" in item
        else transcript(map(segment, item.get("chunks") or ()), without_controls(item["text"]))
        for position, item in enumerate(objects, 1)
    }
    return Reading("transformers batch", speech(found), ordered=True)


def read_cpp(objects: list[Json]) -> Reading | None:
    found = objects[0].get("transcription")
    if not isinstance(found, list) or (found and "text" not in first(listed(objects[0], "transcription"))):
        return None
    if found and not found[0].keys() <= {"text"} and not found[0].keys() & {"offsets", "timestamps", "tokens"}:
        return None
    segments = [
        _cpp_piece(item)._replace(speaker=label(item.get("speaker")).strip("?"), words=_cpp_words(item))
        for item in only(objects)["transcription"]
    ]
    # Joined as they are, because a segment can start in the middle of a word.
    result = reading("whisper.cpp", segments, without_controls("".join(item["text"] for item in found)))
    if any("\ufffd" in item.text for item in segments):
        return replace(result, notes=("Some characters are broken in the file, and are shown as \ufffd.",))
    return result


def repair_cpp(data: bytes) -> bytes:
    """Older builds of whisper.cpp cut a character in two between tokens, which leaves the file invalid UTF-8."""
    if data.lstrip()[:1] == b"{" and b'"transcription"' in data[:5000] and b'"tokens"' in data:
        return data.decode(errors="replace").encode()
    return data


def without_controls(value: object) -> str:
    spoken = text(value)
    return " ".join(_CONTROL.sub(" ", spoken).split()) if _CONTROL.search(spoken) else spoken


def segment(item: Json) -> Piece:
    if not item.keys() & _TEXT_KEYS:
        raise KeyError("text")
    piece = word(item)
    if isinstance(stamp := item.get("timestamp"), list) and stamp:  # the transformers pipeline
        piece = piece._replace(start=number(stamp[0]), end=number(stamp[1]))
    elif isinstance(stamp, str):
        piece = piece._replace(start=clock(stamp))
    entries = item.get("words") or ()
    words = [word(entry) for entry in entries]
    raw = [label(entry.get("word")) for entry in entries]
    if piece.text.count(" ") + 1 < len(raw) and any(entry.startswith(" ") for entry in raw):
        words = _whole_words(raw, words)
    spoken = without_controls(piece.text) or join(entry.text for entry in words)
    speaker = piece.speaker or label(item.get("speaker_id"))
    channel = label(item.get("channel", item.get("channel_id")))
    return Piece(spoken, piece.start, piece.end, speaker, piece.confidence, channel, words)


def _cpp_piece(item: Json) -> Piece:
    start, end = number(get(item, "offsets", "from")), number(get(item, "offsets", "to"))
    return Piece(without_controls(item["text"]), start / 1000, end / 1000, confidence=number(item.get("p")))


def _cpp_words(segment: Json) -> list[Piece]:
    tokens = [item for item in segment.get("tokens") or () if not _CONTROL.fullmatch(item["text"])]
    return _whole_words([item["text"] for item in tokens], [_cpp_piece(item) for item in tokens])


def _whole_words(raw: list[str], fragments: list[Piece]) -> list[Piece]:
    """A fragment without a leading space continues the word before it."""
    words: list[Piece] = []
    for spelling, fragment in zip(raw, fragments, strict=True):
        if words and not spelling.startswith(" ") and not is_unspaced(spelling):
            words[-1] = words[-1]._replace(text=words[-1].text + fragment.text, end=fragment.end)
        else:
            words.append(fragment)
    return words
