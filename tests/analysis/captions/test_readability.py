import pytest

import wer_core
from tests.tasks.factories import subtitles
from wer_core.analysis.captions.readability import FAULTS, CaptionLimits, cue_faults, readability


def scored(*cues):
    return wer_core.evaluate({"film": "words"}, {"v": {"film": subtitles(*cues)}}, rules="basic")


@pytest.mark.parametrize(
    ("seconds", "text", "faults"),
    [
        (2, "x" * 17 + "\n" + "x" * 17, []),
        (2, "x" * 35, ["too_fast"]),
        (5, "x" * 42, []),
        (5, "x" * 43, ["line_too_long"]),
        (5, "e\u0301" * 42, []),
        (5, "字" * 22, ["line_too_long"]),
        (5, "a\nb\nc", ["too_many_lines"]),
        (0.8, "hi", []),
        (0.7, "hi", ["too_brief"]),
        (0, "hi", ["too_fast", "too_brief"]),
        (7.1, "hi", ["too_long_on_screen"]),
    ],
)
def test_each_limit(seconds, text, faults):
    cue = cue_faults(scored((10.1, 10.1 + seconds, text)), "v", CaptionLimits()).iloc[0]
    assert [fault for fault in FAULTS if cue[fault]] == faults


def test_the_limits_are_the_users():
    results = scored((0, 2, "x" * 40), (3, 5, "fine"))
    assert readability(results, CaptionLimits()).loc["v", "readable"] == 0.5
    assert readability(results, CaptionLimits(reading_speed=20)).loc["v", "readable"] == 1
