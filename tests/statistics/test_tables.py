import numpy as np
import pytest
from scipy import stats

from tests.statistics.corpora import scored
from tests.statistics.simulation import POPULATIONS, any_significant, samples
from wer_core.statistics.differences import differences, growth_to_settle
from wer_core.statistics.sample import Sample

A, B = [10, 14, 9, 20, 12, 7], [13, 15, 14, 26, 12, 11]


def test_equally_long_recordings_give_the_paired_t_test_with_its_margin_of_caution():
    pair = scored({"a": A, "b": B}).compare().iloc[0]
    statistic = stats.ttest_rel(A, B).statistic / 1.03
    assert pair.p_value == pytest.approx(2 * stats.t.sf(abs(statistic), 5))
    assert pair.difference == pytest.approx(-19 / 600)
    assert pair.high - pair.difference == pytest.approx(stats.t.ppf(0.975, 5) * pair.difference / statistic)
    assert (pair.a, pair.b, pair.significant) == ("a", "b", True)


def test_unequal_lengths_give_the_textbook_matrix_formulas():
    words, errors = np.array([30.0, 500, 80, 1200, 260]), np.array([9.0, 41, 3, 170, 20])
    x, y = np.sqrt(words)[:, None], errors / np.sqrt(words)
    residual_maker = np.eye(5) - x @ x.T / words.sum()
    weights = x[:, 0] / words.sum() / np.sqrt(residual_maker.diagonal())
    roots = np.linalg.eigvalsh(np.outer(weights, weights) * residual_maker)
    sample = Sample(errors[None], words[None])
    assert sample.covariance[0, 0] == pytest.approx(((weights * (residual_maker @ y)) ** 2).sum())
    assert sample.degrees_of_freedom == pytest.approx(roots.sum() ** 2 / (roots**2).sum())


def test_more_pairs_raise_the_p_value():
    alone, among = scored({"a": A, "b": B}).compare(), scored({"a": A, "b": B, "c": A[::-1], "d": B[::-1]}).compare()
    assert list(among.columns) == ["a", "b", "difference", "low", "high", "p_value", "significant"]
    assert len(among) == 6
    assert among.p_value[0] == pytest.approx(6 * alone.p_value[0])


@pytest.mark.parametrize("recordings", [2, 4, 5, 12])
@pytest.mark.parametrize("population", POPULATIONS)
def test_an_interval_leaves_out_zero_exactly_when_the_lead_is_significant(population, recordings):
    for sample in samples(POPULATIONS[population], recordings, [0.1, 0.11, 0.14, 0.3], 100):
        found = differences(sample)
        assert ((found.low > 0) | (found.high < 0)).tolist() == found.significant.tolist()


def test_identical_systems_do_not_differ():
    pair = scored({"a": A, "b": A}).compare().iloc[0]
    assert (pair.difference, pair.p_value, pair.significant) == (0, 1, False)


def test_a_steady_lead_of_a_few_errors_is_not_significant():
    assert not scored({"a": [0] * 5, "b": [1] * 5}, 10).compare().significant[0]
    assert scored({"a": [0] * 8, "b": [1] * 8}, 10).compare().significant[0]


def test_four_recordings_never_have_a_winner():
    e = scored({"a": [1, 2, 1, 2], "b": [80, 81, 80, 82]})
    assert not e.compare().significant[0]
    assert (e.summary.wer_low < e.summary.wer).all()


def test_no_errors_still_leave_room_for_some():
    row = scored({"a": [0] * 6}).summary.loc["a"]
    assert (row.wer_low, row.wer_high) == (0, pytest.approx(0.00615, abs=1e-5))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("words", [[5], [0], [0, 0], [0, 7]])
def test_one_short_recording_has_no_interval(words):
    e = scored({"a": [1] * len(words), "b": [3] * len(words)}, words)
    assert e.summary[["wer_low", "wer_high"]].isna().all(axis=None)
    assert not e.compare().significant[0]


@pytest.mark.filterwarnings("error")
def test_wild_rates_keep_the_interval_finite():
    row = scored({"a": [900, 0]}, [1, 5000]).summary.loc["a"]
    assert 0 <= row.wer_low < row.wer < row.wer_high < np.inf


def test_one_system_has_no_pairs():
    assert scored({"a": A}).compare().empty


def test_the_audio_said_to_settle_a_tie_settles_it():
    population, rates = POPULATIONS["1,000 words, difficulty ±50%"], [0.1, 0.105]
    growth = np.median([growth_to_settle(sample, 0, 1) for sample in samples(population, 40, rates, 200)])
    assert 0.7 <= any_significant(population, round(40 * growth), rates, 300) <= 0.9
