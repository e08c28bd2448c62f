import json
import subprocess
import sys
from pathlib import Path

import jiwer
import pandas as pd
import pytest

import wer_core
from wer_core import InputError, Options, evaluate, score

CASES = [json.loads(line) for line in (Path(__file__).parent / "cases" / "scoring.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(case):
    result = score(case["reference"], case["hypothesis"], case["rules"], case["language"])
    if case["expect"] in ("same", "differ"):
        assert (result.errors == 0) == (case["expect"] == "same")
    else:
        counts = result.substitutions, result.deletions, result.insertions, result.reference_words
        assert dict(zip("SDIN", counts, strict=True)) == case["expect"]


def test_each_measure_follows_its_definition():
    result = score(["a b c d", "e f", "g"], ["a x c", "e f y z", "g"], "none")
    assert (result.hits, result.substitutions, result.deletions, result.insertions) == (5, 1, 1, 2)
    rates = result.wer, result.mer, result.wip, result.wil, result.ser, result.mean_wer
    assert rates == pytest.approx((4 / 7, 4 / 9, 25 / 56, 31 / 56, 2 / 3, (1 / 2 + 1) / 3))


def test_an_empty_reference_has_no_rate_but_its_insertions_are_pooled():
    alone = score("", "hello there")
    assert (alone.wer, alone.cer, alone.wip, alone.mean_wer, alone.mer) == (None, None, None, None, 1)
    pooled = score(["", "one two"], ["hello", "one two"])
    assert (pooled.wer, pooled.mean_wer) == (0.5, 0)


def test_no_utterances_have_no_rates():
    result = score([], [])
    assert (result.errors, result.wer, result.cer, result.ser) == (0, None, None, None)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "options", "cer"),
    [
        (" ab \t cd ", "abcd", {}, 1 / 5),
        ("ab cd", "abce", {"spaces": False}, 1 / 4),
        ("cafe\u0301", "café", {}, 0),
        ("किताब", "कताब", {}, 1 / 5),
        ("किताब", "कताब", {"graphemes": True}, 1 / 3),
        ("你好 世界", "你好世界", {}, 1 / 5),
        ("你好，世界", "你好 世间", {"rules": "basic"}, 1 / 4),
        ("Well-lit!", "well lid", {"rules": "basic"}, 1 / 8),
    ],
)
def test_cer(reference, hypothesis, options, cer):
    assert score(reference, hypothesis, **{"rules": "none", **options}).cer == pytest.approx(cer)


def test_cer_of_long_and_short_recordings_together_equals_jiwers():
    words = [f"w{n * n % 997}" for n in range(3000)]
    references, hypotheses = [" ".join(words), "a b"], [" ".join(w for w in words if "7" not in w) + " end", "a c"]
    assert score(references, hypotheses, "none").cer == pytest.approx(jiwer.cer(references, hypotheses))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: score(["a", "b"], ["a"]), "2 references but 1"),
        (lambda: score([None], ["a"]), "reference is missing"),
        (lambda: score([1], ["a"]), "not text"),
        (lambda: score("a", "a", "strict"), "strict"),
        (lambda: score("a", "a", language="klingonese"), "klingonese"),
        (lambda: evaluate({"r": "a"}, {}), "no system"),
        (lambda: evaluate({"r": None}, {"x": {}}), "'r' is missing"),
        (lambda: evaluate({"r": "a"}, {"x": {}}, pd.DataFrame({"c": [1, 2]}, ["r", "r"])), "more than once"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


REFERENCES = {"one": "Lock the gate.", "two": "Feed the hens twice", "three": "It cost $5"}
SYSTEMS = {
    "a": {"one": "lock a gate", "three": "it cost five dollars too", "stray": "no reference"},
    "b": {"one": "lock the gate", "two": "feed hens twice", "three": "it cost $5"},
}


def test_a_missing_transcript_is_all_deletions_and_a_stray_one_is_listed():
    evaluation = evaluate(REFERENCES, SYSTEMS, language="en")
    assert evaluation.summary.loc["a", ["deletions", "missing"]].tolist() == [4, 1]
    assert evaluation.corpus.unmatched == {"a": ("stray",)}


def test_common_recordings_apply_to_all_systems_alike():
    summary = evaluate(REFERENCES, SYSTEMS, language="en", options=Options(common_only=True)).summary
    assert summary["errors"].tolist() == [2, 0]
    assert summary["reference_words"].nunique() == 1


def test_the_table_of_errors():
    errors = evaluate(REFERENCES, SYSTEMS, language="en").errors
    rows = errors[errors["recording"] != "two"][["system", "recording", "type", "reference", "hypothesis"]]
    assert rows.values.tolist() == [["a", "one", "substitution", "the", "a"], ["a", "three", "insertion", "", "too"]]


def test_a_selection_equals_scoring_those_recordings_alone():
    chosen = ["three", "one"]
    selected = evaluate(REFERENCES, SYSTEMS, language="en").select(pd.Index(chosen))
    alone = evaluate({name: REFERENCES[name] for name in chosen}, SYSTEMS, language="en")
    pd.testing.assert_frame_equal(selected.summary, alone.summary)
    pd.testing.assert_frame_equal(selected.errors, alone.errors)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "pair"),
    [
        ("as a reminder now", "as reminded now", ["reminder", "reminded"]),
        ("as reminder a now", "as reminded now", ["reminder", "reminded"]),
        ("take 50 daily", "take a 15 daily", ["50", "15"]),
        ("take 50 daily", "take 15 a daily", ["50", "15"]),
    ],
)
def test_of_equal_alignments_the_one_that_pairs_similar_words(reference, hypothesis, pair):
    errors = evaluate({"r": reference}, {"a": {"r": hypothesis}}, rules="basic").errors
    assert errors.loc[errors["type"] == "substitution", ["reference", "hypothesis"]].values.tolist() == [pair]


def test_a_language_condition_comes_before_the_users_choice():
    references = dict.fromkeys(["english", "german", "unstated"], "um acht")
    conditions = pd.DataFrame({"Language": ["en-US", "German", None]}, list(references))
    evaluation = evaluate(references, {"a": dict.fromkeys(references, "acht")}, conditions, language="de")
    assert evaluation.matrix("errors").tolist() == [[0, 1, 1]]


def test_recordings_may_be_numbered():
    conditions = pd.DataFrame({"noise": ["low", "high"]}, [1, 2])
    evaluation = evaluate({1: "a b", 2: "c"}, {"x": {2: "c", 1: "a"}}, conditions)
    assert evaluation.summary.loc["x", "errors"] == 1
    assert evaluation.corpus.conditions["noise"].tolist() == ["low", "high"]


def test_tokens_keep_their_place_in_the_original_text():
    tokens = evaluate({"r": "  Um,  a Well-lit\n room. "}, {"a": {}}, language="en").alignments["a"].reference
    assert tokens.written(pd.RangeIndex(len(tokens)).to_numpy()) == ["a", "Well-", "lit", "room."]


def test_importing_the_core_loads_no_dashboard_and_no_language():
    code = f"import sys, {wer_core.__name__}; print({{'streamlit', 'altair', 'opencc', 'scipy'}} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
