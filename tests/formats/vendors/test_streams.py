"""Streaming logs: each utterance counts once, as it finally stood."""

import json

import pytest

from tests.formats import writers
from tests.formats.reads import one, read, rows, said
from tests.formats.writers import lines
from wer_core.problems import InputError

TURNS = writers.conversation()
SPEECH = writers.full(TURNS)
every_stream = pytest.mark.parametrize("writer", writers.STREAMS)


@every_stream
def test_however_the_log_was_saved(writer):
    events = writer(TURNS)
    assert said(lines(events), "a.jsonl") == SPEECH
    assert said("".join(f"event: message\ndata: {json.dumps(item)}\n\n" for item in events), "a.txt") == SPEECH
    assert said(lines({"received": at, "data": item} for at, item in enumerate(events))) == SPEECH


@every_stream
def test_utterances_keep_their_times(writer):
    assert rows(one(writer(TURNS)), "segments", "start", "end") == [(t.text, t.start, t.end) for t in TURNS]


@pytest.mark.parametrize(
    "writer",
    [
        writer
        for writer in writers.STREAMS
        if writer not in (writers.deepgram_flux, writers.openai_realtime, writers.rev_ai_stream)
    ],
)
def test_words_keep_their_speakers(writer):
    speakers = one(writer(TURNS)).words.speaker
    assert [speaker == speakers[0] for speaker in speakers] == [t.speaker == 0 for t, _ in writers.spoken(TURNS)]


@every_stream
def test_two_recordings_in_one_log_are_refused(writer):
    with pytest.raises(InputError, match="more than one streaming session"):
        read(writer(TURNS) + writer(writers.conversation(["Another call.", "Quite so."])))


@every_stream
def test_an_error_that_ends_the_log_is_a_failure(writer):
    assert "Out of credit" in read([*writer(TURNS), {"type": "Error", "error": "Out of credit"}]).failure


@pytest.mark.parametrize(
    ("writer", "ending"),
    [
        (writers.ibm_stream, {"error": "Session timed out."}),
        (writers.openai_realtime, {"type": "error", "error": {"code": "input_audio_buffer_commit_empty"}}),
        (writers.elevenlabs_stream, {"message_type": "insufficient_audio_activity", "error": "Closing"}),
    ],
)
def test_a_complaint_about_the_silence_after_the_audio_is_no_failure(writer, ending):
    assert said([*writer(TURNS), ending]) == SPEECH


@pytest.mark.parametrize("writer", [writers.amazon_stream, writers.assemblyai_v2, writers.deepgram_stream])
def test_a_partial_result_that_never_became_final_is_left_out_and_listed(writer):
    events = writer(TURNS)[:-1]
    assert said(events) == writers.full(TURNS[:2])
    assert "never became final" in read(events).stripped[0]
    with pytest.raises(InputError, match="only partial results"):
        read(writer(TURNS[:1])[:-1])


def test_a_turn_that_the_log_does_not_end_is_scored_as_it_stood():
    events = writers.deepgram_flux(TURNS)
    events[-1]["event"] = "Update"
    assert said(events) == SPEECH
    assert "last turn" in read(events).notes[0]


def test_assemblyai_formats_a_turn_late_and_revises_its_speaker():
    events = writers.assemblyai_v3(TURNS)
    events[3], events[4] = events[4], events[3]
    words = [item | {"speaker": "C"} for item in events[2]["words"]]
    events.append({"type": "SpeakerRevision", "revisions": [{"turn_order": 0, "speaker_label": "C", "words": words}]})
    assert rows(one(events), "segments", "speaker") == list(zip(writers.SENTENCES, "CBA", strict=True))


def test_amazon_channels_merge_by_time_in_the_names_of_its_python_client():
    def event(text, channel, start):
        result = {"result_id": "r", "is_partial": False, "channel_id": channel, "start_time": start}
        return {"transcript": {"results": [result | {"alternatives": [{"transcript": text}]}]}}

    assert said([event("later", "ch_0", 4), event("first", "ch_1", 1)]) == "first later"


@pytest.mark.parametrize("left_out", ["committed_transcript", "committed_transcript_with_timestamps"])
def test_elevenlabs_with_either_form_alone_keeps_a_real_repeat(left_out):
    events = writers.elevenlabs_stream(writers.conversation(["Yes.", "Yes."]))
    assert said([event for event in events if event["message_type"] != left_out]) == "Yes. Yes."


def test_openai_names_an_utterance_that_failed():
    failed = {
        "type": "conversation.item.input_audio_transcription.failed",
        "item_id": "x",
        "error": {"message": "Busy"},
    }
    events = [*writers.openai_realtime(TURNS), failed]
    assert said(events) == SPEECH
    assert "1 utterance: Busy" in read(events).notes[0]
    assert "Busy" in read([failed]).failure


def test_mistral_and_its_speakers():
    delta, done = ({"type": f"transcription.{kind}", "text": "Hi."} for kind in ("text.delta", "done"))
    assert said([delta, done]) == "Hi."
    segment = {"type": "transcription.segment", "text": "Hi.", "start": 1, "end": 2, "speaker_id": "s1"}
    assert rows(one([delta, segment, done]), "segments", "start", "speaker") == [("Hi.", 1, "s1")]
    with pytest.raises(InputError, match="2 whole replies"):
        read([delta, done, delta, done])


def test_azure_results_without_a_status_are_partial():
    assert said([{"DisplayText": "good"}, {"DisplayText": "Good day.", "RecognitionStatus": "Success"}]) == "Good day."
