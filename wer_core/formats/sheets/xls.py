"""Excel's old .xls, through xlrd, which gives the number formats that python-calamine does not."""

from __future__ import annotations

import io
from typing import Any

from wer_core.formats.sheets import number_formats
from wer_core.formats.sheets.sheet import Place, Sheet, general
from wer_core.problems import InputError

_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")  # a locked .xlsx or .docx is wrapped in the old kind of file
_WORD = "WordDocument".encode("utf-16-le")


def sheets(data: bytes) -> list[Sheet]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        return [_sheet(book, cells) for cells in book.sheets()]
    except InputError:
        raise
    except Exception as error:  # the library lets through whatever a damaged record causes
        if _ENCRYPTED in data or "encrypted" in str(error):
            raise InputError("it is locked with a password. Save a copy without one.") from error
        if _WORD in data:
            raise InputError("it is an old Word document. Save it as .docx.") from error
        raise InputError(f"it cannot be opened as a workbook ({error}). Save it as .xlsx or .docx.") from error


def _sheet(book: Any, cells: Any) -> Sheet:
    import xlrd

    sheet = Sheet(cells.name, is_hidden=bool(cells.visibility))
    if sheet.is_hidden:
        return sheet
    texts: dict[Place, str] = {}
    numbers: list[Place] = []
    for row in range(cells.nrows):
        for column, (kind, value) in enumerate(zip(cells.row_types(row), cells.row_values(row), strict=True)):
            if kind == xlrd.XL_CELL_ERROR:
                texts[row, column] = xlrd.error_text_from_code[value]
                sheet.errors.append((row, column))
            elif value != "":
                texts[row, column] = general(bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value)
                if kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    numbers.append((row, column))
    sheet.fill(texts)
    sheet.merged = [((top, left), (bottom - 1, right - 1)) for top, bottom, left, right in cells.merged_cells]
    codes = {key: found.format_str for key, found in book.format_map.items()} | {
        key: number_formats.BUILT_IN[key] for key in (14, 22, *range(27, 37), *range(50, 59))
    }
    styled = ((at, codes.get(book.xf_list[cells.cell_xf_index(*at)].format_key)) for at in numbers)
    number_formats.show(sheet, ((at, cells.cell_value(*at), code) for at, code in styled if code), book.datemode == 1)
    return sheet
