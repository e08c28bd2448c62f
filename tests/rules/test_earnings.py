import pytest

import wer_core
from wer_core import intake


def test_the_whisper_preset_gives_the_figures_of_the_usual_script(eval10):
    corpus = intake.understand(*intake.from_paths(eval10)).corpus
    said, heard = (side.texts.to_pylist() for side in (corpus.reference, corpus.systems["google"]))
    # What jiwer gives after Whisper's English normalizer.
    assert wer_core.score(said, heard, "whisper").wer == pytest.approx(0.1478, abs=0.00005)
