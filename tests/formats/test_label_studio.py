import pytest

from tests.formats import writers
from tests.formats.reads import one, read, rows, texts
from wer_core.problems import InputError

TURNS = writers.conversation()


def annotation(text, field="transcription", **more):
    return {"result": [{"from_name": field, "type": "textarea", "value": {"text": [text]}}], **more}


def task(audio, *annotations, **more):
    return {"data": {"audio": audio}, "annotations": list(annotations), **more}


def minimal(**fields):
    return {"id": 1, "audio": "a.wav", "annotator": 1, "annotation_id": 1, **fields}


@pytest.mark.parametrize(
    ("audio", "name"),
    [
        ("/data/upload/3/0a1b2c3d-call-1.wav", "call-1"),
        ("/data/local-files/?d=calls%2Fcall%201.wav", "call 1"),
        ("https://example.com/20240105-call.mp3?signature=secret", "20240105-call"),
    ],
)
def test_a_recording_is_named_after_its_audio(audio, name):
    assert texts([task(audio, annotation("hi"))], "a.json") == {name: "hi"}


def test_regions_are_in_time_order_with_their_speakers():
    expected = [(t.text, t.start, f"Speaker {t.speaker}") for t in TURNS]
    assert rows(one([writers.label_studio_task("a", TURNS)]), "segments", "start", "speaker") == expected
    regions = [{"start": t.start, "end": t.end, "labels": [f"Speaker {t.speaker}"]} for t in TURNS[::-1]]
    row = minimal(labels=regions, transcription=[t.text for t in TURNS[::-1]])
    assert rows(one([row]), "segments", "start", "speaker") == expected
    with pytest.raises(InputError, match="Export it as JSON"):
        read([row | {"transcription": row["transcription"][:2]}])


def test_one_annotation_counts_and_the_rest_is_listed():
    tasks = [
        task("a.wav", annotation("new", updated_at="2025-02"), annotation("old", updated_at="2025-01")),
        task("b.wav", annotation("true", ground_truth=True), annotation("new", updated_at="2025-02")),
        task("c.wav", annotation("skipped", was_cancelled=True), {"result": []}, predictions=[annotation("guess")]),
    ]
    assert texts(tasks, "a.json") == {"a": "new", "b": "true", "c": None}
    reading = read(tasks)
    assert [line.split(":")[0] for line in reading.stripped] == ["2 other annotations", "The predictions of a model"]
    assert reading.notes == ("No transcript for 1 task.",)
    exported = [minimal(transcription="new", updated_at="2025-02"), minimal(transcription="old", updated_at="2025-01")]
    assert texts(exported, "a.json") == {"a": "new"}


def test_only_the_field_of_the_transcript_is_read():
    def export(*fields):
        return [task("a.wav", {"result": [annotation(field, field)["result"][0] for field in fields]})]

    assert texts(export("comment", "transcription"), "a.json") == {"a": "transcription"}
    with pytest.raises(InputError, match="several text fields"):
        read(export("first", "second"))
    with pytest.raises(InputError, match="no annotation has a text"):
        read(export())
