"""Excel and OpenDocument workbooks."""

from __future__ import annotations

import io
import re
from typing import TYPE_CHECKING

from wer_core import limits
from wer_core.formats import grid, known_tables
from wer_core.formats.archives import document_parts, open_zip
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source
from wer_core.problems import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d{1,9})"[^<>]*(?<!/)>')


def read(source: Source) -> Reading | None:
    parts = document_parts(source.data)
    if not (source.data.startswith(_OLD_OFFICE) or any(part.startswith(("xl/", "content.xml")) for part in parts)):
        return None
    import python_calamine as calamine

    for part in parts:
        if part.startswith("xl/worksheets/sheet"):
            _check_extent(source.data, part)
    sheets: dict[str, grid.Table] = {}
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        for sheet in workbook.sheets_metadata:
            if sheet.visible != calamine.SheetVisibleEnum.Visible:
                sheets[sheet.name] = grid.tidy([])._replace(stripped=(f"The hidden sheet “{sheet.name}”",))
            elif sheet.typ == calamine.SheetTypeEnum.WorkSheet:
                rows = _rows(workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
                sheets[sheet.name] = grid.tidy(grid.columns_of(rows), source.options.has_header)
    except calamine.PasswordError as error:
        raise InputError("it is locked with a password. Save a copy without one.") from error
    except BaseException as error:
        # On some damaged files the library panics, which Python sees as a BaseException without an importable class.
        if not isinstance(error, calamine.CalamineError | OSError) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"it cannot be opened as a workbook ({error}). Save it as .xlsx or .docx.") from error
    return known_tables.reading("Workbook", sheets)


def _check_extent(data: bytes, part: str) -> None:
    """The library allocates the whole rectangle around the cells, so one stray cell can ask for gigabytes."""
    with open_zip(data) as archive, archive.open(part) as sheet:
        top = sheet.read(2000)
        stated = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d{1,9})"', top)
        if stated and _column_number(stated[1]) * int(stated[2]) <= limits.CELLS:
            return
        # Formatting alone can widen the stated range, so only the cells with a value decide.
        columns, rows = 1, 1
        for cell in _FILLED_CELL.finditer(top + sheet.read(limits.DOCUMENT_BYTES)):
            columns, rows = max(columns, _column_number(cell[1])), max(rows, int(cell[2]))
    grid.check_shape(rows, columns)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters[:4])))


def _rows(sheet: CalamineSheet) -> list[list[str]]:
    grid.check_shape(sheet.height, sheet.width)
    rows = [[cell if isinstance(cell, str) else _text(cell) for cell in row] for row in sheet.to_python()]
    top, left = sheet.start or (0, 0)
    for (first, column), (last, _) in sheet.merged_cell_ranges or ():
        # A cell merged downwards, such as a recording's name beside its vendors, holds for each of its rows.
        if 0 <= column - left < sheet.width and first >= top:
            for row in rows[first - top + 1 : last - top + 1]:
                if any(row):
                    row[column - left] = rows[first - top][column - left]
    return rows


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
