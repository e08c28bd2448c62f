"""OpenDocument spreadsheets. The XML has each cell as it looks and the merged cells; python-calamine has neither."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from wer_core import limits
from wer_core.formats import xml_files
from wer_core.formats.archives import open_zip
from wer_core.formats.sheets.sheet import Place, Sheet, general
from wer_core.formats.values import number
from wer_core.formats.xml_files import Element, attributes, name_of
from wer_core.problems import InputError

_MEASUREMENT = re.compile(r"[+−(-]?(?!0\d)\d[\d.,'\s]*(?:E[+-]?\d+)?[^\d$€£¥₽]*")  # rounded, perhaps with a unit
_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
_MOST_REPEATED = 2_000_000  # cells that only repeat another, at no cost to the file's size


def is_spreadsheet(data: bytes) -> bool:
    with open_zip(data) as archive:
        return b"opendocument.spreadsheet" in archive.read("mimetype")


def sheets(data: bytes) -> list[Sheet]:
    with open_zip(data) as archive:
        is_locked = "META-INF/manifest.xml" in archive.namelist() and b"encryption-data" in archive.read(
            "META-INF/manifest.xml"
        )
        if is_locked or "content.xml" not in archive.namelist():
            raise InputError("it is locked with a password, or damaged. Save a copy without one.")
        root = xml_files.parse(archive.read("content.xml"))
    hidden = {
        attributes(properties.getparent()).get("name")
        for properties in root.iterfind("{*}automatic-styles/{*}style/{*}table-properties")
        if attributes(properties).get("display") == "false"
    }
    result = []
    for table in root.iterfind("{*}body/{*}spreadsheet/{*}table"):
        about = attributes(table)
        result.append(Sheet(about.get("name", ""), is_hidden=about.get("style-name", "") in hidden))
        if not result[-1].is_hidden:
            _fill(result[-1], table)
    return result


def _fill(sheet: Sheet, table: Element) -> None:
    texts: dict[Place, str] = {}
    looks: dict[Place, str] = {}
    repeated = 0
    for rows, columns, cell, about in _cells(table):
        look = "\n".join(map(_text, cell.iterfind("{*}p")))
        text = look or next((value for name, value in about.items() if name.endswith("value")), "")
        if "value" in about and _MEASUREMENT.fullmatch(look) and "%" not in look and about["value-type"] != "currency":
            text = general(number(about["value"]))
        if not text:
            sheet.uncomputed += [(rows[0], columns[0])] * ("formula" in about and not len(cell))
            continue
        repeated += len(rows) * len(columns) - 1
        limits.check(repeated, _MOST_REPEATED, f"copies of cells on the sheet “{sheet.name}”")
        for place in product(rows, columns):
            texts[place] = text
            if look and look != text:
                looks[place] = look
            if "formula" in about and _ERROR.fullmatch(text):
                sheet.errors.append(place)
            if (height := _count(about.get("number-rows-spanned"))) > 1:
                sheet.merged.append((place, (place[0] + height - 1, place[1])))
    sheet.fill(texts)
    measured = sheet.columns_of_numbers()
    for place, look in looks.items():
        if place[1] not in measured:
            sheet.put(place, look)


def _cells(table: Element) -> Iterator[tuple[range, range, Element, dict[str, str]]]:
    """Equal neighbours are stored once, with a count. A cell under a merged one is not shown."""
    rows = range(0)
    for row in table.iter("{*}table-row"):
        rows = range(rows.stop, rows.stop + _count(attributes(row).get("number-rows-repeated")))
        columns = range(0)
        for cell in row:
            about = attributes(cell)
            columns = range(columns.stop, columns.stop + _count(about.get("number-columns-repeated")))
            if name_of(cell) == "table-cell" and (len(cell) or "value-type" in about or "formula" in about):
                yield rows, columns, cell, about


def _count(value: str | None) -> int:
    return max(int(value), 1) if value and value.isdecimal() and len(value) < 10 else 1


def _text(element: Element) -> str:
    return (element.text or "") + "".join(
        (xml_files.OPEN_SPACES.get(name_of(child)) or _text(child)) + (child.tail or "") for child in element
    )
