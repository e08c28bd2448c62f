"""Plain lines, Kaldi, fairseq, NeMo and other records, SegLST and Rev's .nlp."""

import pytest

from tests.formats.reads import one, read, rows, said, texts
from tests.formats.writers import lines
from wer_core.problems import InputError


def test_plain_text_says_what_was_assumed_and_can_be_switched():
    assert read("a b\n\nc d\n", "a.txt").lines == "recording"
    assert texts("a b\n\nc d\n\n", "a.txt", lines="utterances") == {"1": "a b", "2": "", "3": "c d"}
    assert texts("a b\n\nc d\n", "a.txt", lines="ids") == {"a": "b", "c": "d"}
    assert said("u_1 b\nu_2 d", "a.txt", lines="recording") == "u_1 b u_2 d"


@pytest.mark.parametrize(
    "ids",
    [
        ("19-198-0001", "19-198-0000", "19-198-0002"),
        ("007", "012", "100"),
        ("a", "b", "c"),
        ("x.wav", "y.wav", "z.wav"),
    ],
)
def test_kaldi_ids(ids):
    assert texts(f"{ids[0]} IT'S HERE\n{ids[1]}\n{ids[2]}\t1 2 3 4\n", "hyp.txt") == dict(
        zip(ids, ["IT'S HERE", "", "1 2 3 4"], strict=True)
    )


def test_a_duplicate_id_is_named():
    with pytest.raises(InputError, match="duplicate id: “u1”"):
        read("u1 a\nu2 b\nu1 c\n", "text")


def test_mms_lines_are_put_in_the_order_of_their_numbers():
    shuffled = "".join(f"w{n} (None-{n})\n" for n in (10, 2, 0, 1, 3, 4, 5, 6, 7, 8)) + "(None-9)\n"
    assert read(shuffled, "out.txt").ordered
    assert list(texts(shuffled, "out.txt").values()) == [*(f"w{n}" for n in range(9)), "", "w10"]
    assert texts("b (ann-2)\na (bob-0)\n", "hypo.word") == {"1": "a", "2": None, "3": "b"}


def test_mms_units_filler_and_console():
    assert said("h i | y o u | (None-0)\n", "hypo.units") == "hi you"
    assert "filler" in read("dummy dummy (None-0)\n", "ref.word").companion
    console = ">>> loading\n=======\nInput: /x/a.wav\nOutput: hi\n=======\nInput: /x/b.wav\nOutput: \n"
    assert texts(console, "log.txt") == {"a": "hi", "b": ""}


def test_a_nemo_manifest_is_both_sides():
    clip = {"audio_filepath": "x/a.wav", "duration": 2, "text": "ref", "pred_text": "hyp", "pred_text_big": "big"}
    reading = read(lines([clip | {"offset": 0}, clip | {"offset": 2.5, "pred_text": None}]))
    assert {name: side.texts.to_pylist() for name, side in reading.sides.items()} == {
        "reference": ["ref", "ref"],
        "hypothesis": ["hyp", None],
        "big": ["big", "big"],
    }
    assert reading.conditions.to_dict() == {"duration": {"a@0": "2", "a@2.5": "2"}}


def test_nemo_text_alone_is_a_reference_and_folders_tell_clips_apart():
    reading = read(lines({"audio_filepath": f"{folder}/a.wav", "text": "hi"} for folder in "xy"))
    assert list(reading.sides["reference"].ids) == ["x/a", "y/a"]


@pytest.mark.parametrize(
    "content",
    [
        lines([{"id": "007", "ref": "NA", "hyp": None, "tokens": [1]}, {"id": 8, "ref": "b", "hyp": "c"}]),
        {"data": [{"id": "007", "ref": "NA", "hyp": ""}, {"id": 8, "ref": "b", "hyp": "c"}]},
        {"007": {"ref": "NA", "hyp": ""}, "8": {"ref": "b", "hyp": "c"}},
    ],
)
def test_other_records_are_a_table(content):
    assert read(content).tables[""].to_dict("list") == {"id": ["007", "8"], "ref": ["NA", "b"], "hyp": ["", "c"]}


def test_records_are_not_run_together_as_one_recording():
    assert said(lines({"file": f"{n}.wav", "start": 0, "text": "hi", "status": "ok"} for n in "ab")) == "hi / hi"
    assert texts({"call1": "a", "call2": None}, "a.json") == {"call1": "a", "call2": None}


def test_seglst_sorts_by_start_as_a_number():
    segments = [("s", "10", "c"), ("t", 0, "x"), ("s", "9", "b")]
    content = [{"session_id": name, "start_time": start, "words": words, "extra": 1} for name, start, words in segments]
    assert said(content) == "b c / x"


def test_nlp_is_read_by_header_name_with_quoting_off():
    text = "speaker|token|punctuation|ts|endTs|tags|wer_tags\r\n"
    text += "0|\"NA|,|||['3:ORG']|['3', '7']\r\n1|<unk>||0|1.5|[]|[]\r\n"
    found = one(text, "a.nlp")
    assert rows(found, "words", "speaker", "tags") == [('"NA,', "0", "3:ORG,7"), ("<unk>", "1", "")]
    assert found.words.end[1] == 1.5


def test_nlp_sidecars_are_companions():
    tags = read({"3": {"entity_type": "ORG"}}, "a.wer_tag.json")
    assert (tags.companion, tags.entities) == ("entity tags", {"3": "ORG"})
    assert read({"3": {"candidates": [], "class": "YEAR"}}, "a.norm.json").companion
