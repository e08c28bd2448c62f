"""Excel and OpenDocument workbooks, and Parquet."""

from __future__ import annotations

import io

from wer_core.formats import grid
from wer_core.formats.archives import document_parts
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source
from wer_core.problems import InputError

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(source: Source) -> Reading | None:
    parts = document_parts(source.data)
    if not (source.data.startswith(_OLD_OFFICE) or any(part.startswith(("xl/", "content.xml")) for part in parts)):
        return None
    import python_calamine as calamine

    tables, stripped = {}, []
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        for sheet in workbook.sheets_metadata:
            rows = workbook.get_sheet_by_name(sheet.name).to_python()
            table = grid.tidy(grid.columns_of([[_text(cell) for cell in row] for row in rows]))
            if len(table.frame.columns):
                tables[sheet.name] = table.frame
                stripped += table.stripped
    except calamine.CalamineError as error:
        raise InputError(f"it cannot be opened as a workbook ({error}).") from error
    return Reading("Workbook", tables=tables, stripped=tuple(stripped))


def _text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
