import numpy as np
import pytest

import wer_core
from wer_core.analysis.errors.confusions import commonest, critical_as_heard, errors_of_type
from wer_core.analysis.errors.kinds import ERROR_KINDS, error_kinds
from wer_core.analysis.errors.shared import sharing_counts


@pytest.mark.parametrize(
    ("language", "said", "heard", "kind"),
    [
        ("en", "the", "a", "function word"),
        ("en", "of", "", "function word"),
        ("en", "called", "calls", "wrong ending"),
        ("en", "quarter", "quartet", "near miss"),
        ("en", "invoice", "parcel", "different word"),
        ("en", "1500", "1600", "different word"),
        ("en", "invoice", "", "missed word"),
        ("en", "", "invoice", "added word"),
        ("de", "Patienten", "Patient", "wrong ending"),
        ("it", "arrivato", "arrivata", "wrong ending"),
        ("ru", "документами", "документов", "wrong ending"),
        ("ru", "документ", "докумет", "near miss"),
        ("uz", "hujjatlaringizni", "hujjatga", "wrong ending"),
        ("uz", "kelmadi", "keldi", "near miss"),
        ("zh", "的", "地", "function word"),
        ("fr", "arrivées", "arrivé", "wrong ending"),
    ],
)
def test_kinds_of_error(language, said, heard, kind):
    results = wer_core.evaluate({"r": f"xx {said} yy"}, {"v": {"r": f"xx {heard} yy"}}, language=language)
    assert [ERROR_KINDS[index] for index in error_kinds(results)["v"]] == [kind]


def test_commonest_words_and_phrases_by_vendor():
    references = {"a": "we sell cats and dogs", "b": "we buy cats too", "c": "thank you very much"}
    systems = {
        "one": {"a": "we sell hats and dogs", "b": "we buy hats too", "c": "thank you"},
        "two": {"a": "we sell hats and fogs", "b": "we buy cats too", "c": "thank you"},
    }
    results = wer_core.evaluate(references, systems)
    firsts, counts = commonest(errors_of_type(results, "substitution"), ["two", "one"])
    assert firsts[["reference", "hypothesis"]].to_numpy().tolist() == [["cats", "hats"], ["dogs", "fogs"]]
    np.testing.assert_array_equal(counts, [[1, 2], [1, 0]])
    firsts, counts = commonest(errors_of_type(results, "deletion", as_phrases=True), results.systems)
    assert firsts[["reference", "recording", "position"]].to_numpy().tolist() == [["very much", "c", 2]]
    np.testing.assert_array_equal(counts, [[1, 1]])


def test_a_critical_word_shows_all_that_it_was_heard_as():
    results = wer_core.evaluate({"r": "ask Okafor for 5 mg"}, {"v": {"r": "ask oak a fur for 50 mg"}}, language="en")
    assert critical_as_heard(results)["hypothesis"].tolist() == ["oak a fur", "50"]


def test_shared_errors_leave_out_a_vendor_without_the_recording():
    systems = {
        "one": {"a": "x red y green z", "b": "plump pear"},
        "two": {"a": "x bed y grin z", "b": "plan pear"},
        "three": {"a": "x fed y grin q"},
    }
    results = wer_core.evaluate({"a": "x led y green z", "b": "plum pear"}, systems)
    assert sharing_counts(results).to_numpy().tolist() == [[0, 0, 2], [0, 1, 2], [3, 1, 1]]


def test_a_vendor_does_not_share_errors_with_its_own_runs():
    runs = {"Acme run 1": {"r": "we told bars"}, "Acme run 2": {"r": "we sold bars"}}
    assert sharing_counts(wer_core.evaluate({"r": "we sold cars"}, runs))["this vendor alone"].tolist() == [2, 1]
    results = wer_core.evaluate({"r": "we sold cars"}, runs | {"Zeta": {"r": "we sold jars"}})
    assert sharing_counts(results).to_numpy().tolist() == [[1, 0, 1], [0, 0, 1], [0, 0, 1]]
