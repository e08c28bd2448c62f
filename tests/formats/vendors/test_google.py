import math

import pytest

from tests.formats.reads import one, read, rows, said


def result(transcript, *words, **more):
    best = {"words": list(words)} | ({} if transcript is None else {"transcript": transcript})
    return {"alternatives": [best, {"transcript": "rival guess"}], **more}


def word(text, start, **more):
    return {"word": text, "startTime": f"{start}s", "endTime": f"{start + 1}s", **more}


def test_every_result_counts_and_some_are_empty():
    assert (
        said({"results": [{}, result("one"), {"alternatives": [{}]}, result("two"), result(" three")]})
        == "one two three"
    )


@pytest.mark.parametrize("closing", [None, "", "bye", "hi there bye"])
def test_the_closing_list_gives_speakers_but_no_second_copy(closing):
    again = [word("hi", 0, speakerTag=1), word("there", 1, speakerTag=2), word("bye", 2, speakerTag=1)][
        : 3 if closing else 2
    ]
    found = one({"results": [result("hi", word("hi", 0)), result("there", word("there", 1)), result(closing, *again)]})
    assert rows(found, "words", "speaker") == [("hi", "1"), ("there", "2"), ("bye", "1")][: len(again)]
    assert len(found.text.split()) == len(again)


def test_labels_on_each_result_are_no_repeat():
    results = [result("yes", word("yes", 0, speakerLabel="1")), result("yes", word("yes", 5, speakerLabel="2"))]
    assert rows(one({"results": results}), "words", "speaker") == [("yes", "1"), ("yes", "2")]


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        ({"start_time": {"seconds": "12", "nanos": 900000000}, "end_time": {"seconds": 13}}, (12.9, 13)),
        ({"endOffset": {"nanos": 500000000}}, (0, 0.5)),
        ({"startOffset": "0s", "endOffset": "1.300s"}, (0, 1.3)),
        ({"startTime": 0, "endTime": 2.5}, (0, 2.5)),
    ],
)
def test_durations(times, expected):
    found = one({"results": [result("hi", {"word": "hi", "confidence": 0, **times})]})
    assert rows(found, "words", "start", "end") == [("hi", *expected)]
    assert math.isnan(found.words.confidence[0])


def test_channels_merge_by_time():
    results = [
        result(text, word(text, at), channelTag=tag) for text, at, tag in (("a", 0, 1), ("c", 9, 1), ("b", 4, 2))
    ]
    assert said({"results": results}) == "a b c"
    ends = [
        result(text, channelTag=tag, resultEndTime=f"{at}s")
        for text, at, tag in (("a", 1, 1), ("c", 9, 1), ("b", 4, 2))
    ]
    assert said({"results": ends}) == "a b c"


def test_a_batch_holds_transcripts_errors_and_pointers():
    body = {"results": [result("hi")]}
    files = {"gs://b/new.wav": {"inlineResult": {"transcript": body}}, "gs://b/old.wav": {"transcript": body}}
    files |= {
        "gs://b/bad.wav": {"error": {"message": "No audio"}},
        "gs://b/far.wav": {"cloudStorageResult": {"uri": "x"}},
    }
    (side,) = read({"done": True, "response": {"results": files}}).sides.values()
    assert dict(zip(side.ids, side.texts.to_pylist(), strict=True)) == {
        "new": "hi",
        "old": "hi",
        "bad": None,
        "far": None,
    }
    assert "No audio" in side.failures["bad"]
    assert "Cloud Storage" in side.failures["far"]


def test_a_streaming_log_keeps_its_final_results():
    assert said([{"results": [result("he")]}, {"results": [result("hello", isFinal=True)]}]) == "hello"
