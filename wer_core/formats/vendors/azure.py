"""Azure Speech: batch, fast transcription and the real-time SDK."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from wer_core.formats.pieces import Piece, in_time_order
from wer_core.formats.reading import Reading
from wer_core.formats.values import label, number
from wer_core.formats.vendors.mapping import SAMPLE, Json, either, first, listed, only, reading, text

_TICKS = 10_000_000
_ISO_DURATION = re.compile(r"PT(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?")
_FORMS = ("display", "itn", "lexical")
_OFFSETS = {"offsetMilliseconds", "offsetInMs", "offset"}
_SUCCESS = ("Success", 0, "0", None)
_SILENCE = ("NoMatch", "InitialSilenceTimeout", "BabbleTimeout", "EndOfDictation", 1, 2, 3)


def read(objects: list[Json]) -> Reading | None:
    head = objects[0]
    if "recognizedPhrases" in head or "combinedRecognizedPhrases" in head:
        return _batch(only(objects))
    if "combinedPhrases" in head or head.get("phrases") == [] or first(listed(head, "phrases")).keys() & _OFFSETS:
        return _fast(only(objects))
    if any(item.keys() & {"RecognitionStatus", "DisplayText", "NBest"} for item in objects[:SAMPLE]):
        return _real_time(objects)
    return None


def _batch(reply: Json) -> Reading:
    found = reply.get("recognizedPhrases") or reply.get("combinedRecognizedPhrases") or []
    results = [item for item in found if item.get("recognitionStatus") in _SUCCESS]
    if any(item.get("recognitionStatus") not in _SILENCE for item in found) and not results:
        return Reading("Azure batch", failure="The vendor recognized none of the phrases.")
    bests = [first(item.get("nBest")) or item for item in results]
    form = next((form for form in _FORMS if any(best.get(form) for best in bests)), _FORMS[0])
    phrases = [
        Piece(
            text(best.get(form) or best.get("lexical")),
            *_times(item),
            label(item.get("speaker", best.get("speaker"))),
            number(best.get("confidence")),
            label(item.get("channel")),
            [_piece(word) for word in (form == "display" and best.get("displayWords")) or best.get("words") or ()],
        )
        for item, best in zip(results, bests, strict=True)
    ]
    return _with_form(reading("Azure batch", in_time_order(phrases)), form)


def _fast(reply: Json) -> Reading:
    phrases = [
        _piece(item)._replace(channel=label(item.get("channel")), words=[_piece(w) for w in item.get("words") or ()])
        for item in reply.get("phrases") or reply.get("combinedPhrases") or ()
    ]
    return _with_form(reading("Azure fast transcription", in_time_order(phrases)), "display")


def _real_time(objects: list[Json]) -> Reading:
    # Where the final results have a status, those without one are partial.
    results = [item for item in objects if "RecognitionStatus" in item] or objects
    results = [item for item in results if item.get("RecognitionStatus") in _SUCCESS]
    phrases = []
    for item in results:
        best = first(item.get("NBest"))
        speaker = label(item.get("SpeakerId"))
        phrases.append(
            Piece(
                text(item.get("DisplayText") or best.get("Display") or best.get("Lexical") or item.get("Text")),
                *_times(item),
                "" if speaker == "Unknown" else speaker,
                number(best.get("Confidence")),
                label(item.get("Channel")),
                [_piece(word) for word in best.get("DisplayWords") or best.get("Words") or ()],
            )
        )
    statuses = [item.get("RecognitionStatus") for item in objects]
    failed = [status for status in statuses if status not in _SUCCESS + _SILENCE]
    if failed and not any(item.text for item in phrases):
        return Reading("Azure real-time", failure=f"The vendor replied with the status “{text(failed[0])[:80]}”.")
    return _with_form(reading("Azure real-time", phrases), "display")


def _with_form(result: Reading, form: str) -> Reading:
    return replace(result, notes=(f"Azure writes speech in several forms. The {form} form is scored.",))


def _piece(item: Json) -> Piece:
    spelling = text(either(item, "word", "displayText", "text", "Word"))
    return Piece(spelling, *_times(item), label(item.get("speaker")), number(either(item, "confidence", "Confidence")))


def _times(item: Json) -> tuple[float, float]:
    """ "Offset" is ticks, and "offset" is ISO 8601 as text but milliseconds as a number."""
    if (ticks := either(item, "offsetInTicks", "Offset")) is not None:
        start, length = number(ticks) / _TICKS, number(either(item, "durationInTicks", "Duration")) / _TICKS
    else:
        start = _seconds(either(item, "offsetMilliseconds", "offsetInMs", "offset"))
        length = _seconds(either(item, "durationMilliseconds", "durationInMs", "duration"))
    return start, start + length


def _seconds(value: Any) -> float:
    if isinstance(value, str) and (parts := _ISO_DURATION.fullmatch(value)):
        hours, minutes, seconds = map(number, parts.groups("0"))
        return hours * 3600 + minutes * 60 + seconds
    return number(value) / 1000
