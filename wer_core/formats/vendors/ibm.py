"""IBM Watson: a reply, a finished job, or the messages of a WebSocket."""

from __future__ import annotations

import re
from dataclasses import replace

from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import Json, either, first, listed, text
from wer_core.formats.vendors.streams import Result, has, replay
from wer_core.wording import plural

# %HESITATION stands for "uhm" and the like. Japanese models write D_ and the sound.
_HESITATION = re.compile(r"%HESITATION[.,]?|\bD_[ァ-ー]+")
_FINAL = ("final", "xFinal")


def read(objects: list[Json]) -> Reading | None:
    messages = [item for outer in objects for item in _job_results(outer) or [outer]]
    if not has(messages, _is_message):
        return None
    # A word's speaker can come in a later message, and be corrected in a later one still.
    speakers = {
        number(either(item, "from", "from_")): label(item.get("speaker"))
        for message in messages
        for item in message.get("speaker_labels") or ()
    }
    results, hesitations = [], 0
    for message in messages:
        index = message.get("result_index")
        for position, result in enumerate(message.get("results") or ()):
            best, is_final = first(result["alternatives"]), bool(either(result, *_FINAL))
            spoken, count = _HESITATION.subn("", text(best.get("transcript")))
            hesitations += count * is_final
            item = phrase(join(spoken.split()), _words(best, speakers), confidence=number(best.get("confidence")))
            results.append(Result(item, is_final, None if index is None else (index, position)))
    found = replay("IBM Watson", results)
    if not hesitations:
        return found
    return replace(found, stripped=(*found.stripped, f"{plural(hesitations, 'hesitation mark')}, such as %HESITATION"))


def _job_results(job: Json) -> list[Json]:
    results = listed(job, "results")
    return results if "result_index" in first(results) else []


def _is_message(item: Json) -> bool:
    result = first(listed(item, "results"))
    if "alternatives" in result:
        return not result.keys().isdisjoint(_FINAL) and "transcript" in first(result["alternatives"])
    return "result_index" in item and item.get("results") == []


def _words(best: Json, speakers: dict[float, str]) -> list[Piece]:
    times, scores = best.get("timestamps") or (), best.get("word_confidence") or ()
    confidences = [score for _, score in scores] if len(scores) == len(times) else [None] * len(times)
    return [
        Piece(text(spelling), number(start), number(end), speakers.get(number(start), ""), number(confidence))
        for (spelling, start, end), confidence in zip(times, confidences, strict=True)
        if not _HESITATION.match(spelling)
    ]
