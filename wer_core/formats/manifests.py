"""The JSON of research sets: NeMo manifests, SegLST, and the files that come with Rev's .nlp."""

from __future__ import annotations

import pandas as pd

from wer_core import headers
from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import ENTITY_TAGS, HYPOTHESIS, REFERENCE, Reading, speech
from wer_core.formats.records import frame_of
from wer_core.formats.values import audio_names, by_id, label, number
from wer_core.formats.vendors.mapping import SAMPLE, Json, text
from wer_core.transcript import Transcripts, text_column

_PREDICTION = "pred_text"
_NOT_CONDITIONS = {"audio_filepath", "offset", "wer", "cer", "tokens", "ins_rate", "del_rate", "sub_rate"}


def read_nemo(objects: list[Json]) -> Reading | None:
    if "audio_filepath" not in objects[0]:
        return None
    frame, _ = frame_of(objects)
    keys = [str(key) for key in frame]
    sides = {REFERENCE: "text"} if "text" in frame else {}
    sides |= {key[len(_PREDICTION) + 1 :] or HYPOTHESIS: key for key in keys if key.startswith(_PREDICTION)}
    if not sides or any(headers.means(key, "hypothesis", "vendor") for key in keys if key not in sides.values()):
        return None  # the user's own columns get their roles as a table's do
    paths = [item["audio_filepath"] for item in objects]
    names = audio_names(paths)
    if "offset" in frame and len(set(names)) < len(names):
        names = [f"{name}@{number(item.get('offset', 0)):.10g}" for name, item in zip(names, objects, strict=True)]
    ids = pd.Index(list(by_id(zip(names, names, strict=True))), dtype="str")
    conditions = [key for key in keys if key not in _NOT_CONDITIONS and "text" not in key]

    def transcripts(key: str) -> Transcripts:
        return Transcripts(ids, text_column([None if item.get(key) is None else text(item[key]) for item in objects]))

    found = {side: transcripts(key) for side, key in sides.items()}
    return Reading(
        "NeMo manifest", found, conditions=frame[conditions].set_axis(ids), audio_paths=frozenset(paths[:1000])
    )


def read_seglst(objects: list[Json]) -> Reading | None:
    if not any("session_id" in item and isinstance(item.get("words"), str) for item in objects[:SAMPLE]):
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
