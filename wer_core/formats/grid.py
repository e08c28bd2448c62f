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

from wer_core import limits

TOP_ROWS = 40  # the header is among these


class Table(NamedTuple):
    frame: pd.DataFrame
    stripped: tuple[str, ...] = ()
    has_header: bool = True


def columns_of(rows: Sequence[Sequence[str]]) -> list[pa.Array]:
    width = max(map(len, rows), default=0)
    check_shape(len(rows), width)
    return [pa.array(column, pa.large_string()) for column in zip_longest(*rows, fillvalue="")]


def check_shape(rows: int, columns: int) -> None:
    limits.check(columns, limits.COLUMNS, "columns")
    limits.check(rows * columns, limits.CELLS, "cells")


def tidy(columns: Sequence[pa.Array]) -> Table:
    columns = [pc.utf8_trim_whitespace(column) for column in columns]
    filled = [pc.not_equal(column, "") for column in columns]
    columns = [column for column, cells in zip(columns, filled, strict=True) if pc.any(cells).as_py()]
    if not columns:
        return Table(pd.DataFrame())
    columns = _keep(columns, reduce(pc.or_, filled))
    top = list(zip(*(column[:TOP_ROWS].to_pylist() for column in columns), strict=True))
    at = header_row(top)
    stripped = tuple(f"A title above the table: {' '.join(filter(None, row))[:100]}" for row in top[:at])
    if not is_header(top[at], top[at + 1 :]):
        return Table(frame_of([""] * len(columns), [column[at:] for column in columns]), stripped, has_header=False)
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
    """The first row that is not a title. A title fills fewer cells than the rows under it."""
    widths = [sum(map(bool, row)) for row in top]
    for index, row in enumerate(top):
        later = max(widths[index + 1 :], default=0)
        is_label = widths[index] == 2 and row[0].endswith(":")
        if widths[index] >= later or (widths[index] > max(1, later / 2) and not is_label):
            return index
    return 0


def is_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """False for a row that reads like the data: it starts with the same kind of numbered id."""
    shapes = [re.sub(r"\d+", "0", cells[0]) for cells in (row, *below[:1])]
    return not ("0" in shapes[0] and shapes[0] == shapes[-1])


def _keep(columns: Sequence[pa.Array], rows: pa.Array) -> list[pa.Array]:
    return list(columns) if pc.all(rows).as_py() else [column.filter(rows) for column in columns]
