"""Whisper's command line, WhisperX, whisper.cpp, the OpenAI API, and the many tools that copy their shape."""

from __future__ import annotations

import re
from dataclasses import replace

from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, get, only, reading, text, word
from wer_core.rules import is_unspaced

_CONTROL = re.compile(r"\[(?:_[A-Z]+_\d*|BLANK_AUDIO|SPEAKER_TURN)\]|<\|[^|>]*\|>")


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if any(label(item.get("type")).startswith("transcript.text.") for item in objects[:100]):
        return _stream(objects)
    lists = [key for key in ("segments", "chunks", "words", "word_segments") if isinstance(head.get(key), list)]
    if not (lists or isinstance(head.get("text"), str)):
        return None
    reply = only(objects)
    segments = [_segment(item) for item in reply.get("segments") or reply.get("chunks") or ()]
    words = [word(item) for item in reply.get("words") or (not segments and reply.get("word_segments")) or ()]
    spoken = _speech(reply.get("text"))
    has_speakers = any(item.speaker for item in segments)
    if has_speakers:
        spoken = ""  # the full text may carry the labels
    elif not (spoken or segments):
        spoken = join(item.text for item in words)
    if words and not (spoken or segments):
        raise KeyError("word")
    name = (
        "WhisperX" if "word_segments" in reply else "OpenAI API" if reply.keys() & {"usage", "task"} else "Whisper JSON"
    )
    return reading(name, segments, spoken, () if has_speakers else words)


def read_segments(objects: list[Json]) -> Reading | None:
    """A bare list of timed segments or words, as users' scripts save them."""
    if not all(item.keys() & {"text", "word"} and item.keys() & {"start", "timestamp"} for item in objects):
        return None
    pieces = [_segment(item) for item in objects]
    if "word" in objects[0]:
        return reading("Timed words", [phrase(join(item.text for item in pieces), pieces)])
    return reading("Timed segments", pieces)


def read_cpp(objects: list[Json]) -> Reading | None:
    found = objects[0].get("transcription")
    if not isinstance(found, list) or (found and "text" not in found[0]):
        return None
    segments = [
        _cpp_piece(item)._replace(speaker=label(item.get("speaker")).strip("?"), words=_cpp_words(item))
        for item in only(objects)["transcription"]
    ]
    # Joined as they are, because a segment can start in the middle of a word.
    result = reading("whisper.cpp", segments, _speech("".join(item["text"] for item in found)))
    if any("\ufffd" in item.text for item in segments):
        return replace(result, notes=("Some characters are broken in the file, and are shown as \ufffd.",))
    return result


def repair_cpp(data: bytes) -> bytes:
    """Older builds of whisper.cpp cut a character in two between tokens, which leaves the file invalid UTF-8."""
    if data.lstrip()[:1] == b"{" and b'"transcription"' in data[:5000] and b'"tokens"' in data:
        return data.decode(errors="replace").encode()
    return data


def _speech(value: object) -> str:
    spoken = text(value)
    return " ".join(_CONTROL.sub(" ", spoken).split()) if _CONTROL.search(spoken) else spoken


def _segment(item: Json) -> Piece:
    if not item.keys() & {"text", "word", "words"}:
        raise KeyError("text")
    piece = word(item)
    if stamp := item.get("timestamp"):  # the transformers pipeline
        piece = piece._replace(start=number(stamp[0]), end=number(stamp[1]))
    entries = item.get("words") or ()
    words = [word(entry) for entry in entries]
    raw = [label(entry.get("word")) for entry in entries]
    if piece.text.count(" ") + 1 < len(raw) and any(entry.startswith(" ") for entry in raw):
        words = _whole_words(raw, words)
    return piece._replace(text=_speech(piece.text) or join(entry.text for entry in words), words=words)


def _stream(events: list[Json]) -> Reading:
    """The closing event repeats everything before it."""
    kinds: dict[str, list[Json]] = {}
    for event in events:
        kinds.setdefault(label(event.get("type")).rpartition(".")[2], []).append(event)
    if "segment" in kinds:
        return reading("OpenAI API stream", map(word, kinds["segment"]))
    if "done" in kinds:
        return reading("OpenAI API stream", [], " ".join(text(event["text"]) for event in kinds["done"]))
    return Reading("OpenAI API stream", failure="The stream ends before its closing event, so it is incomplete.")


def _cpp_piece(item: Json) -> Piece:
    start, end = number(get(item, "offsets", "from")), number(get(item, "offsets", "to"))
    return Piece(_speech(item["text"]), start / 1000, end / 1000, confidence=number(item.get("p")))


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
