import pytest

import wer_core
from tests.statistics.corpora import scored
from wer_core import formats
from wer_core.analysis.conditions.durations import durations
from wer_core.analysis.vendors.costs import edits_per_minute, grades, offers, remarks

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "conditions",
    [
        {"duration": [30, 90]},
        {"Dauer": ["30,0", "90,0"]},
        {"duration_ms": [30_000, 90_000]},
        {"duration": [30_000, 90_000]},
        {"Length (min)": [0.5, 1.5]},
        {"длительность": [0.5, 1.5]},
        {"duration": ["0:30", "00:01:30"]},
        {"start_time": [10, 40], "end_time": [40, 130]},
        {"length in words": [100, 100], "audio_length": [30, 90]},
        {"length": ["short", "long"], "duration": [30, 90]},
    ],
)
def test_durations_are_read_as_people_write_them(conditions):
    assert durations(scored({"a": [1, 1]}, conditions=conditions)).tolist() == [30, 90]


def test_a_vendors_times_give_the_duration():
    subtitles = formats.read("a.srt", b"1\n00:00:02,000 --> 00:00:14,000\nhello there\n")
    (side,) = subtitles.sides.values()
    e = wer_core.evaluate({"r": "hello here"}, {"a": {"r": side.get(side.ids[0])}})
    assert edits_per_minute(e)["a"] == 5


def test_effort_counts_only_recordings_of_known_duration():
    assert edits_per_minute(scored({"a": [6, 50]}, conditions={"duration": [30, None]}))["a"] == 12
    assert edits_per_minute(scored({"a": [6, 50]})).isna().all()


def test_a_dearer_and_worse_vendor_and_an_unmet_claim_are_pointed_out():
    e = scored({"a": [10] * 6, "b": [20] * 6, "c": [30] * 6})
    stated = {"a": {"price": 2, "advertised": 0.05}, "b": {"price": 3, "advertised": 0.2}, "c": {"price": 1}}
    assert remarks(offers(e, stated)) == [
        "a costs no more than b, and has no higher WER here.",
        "a advertises 5.0%, but has 10.0% on your audio.",
    ]


def test_bands_are_for_english_only_and_a_target_replaces_them():
    errors = {"a": [4] * 6, "b": [5] * 6, "c": [12] * 6, "d": [20] * 6, "e": [21] * 6}
    assert grades(scored(errors)).tolist() == ["excellent", "good", "acceptable", "fair", "poor"]
    assert grades(scored(errors, language="de")) is None
    expected = ["meets it", "meets it", "meets it, not certain", "misses it", "misses it"]
    assert grades(scored(errors, language="de"), 0.125).tolist() == expected
