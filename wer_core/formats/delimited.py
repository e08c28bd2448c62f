"""CSV, TSV and their kin."""

from __future__ import annotations

import csv
import io
from collections import Counter

import pyarrow as pa
from pyarrow import csv as arrow_csv

from wer_core.formats import grid
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source

_DELIMITERS = "\t;|,"  # on a tie the comma loses, because speech and decimals are full of commas
_QUOTED = r'"(?:[^"]|"")*"'

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole recording


def read(source: Source) -> Reading | None:
    if source.suffix not in (".csv", ".tsv"):
        return None
    text = source.text
    delimiter, width = _dialect(text)
    table = grid.tidy(_columns(text, delimiter, width))
    return Reading("TSV" if delimiter == "\t" else "CSV", tables={"": table.frame}, stripped=table.stripped)


def _dialect(text: str) -> tuple[str, int]:
    """The delimiter that cuts the most rows alike, and into how many cells."""
    best = (0.0, ",", 1)
    for delimiter in _DELIMITERS:
        rows = csv.reader(io.StringIO(text[:500_000]), delimiter=delimiter, skipinitialspace=True)
        widths = Counter(len(row) for row, _ in zip(rows, range(grid.TOP_ROWS), strict=False) if len(row) > 1)
        for width, count in widths.most_common(1):
            if count * 0.7 > best[0]:
                best = (count, delimiter, width)
    return best[1:]


def _columns(text: str, delimiter: str, width: int) -> list[pa.Array]:
    grid.check_shape(text.count("\n"), width)
    data = text.encode()
    try:
        return _even_columns(data, delimiter, width)
    except pa.ArrowInvalid:
        return grid.columns_of(list(csv.reader(io.StringIO(text), delimiter=delimiter)))


def _even_columns(data: bytes, delimiter: str, width: int) -> list[pa.Array]:
    names = [str(number) for number in range(width)]
    table = arrow_csv.read_csv(
        pa.BufferReader(data),
        arrow_csv.ReadOptions(column_names=names, block_size=len(data) + 1),
        arrow_csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    return [column.combine_chunks() for column in table.columns]
