import pytest

from wer_core import demo
from wer_core.pipeline import Pipeline


@pytest.fixture(scope="module")
def project():
    return demo.project()


@pytest.fixture(scope="module")
def found(project):
    return Pipeline().intake(project)


def test_the_demo_pairs_up_like_a_clean_upload(found):
    corpus = found.corpus
    assert sorted(corpus.systems) == ["wav2vec2-base-960h", "whisper-base", "whisper-tiny"]
    assert len(corpus.recordings) == 78
    assert set(found.audio) == set(corpus.recordings)
    assert list(corpus.conditions) == ["duration", "condition", "domain", "voice"]
    assert not found.warnings


def test_every_transcript_has_word_times_and_every_call_two_speakers(found):
    for system in found.corpus.systems.values():
        assert all(system.get(recording).words.end.max() > 0 for recording in found.corpus.recordings)
    calls = [found.corpus.reference.get(f"dialogue-0{n}") for n in range(1, 7)]
    assert [len(set(call.segments.speaker)) for call in calls] == [2] * 6


def test_the_speech_is_labelled_synthetic_and_small(project):
    assert "synthetic" in project.name
    assert sum(map(len, project.files.values())) < 3_000_000


def test_noise_hurts_every_recognizer(project):
    evaluation = Pipeline().evaluate(project)
    clean, noisy = (
        evaluation.select(evaluation.recordings[evaluation.corpus.conditions["condition"] == condition]).summary["wer"]
        for condition in ("clean", "noisy")
    )
    assert (clean < noisy).all()
