import math

import pytest

import wer_core
from tests.tasks.factories import log, timed_words
from wer_core import formats
from wer_core.analysis.captions.live import live_captions, word_delays

SAID = timed_words((0, 1, "mind"), (1, 2, "the"), (2, 3, "gap"), (3, 4, "please"))
HEARD = log((1.5, "mind", False), (3.5, "mind the cap", False), (6, "Mind the gap.", True))


def scored(references):
    heard = formats.read("a.jsonl", HEARD.encode()).sides[""].get("")
    return wer_core.evaluate(references, {"v": {"a": heard}}, rules="basic")


def test_a_word_counts_from_when_it_shows_for_good():
    results = scored({"a": SAID})
    assert word_delays(results, "v")["delay"].tolist() == pytest.approx([0.5, 1.5, 3, math.nan], nan_ok=True)
    assert live_captions(results, 2).loc["v"].tolist() == pytest.approx([1.5, 2.7, 2 / 4, 3 / 4])


def test_no_word_of_a_missing_log_is_in_time():
    assert live_captions(scored({"a": SAID, "b": SAID}), 2).loc["v", "shown_in_time"] == 2 / 8


def test_stability_needs_no_times_in_the_reference():
    assert live_captions(scored({"a": SAID.text}), 2).loc["v"].dropna().to_dict() == {"stability": 0.75}
