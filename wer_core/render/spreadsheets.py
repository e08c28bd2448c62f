"""Tables as CSV, Excel and JSON, in which the user's text stays text."""

from __future__ import annotations

import io

import pandas as pd

from wer_core.problems import InputError

EXCEL_ROWS = 1_048_575  # below the header
_EXCEL_CELL = 32_767
_LOOSE_SIGN = "(?:^|[^A-Za-z0-9])[-=+@＝＋－＠\t\r]"
# Spreadsheets skip leading white space, and Japanese ones take the full-width signs too.
_FORMULA_START = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
# Where lists are separated by semicolons or tabs, a spreadsheet starts a new cell there, whatever the quotes say.
_FORMULA_WITHIN = r'([;\t\r\n]["\s]*)([=+\-@])'


def to_csv(frame: pd.DataFrame) -> bytes:
    """Text that would start a formula gets an apostrophe. The byte-order mark makes Excel read UTF-8."""
    frame = flat(frame)
    safe = frame.apply(lambda column: column if pd.api.types.is_numeric_dtype(column) else _defused(column))
    header = _defused(pd.Series(frame.columns)).tolist()
    text: str = safe.to_csv(index=False, header=header, lineterminator="\r\n")
    return text.encode("utf-8-sig")


def to_json(frame: pd.DataFrame) -> bytes:
    return flat(frame).to_json(orient="records", force_ascii=False, double_precision=15).encode()


def to_excel(frame: pd.DataFrame) -> bytes:
    """Each cell is written with its type, so no text is taken for a formula, a link or a number."""
    import xlsxwriter

    if len(frame) > EXCEL_ROWS:
        raise InputError(f"The table has {len(frame):,} rows, more than Excel holds. Export it as CSV or JSON.")
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as workbook:
        sheet, bold = workbook.add_worksheet(), workbook.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for position, (header, column) in enumerate(flat(frame).items()):
            sheet.write_string(0, position, str(header), bold)
            sheet.set_column(position, position, max(14, min(len(str(header)) + 2, 40)))
            cells = column.dropna()
            if pd.api.types.is_bool_dtype(column):
                write = sheet.write_boolean
            elif pd.api.types.is_numeric_dtype(column):
                write, cells = sheet.write_number, cells[cells.abs() != float("inf")]
            else:
                write, cells = sheet.write_string, _fitted(cells.astype("str"))
            for row, value in zip(cells.index.tolist(), cells.tolist(), strict=True):
                write(row + 1, position, value)
    return buffer.getvalue()


def flat(frame: pd.DataFrame) -> pd.DataFrame:
    """The frame with a named index as its first columns."""
    named = any(name is not None for name in frame.index.names)
    return frame.reset_index(drop=not named, allow_duplicates=True).infer_objects()


def _defused(column: pd.Series) -> pd.Series:
    text = column.astype("str")
    risky = text.str.contains(_LOOSE_SIGN)  # few cells are, and replacing is slow
    text[risky] = (
        text[risky].str.replace(_FORMULA_START, r"'\1", regex=True).str.replace(_FORMULA_WITHIN, r"\1'\2", regex=True)
    )
    return text


def _fitted(texts: pd.Series) -> pd.Series:
    """Excel's cells have a limit. A cut is marked, where the library would make it silently."""
    mark = "… [cut]"
    return texts.where(texts.str.len() <= _EXCEL_CELL, texts.str.slice(0, _EXCEL_CELL - len(mark)) + mark)
