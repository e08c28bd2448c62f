"""IBM, Gladia, FunASR, batches from transformers, and the vendors whose replies resemble another's."""

import pytest

from tests.formats import writers
from tests.formats.reads import one, read, rows, said, texts
from wer_core.problems import InputError

TURNS = writers.conversation()


@pytest.mark.parametrize(
    ("writer", "name"),
    [
        (writers.ibm, "IBM Watson"),
        (writers.ibm_job, "IBM Watson"),
        (writers.gladia, "Gladia"),
        (writers.health_scribe, "Amazon HealthScribe"),
        (writers.assemblyai_sentences, "AssemblyAI"),
        (writers.dashscope, "Alibaba DashScope"),
        (writers.tbank, "T-Bank VoiceKit"),
        (writers.salute_speech, "SaluteSpeech"),
        (writers.funasr, "FunASR"),
        (writers.segments, "Timed segments"),
    ],
)
def test_name_times_and_speakers(writer, name):
    found = one(writer(TURNS))
    assert read(writer(TURNS)).format == name
    assert rows(found, "segments", "start", "end") == [(t.text, t.start, t.end) for t in TURNS]
    first, second, third = found.segments.speaker
    assert first == third != second


def test_ibm_hesitation_marks_are_left_out_and_listed():
    best = {
        "transcript": "so %HESITATION yes ",
        "timestamps": [["so", 0, 1], ["%HESITATION", 1, 2], ["yes", 2, 3]],
        "word_confidence": [["so", 0.5], ["%HESITATION", 0.6], ["yes", 0.7]],
    }
    reply = {"results": [{"final": True, "alternatives": [best, {"transcript": "sew yes"}]}]}
    assert rows(one(reply), "words", "start", "confidence") == [("so", 0, 0.5), ("yes", 2, 0.7)]
    assert read(reply).stripped == ("1 hesitation mark, such as %HESITATION",)


def test_gladia_callback_with_two_channels_and_a_translation():
    utterances = [writers.gladia_utterance(t) | {"channel": t.speaker} for t in sorted(TURNS)]
    payload = {
        "transcription": {"full_transcript": "in any order", "utterances": utterances},
        "translation": {"results": [{"full_transcript": "Guten Morgen."}]},
    }
    assert said({"id": "1", "event": "transcription.success", "payload": payload}) == writers.full(TURNS)


def test_funasr_times_each_character_and_drops_tags():
    results = [
        {"key": "a", "text": "你好。", "timestamp": [[0, 200], [200, 400]]},
        {"key": "b", "text": "<|zh|><|NEUTRAL|><|Speech|><|woitn|>再见"},
    ]
    assert texts(results, "a.json") == {"a": "你好。", "b": "再见"}
    assert rows(one(results[:1]), "words", "end") == [("你", 0.2), ("好", 0.4)]
    assert read([item | {"key": "rand_key_2yW4"} for item in results]).ordered


def test_a_batch_from_transformers_is_a_recording_each_in_order():
    batch = [{"text": " a", "chunks": [{"text": " a", "timestamp": [1, None]}]}, {"text": "b"}, {"error": "No memory"}]
    assert texts(batch, "a.json") == {"1": "a", "2": "b", "3": None}
    assert read(batch).ordered
    assert texts([{"text": "GOOD DAY"}, {"text": "BYE"}], "a.json") == {"1": "GOOD DAY", "2": "BYE"}
    assert said([{"text": "good day"}, {"text": "bye"}]) == "good day bye"  # as Vosk writes one recording


def test_elevenlabs_combined_channels_keep_their_sentences():
    spoken = [("Good", 0), ("See", 1), ("day.", 0), ("you.", 1)]
    words = [
        {"text": text, "type": kind, "start": at / 4, "end": at / 4 + 0.2, "channel_index": channel}
        for at, (word, channel) in enumerate(spoken)
        for text, kind in ((word, "word"), (" ", "spacing"))
    ]
    assert said({"language_probability": 1, "words": words}) == "Good day. See you."


def gemini(*parts, ending="STOP"):
    return {"candidates": [{"content": {"parts": list(parts)}, "finishReason": ending}]}


@pytest.mark.parametrize(
    "reply",
    [
        {"err_no": 0, "err_msg": "success.", "result": ["Good day.", "Good hay."]},
        {"task_id": "1", "status": 20000000, "message": "SUCCESS", "result": "Good day."},
        gemini({"text": "The user wants a transcript.", "thought": True}, {"text": "Good day."}),
        {"summary": "A greeting.", "segments": [{"timestamp": "01:03", "content": "Good day."}]},
    ],
)
def test_short_replies(reply):
    assert said(reply) == "Good day."


@pytest.mark.parametrize(
    "answer", ["Here is the transcript:\n\nHi.", "Speaker 1: Hi.", "[00:01] Hi.", "**Ann** Hi.", '{"text": "Hi."}']
)
def test_gemini_layouts_are_not_scored_as_speech(answer):
    with pytest.raises(InputError, match="Gemini's answer"):
        read(gemini({"text": answer}))


def test_gemini_that_broke_off():
    with pytest.raises(InputError, match="broke off"):
        read(gemini({"text": "Good"}, ending="MAX_TOKENS"))
    assert "SAFETY" in read(gemini(ending="SAFETY")).failure
