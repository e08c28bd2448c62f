"""JSON of the user's own design: flat records, texts by id, or one text."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import pairwise
from typing import Any

import pandas as pd

from wer_core import headers
from wer_core.formats import event_logs, grid, json_segments
from wer_core.formats.reading import Reading, speech
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import SAMPLE, Json, listed, text
from wer_core.formats.vendors.replies import REPLY_KEYS, is_plain_speech, speech_in
from wer_core.transcript import text_column

WRAPPERS = ("result", "response", "data", "output", "transcript", "transcription", "payload", "message")

_RECEIPT_KEYS = {"request_id", "requestId", "task_id", "job_id", "jobId", "audio_duration"}
_RECORD_LISTS = ("data", "records", "rows", "items", "samples", "recordings", "calls", "clips")
_SPEECH_ROLES = ("text", "reference", "hypothesis", "vendor")


def read_named(objects: list[Json]) -> Reading | None:
    """Records that hold a reference, or that each name a recording, are not the parts of one vendor's reply."""
    sample = objects[:SAMPLE]
    if any("RecognitionStatus" in item for item in sample) or {"audio_url", "status"} <= objects[0].keys():
        return None
    keys = {key for item in sample for key, value in item.items() if isinstance(value, str | int) or value is None}
    if any(map(_is_reference, keys)):
        return read_table(objects)
    if len(objects) < 2 or not any(_role(key) in _SPEECH_ROLES for key in _text_keys(sample)):
        return None
    roles = ("recording",) if _are_segments(objects) else ("recording", "id")
    return read_table(objects) if any(headers.mentions(key, *roles) for key in keys) else None


def _are_segments(objects: list[Json]) -> bool:
    """Whether an id would only number the segments of one recording, most of which follow one another."""
    if not (objects[0].keys() & {"start", "timestamp"} and json_segments.is_segment(objects[0])):
        return False
    ids = {label(item.get("id")) for item in objects}
    if 1 < len(ids) < len(objects):
        return False
    times = [(number(item.get("start")), number(item.get("end"))) for item in objects[:SAMPLE]]
    overlaps = sum(start <= before or start < (before + end) / 2 for (before, end), (start, _) in pairwise(times))
    return len(ids) == 1 or overlaps * 2 < len(times)


def read_table(objects: list[Json]) -> Reading | None:
    """Flat records. A list or a deeper object may lie beside their text, but not in its place."""
    sample = [_flat(item) for item in objects[:SAMPLE]]
    texts, has_own_names = _text_keys(sample), _have_own_names(sample)
    has_reference = any(map(_is_reference, texts))
    if not has_reference and event_logs.is_log(objects, has_own_names):
        return None
    frame, nested = frame_of(objects)
    # An inner object's text counts only in a record that says what it is of.
    flat = texts if has_reference or any(map(_is_name, objects[0])) else _text_keys(objects[:SAMPLE])
    roles = {_role(key) for key in flat if key not in nested}.intersection(_SPEECH_ROLES)
    if not roles and (any(_role(key) in _SPEECH_ROLES for key in texts - flat) or (nested and not has_own_names)):
        return None
    if any(_hides_speech(key, value, roles) for key, value in nested.items()) or not len(frame.columns):
        return None
    stripped = tuple(f"The field “{key[:40]}”, which holds lists" for key in nested)
    return Reading("JSON records", tables={"": frame}, stripped=stripped)


def _hides_speech(key: str, value: Any, roles: set[str | None]) -> bool:
    """Whether leaving a nested field out would lose a side, given the roles of the flat fields."""
    role, is_texts = _role(key), isinstance(value, list) and all(isinstance(item, str) for item in value)
    if not roles:
        return role in _SPEECH_ROLES or (not is_texts and any(speech_in(value, key)))
    is_detail = role == "text" or (role == "hypothesis" and "text" in roles and not is_texts)
    return role in _SPEECH_ROLES and role not in roles and not is_detail


def read_other(objects: list[Json]) -> Reading | None:
    """Records as a list, under a wrapping key, or keyed by recording; or one text under a telling name."""
    head = objects[0]
    if len(objects) > 1:
        are_replies = "text" in head and {"speaker", *_SPEECH_ROLES[1:]}.isdisjoint(map(_role, head))
        return None if are_replies else read_table(objects)
    lists = [key for key in head if listed(head, key)]
    if len(lists) == 1 and _holds_recordings(head, lists[0]) and (table := read_named(head[lists[0]])):
        return table
    spoken = [
        value for key, value in head.items() if isinstance(value, str) and headers.means(key, "text", "hypothesis")
    ]
    if len(spoken) != 1:
        return None if spoken else _read_keyed(head)
    is_verdict = spoken[0].lower() in ("ok", "done", "completed") and len(head) > 1 and "result" in head
    if is_verdict or not is_plain_speech(spoken[0]) or any(event_logs.recordings_in(head[key]) for key in lists):
        return None
    return Reading("JSON text", speech(text(spoken[0])))


def _holds_recordings(wrapper: Json, key: str) -> bool:
    """A vendor's reply also numbers its sentences or channels, but it times them, or says how the request went."""
    item = wrapper[key][0]
    if any(map(_is_reference, item)) or event_logs.recordings_in(wrapper[key]):
        return True
    is_timed = key not in _RECORD_LISTS and "start" in map(_role, item)
    return not (is_timed or key in ("channels", "alternatives", "speakers") or wrapper.keys() & _RECEIPT_KEYS)


def _read_keyed(entries: Json) -> Reading | None:
    """Texts or records under the names of their recordings, unless the names are those of a reply's fields."""
    values = list(entries.values())
    if any(headers.means(key, "id", "measure", "duration", "language", "system") for key in entries):
        return None
    if len(entries.keys() & {*REPLY_KEYS, *WRAPPERS, "Response", "text"}) * 5 > len(entries):
        return None
    if all(isinstance(value, str | None) for value in values):
        is_speech = any(not value or is_plain_speech(value) for value in values)
        return Reading("JSON texts by id", speech(entries)) if is_speech else None
    if not (all(isinstance(value, dict) for value in values) and any(map(_role, values[0]))):
        return None
    is_alike = len(values) == 1 or any(value.keys() & values[0].keys() for value in values[1:])
    return read_table([value | {"id": name} for name, value in entries.items()]) if is_alike else None


@lru_cache(maxsize=4096)
def _role(key: str) -> str | None:
    return headers.role_of(key)


@lru_cache(maxsize=4096)
def _is_reference(key: str) -> bool:
    return headers.means(key, "reference", "text") and headers.mentions(key, "reference")


def _text_keys(sample: list[Json]) -> set[str]:
    return {key for item in sample for key, value in item.items() if isinstance(value, str)}


@lru_cache(maxsize=4096)
def _is_name(key: str) -> bool:
    return _role(key) != "text" and headers.means(key, "id", "recording", "name")


def _have_own_names(sample: list[Json]) -> bool:
    """Whether a name, with the vendor's if there is one, tells each record from the others."""
    systems = [key for key in sample[0] if _role(key) == "system"]
    return any(
        len({tuple(label(item.get(part)) for part in (key, *systems)) for item in sample if key in item}) == len(sample)
        for key in filter(_is_name, sample[0])
    )


def frame_of(objects: list[Json]) -> tuple[pd.DataFrame, Json]:
    """Also the fields that are left out for holding lists or objects, each with an example."""
    if any(isinstance(value, dict) for item in objects[:SAMPLE] for value in item.values()):
        objects = [_flat(item) for item in objects]
    keys = list({key: None for item in objects for key in item})
    grid.check_shape(len(objects), len(keys))
    columns = {key: text_column([_cell(item.get(key)) for item in objects]) for key in keys}
    kept = {key: column for key, column in columns.items() if not column.null_count}
    nested: dict[str, Any] = {
        key: next((item[key] for item in objects if item.get(key) and _cell(item[key]) is None), [])
        for key in keys
        if key not in kept
    }
    return grid.frame_of(list(kept), list(kept.values())), nested


def _flat(item: Json) -> Json:
    flat = {key: value for key, value in item.items() if not isinstance(value, dict)}
    for key in item:
        if key not in flat:
            flat |= {f"{key} {inner}": value for inner, value in item[key].items()}
    return flat


def _cell(value: Any) -> str | None:
    """None for a list or an object, whose column is then left out."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, dict | list):
        return None
    return "" if isinstance(value, float) and math.isnan(value) else label(value)
