"""A transcript, a valid empty result, and a reply that is no transcript are three different things."""

import pytest

from tests.formats.reads import read, said
from wer_core.problems import InputError


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ({"error": {"message": "Invalid API key", "type": "invalid_request_error"}}, "Invalid API key"),
        ({"text": "", "error": "timeout"}, "timeout"),
        ({"err_code": "Bad Request", "err_msg": "corrupt audio", "request_id": "1"}, "corrupt audio"),
        ({"name": "1", "metadata": {"progressPercent": 40}}, "job-status"),
        ({"name": "1", "done": False, "response": {"results": []}}, "not done"),
        ({"name": "1", "done": True, "error": {"code": 3, "message": "Bad encoding"}}, "Bad encoding"),
        ({"results": {"gs://b/a.wav": {"cloudStorageResult": {"uri": "gs://b/a.json"}}}}, "Cloud Storage"),
        (
            {"TranscriptionJob": {"TranscriptionJobStatus": "COMPLETED", "Transcript": {"TranscriptFileUri": "u"}}},
            "job-status",
        ),
        ({"TranscriptionJob": {"TranscriptionJobStatus": "FAILED", "FailureReason": "Bad rate"}}, "Bad rate"),
        ({"successfulTranscriptionsCount": 1, "failedTranscriptionsCount": 0, "details": []}, "report"),
        ({"self": "u", "status": "Succeeded", "links": {}}, "job-status"),
        ({"code": "InvalidRequest", "message": "Bad locale"}, "Bad locale"),
        ({"RecognitionStatus": "Error"}, "Error"),
        ({"id": "1", "status": "queued", "audio_url": "u", "text": None, "words": None}, "queued"),
        ({"id": "1", "status": "error", "audio_url": "u", "text": None, "error": "Download failed"}, "Download failed"),
        ({"job": {"id": "1", "status": "running"}}, "running"),
        ({"id": "1", "status": "transcribed", "name": "a.mp3"}, "transcribed"),
        ({"message": "Request accepted", "request_id": "1", "transcription_id": "2"}, "Request accepted"),
        ({"detail": {"status": "quota_exceeded", "message": "No credits"}}, "No credits"),
        ({"id": "1", "done": False, "createdAt": "2024"}, "not done"),
        ({"error_code": "UNAUTHORIZED", "error_message": "No key"}, "No key"),
        ([{"message": "RecognitionStarted"}, {"message": "Error", "type": "quota", "reason": "Too many"}], "Too many"),
        ("<?xml version='1.0'?><Error><Code>AccessDenied</Code></Error>", "AccessDenied"),
        ("<html><title>502 Bad Gateway</title></html>", "502"),
        ("", "empty"),
        ("429 Too Many Requests", "429"),
        ("Traceback (most recent call last):\n  File a.py\nTimeoutError: slow", "TimeoutError"),
        ({"request_id": "1"}, "job-status"),
        ({"message": "Unauthorized"}, "Unauthorized"),
        ({"statusCode": 401, "message": "Wrong key"}, "Wrong key"),
        ({"success": False, "errors": [{"code": 7003, "message": "No route"}]}, "No route"),
        ({"id": "1", "status": "waiting", "created": "2025-01-05T10:00:00Z", "url": "https://a.example/1"}, "waiting"),
        ({"id": "1", "result_url": "https://a.example/1"}, "accepted"),
        ({"id": "1", "status": "error", "error_code": 422, "result": None}, "422"),
        ({"err_no": 3301, "err_msg": "speech quality error.", "sn": "1"}, "speech quality"),
        ({"task_id": "1", "result": "", "status": 40000001, "message": "Token expired"}, "Token expired"),
        ({"id": "1", "done": True, "response": {"@type": "google.protobuf.Empty"}}, "job-status"),
    ],
)
def test_errors_and_job_records_are_failures(reply, cause):
    reading = read(reply)
    assert cause in reading.failure
    assert not reading.sides


@pytest.mark.parametrize(
    "reply",
    [
        {},
        [],
        {"text": ""},
        {"text": "", "segments": [], "language": "en"},
        {"segments": [], "word_segments": []},
        {"transcription": []},
        {"totalBilledTime": "15s", "requestId": "1"},
        {"results": [{"resultEndTime": "3s"}]},
        {"name": "1", "done": True, "response": {"@type": "google.LongRunningRecognizeResponse"}},
        {"id": "1", "done": True, "response": {"@type": "yandex.cloud.LongRunningRecognitionResponse"}},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
        {"results": {"channels": [{"alternatives": [{"transcript": "", "words": []}]}]}},
        {"status": "completed", "audio_url": "u", "text": "", "words": []},
        {"format": "2.9", "job": {"id": "1"}, "results": []},
        {"combinedRecognizedPhrases": [], "recognizedPhrases": []},
        {"RecognitionStatus": "NoMatch"},
        {"language_probability": 0, "text": "", "words": []},
        {"monologues": []},
        {"result": ""},
        {"totalBilledTime": "5s", "speechAdaptationInfo": {"timeoutMessage": ""}, "requestId": "1", "results": []},
        {"result_index": 0, "results": []},
        {"status": "done", "result": {"transcription": {"full_transcript": "", "utterances": []}}},
        {"id": "1", "status": "completed", "transcript": ""},
    ],
)
def test_silence_is_an_empty_transcript(reply):
    assert said(reply) == ""


def test_signed_links_are_not_repeated():
    assert "secret" not in read({"error": "Cannot fetch https://example.com/a.wav?sig=secret"}).failure


@pytest.mark.parametrize(
    "content", [{"version": 3, "layers": [1]}, {"segments": [{"content": "hi"}]}, {"words": [{"w": "hi"}]}, [1]]
)
def test_unknown_json_is_refused(content):
    with pytest.raises(InputError, match="JSON"):
        read(content)
