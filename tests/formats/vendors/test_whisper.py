import json

import pytest

from tests.formats.reads import one, read, rows, said


def test_the_text_is_scored_and_the_words_time_it():
    words = [{"word": word, "start": at, "end": at + 1} for at, word in enumerate(["It", "is", "twenty", "five", "ok"])]
    found = one({"text": "It is $25, OK?", "segments": None, "words": words})
    assert found.text == "It is $25, OK?"
    timed = dict(rows(found, "words", "start"))
    assert (timed["It"], timed["OK?"]) == (0, 4)
    assert timed["$25,"] in (2, 3)


def test_word_times_stay_in_step_over_a_long_recording():
    words = [{"word": word, "start": n} for n in range(3000) for word in (f"w{n}", "twenty", "five")]
    found = one({"text": " ".join(f"W{n}, 25." for n in range(3000)), "words": words})
    assert [row for row in rows(found, "words", "start") if row[0][0] == "W"] == [(f"W{n},", n) for n in range(3000)]


def test_log_probability_is_no_confidence_and_the_variant_names_its_fields_otherwise():
    segment = {"text": " Hi", "tokens": [50365], "avg_logprob": -0.3, "words": [{"text": "Hi", "confidence": 0.7}]}
    found = one({"text": " Hi", "segments": [segment]})
    assert rows(found, "words", "confidence") == [("Hi", 0.7)]
    assert not found.segments.confidence[0] < 0


def test_tsv_is_in_milliseconds_and_unquoted():
    found = one('start\tend\ttext\n0\t1500\t"Stop\n1500\t3000\t"now"\n', "a.tsv")
    assert rows(found, "segments", "end") == [('"Stop', 1.5), ('"now"', 3)]


def test_diarized_segments_win_over_a_labelled_text():
    segments = [{"type": "transcript.text.segment", "id": "s0", "speaker": "A", "text": " Hi."}]
    assert rows(one({"text": "A: Hi.", "segments": segments}), "segments", "speaker") == [("Hi.", "A")]


@pytest.mark.parametrize(
    "event",
    [{"type": "transcript.text.delta", "delta": "Hi"}, {"type": "transcript.text.segment", "id": "s", "text": "Hi"}],
)
def test_a_stream_is_read_once(event):
    events = [event, {"type": "transcript.text.done", "text": "Hi"}]
    assert said("".join(f"data: {json.dumps(item)}\n\n" for item in events) + "data: [DONE]\n", "a.txt") == "Hi"


def test_a_stream_that_broke_off_is_a_failure():
    assert "incomplete" in read('data: {"type": "transcript.text.delta", "delta": "Hi"}\n').failure


def test_cpp_joins_segments_as_they_are_and_drops_controls():
    def part(text, start, **more):
        return {"text": text, "offsets": {"from": start, "to": start + 500}, **more}

    tokens = [{"text": "[_BEG_]"}, part(" un", 0), part("der", 500), {"text": "[_TT_150]"}]
    found = one(
        {
            "transcription": [
                part(" under", 0, tokens=tokens, speaker="?"),
                part("stood", 1000),
                part(" [BLANK_AUDIO]", 2000),
            ]
        }
    )
    assert found.text == "understood"
    assert set(found.segments.speaker) == {""}
    assert rows(one({"transcription": [part(" under", 0, tokens=tokens)]}), "words", "end") == [("under", 1.0)]


def test_cpp_tokens_may_hold_half_a_character():
    data = '{"transcription": [{"text": " да", "tokens": [{"text": " д#"}, {"text": "%"}]}]}'.encode()
    assert said(data.replace(b"#", b"\xd0").replace(b"%", b"\xb0")) == "да"


def test_fragments_from_the_cpp_server_become_words():
    words = [{"word": " un", "start": 0, "end": 1}, {"word": "do", "start": 1, "end": 2}]
    assert rows(one({"text": " undo", "segments": [{"text": " undo", "words": words}]}), "words", "end") == [
        ("undo", 2)
    ]


def test_whisperx_repeats_no_word_and_keeps_those_without_times():
    words = [{"word": "In", "start": 0, "speaker": "SPEAKER_00"}, {"word": "2020"}]
    found = one({"segments": [{"text": "In 2020", "words": words}, {"text": "yes"}], "word_segments": words})
    assert [row[0] for row in rows(found, "words")] == found.text.split() == ["In", "2020", "yes"]


def test_whisperx_chinese_words_are_characters():
    words = [{"word": "你", "start": 0}, {"word": "好", "start": 1}]
    found = one({"segments": [{"text": "你好。", "words": words}], "word_segments": words})
    assert (found.text, rows(found, "words", "start")) == ("你好。", [("你", 0), ("好", 1)])


@pytest.mark.parametrize(
    "content",
    [
        {"text": "a b", "usage": {"seconds": 1}},
        {"text": " a b", "chunks": [{"text": " a", "timestamp": [0, 1]}, {"text": " b", "timestamp": [1, None]}]},
        [{"id": 0, "start": 0, "end": 1, "text": " a"}, {"id": 1, "start": 1, "end": 2, "text": " b"}],
        {"transcript": "a b"},
        {"status": "ok", "result": {"text": "a b"}},
    ],
)
def test_looser_shapes(content):
    assert said(content) == "a b"
