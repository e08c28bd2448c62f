import pytest

import wer_core
from tests.tasks.factories import subtitles, timed_words
from wer_core.analysis.captions.timing import cue_offsets, subtitle_timing

SAID = subtitles((0, 4, "red green blue white"), (6, 8, "black grey"))


def scored(heard, said=SAID):
    return wer_core.evaluate({"film": said}, {"v": {"film": heard}}, rules="basic")


def offsets(heard, said=SAID):
    return cue_offsets(scored(heard, said), "v")["offset"].tolist()


def test_the_same_cues_differ_by_their_start_times_even_where_a_word_is_wrong():
    assert offsets(subtitles((0.3, 4, "- Rod green blue white"), (5.2, 9, "black grey"))) == [0.3, -0.8]


def test_cues_may_break_elsewhere():
    assert offsets(subtitles((0, 2, "red green"), (2.5, 4, "blue"), (3, 8, "white black grey"))) == [0, 0.5, 0]


def test_a_reference_with_word_times_is_not_interpolated():
    said = timed_words((0, 0.2, "red"), (0.2, 0.4, "green"), (3, 4, "blue"))
    assert offsets(subtitles((0, 2, "red green"), (3.1, 4, "blue")), said) == [0, 0.1]


def test_the_tolerance_is_inclusive_and_an_invented_cue_is_outside_it():
    heard = subtitles((0.5, 4, "red green blue white"), (6.6, 8, "black grey"), (9, 10, "thanks for watching"))
    assert subtitle_timing(scored(heard), 0.5).loc["v"].tolist() == pytest.approx([3, 0.55, 1 / 3])


def test_an_untimed_reference_or_a_plain_transcript_has_no_timing():
    assert subtitle_timing(scored(SAID, SAID.text), 0.5).empty
    assert subtitle_timing(scored(SAID.text), 0.5).empty
