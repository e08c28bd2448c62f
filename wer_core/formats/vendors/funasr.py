"""FunASR's `generate`, which returns a result per recording."""

from __future__ import annotations

import re

from wer_core import headers
from wer_core.formats.pieces import TOKEN, Piece, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.values import by_id, label, number
from wer_core.formats.vendors.mapping import SAMPLE, Json, either, text
from wer_core.transcript import Transcript

_TAG = re.compile(r"<\|[^|>]*\|>")  # SenseVoice's language, emotion and sound
_MADE_UP_KEY = "rand_key_"  # for audio that did not come from a file


def read(objects: list[Json]) -> Reading | None:
    if not all("key" in item and isinstance(item.get("text"), str) for item in objects):
        return None
    if not any(map(_is_marked, objects[:SAMPLE])) or any(headers.mentions(key, "reference") for key in objects[0]):
        return None  # records like any others
    transcripts = [_transcript(item) for item in objects]
    if len(transcripts) == 1:
        return Reading("FunASR", speech(transcripts[0]))
    names = [text(item["key"]) for item in objects]
    ordered = all(name.startswith(_MADE_UP_KEY) for name in names)
    if ordered:
        names = [str(position) for position in range(1, len(names) + 1)]
    return Reading("FunASR", speech(by_id(zip(names, transcripts, strict=True))), ordered=ordered)


def _is_marked(item: Json) -> bool:
    has_times = isinstance(either(item, "timestamp", "timestamps", "sentence_info"), list)
    return has_times or label(item["key"]).startswith(_MADE_UP_KEY) or bool(_TAG.match(item["text"]))


def _transcript(result: Json) -> Transcript:
    sentences = [
        Piece(
            _speech(either(item, "text", "sentence")),
            number(item.get("start")) / 1000,
            number(item.get("end")) / 1000,
            label(item.get("spk")),
            words=_words(item),
        )
        for item in result.get("sentence_info") or ()
    ]
    return transcript(sentences, _speech(result["text"]), () if sentences else _words(result))


def _words(item: Json) -> list[Piece]:
    """The times come without their words: one pair for each word or Chinese character."""
    spoken = TOKEN.findall(_speech(either(item, "text", "sentence")))
    tokens = item.get("words") or [token for token in spoken if any(map(str.isalnum, token))]
    times = item.get("timestamp") or ()
    if len(tokens) != len(times):
        return []
    return [Piece(text(t), number(at[0]) / 1000, number(at[1]) / 1000) for t, at in zip(tokens, times, strict=True)]


def _speech(value: object) -> str:
    return " ".join(_TAG.sub(" ", text(value)).split())
