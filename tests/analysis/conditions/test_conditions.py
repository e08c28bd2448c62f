import numpy as np
import pandas as pd
import pytest

from tests.statistics.corpora import scored
from wer_core.amendments.condition_edits import edit_conditions, with_changes
from wer_core.analysis.conditions.breakdown import (
    MOST_GROUPS,
    OTHERS,
    TOO_CLOSE,
    TOO_SMALL,
    breakdown,
    most_telling,
    worst_groups,
)
from wer_core.analysis.conditions.grouping import LENGTH, SPEAKING_RATE, condition_names, filtered
from wer_core.analysis.conditions.values import NOT_GIVEN, groups_of
from wer_core.analysis.conditions.verdict import condition_verdict
from wer_core.analysis.vendors.verdict import verdict

pytestmark = pytest.mark.filterwarnings("error")
NOISE = ["clean"] * 6 + ["noisy"] * 6 + ["phone"] * 6 + ["car"]
ERRORS = {
    "Acme": [5, 6, 4, 5, 7, 3, 30, 33, 29, 35, 31, 28, 10, 14, 9, 20, 12, 7, 90],
    "Zeta": [10, 12, 9, 11, 13, 8, 20, 21, 19, 24, 22, 17, 13, 11, 12, 19, 14, 9, 1],
}


@pytest.fixture
def e():
    return scored(ERRORS, conditions={"shift": ["early", "late"] * 9 + ["late"], "noise": NOISE})


def labels(values, name="x"):
    return list(groups_of(pd.Series(values, name=name)).categories)


def test_few_numbers_are_categories_in_numeric_order():
    assert labels(["16000", "8000", "44100"] * 4) == ["8000", "16000", "44100"]
    assert labels([16000.0, 8000.0, np.nan] * 4) == ["8000", "16000", NOT_GIVEN]
    assert labels([5, -5, 0, -10] * 4) == ["-10", "-5", "0", "5"]


def test_many_numbers_are_binned_however_they_were_typed():
    seconds = np.arange(1, 16) + 0.5
    expected = ["under 6.5", "6.5 to under 11", "11 or more"]
    assert labels(seconds) == labels([str(value).replace(".", ",") for value in seconds]) == expected
    assert labels([*map(str, seconds), "n/a", ""]) == [*expected, NOT_GIVEN]


def test_whole_numbers_have_closed_ranges():
    assert labels(range(15)) == ["under 5", "5 to 9", "10 or more"]


@pytest.mark.parametrize("seed", range(20))
def test_bins_hold_every_recording_in_order(seed):
    rng = np.random.default_rng(seed)
    values = np.sort(np.round(rng.standard_cauchy(200) * 10.0 ** rng.integers(-3, 7) + rng.choice([0, 1e9]), 5))
    codes = groups_of(pd.Series(values)).codes
    assert (np.diff(codes) >= 0).all()
    assert np.bincount(codes).min() >= 30


@pytest.mark.parametrize("name", ["curator_id", "speaker", "Call No"])
def test_numbers_that_name_things_are_not_binned(name):
    assert len(labels(range(20), name)) == 20


def test_case_and_stray_spaces_do_not_split_a_group():
    codes, categories = groups_of(pd.Series(["", "Noisy", "clean", "noisy ", NOT_GIVEN, None]))
    assert list(categories[codes]) == [NOT_GIVEN, "Noisy", "clean", "Noisy", NOT_GIVEN, NOT_GIVEN]
    assert labels([None, None]) == [NOT_GIVEN]


def test_rows_beyond_the_first_thousand_count_too():
    assert labels([""] * 1000 + [f"{n}.5" for n in range(10)]) == ["under 5.5", "5.5 or more", NOT_GIVEN]
    assert len(labels([*map(str, range(1000)), "loud"])) == 1001


def test_many_dates_go_by_month():
    assert labels(pd.date_range("2024-01-20", periods=30)) == ["2024-01", "2024-02"]


def test_length_is_always_derived_and_speaking_rate_where_durations_are_known():
    assert condition_names(scored({"a": [1, 2]})) == [LENGTH]
    e = scored({"a": [1, 2]}, conditions={"duration": [30, 60]})
    assert breakdown(e, SPEAKING_RATE).cells[["group", "wer"]].values.tolist() == [
        ["under 200", 0.02],
        ["200 or more", 0.01],
    ]


def test_each_group_has_its_leader_or_says_why_not(e):
    table = breakdown(e, "noise").groups.set_index("group")
    assert table.leader.to_dict() == {"car": TOO_SMALL, "clean": "Acme", "noisy": "Zeta", "phone": TOO_CLOSE}
    assert table.loc["clean", ["recordings", "words"]].tolist() == [6, 600]
    assert condition_verdict(e, "noise")[:2] == ("The best vendor depends on the group.", "Acme leads in “clean”.")


def test_a_group_has_the_figures_of_the_same_filter(e):
    cells = breakdown(e, "noise", "shift").cells.query("group == 'noisy' and across == 'late'")
    summary = filtered(e, {"noise": ["noisy"], "shift": ["late"]}).summary
    assert summary.errors.tolist() == [33 + 35 + 28, 21 + 24 + 17]
    figures = ["wer", "wer_low", "wer_high"]
    assert cells[figures].to_numpy() == pytest.approx(summary[figures].to_numpy())


def test_the_worst_group_is_never_a_tiny_one(e):
    assert worst_groups(e, "noise").group.to_dict() == {"Zeta": "noisy", "Acme": "noisy"}
    assert most_telling(e) == "noise"


def test_a_filter_keeps_the_unit():
    e = scored({"a": [1] * 60, "b": [5] * 60}, 10, {"speaker": [f"s{row % 6}" for row in range(60)]})
    assert verdict(e).outcome == "winner"
    assert verdict(filtered(e, {"speaker": ["s1", "s2"]})).outcome == "too little data"


def test_groups_beyond_the_limit_are_merged_and_none_is_lost():
    table = breakdown(scored({"a": [1] * 150}, 5, {"title": [f"t{n}" for n in range(150)]}), "title").groups
    assert (len(table), table.group.iloc[-1], table.recordings.sum()) == (MOST_GROUPS, OTHERS, 150)
    assert table.is_volatile.all()


def test_edits_change_a_copy():
    corpus = scored({"a": [1, 1, 1]}, conditions={"rate": [8000.0, 16000.0, np.nan]}).corpus
    edits = with_changes({"rate": {"r1": " 8000", "gone": "1"}, "site": {"r0": "Rome"}}, "rate", {"r0": ""})
    edited = edit_conditions(corpus, edits).conditions.fillna("?")
    assert edited.to_dict("list") == {"rate": ["?", "8000", "?"], "site": ["Rome", "?", "?"]}
    assert corpus.conditions.rate.tolist()[:2] == [8000, 16000]


def test_equal_rates_in_a_group_are_nobodys_lead():
    tied = scored({"Acme": [0, 0, 1, 1], "Zeta": [0, 0, 2, 2]}, conditions={"noise": ["low", "low", "high", "high"]})
    assert breakdown(tied, "noise").groups.set_index("group").lowest.to_dict() == {"low": "", "high": "Acme"}
