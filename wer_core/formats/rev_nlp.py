"""Rev's .nlp: a token per row, read as columns, with no Python object per word."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.problems import InputError
from wer_core.transcript import Spans, Transcript

_NUMBERS = ("ts", "endts", "confidence")
_LABELS = ("speaker", "tags", "wer_tags")


def read(source: Source) -> Reading | None:
    at = next((index for index, line in enumerate(source.head[:5]) if line.count("|") > 1), None)
    header = [] if at is None else [name.strip().lower() for name in source.head[at].split("|")]
    if at is None or "token" not in header or not {"speaker", "punctuation", "ts"} & set(header):
        return None
    start = source.text.index(source.head[at]) + len(source.head[at])
    table = _table(source.text[start:].encode() + b"\n", header)
    tokens = pc.utf8_trim_whitespace(
        pc.binary_join_element_wise(*(table[name] for name in ("prepunctuation", "token", "punctuation")), "")
    )
    lengths = pc.utf8_length(tokens).to_numpy().astype(np.int64)
    if not lengths.all():
        table, tokens, lengths = table.filter(lengths > 0), tokens.filter(lengths > 0), lengths[lengths > 0]
    stop = np.cumsum(lengths + 1) - 1
    words = Spans(
        begin=stop - lengths,
        stop=stop,
        start=table["ts"].to_numpy(),
        end=table["endts"].to_numpy(),
        speaker=_labels(table["speaker"], lambda label: "" if label == "UU" else label),
        channel=np.broadcast_to(np.array("", object), len(stop)),
        confidence=table["confidence"].to_numpy(),
        tags=_labels(pc.binary_join_element_wise(table["tags"], table["wer_tags"], ","), _tags),
    )
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(tokens)], tokens.combine_chunks()), " ")[0].as_py()
    return Reading("Rev .nlp", speech(Transcript(text, words if text else None)))


def _table(body: bytes, header: list[str]) -> pa.Table:
    types = dict.fromkeys(("token", "punctuation", "prepunctuation", *_LABELS), pa.string())
    try:
        table = csv.read_csv(
            pa.BufferReader(body),
            csv.ReadOptions(column_names=header, use_threads=False, block_size=len(body) + 1),
            csv.ParseOptions(
                delimiter="|", quote_char=False, invalid_row_handler=lambda row: "error" if row.text.strip() else "skip"
            ),
            csv.ConvertOptions(
                column_types=types | dict.fromkeys(_NUMBERS, pa.float64()),
                include_columns=[*types, *_NUMBERS],
                include_missing_columns=True,
            ),
        )
    except pa.ArrowInvalid as error:
        raise InputError(f"a row does not fit the .nlp header ({error}).") from error
    return pa.table({name: table[name].fill_null("") if name in types else table[name] for name in table.column_names})


def _labels(column: Any, clean: Callable[[str], str]) -> NDArray[np.object_]:
    """Each distinct value is cleaned once and shared by its rows."""
    coded = column.combine_chunks().dictionary_encode()
    labels: NDArray[np.object_] = np.array([clean(label.strip()) for label in coded.dictionary.to_pylist()], object)
    return labels[np.asarray(coded.indices)]


def _tags(lists: str) -> str:
    """From "['0:YEAR'],['0', '1']" to "0:YEAR,1"."""
    by_id: dict[str, str] = {}
    for item in lists.split(","):
        if tag := item.strip("[]'\" "):
            by_id.setdefault(tag.partition(":")[0], tag)
    return ",".join(by_id.values())
