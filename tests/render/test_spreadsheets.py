import csv
import io
import json
import zipfile

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from wer_core.problems import InputError
from wer_core.render import spreadsheets
from wer_core.render.spreadsheets import to_csv, to_excel, to_json

FORMULAS = [
    "=1+1",
    "+1+1",
    "-5",
    "@SUM(A1)",
    "\t=1",
    "  =1",
    "＝1",
    "{=1}",
    'a;"=1',
    "a\n=1",
    "a\r=1",
    "a; -1",
    "a\t=1",
    '",=1',
]
MARKUP = ["<r><t>x</t></r>", "<r>&</r>", "<b>&amp;</b>", "http://localhost/", "007", "1e5", "TRUE", "_x0041_", "да 是"]
TEXTS = FORMULAS + MARKUP


def cells(data):
    return CalamineWorkbook.from_filelike(io.BytesIO(data)).get_sheet_by_index(0, load_merged_cells=False).to_python()


@pytest.fixture
def table():
    words = pd.Series(TEXTS, pd.Index(TEXTS, name="=id"))
    return pd.DataFrame({"text": words, "@kind": words.astype("category"), "gap": -0.25, "tied": True})


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_no_csv_cell_starts_a_formula_whatever_the_list_separator(table, delimiter):
    rows = csv.reader(io.StringIO(to_csv(table).decode("utf-8-sig"), newline=""), delimiter=delimiter)
    assert {cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+-@＝"))} <= {"-0.25"}


def test_csv_changes_text_by_apostrophes_alone_and_numbers_not_at_all(table):
    read = pd.read_csv(io.BytesIO(to_csv(table)), dtype={"text": str})
    assert read["text"].str.replace("'", "").tolist() == TEXTS
    assert read["text"].tolist()[len(FORMULAS) :] == MARKUP
    assert (read["gap"] == -0.25).all()


def test_excel_holds_the_exact_text_and_no_formula_or_link(table):
    data = to_excel(table)
    assert cells(data) == [
        ["=id", "text", "@kind", "gap", "tied"],
        *([text, text, text, -0.25, True] for text in TEXTS),
    ]
    sheet = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet


def test_json_holds_the_exact_text(table):
    assert [row["=id"] for row in json.loads(to_json(table))] == TEXTS


def test_blanks_stay_blank():
    table = pd.DataFrame({"word": ["a", None], "wer": [None, float("inf")], "n": [1, 2]})
    assert to_csv(table).decode("utf-8-sig").split() == ["word,wer,n", "a,,1", ",inf,2"]
    assert json.loads(to_json(table))[0] == {"word": "a", "wer": None, "n": 1}
    assert cells(to_excel(table))[1:] == [["a", "", 1], ["", "", 2]]


def test_an_empty_table_keeps_its_header():
    assert to_csv(pd.DataFrame({"word": []}, dtype="str")).decode("utf-8-sig") == "word\r\n"


def test_excel_limits_are_never_passed_silently(monkeypatch):
    long = pd.DataFrame({"text": ["a" * 40_000, "b"]})
    assert cells(to_excel(long))[1][0].endswith("[cut]")
    monkeypatch.setattr(spreadsheets, "EXCEL_ROWS", 1)
    with pytest.raises(InputError, match="CSV"):
        to_excel(long)
