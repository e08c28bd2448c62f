import pytest

from tests.formats.reads import one, read, rows, said, texts
from wer_core.problems import InputError


def test_only_the_last_parenthesis_is_the_id():
    assert texts(";; note\nso (uh) yes (u_1)\n (u_2)\n", "a.txt") == {"u_1": "so (uh) yes", "u_2": ""}


def test_alternations_nest_and_optional_words_are_alternations():
    found = one("{ a / { b / c } d / @ } x (uh) {@/y} (u_1)", "a.trn")
    assert found.text.split() == ["a", "x", "(uh)"]
    assert [item.choices for item in found.alternations] == [("a", "b d", "c d", ""), ("uh", ""), ("", "y")]


def test_stm_labels_tags_and_order():
    text = "f A s1 10 11 <o,f0> c;tag\nf a s2 9 10 <unk> a\\;b\n"
    text += "f a s1 12 13\nf a s1 13 14 <o,f0> ignore_time_segment_in_scoring\n"
    found = one(text, "a.stm")
    assert rows(found, "segments", "speaker") == [("<unk> a;b", "s2"), ("c", "s1")]
    assert found.ignored == ((13, 14),)


def test_each_channel_is_a_recording_whatever_its_case():
    assert texts("f a s 0 1 x\nf b s 0 1 y\ng a s 0 1 z\n", "a.stm") == {"f-a": "x", "f-b": "y", "g-a": "z"}
    assert texts("f A 0.0 1 x\nf B 0.0 1 25 -3.2\n", "hyp") == {"f-a": "x", "f-b": "25"}


def test_ctm_has_durations_and_rival_readings():
    text = "f 1 1.0 0.5 a 0.9\nf 1 * * <ALT_BEGIN>\nf 1 2 1 b\n"
    text += "f 1 * * <ALT>\nf 1 2 0.5 c\nf 1 2.5 0.5 d\nf 1 * * <ALT_END>\n"
    found = one(text, "a.ctm")
    assert rows(found, "words", "end") == [("a", 1.5), ("b", 3)]
    assert found.alternations[0].choices == ("b", "c d")


def test_rttm_without_words_is_speaker_times():
    text = "SPEAKER f 1 1.5 2.0 <NA> <NA> 0 <NA> <NA>\n"
    reading = read(text, "a.rttm")
    assert (reading.companion, reading.turns["f"].end[0], reading.turns["f"].speaker[0]) == ("speaker times", 3.5, "0")
    with pytest.raises(InputError, match="no words"):
        said(text, "a.rttm")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.stm", "f a s 0 1 x\nf a s\n", "line 2"),
        ("a.trn", "{ a / b (u_1)", "never closed"),
        ("a.ctm", "f 1 * * <ALT>", "out of place"),
    ],
)
def test_broken_files_name_the_cause(name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, name)
