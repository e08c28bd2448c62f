"""CSV, TSV and their kin."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from wer_core import headers
from wer_core.formats import grid, known_tables
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source
from wer_core.problems import InputError

_DELIMITERS = "\t;|,"  # on a near tie the comma loses, because speech and decimals are full of commas
_QUOTED = r'"(?:[^"]|"")*"'
_SPEECH = ("reference", "original", "text", "hypothesis", "vendor")
_WHISPER_HEADER = "start\tend\ttext\n"

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole recording


def read(source: Source) -> Reading | None:
    is_named_so = source.suffix in (".csv", ".tsv")
    if not is_named_so and (source.options.lines or not _has_header(source.head)):
        return None
    text = source.text
    if hint := re.match(r'"?sep=(.)"?.*\n', text):  # Excel's own way to name the delimiter
        text = text[hint.end() :]
    delimiter, width = _dialect(text, hint[1] if hint and hint[1] in _DELIMITERS else _DELIMITERS)
    table = grid.tidy(_columns(text, delimiter, width), source.options.has_header)
    return known_tables.reading("TSV" if delimiter == "\t" else "CSV", {"": table})


def _has_header(head: list[str]) -> bool:
    """A table under another file name needs column names that no line of speech would be."""
    for at, line in enumerate(head[:5]):
        for delimiter in filter(line.__contains__, _DELIMITERS):
            cells = [cell.strip(' "') for cell in line[:2000].split(delimiter) if cell.count(" ") <= 3]
            if len(cells) < 2:
                continue
            roles = [role for cell in cells if (role := headers.role_of(cell)) and headers.means(cell, role)]
            is_prose = delimiter == "," and ", " in line and not {"id", "reference"} & set(roles)
            if roles and not is_prose and grid.known_names(cells) > max(1, len(cells) / 2 - 1):
                # Titles above the header and notes under the rows have no delimiter.
                cut = [delimiter in row for row in head]
                return sum(cut) > len(head) / 2 or (delimiter != "," and cut[at + 1 : at + 2] == [True])
    return False


def _dialect(text: str, delimiters: str) -> tuple[str, int]:
    """The delimiter that cuts out known column names, or else the most rows alike, and into how many cells."""
    best = (0, 0.0, ",", 1)
    for delimiter in delimiters:
        reader = csv.reader(io.StringIO(text[:1_000_000]), delimiter=delimiter, skipinitialspace=True)
        rows = list(islice((row for row in reader if "".join(row).strip()), grid.TOP_ROWS))
        cut = [row for row in rows if len(row) > 1]
        if not cut or (len(rows[0]) == 1 and len(rows[0][0].split()) == 1 and len(cut) < len(rows) - 1):
            continue
        width, count = Counter(map(len, cut)).most_common(1)[0]
        is_named = any(grid.known_names(row) > 1 for row in cut[:3] if max(map(len, row)) <= 40)
        if (is_named, count * 0.7) > best[:2]:
            best = (is_named, count, delimiter, width)
    return best[2:]


def _columns(text: str, delimiter: str, width: int) -> list[pa.Array]:
    """A stray quote must not swallow the rows after it, so quotes count only where they are all well formed."""
    grid.check_shape(text.count("\n"), width)
    data = text.encode()
    has_quotes = '"' in text
    if (delimiter == "\t" or not has_quotes) and (columns := _even_columns(data, delimiter, width, quote=False)):
        return list(map(_unquoted, columns)) if has_quotes and not text.startswith(_WHISPER_HEADER) else columns
    is_quoted = has_quotes and _is_well_quoted(data, delimiter)
    columns = _even_columns(data, delimiter, width, quote=True) if is_quoted else None
    return columns or grid.columns_of(_within_header(_rows(text, delimiter, is_quoted), delimiter))


def _is_well_quoted(data: bytes, delimiter: str) -> bool:
    mark = re.escape(delimiter).replace("\\\t", "\t")
    cell = rf'(?:{_QUOTED}|(?: *[^"{mark}\n ][^{mark}\n]*| *))'
    return bool(
        pc.match_substring_regex(pa.scalar(data, pa.large_binary()), rf"\A{cell}(?:[{mark}\n]{cell})*\z").as_py()
    )


def _even_columns(data: bytes, delimiter: str, width: int, quote: bool) -> list[pa.Array] | None:
    """None unless every row has the same number of cells."""
    names = [str(number) for number in range(width)]
    try:
        table = arrow_csv.read_csv(
            pa.BufferReader(data),
            arrow_csv.ReadOptions(column_names=names, block_size=len(data) + 1, use_threads=False),
            arrow_csv.ParseOptions(delimiter=delimiter, quote_char='"' if quote else False, newlines_in_values=quote),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )
    except pa.ArrowInvalid:
        return None
    return [column.combine_chunks() for column in table.columns]


def _unquoted(column: pa.Array) -> pa.Array:
    is_wrapped = pc.match_substring_regex(column, f"^{_QUOTED}$")
    if not pc.any(is_wrapped).as_py():
        return column
    return pc.if_else(is_wrapped, pc.replace_substring(pc.utf8_slice_codeunits(column, 1, -1), '""', '"'), column)


def _rows(text: str, delimiter: str, is_quoted: bool) -> list[list[str]]:
    if is_quoted:
        return list(csv.reader(io.StringIO(text), delimiter=delimiter))
    return [_cells(line, delimiter) for line in text.split("\n")]


def _cells(line: str, delimiter: str) -> list[str]:
    if '"' not in line:
        return line.split(delimiter)
    mark = re.escape(delimiter)
    cells = re.findall(rf'(?: *"((?:[^"]|"")*+)" *|([^{mark}]*)){mark}', line + delimiter)
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]


def _within_header(rows: list[list[str]], delimiter: str) -> list[list[str]]:
    """A row longer than the header has a delimiter in its text, which would shift its cells to other columns."""
    numbers = list(islice((index for index, row in enumerate(rows) if "".join(row).strip()), grid.TOP_ROWS))
    top = [[cell.strip() for cell in rows[index]] for index in numbers]
    if not top:
        return []
    at = 0 if len(top[0]) == 1 == grid.known_names(top[0]) and len(top[0][0].split()) == 1 else grid.header_row(top)
    width = len(top[at])
    if any(grid.known_names(row) > 1 and len(row) > width for row in top[at + 1 : at + 3]):
        return rows
    footer = None
    for index in range(numbers[at] + 1, len(rows)):
        row = rows[index]
        if len(row) > width and "".join(row[width:]).strip():
            footer = footer or _footer(rows, numbers[at])
            if index >= footer:
                rows[index] = [delimiter.join(row)]  # as it was typed, in the first column
                continue
            if width > 2 or (width == 2 and headers.role_of(top[at][0]) not in ("id", "recording")):
                raise InputError(
                    f"row {index + 1:,} has {len(row)} cells, but the header has {width}. If its text holds a "
                    f"“{delimiter}”, put the text in double quotes: “{delimiter.join(row)[:80]}”."
                )
            rows[index] = [*row[: width - 1], delimiter.join(row[width - 1 :])]  # only one column can hold it
    return rows


def _footer(rows: list[list[str]], header: int) -> int:
    """Where the notes under the table start: after an empty row or with a word such as "Note", and with no id."""
    width, start = len(rows[header]), len(rows)
    has_ids = headers.role_of(rows[header][0]) not in _SPEECH
    shapes = {grid.shape(row[0]) for row in rows[header + 1 : header + grid.TOP_ROWS] if len(row) == width}
    for index in range(len(rows) - 1, max(header + 1, len(rows) - grid.TOP_ROWS), -1):
        if not "".join(rows[index]).strip():
            continue
        first = rows[index][0].strip()
        is_note = first.startswith(("#", "*")) or headers.means(first.partition(":")[0], "remark", "total", "result")
        if not is_note and grid.shape(first) in shapes:
            break
        if is_note or (has_ids and (": " in first or not "".join(rows[index - 1]).strip())):
            start = index
    return start
