import re

import pytest

from tests.statistics.corpora import scored
from wer_core.analysis.vendors.ranking import ranking
from wer_core.analysis.vendors.verdict import verdict

pytestmark = pytest.mark.filterwarnings("error")
GOOD, CLOSE, BAD = [10, 14, 9, 20, 12, 7], [13, 11, 12, 19, 14, 9], [20, 25, 18, 31, 22, 16]


def told(evaluation):
    return " ".join(verdict(evaluation).sentences)


def test_a_winner_is_named_with_its_lead():
    found = verdict(scored({"Zeta": BAD, "Acme": GOOD}))
    assert found.headline == "Acme is best on your audio, with a word error rate of 12.0%."
    assert found.details[0].startswith("Acme is 10.0 points ahead of Zeta, and the lead is real")
    assert found.details[1] == "That is 45% fewer errors."


def test_a_tie_says_who_is_tied_and_how_much_audio_would_settle_it():
    e = scored({"Acme": GOOD, "Beta": CLOSE, "Zeta": BAD}, conditions={"duration": [60] * 6})
    assert verdict(e).outcome == "tie"
    assert "Its lead of 1.0 points could be chance: it is statistically tied with Beta." in told(e)
    assert "Zeta is clearly behind Acme." in told(e)
    minutes, recordings = re.search(r"another (\d+) minutes \((\d+) recordings\)", told(e)).groups()
    assert minutes == recordings  # each lasts a minute


def test_equal_vendors_share_the_lead():
    e = scored({"Acme": GOOD, "Beta": GOOD[::-1]})
    assert "Acme and Beta share the lowest" in verdict(e).headline
    assert "No practical amount of audio" in told(e)


@pytest.mark.parametrize(
    ("errors", "words", "outcome"),
    [
        ({"a": [1, 1, 1], "b": [90, 90, 90]}, 100, "too little data"),
        ({"a": [1], "b": [9]}, 10, "too little data"),
        ({"a": GOOD}, 100, "one vendor"),
        ({"a": [1], "b": [2]}, 0, "no speech"),
        ({"a": [0] * 6, "b": [0] * 6}, 100, "tie"),
    ],
)
def test_no_winner_is_named_without_grounds(errors, words, outcome):
    found = verdict(scored(errors, words))
    assert found.outcome == outcome
    assert "best" not in found.headline


def test_one_long_recording_says_that_it_used_blocks():
    assert "cut into 20 blocks" in told(scored({"a": [100], "b": [2900]}, 3000))


def test_failures_that_change_the_ranking_are_pointed_out():
    errors = {"Acme": [None, *GOOD[1:]], "Zeta": BAD}
    assert "Transcripts are missing from Acme (1 of 6)" in told(scored(errors))
    assert "change the ranking. On the 5 recordings that every vendor has, Acme has the lowest" in told(scored(errors))
    assert verdict(scored(errors, common_only=True)).headline.startswith("Acme is best")


def test_failures_that_change_nothing_are_only_counted():
    assert "change the ranking" not in told(scored({"Acme": GOOD, "Zeta": [None, *BAD[1:]]}))


def test_no_recording_that_all_share_gives_no_crash():
    errors = {"a": [None, 1], "b": [1, None]}
    assert verdict(scored(errors)).outcome == "too little data"
    assert verdict(scored(errors, common_only=True)).outcome == "no speech"


def test_repeated_runs_are_one_vendor_and_no_extra_evidence():
    e = scored({"Acme run 1": GOOD, "Acme run 2": CLOSE, "Zeta": BAD})
    row = ranking(e).loc["Acme"]
    assert (row.runs, row.wer, row.best_run, row.worst_run) == pytest.approx((2, 0.125, 0.12, 0.13))
    assert verdict(e).headline.startswith("Acme is best")
    assert len(e.summary) == 3
    twice, once = scored({"a #1": GOOD, "a #2": GOOD}), scored({"a": GOOD})
    assert ranking(twice).wer_high["a"] == pytest.approx(ranking(once).wer_high["a"])
