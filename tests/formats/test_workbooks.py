"""The files in `saved/` are one workbook as LibreOffice saves it."""

import random
from pathlib import Path

import openpyxl
import pytest

from tests.formats.reads import read
from tests.formats.test_registry import ROUNDS, damaged, survives
from tests.formats.writers import saved
from wer_core.formats.sheets.number_formats import shown
from wer_core.problems import InputError

SAVED = pytest.mark.parametrize("name", ["looks.xlsx", "looks.xls", "looks.ods"])


def fixture(name):
    return (Path(__file__).parent / "saved" / name).read_bytes()


def workbook(**cells):
    book = openpyxl.Workbook()
    for row in (["id", "text"], *([f"c{number}", "hello"] for number in range(5))):
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    return saved(book.save)


@SAVED
def test_cells_read_as_they_look_and_measurements_stay_numbers(name):
    tables = {sheet: frame.to_dict("list") for sheet, frame in read(fixture(name), name).tables.items()}
    assert tables["Calls"]["id"] == [f"{number:03}" for number in range(1, 11)]
    assert tables["Calls"]["heard"][:6] == ["50%", "10:30", "$5", "1 May 2024", "1,200.50", "#DIV/0!"]
    assert tables["Calls"]["heard"][6:] == ["a  b\nc", "yes", "yes", "größer"]
    assert tables["Calls"]["snr"] == ["12.345"] * 10
    assert tables["Long"] == {"id": ["c1", "c1"], "vendor": ["x", "y"]}


@SAVED
def test_errors_strays_and_hidden_sheets_are_named(name):
    reading = read(fixture(name), "download")
    assert "“Calls”: B9 (#DIV/0!)" in reading.notes[0]
    assert reading.stripped == (
        "A title above the table: Results",
        "Cells far from the table, on the sheet “Calls”: IV65000",
        "The hidden sheet “Old”",
    )


@SAVED
def test_damaged_workbooks_give_a_result_or_an_input_error(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        survives(name, damaged(fixture(name), chance))


@pytest.mark.parametrize("address", ["AU1048576", "XFD1", "A1048576", "XFD1048576"])
def test_a_stray_cell_is_listed_and_not_read(address):
    reading = read(workbook(**{address: "oops"}), "a.xlsx")
    assert reading.tables["Sheet"].shape == (5, 2)
    assert reading.stripped[0].endswith(address)


def test_a_cell_near_the_table_stays():
    assert read(workbook(A900="c9"), "a.xlsx").tables["Sheet"]["id"].iloc[-1] == "c9"


def test_many_far_cells_are_refused_by_sheet_and_cell():
    with pytest.raises(InputError, match="sheet “Sheet” reaches to the cell AU1000029"):
        read(workbook(**{f"AU{1_000_000 + row}": "x" for row in range(30)}), "a.xlsx")


def test_a_formula_without_a_saved_result_is_named():
    assert "no saved result, read as empty, on the sheet “Sheet”: B3" in read(workbook(B3="=B2"), "a.xlsx").notes[0]


@pytest.mark.parametrize(
    ("value", "code", "look"),
    [
        (0.125, "0.0%", "12.5%"),
        (0.285, "0%", "29%"),
        (1234.5, "#,##0.00\\ [$€-407]", "1,234.50 €"),
        (-5, '"$"#,##0_);[Red]\\("$"#,##0\\)', "($5)"),
        (5, '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)', "$5.00"),
        (7, '"call_"000', "call_007"),
        (5550123, "000\\-0000", "555-0123"),
        (1.5, "# ?/?", "1 1/2"),
        (0.9375, "h:mm\\ AM/PM", "10:30 PM"),
        (1.0625, "[h]:mm:ss", "25:30:00"),
        (90.5 / 86400, "mm:ss.0", "01:30.5"),
        (45413.5, "DD.MM.YYYY hh:mm", "01.05.2024 12:00"),
        (45413, "[$-F800]dddd\\,\\ mmmm\\ d", "Wednesday, May 1"),
        (1e20, "yyyy", "100000000000000000000"),
        (12345, "0.00E+00", "12345"),
    ],
)
def test_number_formats(value, code, look):
    assert shown(value, code) == look
