"""Speechmatics, Rev AI, ElevenLabs, Vosk and Yandex, whose text is put together from parts."""

import json

import pytest

from tests.formats.reads import one, read, rows, said
from tests.formats.writers import lines


def entry(content, kind="word", speaker="UU", **more):
    return {"type": kind, "start_time": 0, "alternatives": [{"content": content, "speaker": speaker}], **more}


def test_speechmatics_punctuation_and_entities():
    results = [
        entry("¿", "punctuation", attaches_to="next"),
        entry("Son"),
        entry("5 €", "entity", spoken_form=[entry("cinco")]),
    ]
    results += [entry("?", "punctuation"), entry("–", "punctuation", attaches_to="none"), entry("y")]
    results += [entry("/", "punctuation", attaches_to="both"), entry("o")]
    found = one({"format": "2.9", "metadata": {"language_pack_info": {"word_delimiter": ""}}, "results": results})
    assert " ".join(found.text.split()) == "¿Son 5 €? – y/o"
    assert set(found.words.speaker) == {""}


def test_speechmatics_chinese_has_no_spaces():
    assert said({"results": [entry("你好"), entry("，", "punctuation"), entry("世界")]}) == "你好，世界"


def test_speechmatics_channels_partials_and_format_1():
    results = [entry("c", channel="x", start_time=5), entry("a", channel="y", end_time=1)]
    assert said({"results": results}) == "a c"
    messages = [{"message": kind, "results": [entry("hi")]} for kind in ("AddPartialTranscript", "AddTranscript")]
    assert said([{"message": "RecognitionStarted", "id": "1"}, *messages, {"message": "EndOfTranscript"}]) == "hi"
    words = [{"name": "Hi", "time": "1.5", "duration": "0.5"}, {"name": ".", "time": "2"}]
    old = {"format": "1.0", "job": {"id": 1}, "speakers": [{"name": "F1", "time": "1.5"}], "words": words}
    assert rows(one(old), "words", "end", "speaker") == [("Hi.", 2, "F1")]


def test_rev_ai_joins_values_with_nothing():
    first = [{"type": "text", "value": "New York"}, {"type": "punct", "value": "."}]
    found = one(
        {
            "monologues": [
                {"speaker": 0, "elements": first},
                {"speaker": 1, "elements": [{"type": "unknown", "value": "<inaudible>"}]},
            ]
        }
    )
    assert rows(found, "words", "speaker") == [("New York.", "0"), ("<inaudible>", "1")]
    stream = [{"type": "connected", "id": "1"}, *({"type": kind, "elements": first} for kind in ("partial", "final"))]
    assert said(stream) == "New York."


def test_elevenlabs_leaves_out_audio_events():
    words = [
        {"text": "Ja", "type": "word", "logprob": 0},
        {"text": " ", "type": "spacing"},
        {"text": "(lacht)", "type": "audio_event"},
    ]
    reading = read({"language_probability": 1, "text": "Ja (lacht)", "words": words})
    assert rows(reading.sides[""].get(""), "words", "confidence") == [("Ja", 1)]
    assert "1 audio event" in reading.stripped[0]


def test_elevenlabs_japanese_channels_and_segments():
    def words(*pairs):
        return [{"text": text, "type": "word", "start": at, "end": at + 0.1} for text, at in pairs]

    assert (
        said({"language_probability": 1, "words": words(("は", 0), ("い", 2), ("2", 3), ("0", 3.1), ("円", 3.2))})
        == "はい20円"
    )
    channels = [
        {"channel_index": 0, "words": words(("a", 0), ("c", 4))},
        {"channel_index": 1, "words": words(("b", 2))},
    ]
    assert said({"transcripts": channels}) == "a b c"
    segments = [{"text": text, "speaker": {"id": "s0"}, "words": [{"text": text, "start_time": 1}]} for text in "ab"]
    assert rows(one({"language_code": "en", "segments": segments}), "words", "start", "speaker") == [
        ("a", 1, "s0"),
        ("b", 1, "s0"),
    ]


VOSK = [
    {"partial": "o"},
    {"text": "one", "spk": [0.1]},
    {"text": ""},
    {"alternatives": [{"text": " two", "confidence": 312}, {"text": "too"}]},
]


@pytest.mark.parametrize(
    "saved", [VOSK, lines(VOSK), "".join(json.dumps(item, indent=2) for item in VOSK), [*map(json.dumps, VOSK)]]
)
def test_vosk_however_it_was_saved(saved):
    assert said(saved) == "one two"


def test_vosk_decimal_commas_and_command_line():
    found = one('{"result" : [{"conf" : 0,955741, "end" : 1,5, "start" : 0,0, "word" : "да"}], "text" : "да"}')
    assert rows(found, "words", "end", "confidence") == [("да", 1.5, 0.955741)]
    assert (
        said({"schemaVersion": "2.0", "monologues": [{"terms": [{"text": "a"}, {"text": "b"}]}], "text": ["a b"]})
        == "a b"
    )


def test_yandex_v1_and_v2_score_the_text():
    assert said({"result": "да"}) == "да"
    best = {"text": "25", "confidence": 1, "words": [{"word": "двадцать", "startTime": "1.439s"}, {"word": "пять"}]}
    assert said({"done": True, "response": {"chunks": [{"channelTag": "1", "alternatives": [best]}]}}) == "25"


def test_yandex_v3_refines_by_channel_and_index():
    def update(text, start):
        return {
            "alternatives": [{"text": text, "startTimeMs": "0", "words": [{"text": text, "startTimeMs": str(start)}]}]
        }

    def final(channel, index, *said):
        return {"channelTag": channel, "audioCursors": {"finalIndex": index}, "final": update(*said)}

    def refined(channel, index, *said):
        return {"channelTag": channel, "finalRefinement": {"finalIndex": index, "normalizedText": update(*said)}}

    events = [
        {"partial": update("о", 0)},
        final("0", "0", "один", 0),
        final("0", "1", "три", 4000),
        final("1", "0", "два", 2000),
    ]
    events += [refined("0", "0", "1", 0), refined("1", "0", "2", 2000), {"eouUpdate": {"timeMs": "5000"}}]
    assert said(lines({"result": event} for event in events)) == "1 2 три"
