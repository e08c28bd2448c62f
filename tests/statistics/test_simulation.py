import pytest

from tests.statistics.simulation import HELD_OUT, POPULATIONS, SIZES, UNSEEN_HARD_CASES, any_significant, coverage

USUAL = POPULATIONS["1,000 words, difficulty ±50%"]
ALL = POPULATIONS | HELD_OUT


@pytest.mark.parametrize("recordings", SIZES)
@pytest.mark.parametrize("population", ALL)
def test_intervals_cover_the_truth(population, recordings):
    assert 0.92 <= coverage(ALL[population], recordings, 1500) <= 0.98


@pytest.mark.parametrize("recordings", SIZES)
@pytest.mark.parametrize("population", ALL | UNSEEN_HARD_CASES)
def test_two_equal_vendors_seldom_have_a_winner(population, recordings):
    assert any_significant((ALL | UNSEEN_HARD_CASES)[population], recordings, [0.1, 0.1], 1500) <= 0.06


@pytest.mark.parametrize("recordings", SIZES)
def test_seven_equal_vendors_seldom_have_any_significant_pair(recordings):
    assert any_significant(USUAL, recordings, [0.1] * 7, 1500) <= 0.06


def test_thirty_recordings_tell_ten_from_twelve_percent():
    assert any_significant(USUAL, 30, [0.1, 0.12], 500) >= 0.8
