"""JSON from services that no reader knows is read right or refused, and users' own records stay a table."""

import pytest

from tests.formats.reads import one, read, rows, said
from wer_core.problems import InputError

A, B = "The lantern is green.", "Bring seven plums."


def segment(text, start, **more):
    return {"text": text, "start": start, "end": start + 2, **more}


def google(text, **more):
    return {"results": [{"alternatives": [{"transcript": text}], **more}]}


@pytest.mark.parametrize(
    "events",
    [
        [{"request_id": "r", "text": "The", "is_final": False}, {"request_id": "r", "text": A, "is_final": True}],
        [{"id": 1, "text": "the", "final": False}, {"id": 2, "text": A, "final": True}],
        [{"type": "PARTIAL_TRANSCRIPTION", "text": "The"}, {"type": "FINAL_TRANSCRIPTION", "text": A}],
        [{"type": "Welcome", "request_id": "r"}, {"type": "Text", "content": A}],
        [{"Utterance": {"IsPartial": True, "Transcript": "The"}}, {"Utterance": {"IsPartial": False, "Transcript": A}}],
        [{"tokens": [{"text": "The", "is_final": False}]}, {"tokens": [{"text": "The", "is_final": True}]}],
        [{"text": "the"}, {"text": "the lantern"}, {"text": "the lantern is"}],
        [{"text": "The"}, {"text": "The lantern"}, {"text": A}],
        [segment("The lantern", 0), segment(A, 0), segment(B, 3)],
        [google("The", is_partial=True), google(A, is_partial=False)],
    ],
)
def test_an_unknown_streaming_log_is_refused(events):
    with pytest.raises(InputError, match=r"streaming log|whole replies"):
        read(events)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ([google(A), google(B)], "2 whole replies"),
        ([{"result": A}, {"result": B}], "2 whole replies"),
        ([{"text": text, "segments": [segment(text, 0)]} for text in (A, B)], "2 whole replies"),
        ([segment(A, 0), segment(B, 3)] * 2, "times start again"),
        ([{"file": name, "time": 1, "text": A, "final": True} for name in "ab"], "“file” names several"),
        ([{"file": name, "DisplayText": A, "RecognitionStatus": 0} for name in "ab"], "“file” names several"),
        (google("The", stability=0.1), "only partial results"),
        ({"text": [A, B], "status": "ok"}, "“text” is a list"),
        ([{"id": name, "text": [A]} for name in "ab"], "“text” is a list"),
        ([{"id": name, "reference": A, "hypothesis": [A, B]} for name in "ab"], "not flat"),
        ({"choices": [{"message": {"content": A}}]}, "chat model"),
        ({"text": A, "error": "timeout"}, "both text and an error"),
        ({"code": 0, "message": "success", "flash_result": [{"text": A, "channel_id": 0}]}, "seems to be a transcript"),
        ({"channels": [{"id": 0, "text": A}, {"id": 1, "text": B}]}, "seems to be a transcript"),
        ({"alternatives": [{"transcript": A}]}, "seems to be a transcript"),
        ({"segments": [], "full_text": A}, "seems to be a transcript"),
        ({"text": "1\n00:00:00,000 --> 00:00:01,000\nHi"}, "seems to be a transcript"),
        ({"id": "1", "status": "completed", "results": {"utterances": [{"msg": "yes"}]}}, "no form"),
        ({"status": "success", "message": "The payment failed."}, "no form"),
        ('{"text": "Hi",\n}', "a comma stands before"),
        ({"wer": 0.1, "errors": 3}, "no form"),
    ],
)
def test_other_json_is_refused_as_what_it_seems(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_json_inside_the_lines_of_a_log_is_not_plain_text():
    with pytest.raises(InputError, match="program's log"):
        read('12:00:01 {"type": "partial", "text": "The"}\n12:00:02 {"type": "final", "text": "The end"}\n', "a.log")


@pytest.mark.parametrize(
    "reply",
    [
        {"status": "ok", "transcript": A},
        {"status": "done", "audio_duration": 3, "text": A},
        {"id": "1", "status": "succeeded", "error": None, "output": A},
        {"error_code": "0", "error_message": "Success", "text": A},
        {"error": {"code": 0, "message": "All is well"}, "result": {"text": A}},
        {"Response": {"RequestId": "1", "Result": A}},
        {"data": {"title": "Call", "sentences": [{"text": A, "start_time": 0.5}]}},
    ],
)
def test_a_good_reply_is_no_failure(reply):
    assert said(reply) == A


@pytest.mark.parametrize("key", ["channel", "media_channel", "speaker", "party"])
def test_tracks_saved_end_to_end_are_merged_by_time(key):
    segments = [segment("a", 0, **{key: 0}), segment("c", 6, **{key: 0}), segment("b", 3, **{key: 1})]
    assert said(segments) == "a b c"
    if key in ("channel", "speaker"):
        assert said({"text": "a c b", "segments": segments}) == "a b c"


@pytest.mark.parametrize(
    "times", [{"start_ms": 1500, "end_ms": 3000}, {"start": 1500, "end": 3000}, {"startTime": "1.5s", "endTime": "3s"}]
)
def test_segments_in_other_units(times):
    assert rows(one({"utterances": [{"text": A, **times}]}), "segments", "start", "end") == [(A, 1.5, 3)]


@pytest.mark.parametrize(
    "records",
    [
        [segment(A, 0.2, id="a"), segment(B, 0.5, id="b")],
        [{"id": name, "timestamp": "2025-01-05T10:00:00", "text": A} for name in "ab"],
        {"segments": [segment(A, 0, file="a.wav"), segment(B, 0, file="b.wav")]},
        {"transcripts": [{"id": name, "text": A} for name in "ab"]},
        [{"file": name, "text": A, "segments": [segment(A, 0)]} for name in "ab"],
        [{"id": name, "result": {"text": A}} for name in "ab"],
        [{"key": name, "text": A, "timestamp": [], "reference": B} for name in "ab"],
        [{"key": name, "text": A} for name in "ab"],
        [{"id": "a", "model": name, "text": A, "type": "transcription"} for name in "xy"],
        [{"id": 1, "text": "one"}, {"id": 2, "text": "one two"}],
        [{"file": "a", "error": "timeout"}, {"file": "b", "text": A, "error": None}],
        [{"id": "a", "status": "completed", "partial": True}, {"id": "b", "status": "failed", "partial": False}],
    ],
)
def test_records_are_a_row_each(records):
    assert len(read(records).tables[""]) == 2


def test_a_field_that_is_left_out_of_a_table_is_listed():
    assert "“tokens”" in read([{"id": name, "text": A, "tokens": [1]} for name in "ab"]).stripped[0]
