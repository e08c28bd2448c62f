import io
import zipfile

import pytest

from tests.intake.samples import SAID, assert_paired, csv, heard, laid_out, save, whisper
from wer_core import intake
from wer_core.problems import InputError


def test_single_files_pair_whatever_their_names(tmp_path):
    save(tmp_path, {"google.txt": SAID["call1"], "reference.json": whisper("good day"), "notes.txt": "good night"})
    systems = {"a/b": tmp_path / "reference.json", "human": tmp_path / "notes.txt"}
    corpus = intake.understand(*intake.from_paths(None, [tmp_path / "google.txt"], systems)).corpus
    assert corpus.reference.texts.to_pylist() == [SAID["call1"]]
    assert {name: side.texts[0].as_py() for name, side in corpus.systems.items()} == {
        "a/b": "good day",
        "human": "good night",
    }


def test_folders_tables_and_conditions(tmp_path):
    table = csv([["id", "text"], *([name, heard(name, "zeta")] for name in SAID)])
    save(
        tmp_path,
        laid_out("x/{}.txt", acme="y/{}_v2.json") | {"z.csv": table, "c.csv": "id,text\ncall1,a b c\ncall2,d\n"},
    )
    systems = {"acme": tmp_path / "y", "zeta": tmp_path / "z.csv"}
    found = intake.understand(*intake.from_paths(None, [tmp_path / "x"], systems, [tmp_path / "c.csv"]))
    assert_paired(found, "acme", "zeta")
    assert found.corpus.conditions["text"]["call2"] == "d"


def test_other_files_in_a_given_folder_keep_their_roles(tmp_path):
    others = {"x/README.txt": "About", "x/calls.csv": "id,noise\ncall1,low\ncall2,high\n"}
    save(tmp_path, laid_out("x/{}.txt", acme="y/{}.txt") | others)
    found = intake.understand(*intake.from_paths(None, [tmp_path / "x"], {"acme": tmp_path / "y"}))
    assert_paired(found, "acme")
    assert found.corpus.conditions["noise"]["call2"] == "high"


def test_one_table_given_for_both_sides(tmp_path):
    rows = ([name, said, heard(name, "acme"), heard(name, "zeta")] for name, said in SAID.items())
    save(tmp_path, {"t.csv": csv([["id", "reference", "acme", "zeta"], *rows])})
    assert_paired(
        intake.understand(*intake.from_paths(None, [tmp_path / "t.csv"], {"zeta": tmp_path / "t.csv"})), "zeta"
    )


@pytest.mark.parametrize(("text", "missing"), [("a2 so long\n", 1), ("", 2), ('{"error": {"message": "no"}}', 2)])
def test_a_short_or_failed_file_for_a_whole_set(text, missing):
    corpus = intake.understand(*intake.from_pasted("a1 good day\na2 so long\n", {"acme": text})).corpus
    assert corpus.systems["acme"].texts.null_count == missing


def test_a_system_joins_a_folder(tmp_path):
    save(tmp_path, laid_out("all/reference/{}.txt", acme="all/acme/{}.txt", zeta="new/{}.txt"))
    assert_paired(
        intake.understand(*intake.from_paths(tmp_path / "all", (), {"zeta": tmp_path / "new"})), "acme", "zeta"
    )


@pytest.mark.parametrize(
    ("reference", "hypothesis", "recordings"),
    [
        ("csrnab.ref", "csrnab.hyp", 51),
        ("test.turkish.ref", "test.turkish.hyp", 3),
        ("lvc_refe.stm", "lvc_hypc.ctm", 4),
    ],
)
def test_nist_pairs(corpora, reference, hypothesis, recordings):
    paths = corpora / "nist" / reference, corpora / "nist" / hypothesis
    dropped = {path.name: path.read_bytes() for path in paths}, {}
    for gathered in (intake.from_paths(None, [paths[0]], {"s": paths[1]}), dropped):
        found = intake.understand(*gathered)
        assert [side.recordings for side in found.sides.values()] == [recordings] * 2


def test_pasted_text():
    pasted = {"acme": "\n".join(heard(name, "acme") for name in SAID)}
    assert_paired(intake.understand(*intake.from_pasted("\n".join(SAID.values()), pasted)), "acme")
    with pytest.raises(InputError, match="cannot be called"):
        intake.from_pasted("a", {"reference": "a"})


def test_a_zip_per_side_is_named_by_the_zip():
    files = {}
    for name, members in {"reference": laid_out("{}.txt"), "acme": laid_out("", acme="{}.txt")}.items():
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for path, text in members.items():
                archive.writestr(path, text)
        files |= intake.unpacked(f"{name}.zip", buffer.getvalue())
    assert_paired(intake.understand(files, {}), "acme")
