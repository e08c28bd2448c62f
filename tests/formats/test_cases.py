"""Each sample in `cases/reading` is read right, or refused by name."""

import csv
from pathlib import Path

import pytest

from wer_core import InputError, formats, score

FOLDER = Path(__file__).parents[1] / "cases" / "reading"
with (FOLDER / "EXPECTED.tsv").open(encoding="utf-8", newline="") as listed:
    SPOKEN = {row[0]: row[1].split("\\n") for row in list(csv.reader(listed, "excel-tab", quoting=csv.QUOTE_NONE))[1:]}
REFUSED = {"a.scc": "SCC", "google_v1_textproto.txt": "protobuf"}


def read(name):
    return formats.read(name, (FOLDER / name).read_bytes())


@pytest.mark.parametrize("name", sorted(SPOKEN.keys() - REFUSED.keys() - {"excel_typed_cells.xlsx"}))
def test_only_the_speech_is_read(name):
    lines = formats.spoken_lines(read(name))
    assert score(SPOKEN[name], lines, rules="basic" if name == "talkbank.cha" else "none").errors == 0


@pytest.mark.parametrize(("name", "kind"), REFUSED.items())
def test_what_is_not_read_is_named(name, kind):
    with pytest.raises(InputError, match=f"(?i){name}.*{kind}"):
        read(name)


def test_cells_keep_their_look_and_an_error_cell_is_named():
    reading = read("excel_typed_cells.xlsx")
    assert formats.spoken_lines(reading)[:3] == SPOKEN["excel_typed_cells.xlsx"][:3]
    assert "C5" in reading.notes[0]
