"""Excel's .xlsx and .xlsb. python-calamine gives the values, but not their number formats, which the XML has."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING

from wer_core.formats import grid, xml_files
from wer_core.formats.archives import open_zip
from wer_core.formats.sheets import number_formats
from wer_core.formats.sheets.sheet import Place, Sheet, address, find_strays, general
from wer_core.formats.values import number
from wer_core.problems import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_CELL = rb'<(?:\w+:)?c (?=[^<>]*?\br="([A-Z]{1,3})(\d{1,9})")'
_FORMULA = rb"(?:<(?:\w+:)?f\b(?:[^<>]*/>|[^<>]*>[^<]*</(?:\w+:)?f>))"
_FILLED = re.compile(_CELL + rb"[^<>]*(?<!/)>(?!\s*</)")
_UNCOMPUTED = re.compile(_CELL + rb'(?![^<>]*\bt="str")[^<>]*(?<!/)>' + _FORMULA + rb"(?:<v ?/>|<v></v>)?</c>")
_NUMBER_CELL = re.compile(_CELL + rb'(?![^<>]*\bt="(?!n"))')
_STATED_END = re.compile(rb'dimension ref="\w+:([A-Z]{1,3})(\d{1,9})"')
_SMALLEST_CELL = 8  # bytes of XML


def sheets(data: bytes) -> list[Sheet]:
    import python_calamine as calamine

    with open_zip(data) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if name.endswith((".xml", ".rels"))}
    paths, codes, is_1904 = _layout(parts)
    strays = {name: found for name, path in paths.items() if (found := _strays(name, parts[path]))}
    if strays:
        data = _repacked(parts | {paths[name]: _without(parts[paths[name]], found) for name, found in strays.items()})
    result = []
    try:
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            sheet = Sheet(about.name, is_hidden=about.visible != calamine.SheetVisibleEnum.Visible)
            if not sheet.is_hidden and about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet.strays = strays.get(sheet.name, [])
                _fill(sheet, workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
                _show(sheet, parts.get(paths.get(sheet.name, ""), b""), codes, is_1904)
            result.append(sheet)
    except BaseException as error:
        # On some damaged files the library panics, which Python sees as a BaseException without an importable class.
        if not isinstance(error, calamine.CalamineError | OSError) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"it cannot be opened as a workbook ({error}). Save it again as .xlsx.") from error
    return result


def _layout(parts: Mapping[str, bytes]) -> tuple[dict[str, str], dict[int, str], bool]:
    """Each visible sheet's part, each style's format code, and whether dates count from 1904."""
    book, links, styles = (
        xml_files.parse(parts.get(f"xl/{name}", b"<none/>"))
        for name in ("workbook.xml", "_rels/workbook.xml.rels", "styles.xml")
    )
    targets = {link.get("Id"): posixpath.join("/xl", link.get("Target", ""))[1:] for link in links}
    paths = {
        sheet.get("name", ""): path
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        if sheet.get("state", "visible") == "visible"
        and (path := targets.get(xml_files.attributes(sheet).get("id"), "")) in parts
    }
    known = {str(key): code for key, code in number_formats.BUILT_IN.items()}
    known |= {code.get("numFmtId"): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/{*}numFmt")}
    used = (known.get(style.get("numFmtId"), "") for style in styles.iterfind("{*}cellXfs/{*}xf"))
    codes = {style: code for style, code in enumerate(used) if code.lower() not in ("", "general", "@")}
    return paths, codes, any(item.get("date1904") in ("1", "true") for item in book.iterfind("{*}workbookPr"))


def _strays(name: str, xml: bytes) -> list[Place]:
    """Formatting alone can widen the stated range, so where it is large only the cells with a value decide."""
    if stated := _STATED_END.search(xml, 0, 4000):
        row, column = _place(stated)
        if (row + 1) * (column + 1) * _SMALLEST_CELL <= len(xml):
            return []
    return find_strays(name, [_place(cell) for cell in _FILLED.finditer(xml)])


def _without(xml: bytes, places: list[Place]) -> bytes:
    names = "|".join(map(address, places))
    return re.sub(rf'<((?:\w+:)?c) [^<>]*?\br="(?:{names})".*?</\1>'.encode(), b"", xml, flags=re.DOTALL)


def _repacked(parts: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _fill(sheet: Sheet, cells: CalamineSheet) -> None:
    from python_calamine import CellError

    def text(value: object, row: int, column: int) -> str:
        if not isinstance(value, CellError):
            return general(value)
        sheet.errors.append((row, column))
        return value.value

    grid.check_shape(cells.height, cells.width)
    top, left = sheet.corner = cells.start or (0, 0)
    sheet.merged = cells.merged_cell_ranges
    rows: Sequence[Sequence[object]] = cells.to_python(preserve_errors=True)
    sheet.rows = [
        [value if isinstance(value, str) else text(value, row, column) for column, value in enumerate(values, left)]
        for row, values in enumerate(rows, top)
    ]


def _show(sheet: Sheet, xml: bytes, codes: Mapping[int, str], is_1904: bool) -> None:
    if b"</f>" in xml:
        sheet.uncomputed = [_place(cell) for cell in _UNCOMPUTED.finditer(xml)]
    if codes:
        number_formats.show(sheet, _styled_numbers(xml, codes), is_1904)


def _styled_numbers(xml: bytes, codes: Mapping[int, str]) -> Iterator[tuple[Place, float, str]]:
    # Searching for the style first passes over all other cells at the speed of a plain search.
    style = rb' s="(%s)"[^<>]*(?<!/)>\s*' % "|".join(map(str, codes)).encode()
    for found in re.finditer(style + _FORMULA + rb"?\s*<(?:\w+:)?v>([-\d.eE+]+)<", xml):
        if cell := _NUMBER_CELL.match(xml, xml.rfind(b"<", 0, found.start())):
            yield _place(cell), number(found[2].decode()), codes[int(found[1])]


def _place(cell: re.Match[bytes]) -> Place:
    return int(cell[2]) - 1, _column(cell[1])


@cache
def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters))) - 1
