import math
from dataclasses import replace

import wer_core
from tests.tasks.factories import dialogue
from wer_core.analysis.speakers.attribution import EXTRA, attribution, speaker_confusion, wrong_speaker
from wer_core.analysis.speakers.speaker_wer import speaker_wer

CALL = dialogue(("Operator", "how can I help"), ("Customer", "my card is lost"), ("Operator", "sorry"))


def scored(heard):
    return wer_core.evaluate({"call": CALL}, {"v": {"call": heard}}, rules="basic")


def test_labels_are_mapped_and_only_aligned_words_count():
    results = scored(dialogue(("2", "how can I help my"), ("1", "cart lost"), ("3", "sorry")))
    assert attribution(results)["v"] == 6 / 8
    assert wrong_speaker(results, "v").nonzero()[0].tolist() == [4, 8]
    assert speaker_confusion(results, "v").set_index(["speaker", "given_to"])["words"].to_dict() == {
        ("Operator", "Operator"): 4,
        ("Operator", EXTRA): 1,
        ("Customer", "Operator"): 1,
        ("Customer", "Customer"): 2,
    }


def test_each_recording_has_its_own_mapping():
    turns = "how can I help", "my card is lost", "sorry"
    heard = {name: dialogue(*zip(name, turns, strict=True)) for name in ("121", "212")}
    assert attribution(wer_core.evaluate(dict.fromkeys(heard, CALL), {"v": heard}))["v"] == 1


def test_a_placeholder_label_is_not_provided():
    results = scored(dialogue(("1", CALL.text)))
    assert math.isnan(attribution(results)["v"])
    assert wrong_speaker(results, "v") is None


def test_channels_stand_in_for_speakers():
    segments = replace(CALL.segments, speaker=CALL.segments.channel, channel=CALL.segments.speaker)
    assert attribution(scored(replace(CALL, segments=segments)))["v"] == 1


def test_wer_per_speaker_needs_no_speakers_from_the_system():
    table = speaker_wer(scored("how can I help you my cart is sorry"))
    assert table[["speaker", "words", "errors"]].to_numpy().tolist() == [["Operator", 5, 1], ["Customer", 4, 2]]


def test_numbered_speakers_are_not_pooled_across_recordings():
    call = dialogue(("Speaker 1", "hello"), ("Speaker 2", "hi"))
    table = speaker_wer(wer_core.evaluate({"a": call, "b": call}, {"v": {"a": "hello hi", "b": "hello"}}))
    assert table.set_index("speaker")["wer"].to_dict() == {
        "a · Speaker 1": 0,
        "a · Speaker 2": 0,
        "b · Speaker 1": 0,
        "b · Speaker 2": 1,
    }


def test_only_amazon_has_speakers_in_eval10(earnings):
    assert attribution(earnings).notna().to_dict() == {"amazon": True, "google": False}
    errors = speaker_wer(earnings).groupby("system")["errors"].sum()
    assert errors.to_dict() == earnings.summary["errors"].to_dict()
