"""Baidu's short speech recognition."""

from __future__ import annotations

from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import Json, only, reading, text


def read(objects: list[Json]) -> Reading | None:
    if objects[0].get("err_no") != 0 or not isinstance(objects[0].get("result"), list):
        return None
    alternatives = only(objects)["result"]
    return reading("Baidu", [], text(alternatives[0]) if alternatives else "")
