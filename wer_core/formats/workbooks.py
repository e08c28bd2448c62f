"""Excel and OpenDocument workbooks."""

from __future__ import annotations

from wer_core.formats import known_tables
from wer_core.formats.archives import document_parts
from wer_core.formats.reading import Reading
from wer_core.formats.sheets import ods, xls, xlsx
from wer_core.formats.source import Source

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(source: Source) -> Reading | None:
    parts = document_parts(source.data)
    if source.data.startswith(_OLD_OFFICE):
        sheets = xls.sheets(source.data)
    elif any(part.startswith("xl/") for part in parts):
        sheets = xlsx.sheets(source.data)
    elif "mimetype" in parts and ods.is_spreadsheet(source.data):
        sheets = ods.sheets(source.data)
    else:
        return None
    return known_tables.reading("Workbook", {sheet.name: sheet.table(source.options.has_header) for sheet in sheets})
