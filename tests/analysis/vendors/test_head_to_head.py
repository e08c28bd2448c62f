import wer_core
from tests.statistics.corpora import scored
from wer_core.analysis.vendors.head_to_head import MOST_POINTS, paired_recordings, places_won, points_to_draw, words_won


def test_words_that_only_one_system_gets_right():
    references = {"r1": "take aspirin twice daily", "r2": "no more aspirin today"}
    a = {"r1": "take aspirin twice", "r2": "well no more aspirin to day"}
    b = {"r1": "take aspen twice", "r2": "more aspen today"}
    e = wer_core.evaluate(references, {"a": a, "b": b}, rules="none")
    assert words_won(e, "a", "b").values.tolist() == [["aspirin", 2, 0], ["no", 1, 0]]
    assert words_won(e, "b", "a").values.tolist() == [["today", 1, 0]]
    assert places_won(e, "a", "b", "aspirin").values.tolist() == [["r1", 1], ["r2", 2]]


def test_a_thinned_scatter_keeps_the_widest_gap():
    errors = [1] * 2000
    errors[1234] = 9
    drawn = points_to_draw(paired_recordings(scored({"a": errors, "b": [1] * 2000}, 10), "a", "b"))
    assert len(drawn) <= MOST_POINTS
    assert drawn.gap["r1234"] == 8
