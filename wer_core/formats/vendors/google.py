"""Google Cloud Speech-to-Text v1 and v2."""

from __future__ import annotations

import math
import re
from dataclasses import replace
from typing import Any

from wer_core.formats.pieces import Piece, join, phrase
from wer_core.formats.reading import SPEECH, UNNAMED, Reading
from wer_core.formats.values import audio_names, by_id, label, number
from wer_core.formats.vendors.mapping import Json, duration, first, get, only, reading, text
from wer_core.formats.vendors.replies import describe
from wer_core.problems import InputError
from wer_core.transcript import Transcripts

_NAME = "Google Speech-to-Text"
_RESULT_KEYS = ("alternatives", "resultEndTime", "resultEndOffset", "languageCode")
_FILE_KEYS = ("inlineResult", "transcript", "cloudStorageResult", "error", "uri")
_SILENCE_KEYS = {
    *("@type", "metadata", "results", "totalBilledTime", "total_billed_time", "requestId", "request_id"),
    *("speechAdaptationInfo", "speech_adaptation_info", "usingLegacyModels", "using_legacy_models"),
    *("outputConfig", "output_config"),
}
# Other vendors copy Google's shape, and say in words of their own which channel a result is of, or that it is partial.
_FOREIGN_KEY = re.compile(r"(?!channel_?tag|is_?final).*(?:channel|final|partial|interim)", re.IGNORECASE)


def read(objects: list[Json]) -> Reading | None:
    bodies = [item["response"] if isinstance(item.get("response"), dict) else item for item in objects]
    found = next((body["results"] for body in bodies if body.get("results")), None)
    if isinstance(found, dict) and all(_has(entry, _FILE_KEYS) for entry in found.values()):
        only(objects)
        return _batch(found)
    if isinstance(found, list) and any(_has(result, _RESULT_KEYS) for result in found):
        results = [result for body in bodies for result in body.get("results") or ()]
        if any(map(_FOREIGN_KEY.match, set().union(*results))):
            return None
        # A streaming log leaves `isFinal` out of its interim results.
        if finals := [result for result in results if get(result, "isFinal")]:
            return _recording(finals)
        if any(_has(result, ("isFinal", "stability")) for result in results):
            raise InputError("it is a log of Google's streaming with only partial results. Save the final ones too.")
        only([body for body in bodies if body.get("results")])
        return _recording(results)
    if not found and all(_is_silence(body) for body in bodies):
        return reading(_NAME, [])
    return None


def _has(item: Any, keys: tuple[str, ...]) -> bool:
    return any(get(item, key) is not None for key in keys)


def _is_silence(body: Json) -> bool:
    """Google leaves out `results` altogether. A bare request id, or another service's empty answer, is a receipt."""
    is_receipt = body.keys() in ({"requestId"}, {"request_id"}) or "Recognize" not in body.get("@type", "Recognize")
    return body.keys() <= _SILENCE_KEYS and not is_receipt


def _batch(files: Json) -> Reading:
    readings = by_id(zip(audio_names(list(files)), map(_file, files.values()), strict=True))
    if len(readings) == 1:
        return readings.popitem()[1]
    side = Transcripts.of({n: None if r.failure else r.sides[SPEECH].get(UNNAMED) for n, r in readings.items()})
    failures = {name: item.failure for name, item in readings.items() if item.failure}
    return Reading(_NAME, {SPEECH: replace(side, failures=failures)})


def _file(entry: Json) -> Reading:
    if entry.get("error"):
        return Reading(_NAME, failure=f"The vendor replied with an error: {describe(entry['error'])}")
    body = get(entry, "inlineResult", "transcript") or entry.get("transcript")
    if not body and (get(entry, "cloudStorageResult") or entry.get("uri")):
        return Reading(_NAME, failure="The reply only points to a result in Cloud Storage. Download that file.")
    return _recording(get(body, "results") or [])


def _recording(results: list[Json]) -> Reading:
    channels: dict[str, list[Piece]] = {}
    ends: dict[str, float] = {}
    for result in results:
        best, channel = first(result.get("alternatives")), label(get(result, "channelTag") or None)
        words = [_word(item) for item in best.get("words") or ()]
        item = phrase(text(best.get("transcript")), words, channel, _confidence(best))
        if math.isnan(item.start):
            end = duration(get(result, "resultEndTime") or get(result, "resultEndOffset"))
            item = item._replace(start=math.nan if math.isnan(end) else ends.get(channel, 0.0), end=end)
        if item.text or words:
            ends[channel] = item.end
            channels.setdefault(channel, []).append(item)
    if "" in channels and len(channels) == 2:  # the closing list of speakers may lack its channel's tag
        untagged = channels.pop("")
        for name, items in channels.items():
            items += [item._replace(channel=name) for item in untagged]
    phrases = [item for items in channels.values() for item in _without_repeat(items)]
    if not any(item.words for item in phrases) and len(channels) > 1:
        # Only the ends of the phrases are known, so they give the order.
        phrases = [item._replace(start=item.end) for item in phrases]
    return reading(_NAME, phrases)


def _without_repeat(phrases: list[Piece]) -> list[Piece]:
    """With diarization the last result lists every word again, and only that copy has the speakers."""
    *earlier, last = phrases
    listed = [word for item in earlier for word in item.words]
    if listed and last.words:
        again, opening = last.words[0], listed[0]
        is_repeat = (
            again.text == opening.text if math.isnan(again.start + opening.start) else again.start <= opening.start
        )
    else:
        is_repeat = bool(earlier) and len(last.words) > len(last.text.split())
    if not is_repeat:
        return [item._replace(text=item.text or join(word.text for word in item.words)) for item in phrases]
    said = " ".join(item.text for item in earlier).split()
    own = last.text.split()
    if own[: len(said)] == said and len(own) == len(last.words):
        last = last._replace(text=" ".join(own[len(said) :]))
    spoken = [item for item in (*earlier, last) if item.text]
    if not spoken:
        return [last._replace(text=join(word.text for word in last.words))]
    result, position = [], 0
    for item in spoken:
        stop = len(last.words) if item is spoken[-1] else position + (len(item.words) or len(item.text.split()))
        result.append(phrase(item.text, last.words[position:stop], item.channel, item.confidence))
        position = stop
    return result


def _word(item: Json) -> Piece:
    start, end = get(item, "startTime") or get(item, "startOffset"), get(item, "endTime") or get(item, "endOffset")
    return Piece(
        text(item.get("word")).partition("|")[0],  # Japanese words carry their readings after a bar
        0.0 if end and not start else duration(start),
        duration(end),
        label(get(item, "speakerLabel") or get(item, "speakerTag") or None),
        _confidence(item),
    )


def _confidence(item: Json) -> float:
    return number(item.get("confidence") or None)  # zero means "not set"
