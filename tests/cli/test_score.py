import json

import pytest

from tests.intake.samples import SUMMARY, VISIT
from wer_core import Rules
from wer_core.cli import main

EVAL10_RAW = {
    "google": (22584, 6869, 2590),
    "amazon": (20761, 5979, 2376),
    "microsoft": (24965, 5710, 4065),
    "speechmatics": (18100, 6886, 2971),
    "rev-kaldi": (27934, 3773, 4428),
    "rev-espnet": (29702, 2566, 4994),
    "kaldi-librispeech": (96130, 252, 2881),
}


@pytest.fixture
def run(capsys):
    def run(*arguments):
        code = main([str(argument) for argument in arguments])
        return code, *capsys.readouterr()

    return run


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "calls.csv"
    path.write_text(
        "id,reference,Acme,Zeta\n1,Hello there Bob,hello there bob,hello their bob\n2,Good day,good day,good\n"
    )
    return path


def test_eval10_without_rules_equals_an_exhaustive_search(run, eval10):
    code, out, _ = run("score", eval10, "--rules", "none", "--json")
    systems = json.loads(out)["systems"]
    assert code == 0
    assert {name: (s["substitutions"], s["deletions"], s["insertions"]) for name, s in systems.items()} == EVAL10_RAW
    assert {s["reference_words"] for s in systems.values()} == {96681}


def test_the_table_ranks_the_systems(run, table):
    code, out, _ = run("score", table)
    rows = [line.split() for line in out.splitlines() if "%" in line and line.split()[1].endswith("%")]
    assert (code, [row[:2] for row in rows]) == (0, [["Acme", "0.00%"], ["Zeta", "40.00%"]])


def test_named_files_pair_whatever_their_names(run, tmp_path):
    (tmp_path / "truth.txt").write_text("one two three four")
    (tmp_path / "out.txt").write_text("one two tree four")
    _, out, _ = run("score", "--reference", tmp_path / "truth.txt", "--system", f"a={tmp_path / 'out.txt'}", "--json")
    assert json.loads(out)["systems"]["a"]["wer"] == 0.25


def test_a_rules_file_gives_the_numbers_of_its_rules(run, table, tmp_path):
    rules = Rules(variants=(("there", "their"),))
    (tmp_path / "rules.toml").write_text(rules.dumps())
    result = json.loads(run("score", table, "--rules", tmp_path / "rules.toml", "--json")[1])
    assert (result["systems"]["Zeta"]["errors"], result["rules"]["fingerprint"]) == (1, rules.fingerprint)


@pytest.mark.parametrize(("limit", "code"), [("0.4", 0), ("40%", 0), ("0.39", 1), ("39.9%", 1)])
def test_max_wer(run, table, limit, code):
    assert run("score", table, "--max-wer", limit)[0] == code


@pytest.mark.parametrize("limit", ["15", "-1", "nan", "low"])
def test_an_unclear_limit_is_refused(run, table, limit):
    with pytest.raises(SystemExit, match="2"):
        run("score", table, "--max-wer", limit)


@pytest.mark.parametrize("option", ["--rules", "--language", "--conditions"])
def test_bad_input_exits_2_and_names_the_value(run, table, option):
    code, out, error = run("score", table, option, "nonesuch")
    assert (code, out) == (2, "")
    assert "nonesuch" in error


def test_read_prints_the_spoken_text(run, tmp_path):
    (tmp_path / "call.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nGood\nmorning\n")
    assert run("read", tmp_path / "call.srt")[:2] == (0, "Good morning\n")


@pytest.mark.parametrize(
    ("text", "options", "causes"),
    [
        (SUMMARY, [], ["looks rewritten"]),
        (SUMMARY, ["--document", "acme"], []),
        (VISIT[:90], [], ["cut short"]),
    ],
)
def test_short_output_gets_one_cause(run, tmp_path, text, options, causes):
    (tmp_path / "reference.txt").write_text(VISIT)
    (tmp_path / "acme.txt").write_text(text)
    remarks = run("score", tmp_path, *options)[2]
    assert [cause for cause in ("cut short", "looks rewritten") if cause in remarks] == causes
