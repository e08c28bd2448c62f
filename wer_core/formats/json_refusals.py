"""What JSON that no reader knows seems to be, and what to do about it."""

from __future__ import annotations

import re

from wer_core.formats import event_logs
from wer_core.formats.source import Source
from wer_core.formats.vendors.mapping import SAMPLE, Json, first, listed
from wer_core.formats.vendors.replies import speech_in
from wer_core.problems import InputError

ADVICE = "Save the spoken text as a .txt file, or as a table with the columns “id” and “text”."

_LOGGED_OBJECT = re.compile(r"""\{(["'])\w+\1: ?.*\}$""")


def unknown(objects: list[Json]) -> InputError:
    keys = ", ".join(ascii(key[:30]) for key in list(objects[0])[:8]) or "none"
    return InputError(f"{_diagnosis(objects)} Its keys are {keys}.")


def _diagnosis(objects: list[Json]) -> str:
    head = objects[0]
    lists = [found for key in head if (found := listed(head, key))]
    if "choices" in head or head.get("role") == "assistant":
        return "it is a chat model's answer in JSON. Save the answer's text as a .txt file."
    if isinstance(head.get("text"), list):
        return f"it is JSON whose “text” is a list, which may be segments, recordings or rival guesses. {ADVICE}"
    is_log = len(objects) > 1 and event_logs.is_log(objects, has_own_names=False)
    if is_log or any(map(event_logs.has_partials, lists)):
        return "it is a streaming log in JSON that WER Lens does not know. Save its final results as a .txt file."
    if len(objects) > 1 and all(item.keys() == head.keys() for item in objects[:SAMPLE]) and any(speech_in(head)):
        return (
            f"it is JSON that holds {len(objects):,} whole replies, or records that are not flat. "
            "Save each recording's reply as a file of its own, or make a table with the columns “id” and “text”."
        )
    if any(speech_in(objects[:SAMPLE])) or any(first(found).keys() & {"start", "start_time"} for found in lists):
        return f"it seems to be a transcript in a form of JSON that WER Lens does not know. {ADVICE}"
    return f"it is JSON, but in no form that WER Lens knows as a transcript. {ADVICE}"


def check_not_console(source: Source) -> None:
    """JSON after a time or a label on each line would otherwise be scored as plain text."""
    if "{" not in source.text[:2000] or source.suffix in (".csv", ".tsv") or "\t" in source.head[0]:
        return
    if sum(bool(_LOGGED_OBJECT.search(line[:5000])) for line in source.head) * 2 >= len(source.head):
        raise InputError("it is a program's log, with JSON inside its lines. Save only the JSON, an object to a line.")
