"""`werlens score` on files as people have them."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

from tests.intake.samples import CASES, SAID, Visit, csv, dropped, heard, laid_out, save
from tests.intake.test_uploads import SETS, manifest
from wer_core.cli import main

COMMAND = [sys.executable, "-m", "wer_core", "score"]


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code = main(["score", *map(str, arguments), "--json"])
        out, error = capsys.readouterr()
        return code, json.loads(out or "{}"), error

    return run


def wer(result):
    return {name: round(100 * row["wer"], 1) for name, row in result["systems"].items()}


@pytest.mark.parametrize("name", ["total.xlsx", "footer2.xlsx", "observ.xlsx", "line.xlsx", "latency.xlsx"])
def test_an_analysts_workbook_has_three_vendors_on_eight_recordings(run, name):
    _, result, _ = run(CASES / name)
    assert (sorted(wer(result).values()), result["recordings"]) == ([7.5, 22.4, 25.2], 8)
    assert [row["column"] for row in result["plan"] if row["role"] == "id"] == [
        "#" if name == "line.xlsx" else "Call ID"
    ]


@pytest.mark.parametrize(
    ("name", "vendor"),
    [
        ("smtxt.zip", "speechmatics"),
        ("interview.zip", "whisper"),
        ("heading.zip", "whisper"),
        ("title_block.zip", "acme"),
    ],
)
def test_labels_and_titles_cost_a_perfect_vendor_nothing(run, name, vendor):
    assert wer(run(CASES / name)[1])[vendor] == 0


@pytest.mark.parametrize("name", ["ownline.docx", "dash.docx", "head_meta.docx"])
def test_a_typed_reference_is_only_its_speech(run, name, tmp_path):
    save(tmp_path, {"acme.txt": "good morning thank you for calling the clinic"})
    counts = run("--reference", CASES / name, "--system", f"acme={tmp_path / 'acme.txt'}")[1]["systems"]["acme"]
    assert (counts["hits"], counts["insertions"]) == (8, 0)
    assert counts["reference_words"] == (81 if name == "head_meta.docx" else 54)


@pytest.mark.parametrize(
    ("name", "recordings"),
    [("plain.ods", 3), ("val_lastcol.xlsx", 20), ("val_lastrow_AU.xlsx", 20), ("hidden_corner.xlsx", 20)],
)
def test_workbooks_with_stray_cells_and_opendocument(run, name, recordings):
    assert run(CASES / name)[1]["recordings"] == recordings


def test_the_notes_are_printed_and_in_the_json_as_on_the_page(run):
    _, result, error = run(CASES / "total.xlsx")
    found = Visit(dropped("total.xlsx")).found
    assert result["notes"] == error.splitlines() == [*found.notes, *found.warnings]
    assert "“Average WER”" in error


def test_a_folder_and_its_zip_give_one_answer(run, tmp_path):
    save(tmp_path, {f"runs/{s}/{name}.json": manifest(s, name) for s in ("ckpt1", "ckpt2") for name in SETS})
    archive = shutil.make_archive(tmp_path / "zipped" / "runs", "zip", tmp_path / "runs")
    result = run(tmp_path / "runs")[1]
    assert result == run(archive)[1]
    assert (list(result["systems"]), result["recordings"]) == (["ckpt1", "ckpt2"], 18)
    assert list(run(tmp_path / "runs" / "ckpt1")[1]["systems"]) == ["ckpt1"]


@pytest.mark.parametrize("folder", ["loose", "loose_unmatched"])
def test_a_question_exits_2_with_the_options_that_settle_it(run, folder):
    code, _, error = run(CASES / folder)
    answer = "Word document (Text with speakers or times)"
    assert (code, f"--answer '{answer}'" in error) == (2, True)
    assert sorted(wer(run(CASES / folder, "--answer", answer)[1]).values()) == [7.4, 14.8, 22.2]


def test_named_files_replace_those_of_the_folder(run):
    options = "--system", f"google={CASES / 'fix'}", "--conditions", CASES / "meta2" / "metadata.csv"
    _, result, error = run(CASES / "calls.zip", *options)
    assert wer(result)["google"] == 6.2
    assert "calls/google/call2.txt and calls/metadata.csv. Replaced by a later upload" in error


def test_a_given_reference_takes_the_place_of_the_folders(run):
    _, result, error = run(CASES / "calls.zip", "--reference", CASES / "fixref" / "reference")
    assert (result["recordings"], "Another reference was given" in error) == (1, True)


def test_two_references_are_taken_together_or_asked_about(run, tmp_path):
    files = laid_out("a/{}.txt", acme="acme/{}.txt")
    save(tmp_path, {path.replace("a/call3", "b/call3"): text for path, text in files.items()})
    options = "--reference", tmp_path / "a", "--reference", tmp_path / "b", "--system", f"acme={tmp_path / 'acme'}"
    assert run(*options)[1]["recordings"] == 3
    save(tmp_path, {"b/call1.txt": "quite another reference"})
    code, _, error = run(*options)
    assert (code, "two different transcripts of “call1”" in error) == (2, True)


def test_a_recording_called_license_is_scored_and_a_licence_file_is_listed(run, tmp_path):
    files = {
        path.replace("call1", "license"): text
        for path, text in laid_out("reference/{}.txt", acme="acme/{}.txt").items()
    }
    _, result, error = run(save(tmp_path, files | {"README.md": "About."}))
    assert (result["recordings"], "README.md. Its name says that it holds no speech" in error) == (3, True)


@pytest.mark.parametrize(
    "extra", [{"acme/call1.json": '{"text": "cut'}, {"zeta/x9y.txt": "who", "zeta/x8y.txt": "knows"}]
)
def test_an_unreadable_file_or_a_vendor_left_out_fails_the_gate(run, tmp_path, extra):
    save(tmp_path, laid_out("reference/{}.txt", acme="acme/{}.txt"))
    assert run(tmp_path, "--max-wer", "90%")[0] == 0
    assert run(save(tmp_path, extra), "--max-wer", "90%")[0] == 1
    assert run(tmp_path, "--max-wer", "90%", "--leave-out", next(iter(extra)).replace("zeta/x9y.txt", "zeta"))[0] == 0


def test_the_plan_can_be_corrected(run, tmp_path):
    rows = [
        [name.removeprefix("call").zfill(3), said, heard(name, "acme"), heard(name, "zeta")]
        for name, said in SAID.items()
    ]
    save(
        tmp_path,
        {"t.csv": csv([["id", "anna", "acme", "zeta"], *rows]), "b.csv": csv([["id", "google"], ["1", SAID["call1"]]])},
    )
    options = "--column", "anna=reference", "--leave-out", "zeta", "--leave-out", "003", "--pair-near"
    _, result, _ = run(tmp_path, *options)
    assert ({name: row["missing"] for name, row in result["systems"].items()}, result["recordings"]) == (
        {"acme": 0, "google": 1},
        2,
    )


@pytest.mark.parametrize("option", [("--answer", "nonesuch"), ("--leave-out", "nonesuch"), ("--column", "nonesuch=id")])
def test_a_correction_that_fits_nothing_is_refused(run, option):
    code, _, error = run(CASES / "total.xlsx", *option)
    assert (code, "nonesuch" in error) == (2, True)


def test_a_closed_pipe_loses_neither_the_gate_nor_the_report(tmp_path):
    options = [CASES / "calls.zip", "--max-wer", "1%", "--json", "--report", tmp_path / "r.html"]
    process = subprocess.Popen([*COMMAND, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    process.stdout.close()
    error = process.stderr.read()
    assert (process.wait(), (tmp_path / "r.html").is_file(), "Error" in error) == (1, True, False)


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT for another process")
def test_ctrl_c_stops_quietly(tmp_path):
    process = subprocess.Popen(
        [sys.executable, "-X", "importtime", *COMMAND[1:], CASES / "calls.zip"], stderr=subprocess.PIPE, text=True
    )
    next(line for line in process.stderr if "numpy" in line)  # the slow imports are under way
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.stderr.read()
    assert process.wait() == -signal.SIGINT
