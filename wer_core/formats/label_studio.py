"""Label Studio's JSON and JSON-MIN exports: a recording per task, named after its audio."""

from __future__ import annotations

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from wer_core import headers
from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.values import AUDIO_SUFFIX, audio_names, by_id, label, number
from wer_core.formats.vendors.mapping import Json, first, listed, text
from wer_core.problems import InputError
from wer_core.wording import plural

_UPLOAD_PREFIX = re.compile(r"^.*\bupload/(?:\d+/)?[0-9a-f]{4,8}-")  # added to the name of every uploaded file
_NO_SPEAKERS = {"speech", "noise", "music", "silence", "segment", "other"}


class _Annotation(NamedTuple):
    rank: tuple[bool, str]  # the one marked as ground truth wins, and then the latest
    phrases: list[Piece]


class _Task(NamedTuple):
    data: Json
    annotations: list[_Annotation]


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if isinstance(head.get("data"), dict) and isinstance(head.get("annotations", head.get("completions")), list):
        tasks = _full(objects)
    elif {"annotation_id", "annotator"} <= head.keys() and (field := _transcript_field(_minimal_fields(objects))):
        tasks = _minimal(objects, field)
    else:
        return None
    names = audio_names([_audio(task.data) for task in tasks])
    transcribed = [[item for item in task.annotations if item.phrases] for task in tasks]
    chosen = [max(reversed(items), key=lambda item: item.rank, default=None) for items in transcribed]
    found = by_id(zip(names, (item and transcript(in_time_order(item.phrases)) for item in chosen), strict=True))
    stripped = []
    if others := sum(len(items[1:]) for items in transcribed):
        stripped.append(f"{plural(others, 'other annotation')}: a task's ground truth, or else its latest, is read")
    if any(item.get("predictions") for item in objects):
        stripped.append("The predictions of a model")
    notes = (f"No transcript for {plural(chosen.count(None), 'task')}.",) if None in chosen else ()
    return Reading("Label Studio", speech(found), stripped=tuple(stripped), notes=notes)


def _full(tasks: list[Json]) -> list[_Task]:
    done = [
        [
            item
            for item in listed(task, "annotations", "completions")
            if not (item.get("was_cancelled") or item.get("skipped"))
        ]
        for task in tasks
    ]
    results = (result for annotations in done for item in annotations for result in item["result"])
    fields = {result["from_name"] for result in results if result.get("type") == "textarea"}
    if not fields:
        raise InputError("it is a Label Studio export in which no annotation has a text. Export the transcribed tasks.")
    field = _transcript_field(fields) if len(fields) > 1 else min(fields)
    if field is None:
        raise InputError(
            f"it is a Label Studio export with several text fields ({', '.join(sorted(fields))[:200]}). "
            "Export it as CSV, where you can choose the column."
        )
    return [
        _Task(task["data"], [_Annotation(_rank(item), _regions(item["result"], field)) for item in annotations])
        for task, annotations in zip(tasks, done, strict=True)
    ]


def _regions(results: list[Json], field: str) -> list[Piece]:
    """A region's label is a result of its own, with the region's id."""
    labels = {result.get("id"): result["value"] for result in results if result.get("type") == "labels"}
    texts = (result for result in results if result.get("from_name") == field)
    return [_phrase(labels.get(result.get("id"), {}) | result["value"]) for result in texts]


def _minimal_fields(rows: list[Json]) -> set[str]:
    """None at all where the tasks also hold another side's text, which makes the export a table."""
    keys = set().union(*rows)
    return set() if any(headers.means(key, "hypothesis", "vendor") for key in keys) else keys


def _minimal(rows: list[Json], field: str) -> list[_Task]:
    """A row per annotation. A region's text and its times are in two lists, in the order in which they were drawn."""
    tasks: dict[str, _Task] = {}
    for position, row in enumerate(rows):
        task = tasks.setdefault(label(row.get("id", position)), _Task(row, []))
        if row.get(field) is None:
            continue
        texts = row[field] if isinstance(row[field], list) else [row[field]]
        regions = next((found for key in row if key != field and "start" in first(found := listed(row, key))), [])
        if len(regions) != len(texts):
            if regions and len(texts) > 1:
                raise InputError(
                    "it is Label Studio's JSON-MIN export, which does not say which text belongs to which region. "
                    "Export it as JSON."
                )
            regions = [{}] * len(texts)
        values = (item if isinstance(item, dict) else {"text": item} for item in texts)
        phrases = [_phrase(region | value) for region, value in zip(regions, values, strict=True)]
        task.annotations.append(_Annotation(_rank(row), phrases))
    return list(tasks.values())


def _transcript_field(names: set[str]) -> str | None:
    found = [name for name in names if headers.role_of(name) in ("text", "reference")]
    return found[0] if len(found) == 1 else None


def _rank(annotation: Json) -> tuple[bool, str]:
    return bool(annotation.get("ground_truth")), label(annotation.get("updated_at") or annotation.get("created_at"))


def _phrase(value: Json) -> Piece:
    lines: list[Any] = value["text"] if isinstance(value["text"], list) else [value["text"]]
    speaker = next((name for name in value.get("labels") or () if name.lower() not in _NO_SPEAKERS), "")
    return Piece(" ".join(map(text, lines)), number(value.get("start")), number(value.get("end")), speaker)


def _audio(data: Json) -> str:
    links = [value for value in data.values() if isinstance(value, str)]
    paths = [unquote(link.partition("?d=")[2] or link.partition("?")[0]) for link in (label(data.get("audio")), *links)]
    path = next(filter(AUDIO_SUFFIX.search, paths), paths[0])
    if not path:
        raise InputError("it is a Label Studio export with a task that names no audio. Export it as CSV.")
    return _UPLOAD_PREFIX.sub("", path)
