"""Sber SaluteSpeech: the result of an asynchronous job."""

from __future__ import annotations

from wer_core.formats.reading import Reading
from wer_core.formats.values import label
from wer_core.formats.vendors.mapping import Json, first, get, listed, protobuf_piece, text
from wer_core.formats.vendors.streams import Result, has, replay
from wer_core.problems import InputError


def read(objects: list[Json]) -> Reading | None:
    if not has(objects, lambda item: "eou" in item and "normalized_text" in first(listed(item, "results"))):
        return None
    if len({get(item, "speaker_info", "speaker_id") for item in objects} - {None}) > 1:
        raise InputError("it is SaluteSpeech's result with speakers separated. Transcribe without that option.")
    return replay("SaluteSpeech", map(_result, objects))


def _result(item: Json) -> Result:
    best = first(item.get("results"))
    phrase = protobuf_piece(text(best.get("normalized_text") or best.get("text")), best)._replace(
        channel=label(item.get("channel", 0)),
        words=[protobuf_piece(text(word["word"]), word) for word in best.get("word_alignments") or ()],
    )
    return Result(phrase, bool(item.get("eou")))  # end of utterance
