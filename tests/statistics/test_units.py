import pytest

from tests.statistics.corpora import scored
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.sampling import sample_of
from wer_core.statistics.units import BLOCKS, ID_PREFIX, RECORDINGS, units_of

ROWS = range(60)


def unit(conditions=None, words=10, **options):
    e = scored({"a": [row % 3 for row in ROWS]}, words, conditions, **options)
    return units_of(e).name, sample_of(e).size


@pytest.mark.parametrize(
    "name", ["call", "Call ID", "callId", "conversation_id", "speaker", "client_id", "ID звонка", "Gespräch", "说话人"]
)
def test_a_call_or_speaker_is_the_unit(name):
    assert unit({"noise": [row % 7 for row in ROWS], name: [row // 6 for row in ROWS]}) == (name, 10)


@pytest.mark.parametrize(
    "name", ["call_type", "speaker_gender", "unique_speakers", "speakers", "voice", "curator_id", "call duration"]
)
def test_an_ordinary_condition_is_not(name):
    assert unit({name: [row // 6 for row in ROWS]}) == (RECORDINGS, 60)


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        ("speaker", ["agent", "customer", "IVR"]),
        ("speaker", ["A", "B"]),
        ("audio", ["clean", "noisy", "phone"]),
        ("audio", ["clean", "noisy", "phone", "street", "car", "far field"]),
        ("recording", ["8 kHz", "16 kHz"]),
        ("call", ["inbound", "outbound"]),
    ],
)
def test_roles_and_qualities_are_not_units(name, labels):
    assert unit({name: [labels[row % len(labels)] for row in ROWS]}) == (RECORDINGS, 60)


def test_three_calls_are_three_samples():
    assert unit({"call": [f"c{row % 3}" for row in ROWS]}) == ("call", 3)


def test_the_coarser_of_call_and_speaker_wins_only_if_it_holds_whole_calls():
    calls = [row // 3 for row in ROWS]
    assert unit({"call": calls, "speaker": [row // 12 for row in ROWS]}) == ("speaker", 5)
    assert unit({"call": calls, "speaker": [row % 5 for row in ROWS]}) == ("call", 20)


def test_rows_with_no_call_stand_alone():
    assert unit({"call": [f"c{row // 6}" if row < 30 else None if row % 2 else "" for row in ROWS]}) == ("call", 35)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("call{:02}_utt{}", (ID_PREFIX, 10)),
        ("12{}-128104-000{}", (ID_PREFIX, 10)),
        ("snr{}_{}", (RECORDINGS, 60)),
        ("2024-0{}-0{}", (RECORDINGS, 60)),
    ],
)
def test_ids_may_name_the_call(pattern, expected):
    assert unit(ids=[pattern.format(*divmod(row, 6)) for row in ROWS]) == expected


def test_the_user_may_pick_another_unit():
    conditions = {"call": [row // 6 for row in ROWS], "site": [row // 10 for row in ROWS]}
    assert unit(conditions, unit="site") == ("site", 6)
    assert unit(conditions, unit=RECORDINGS) == (RECORDINGS, 60)
    assert unit(conditions, unit="a column since removed") == ("call", 10)


def test_utterances_of_ten_calls_give_the_figures_of_ten_whole_calls():
    errors = [row // 6 % 5 for row in ROWS]
    cut = scored({"a": errors}, 10, {"call": [row // 6 for row in ROWS]}).summary
    whole = scored({"a": [6 * wrong for wrong in errors[::6]]}, 60).summary
    assert cut[["wer_low", "wer_high"]].to_numpy() == pytest.approx(whole[["wer_low", "wer_high"]].to_numpy())


def test_one_recording_or_one_call_is_cut_into_blocks():
    e = scored({"a": [250]}, 3000)
    assert (units_of(e).name, sample_of(e).errors[0, :3].tolist()) == (BLOCKS, [150, 100, 0])
    assert unit({"call": ["c1"] * 60}) == (BLOCKS, 6)


def test_runs_need_a_word_that_says_so():
    systems = ["Acme run 1", "nova-2", "acme_run2", "nova-3", "Zeta", "Zeta (take 2)", "solo #1", "ZETA2"]
    assert vendors_of(systems) == {
        "Acme": ("Acme run 1", "acme_run2"),
        "nova-2": ("nova-2",),
        "nova-3": ("nova-3",),
        "Zeta": ("Zeta", "Zeta (take 2)"),
        "solo #1": ("solo #1",),
        "ZETA2": ("ZETA2",),
    }
