"""JSON in any wrapping: one value, a list, JSON Lines, objects glued end to end, or a saved event stream."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any

from wer_core.formats import live_captions, records
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.vendors import (
    amazon,
    assemblyai,
    azure,
    deepgram,
    elevenlabs,
    google,
    replies,
    rev_ai,
    speechmatics,
    vosk,
    whisper,
    yandex,
)
from wer_core.formats.vendors.mapping import Json, inner
from wer_core.problems import InputError

_WRAPPERS = ("result", "response", "data", "output", "transcript", "transcription")


def _read_wrapped(objects: list[Json]) -> Reading | None:
    """A reply that a script or a gateway put under a key of its own."""
    reply = inner(objects[0], *_WRAPPERS)
    found = _first([reply]) if reply and len(objects) == 1 else None
    return found if found and not found.format.startswith("JSON texts") else None


# The first to answer wins, so a looser signature comes after the shapes that also fit it.
READERS: tuple[Callable[[list[Json]], Reading | None], ...] = (
    live_captions.read,
    records.read_nemo,
    records.read_seglst,
    records.read_sidecar,
    records.read_named,
    replies.read_error,
    amazon.read,
    deepgram.read,
    speechmatics.read,
    google.read,
    yandex.read,
    azure.read,
    amazon.read_call_analytics,
    rev_ai.read,
    whisper.read_cpp,
    assemblyai.read,
    elevenlabs.read,
    vosk.read,
    whisper.read_segments,
    whisper.read,
    _read_wrapped,
    replies.read_status,
    records.read_other,
)

_SUFFIXES = (".json", ".jsonl", ".ndjson")
_OPENING = re.compile(r"""\s*(?:\[\s*)?(?:\{\s*(?:"[^"\n]*"\s*:|'[^'\n]*'\s*:|\})|(?<=\[)\s*(?:\]\s*\Z|"\{))""")
_EVENT_STREAM = re.compile(r"\s*(?:(?:event|id|retry)?:.*\n\s*)*data: ?\{")
_BETWEEN = re.compile(r"[\s,]*")
_DECIMAL_COMMA = re.compile(r'("(?:conf|confidence|start|end)"\s*:\s*-?\d+),(?=\d)')


def read(source: Source) -> Reading | None:
    text = source.text
    if _EVENT_STREAM.match(text[:2000]):
        text = "\n".join(re.findall(r"^data: ?(\{.*)", text, re.MULTILINE))
    elif source.suffix not in _SUFFIXES and not _OPENING.match(text[:2000]):
        return None
    values = _values(text)
    if not values:
        return Reading("Empty file", failure="The file is empty.")
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    if items and all(isinstance(item, str) and item.lstrip().startswith("{") for item in items):
        items = _values("\n".join(items))  # SDKs return JSON as text, which scripts then save as JSON again
    if all(isinstance(item, str) for item in items):
        if len(items) > 1:
            return Reading("JSON list", speech({str(n): item for n, item in enumerate(items, 1)}), ordered=True)
        return Reading("JSON text", speech("".join(items)))
    if not all(isinstance(item, dict) for item in items):
        raise InputError("it is JSON, but holds neither objects nor texts.")
    is_record = source.suffix in _SUFFIXES[1:] and len(items) == 1 and "id" in items[0] and "text" in items[0]
    try:
        found = _first(items)
        if is_record and found and found.format == "Whisper JSON":
            return records.read_table(items)
    except (AttributeError, LookupError, TypeError, UnicodeError, RecursionError) as error:
        # The readers trust a vendor's documented shape, and this is where a file that breaks it ends up.
        cause = (
            f"the field {error} is missing" if isinstance(error, KeyError) else "a field holds the wrong kind of value"
        )
        raise InputError(f"it starts like a transcript in JSON, but {cause}. Export it again.") from error
    if found is None:
        keys = ", ".join(ascii(key[:30]) for key in list(items[0])[:8])
        raise InputError(f"it is JSON, but not in a format that WER Lens knows. Its keys are {keys}.")
    return found


def _first(objects: list[Json]) -> Reading | None:
    return next(filter(None, (reader(objects) for reader in READERS)), None)


def _values(text: str) -> list[Any]:
    decoder = json.JSONDecoder(strict=False)
    if '"result"' in text or '"alternatives" :' in text:
        text = _DECIMAL_COMMA.sub(r"\1.", text)  # Vosk, in some locales
    values, position = [], 0
    try:
        while (gap := _BETWEEN.match(text, position)) and gap.end() < len(text):
            value, position = decoder.raw_decode(text, gap.end())
            values.append(value)
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated") or error.pos > len(text.rstrip()) - 6
        cause = "it seems cut short" if is_cut else error.msg.lower()
        raise InputError(f"it is not valid JSON at line {error.lineno}, column {error.colno}: {cause}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError("its JSON is nested too deeply, or holds a number of thousands of digits.") from error
    return values
