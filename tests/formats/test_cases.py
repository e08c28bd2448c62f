"""Each sample in `cases/reading` is read right, or refused by name."""

import csv
import json
from pathlib import Path

import pytest

from wer_core import InputError, formats, score
from wer_core.cli import main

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


def as_one_evaluation(folder):
    """Each sample of one recording as a vendor's file, beside its spoken text as the reference."""
    names = [name for name, lines in SPOKEN.items() if len(lines) == 1 and name not in REFUSED]
    for number, name in enumerate(names, 100):
        for side, ending, data in (
            ("reference", ".txt", SPOKEN[name][0].encode()),
            ("acme", Path(name).suffix, (FOLDER / name).read_bytes()),
        ):
            (folder / side).mkdir(parents=True, exist_ok=True)
            (folder / side / f"call{number}{ending}").write_bytes(data)
    return len(names)


def test_the_samples_cost_a_vendor_nothing_on_the_command_line(tmp_path, capsys):
    count = as_one_evaluation(tmp_path)
    assert main(["score", str(tmp_path), "--json", "--max-wer", "0"]) == 0
    assert json.loads(capsys.readouterr().out)["recordings"] == count
