"""Gemini's answer to a prompt for a transcript."""

from __future__ import annotations

import re

from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import Json, first, get, listed, only, reading
from wer_core.formats.vendors.replies import error_reply
from wer_core.problems import InputError

# A label or a lead-in before a colon, a time, Markdown or JSON.
_LAYOUT = re.compile(
    r"^[^\n.?!,]{1,40}[:：]\s|[:：]\s*\n|^\W*\d+:\d\d|[\[(]\d+:\d\d|^[#{]|^\[\s*\{|\*\*|```", re.MULTILINE
)


def read(objects: list[Json]) -> Reading | None:
    best = first(listed(objects[0], "candidates"))
    blocked = get(objects[0], "promptFeedback", "blockReason")
    if not (blocked or get(best, "content", "parts") or get(best, "finishReason")):
        return None
    if len(objects) > 1 and not get(best, "finishReason"):
        raise InputError("it is Gemini's answer in streamed parts. Save the whole answer as a .txt file.")
    only(objects)
    parts = get(best, "content", "parts") or ()
    answer = "".join(part.get("text") or "" for part in parts if not part.get("thought")).strip()
    ending = blocked or get(best, "finishReason")
    if ending not in ("STOP", 1, None):
        if not answer:
            return error_reply(ending)
        raise InputError("it is an answer that Gemini broke off. Ask again, or save its text as a .txt file.")
    if _LAYOUT.search(answer):
        raise InputError(
            "it is Gemini's answer, with labels, times or a layout of its own. "
            "Save the answer's text as a .txt file, or as .json if it is JSON."
        )
    return reading("Gemini", [], answer)
