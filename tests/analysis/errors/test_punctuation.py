import pytest

import wer_core
from wer_core.analysis.errors.punctuation import punctuation_errors, punctuation_scores, punctuation_sentence

SAID = "Hello, Anna. Is it 1.5 mg? Yes, it is."


@pytest.mark.parametrize("rules", ["standard", "none"])
def test_each_mark_and_case(rules):
    systems = {
        "some": {"r": "Hello Anna, is it 1.5 mg? Yes, it is."},
        "bare": {"r": "hello anna is it 1.5 mg yes it is"},
        "loud": {"r": "HELLO, ANNA. IS IT 1.5 MG? YES, IT IS."},
    }
    results = wer_core.evaluate({"r": SAID}, systems, rules=rules, language="en")
    scores = punctuation_scores(results).set_index(["system", "mark"])
    assert scores.loc["some", ["expected", "written", "right"]].T.to_dict("list") == {
        "Full stop": [2, 1, 1],
        "Comma": [2, 2, 1],
        "Question mark": [1, 1, 1],
        "Capitals": [4, 3, 3],
    }
    assert scores.loc[("some", "Full stop"), ["precision", "recall", "f1"]].tolist() == pytest.approx([1, 0.5, 2 / 3])
    assert not scores.loc["bare", "is_provided"].any() and scores.loc["bare", "f1"].isna().all()
    assert scores.loc["loud", "is_provided"].tolist() == [True, True, True, False]
    assert punctuation_errors(results, "some", "Comma")["position"].tolist() == [0, 1]


def test_of_equally_close_vendors_none_is_singled_out():
    systems = {"a": {"r": SAID}, "b": {"r": SAID}, "bare": {"r": "hello anna is it"}}
    assert punctuation_sentence(wer_core.evaluate({"r": SAID}, systems)) == (
        "a and b are equally close to the reference's punctuation and capitals. bare writes none."
    )


def test_chinese_marks_and_a_reference_without_any():
    results = wer_core.evaluate({"r": "你好，请问是谁？"}, {"v": {"r": "你好。请问是谁？"}}, language="zh")
    assert punctuation_scores(results).set_index("mark")["recall"].to_dict() == {"Comma": 0, "Question mark": 1}
    assert punctuation_scores(wer_core.evaluate({"r": "hi there"}, {"v": {"r": "Hi, there."}})).empty
