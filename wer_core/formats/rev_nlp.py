"""Rev's .nlp: a token per row, read as columns, with no Python object per word."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import number
from wer_core.problems import InputError
from wer_core.transcript import Spans, Transcript

_TEXTS = ("prepunctuation", "token", "punctuation")
_LABELS = ("speaker", "channel", "tags", "wer_tags")
_NUMBERS = ("ts", "endts", "confidence")


def read(source: Source) -> Reading | None:
    line = next((line for line in source.head[:5] if line.count("|") > 1), "")
    header = [name.strip().lower() for name in line.split("|")]
    if "token" not in header or not {"speaker", "punctuation", "ts"} & set(header):
        return None
    body, notes = source.text.partition(line)[2], list[str]()
    try:
        table = _table(body, header, pa.float64())
    except InputError:  # one odd time must not lose a whole call
        table, notes = _with_numbers(_table(body, header, pa.string()))
    tokens = pc.ascii_trim_whitespace(_joined(table, _TEXTS, ""))
    lengths = pc.utf8_length(tokens).to_numpy().astype(np.int64)
    if not lengths.all():
        table, tokens, lengths = table.filter(lengths > 0), tokens.filter(lengths > 0), lengths[lengths > 0]
    stop = np.cumsum(lengths + 1) - 1
    words = Spans(
        begin=stop - lengths,
        stop=stop,
        start=_numbers(table, "ts"),
        end=_numbers(table, "endts"),
        speaker=_labels(table, ("speaker",), _speaker),
        channel=_labels(table, ("channel",), str),
        confidence=_numbers(table, "confidence"),
        tags=_labels(table, ("tags", "wer_tags"), _tags),
    )
    text = pc.binary_join(pa.ListArray.from_arrays([0, len(tokens)], tokens), " ")[0].as_py()
    return Reading("Rev .nlp", speech(Transcript(text, words if text else None)), notes=tuple(notes))


def _table(body: str, header: list[str], number_type: pa.DataType) -> pa.Table:
    types = dict.fromkeys((*_TEXTS, *_LABELS), pa.string()) | dict.fromkeys(_NUMBERS, number_type)
    data = f"{body}\n".encode()
    try:
        return csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(column_names=header, use_threads=False, block_size=len(data) + 1),
            csv.ParseOptions(
                delimiter="|",
                quote_char=False,
                invalid_row_handler=lambda row: "error" if row.text.strip("| \t") else "skip",
            ),
            csv.ConvertOptions(
                check_utf8=False, column_types=types, include_columns=[name for name in types if name in header]
            ),
        )
    except pa.ArrowInvalid as error:
        raise InputError(f"a row does not fit the .nlp header ({str(error)[:150]}).") from error


def _with_numbers(table: pa.Table) -> tuple[pa.Table, list[str]]:
    """A cell that is no number is an unknown one, with a note."""
    notes = []
    for name in filter(table.column_names.__contains__, _NUMBERS):
        cells = table[name].to_pylist()
        values = np.array([number(cell or None) for cell in cells])
        if odd := [row for row in np.flatnonzero(np.isnan(values)) if cells[row].strip()]:
            first = f"“{cells[odd[0]][:20]}” at the word “{table['token'][odd[0]].as_py()[:40]}”"
            notes.append(f"Cells under “{name}” that hold no number are ignored: {len(odd):,}, first {first}.")
        table = table.set_column(table.column_names.index(name), name, pa.array(values))
    return table, notes


def _joined(table: pa.Table, names: tuple[str, ...], between: str) -> pa.Array:
    first, *others = (table[name].combine_chunks() for name in names if name in table.column_names)
    return pc.binary_join_element_wise(first, *others, between) if others else first


def _numbers(table: pa.Table, name: str) -> NDArray[np.float64]:
    return np.asarray(table[name]) if name in table.column_names else np.broadcast_to(np.nan, len(table))


def _labels(table: pa.Table, names: tuple[str, ...], clean: Callable[[str], str]) -> NDArray[np.object_]:
    """Each distinct value is cleaned once and shared by its rows."""
    if set(names).isdisjoint(table.column_names):
        return np.broadcast_to(np.array("", object), len(table))
    coded = _joined(table, names, ",").dictionary_encode()
    labels: NDArray[np.object_] = np.array([clean(label) for label in coded.dictionary.to_pylist()], object)
    return np.broadcast_to(labels, len(table)) if len(labels) == 1 else labels[np.asarray(coded.indices)]


def _speaker(label: str) -> str:
    return "" if label == "UU" else label.strip()


def _tags(lists: str) -> str:
    """From "['0:YEAR'],['0', '1']" to "0:YEAR,1"."""
    by_id: dict[str, str] = {}
    for item in lists.split(","):
        if tag := item.strip("[]'\" "):
            by_id.setdefault(tag.partition(":")[0], tag)
    return ",".join(by_id.values())
