"""JSON in any wrapping: one value, a list, JSON Lines, objects glued end to end, or a saved event stream."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from typing import Any

from wer_core.formats import event_logs, json_refusals, json_segments, label_studio, live_captions, manifests, records
from wer_core.formats.reading import SPEECH, UNNAMED_IDS, Reading, first_reading, speech
from wer_core.formats.source import Source
from wer_core.formats.vendors import (
    alibaba,
    amazon,
    assemblyai,
    azure,
    baidu,
    deepgram,
    elevenlabs,
    funasr,
    gemini,
    gladia,
    google,
    ibm,
    openai,
    replies,
    rev_ai,
    sber,
    speechmatics,
    tbank,
    vosk,
    whisper,
    yandex,
)
from wer_core.formats.vendors.mapping import Json, inner
from wer_core.problems import InputError

JsonReader = Callable[[list[Json]], Reading | None]

STREAMS: tuple[JsonReader, ...] = (
    amazon.read_stream,
    assemblyai.read_stream,
    deepgram.read_stream,
    elevenlabs.read_stream,
    gladia.read_stream,
    ibm.read,
    openai.read_file_stream,
    openai.read_realtime,
    rev_ai.read_stream,
    sber.read,
)


def _read_stream(objects: list[Json]) -> Reading | None:
    """A vendor's events, which a script may have logged each under a key, beside the time. An error ends them."""
    for events in filter(None, (objects, _unwrapped(objects))):
        try:
            found = first_reading(STREAMS, events)
        except InputError:
            if failure := replies.read_error(events):
                return failure
            raise
        if found:
            return replies.read_error(events) or found
    return None


def _unwrapped(objects: list[Json]) -> list[Json]:
    events = (inner(item, "data", "message", "event", "payload", "response") for item in objects)
    return list(filter(None, events)) if len(objects) > 1 and all(map(_is_envelope, objects[:3])) else []


def _is_envelope(item: Json) -> bool:
    return sum(isinstance(value, dict) for value in item.values()) == 1


def _read_wrapped(objects: list[Json]) -> Reading | None:
    """A reply that a script or a gateway put under a key of its own."""
    reply = inner(objects[0], *records.WRAPPERS, "Response")
    found = first_reading(READERS, [reply]) if reply and len(objects) == 1 else None
    if not found or found.format == "JSON texts by id" or (found.failure and any(replies.speech_in(objects))):
        return None
    return found


# A reader claims only what it recognizes. The first to answer wins, so looser signatures come last.
READERS: tuple[JsonReader, ...] = (
    live_captions.read,
    manifests.read_nemo,
    manifests.read_seglst,
    manifests.read_sidecar,
    label_studio.read,
    funasr.read,
    whisper.read_batch,
    _read_stream,
    records.read_named,
    replies.read_error,
    amazon.read,
    deepgram.read,
    speechmatics.read,
    tbank.read,
    google.read,
    yandex.read,
    azure.read,
    amazon.read_call_analytics,
    amazon.read_health_scribe,
    rev_ai.read,
    whisper.read_cpp,
    assemblyai.read,
    gladia.read,
    alibaba.read,
    baidu.read,
    gemini.read,
    elevenlabs.read,
    vosk.read,
    json_segments.read,
    whisper.read,
    json_segments.read_nested,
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
        json_refusals.check_not_console(source)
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
        raise InputError(f"it is JSON, but not a list of only objects or only texts. {json_refusals.ADVICE}")
    is_record = source.suffix in _SUFFIXES[1:] and len(items) == 1 and "id" in items[0] and "text" in items[0]
    try:
        found = first_reading(READERS, items)
        if is_record and found and found.format == "Whisper JSON":
            found = records.read_table(items)
        if found is None or _misses_speech(found, items):
            raise json_refusals.unknown(items)
        if len(items) > 1 and _is_one_recording(found) and (key := event_logs.recordings_in(items)):
            raise InputError(f"its “{key}” names several recordings. Save each recording as a file of its own.")
    except InputError:
        raise
    except (AttributeError, LookupError, TypeError, ValueError, RecursionError) as error:
        # The readers trust a vendor's documented shape, and this is where a file that breaks it ends up.
        cause = (
            f"the field {error} is missing" if isinstance(error, KeyError) else "a field holds the wrong kind of value"
        )
        raise InputError(f"it starts like a transcript in JSON, but {cause}. Export it again.") from error
    return found


def _is_one_recording(found: Reading) -> bool:
    return SPEECH in found.sides and found.sides[SPEECH].ids.equals(UNNAMED_IDS)


def _misses_speech(found: Reading, objects: list[Json]) -> bool:
    """A reply that only resembles a vendor's would pass for silence, since its words are somewhere else."""
    if found.stripped or not _is_one_recording(found) or found.sides[SPEECH].texts[0].as_py():
        return False
    # Of a log only the end counts, as a partial result may have words that the final one takes back.
    return any(map(whisper.without_controls, replies.speech_in(objects[-1], is_named=True)))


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
        if re.search(r",\s*[}\]]\Z", text[max(error.pos - 200, 0) : error.pos + 1]):
            cause = "a comma stands before the closing bracket"
        raise InputError(f"it is not valid JSON at line {error.lineno}, column {error.colno}: {cause}.") from error
    except (RecursionError, ValueError) as error:
        raise InputError("its JSON is nested too deeply, or holds a number of thousands of digits.") from error
    return values
