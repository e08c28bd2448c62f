"""A grid of cells, as people lay it out, to a clean table: titles and empty rows go, and every cell is text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import reduce
from itertools import zip_longest
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wer_core import headers, limits

TOP_ROWS = 40  # the header is among these


class Table(NamedTuple):
    frame: pd.DataFrame
    stripped: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def columns_of(rows: Sequence[Sequence[str]]) -> list[pa.Array]:
    width = max(map(len, rows), default=0)
    check_shape(len(rows), width)
    return [pa.array(column, pa.large_string()) for column in zip_longest(*rows, fillvalue="")]


def check_shape(rows: int, columns: int) -> None:
    limits.check(columns, limits.COLUMNS, "columns")
    limits.check(rows * columns, limits.CELLS, "cells")


def tidy(columns: Sequence[pa.Array], has_header: bool = True) -> Table:
    columns = [pc.utf8_trim_whitespace(column) for column in columns]
    filled = [pc.not_equal(column, "") for column in columns]
    columns = [column for column, cells in zip(columns, filled, strict=True) if pc.any(cells).as_py()]
    if not columns:
        return Table(pd.DataFrame())
    columns = _keep(columns, reduce(pc.or_, filled))
    top = list(zip(*(column[:TOP_ROWS].to_pylist() for column in columns), strict=True))
    at = header_row(top) if has_header else 0
    stripped = tuple(f"A title above the table: {' '.join(filter(None, row))[:100]}" for row in top[:at])
    if not (has_header and is_header(top[at], top[at + 1 :])):
        return Table(frame_of([""] * len(columns), [column[at:] for column in columns]), stripped)
    # Files joined end to end repeat their header.
    differs = reduce(pc.or_, (pc.not_equal(column, name) for column, name in zip(columns, top[at], strict=True)))
    body = _keep([column[at + 1 :] for column in columns], differs[at + 1 :])
    kept = [
        (name, cells)
        for name, cells in zip(top[at], body, strict=True)
        if name or pc.any(pc.not_equal(cells, "")).as_py()
    ]
    return Table(frame_of(*zip(*kept, strict=True)), stripped)


def frame_of(names: Sequence[str], columns: Sequence[pa.Array]) -> pd.DataFrame:
    named: dict[str, pa.Array] = {}
    for number, (name, column) in enumerate(zip(names, columns, strict=True), 1):
        name = " ".join(name.split()) or f"column {number}"
        while name in named:
            name = f"{name} ({number})"
        named[name] = column
    return pd.DataFrame({name: pd.array(column, dtype="str") for name, column in named.items()})


def header_row(top: Sequence[Sequence[str]]) -> int:
    """The first row that is no title. A title fills fewer cells than the rows under it, or reads "Date:", "1 May"."""
    filled = [[cell for cell in row if cell] for row in top]
    known = [known_names(row) for row in filled]
    for index, row in enumerate(filled):
        # Under a row that names recordings or speech, a wider row past the next two is a footer, not the header.
        below = range(index + 1, min(len(top), index + 3) if known[index] and _names_data(row) else len(top))
        if not row or (len(row) <= 2 and row[0].endswith(":") and below and not row[-1].endswith(":")):
            continue
        if any(len(filled[i]) > len(row) and known[i] > max(1, known[index], len(filled[i]) / 2) for i in below):
            continue
        widest = max((len(filled[i]) for i in below), default=0)
        if len(row) == widest == 1 and not known[index] and known[index + 1]:
            continue
        if len(row) >= widest or len(row) > max(1, widest / 2) or known[index] > 1:
            return index
    return 0


def _names_data(row: Sequence[str]) -> bool:
    named = sum(headers.means(cell, "id", "recording", "reference", "text", "hypothesis") for cell in row)
    return named > 1 or (named == 1 and len(row) > 2)


def known_names(row: Sequence[str]) -> int:
    """How many cells are what people call their columns."""
    short = (cell for cell in row if len(cell) <= 40 and not cell[-1:].isdigit())
    return sum(len(cell.split()) <= 3 and headers.role_of(cell) is not None for cell in short)


def is_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """False for a row that reads like the data: the same kind of numbered id, or a sentence."""
    shapes = [shape(cells[0]) for cells in (row, *below[:1])]
    if "0" in shapes[0] and shapes[0] == shapes[-1]:
        return False
    words = max(len(cell.split()) for cell in row)
    return bool(known_names(row)) or words <= (6 if len(row) > 1 else 2)


def shape(cell: str) -> str:
    """What numbered ids, such as "call_1" and "call_20", have in common."""
    return re.sub(r"\d+", "0", cell)


def _keep(columns: Sequence[pa.Array], rows: pa.Array) -> list[pa.Array]:
    return list(columns) if pc.all(rows).as_py() else [column.filter(rows) for column in columns]
