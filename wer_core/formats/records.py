"""JSON that holds many recordings: NeMo manifests, SegLST, and records of the user's own design."""

from __future__ import annotations

import math
from typing import Any

import pandas as pd

from wer_core import headers
from wer_core.formats import grid
from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import ENTITY_TAGS, HYPOTHESIS, REFERENCE, Reading, speech
from wer_core.formats.values import audio_names, by_id, label, number
from wer_core.formats.vendors.mapping import Json, text
from wer_core.transcript import Transcripts, text_column

_PREDICTION = "pred_text"
_NOT_CONDITIONS = {"audio_filepath", "offset", "wer", "cer", "tokens", "ins_rate", "del_rate", "sub_rate"}
_SPEECH_ROLES = ("text", "reference", "hypothesis", "vendor")


def read_nemo(objects: list[Json]) -> Reading | None:
    if "audio_filepath" not in objects[0]:
        return None
    frame = _frame(objects)
    keys = [str(key) for key in frame]
    sides = {REFERENCE: "text"} if "text" in frame else {}
    sides |= {key[len(_PREDICTION) + 1 :] or HYPOTHESIS: key for key in keys if key.startswith(_PREDICTION)}
    if not sides or any(headers.means(key, "hypothesis", "vendor") for key in keys if key not in sides.values()):
        return None  # the user's own columns get their roles as a table's do
    names = audio_names([item["audio_filepath"] for item in objects])
    if "offset" in frame and len(set(names)) < len(names):
        names = [f"{name}@{number(item.get('offset', 0)):.10g}" for name, item in zip(names, objects, strict=True)]
    ids = pd.Index(list(by_id(zip(names, names, strict=True))), dtype="str")
    conditions = [key for key in keys if key not in _NOT_CONDITIONS and "text" not in key]

    def transcripts(key: str) -> Transcripts:
        return Transcripts(ids, text_column([None if item.get(key) is None else text(item[key]) for item in objects]))

    found = {side: transcripts(key) for side, key in sides.items()}
    return Reading("NeMo manifest", found, conditions=frame[conditions].set_axis(ids))


def read_seglst(objects: list[Json]) -> Reading | None:
    if not any("session_id" in item and isinstance(item.get("words"), str) for item in objects[:100]):
        return None
    sessions: dict[str, list[Piece]] = {}
    for item in objects:
        start, end = number(item.get("start_time")), number(item.get("end_time"))
        segment = Piece(text(item["words"]), start, end, label(item.get("speaker")))
        sessions.setdefault(text(item["session_id"]), []).append(segment)
    return Reading("SegLST", speech({name: transcript(in_time_order(found)) for name, found in sessions.items()}))


def read_sidecar(objects: list[Json]) -> Reading | None:
    """The files that come with Rev's .nlp, each a map from a tag's id."""
    entries = objects[0].values()
    if entries and all(isinstance(entry, dict) and "entity_type" in entry for entry in entries):
        classes = {tag: text(entry["entity_type"]) for tag, entry in objects[0].items()}
        return Reading("Rev entity tags", companion=ENTITY_TAGS, entities=classes)
    if entries and all(isinstance(entry, dict) and "candidates" in entry for entry in entries):
        return Reading("Rev .norm.json", companion="normalization candidates")
    return None


def read_named(objects: list[Json]) -> Reading | None:
    """Records that hold a reference, or that each name a recording, are not the parts of one vendor's reply."""
    head = objects[0]
    keys = [key for key, value in head.items() if isinstance(value, str | int) or value is None]
    if any("RecognitionStatus" in item for item in objects[:100]) or {"audio_url", "status"} <= head.keys():
        return None
    if any(headers.means(key, "reference", "text") and headers.mentions(key, "reference") for key in keys):
        return read_table(objects)
    has_speech = any(headers.role_of(key) in _SPEECH_ROLES and isinstance(head[key], str) for key in keys)
    is_segment = "start" in head or "timestamp" in head or str(head.get("type")).startswith("transcript.")
    roles = ("recording",) if is_segment else ("recording", "id")
    names = any(headers.mentions(key, *roles) for key in keys)
    return read_table(objects) if len(objects) > 1 and has_speech and names else None


def read_table(objects: list[Json]) -> Reading:
    return Reading("JSON records", tables={"": _frame(objects)})


def read_other(objects: list[Json]) -> Reading | None:
    """Records as a list, under a wrapping key, or keyed by recording; or one text under a telling name."""
    if len(objects) > 1:
        return read_table(objects)
    head = objects[0]
    values = list(head.values())
    lists = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
    if len(lists) == 1:
        return read_named(lists[0])
    spoken = [key for key in head if isinstance(head[key], str) and headers.means(key, "text", "hypothesis")]
    if len(spoken) == 1:
        return Reading("JSON text", speech(text(head[spoken[0]])))
    if any(headers.means(key, "id", "measure", "duration", "language", "system") for key in head):
        return None
    if all(isinstance(value, str | None) for value in values):
        return Reading("JSON texts by id", speech(head))
    if all(isinstance(value, dict) for value in values) and any(map(headers.role_of, values[0])):
        return read_table([value | {"id": name} for name, value in head.items()])
    return None


def _frame(objects: list[Json]) -> pd.DataFrame:
    if any(isinstance(value, dict) for value in objects[0].values()):
        objects = [_flat(item) for item in objects]
    keys = list({key: None for item in objects for key in item})
    grid.check_shape(len(objects), len(keys))
    columns = {key: text_column([_cell(item.get(key)) for item in objects]) for key in keys}
    kept = {key: column for key, column in columns.items() if not column.null_count}
    return grid.frame_of(list(kept), list(kept.values()))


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
