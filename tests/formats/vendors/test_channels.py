"""Amazon, Azure, Deepgram and AssemblyAI, whose traps are channels and copies of the speech."""

import pytest

from tests.formats.reads import one, read, rows, said


def item(content, start=None):
    if start is None:
        return {"type": "punctuation", "alternatives": [{"content": content, "confidence": "0.0"}]}
    times = {"start_time": str(start), "end_time": str(start + 0.4)}
    return {"type": "pronunciation", "alternatives": [{"content": content, "confidence": "0.5"}], **times}


def test_amazon_attaches_punctuation_and_finds_old_speakers_by_time():
    labels = {
        "segments": [
            {"items": [{"start_time": "0.00", "speaker_label": "spk_0"}, {"start_time": "1", "speaker_label": "spk_1"}]}
        ]
    }
    results = {"transcripts": [{"transcript": "Hi, [PII]"}], "items": [item("Hi", 0), item(","), item("[PII]", 1)]}
    found = one(
        {"results": results | {"speaker_labels": labels, "audio_segments": [{"transcript": "Hi", "items": [0]}]}}
    )
    assert rows(found, "words", "start", "speaker", "confidence") == [
        ("Hi,", 0, "spk_0", 0.5),
        ("[PII]", 1, "spk_1", 0.5),
    ]


def test_amazon_keeps_overlapping_sentences_whole():
    left, right = [item("I", 0), item("agree", 0.5), item("."), item("Bye", 5)], [item("Me", 0.2), item("too", 0.7)]
    channels = [{"channel_label": "ch_0", "items": left}, {"channel_label": "ch_1", "items": right}]
    results = {"transcripts": [{"transcript": "I Me agree. too Bye"}], "items": left + right}
    assert said({"results": results | {"channel_labels": {"channels": channels}}}) == "I agree. Me too Bye"


def phrase(display, offset, channel=0, **best):
    return {
        "recognitionStatus": "Success",
        "channel": channel,
        "offset": offset,
        "nBest": [{"display": display, **best}],
    }


def test_azure_batch_sorts_channels_and_skips_failed_phrases():
    failed = phrase("junk", "PT1S") | {"recognitionStatus": "Failure"}
    reading = read(
        {"recognizedPhrases": [phrase("a", "PT9S"), failed, phrase("c", "PT1H"), phrase("b", "PT10M29.5S", 1)]}
    )
    assert rows(reading.sides[""].get(""), "segments", "start", "channel") == [
        ("a", 9, "0"),
        ("b", 629.5, "1"),
        ("c", 3600, "0"),
    ]
    assert "display form" in reading.notes[0]


def test_azure_batch_times_the_display_form():
    words = {
        "words": [{"word": "four"}, {"word": "two"}],
        "displayWords": [{"displayText": "42.", "offsetInTicks": 5e6}],
    }
    found = one({"recognizedPhrases": [phrase("42.", "PT0S", lexical="four two", speaker=2, **words)]})
    assert rows(found, "words", "start", "speaker") == [("42.", 0.5, "2")]


def test_the_same_audio_on_both_channels_is_read_once():
    reading = read({"recognizedPhrases": [phrase("one two three", "PT1S"), phrase("one two three", "PT1S", 1)]})
    assert reading.sides[""].get("").text == "one two three"
    assert "transcribed twice" in reading.stripped[0]
    assert said({"recognizedPhrases": [phrase("hello", "PT1S"), phrase("hello", "PT2S", 1)]}) == "hello hello"


@pytest.mark.parametrize("key", ["offsetMilliseconds", "offset", "offsetInMs"])
def test_azure_fast_counts_milliseconds(key):
    phrases = [{"text": "b", "channel": 0, key: 1500}, {"text": "a", "channel": 1, key: 0}]
    assert rows(one({"combinedPhrases": [], "phrases": phrases}), "segments", "start") == [("a", 0), ("b", 1.5)]


def test_azure_real_time_counts_ticks():
    results = [
        {"RecognitionStatus": "InitialSilenceTimeout"},
        {"Text": "he", "Offset": 0},
        {"RecognitionStatus": 0, "Offset": 15_000_000, "NBest": [{"Display": "Hello."}, {"Display": "Hullo."}]},
    ]
    assert rows(one(results), "segments", "start") == [("Hello.", 1.5)]


def channel(*words, **more):
    listed = [{"word": text, "start": at, "end": at + 0.4, **more} for text, at in words]
    return {"alternatives": [{"transcript": " ".join(text for text, _ in words), "words": listed}]}


def test_deepgram_channels_are_different_people():
    found = one({"results": {"channels": [channel(("a", 0), ("c", 4), speaker=0), channel(("b", 2), speaker=0)]}})
    (a, first), (b, second), (c, third) = rows(found, "words", "speaker")
    assert a + b + c == "abc"
    assert first == third != second


def test_deepgram_reads_one_view_with_its_punctuation():
    only = channel(("hi", 0), punctuated_word="Hi.", speaker=0)
    only["alternatives"][0]["paragraphs"] = {"transcript": "Speaker 0: Hi."}
    found = one({"results": {"channels": [only], "utterances": [{"transcript": "Hi."}]}})
    assert (found.text, rows(found, "words", "speaker")) == ("Hi.", [("Hi.", "0")])


def test_deepgram_streaming_keeps_final_messages():
    messages = [{"is_final": final, "channel": channel((text, 0))} for text, final in (("he", False), ("hello", True))]
    assert said([{"type": "SpeechStarted", "channel": [0]}, *messages, {"type": "Metadata"}]) == "hello"


def test_assemblyai_counts_milliseconds_and_merges_channels():
    words = [
        {"text": text, "start": at, "end": at + 300, "channel": tag}
        for text, at, tag in (("a", 0, "1"), ("x", 200, "2"), ("b", 400, "1"))
    ]
    reply = {"status": "completed", "audio_url": "u", "text": "a x b", "words": words, "segments": [{"text": "a"}]}
    assert rows(one(reply), "words", "start", "channel") == [("a", 0, "1"), ("b", 0.4, "1"), ("x", 0.2, "2")]
