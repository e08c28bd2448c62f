import pytest

from wer_core import demo, intake
from wer_core.analysis.documents.rewriting import rewritten
from wer_core.corpus import Corpus
from wer_core.pipeline import Pipeline
from wer_core.tasks.examples import example
from wer_core.transcript import Transcripts


@pytest.mark.parametrize("name", ["medical", "meeting", "drafting"])
def test_summaries_look_rewritten(name):
    assert rewritten(Pipeline().intake(example(name)).corpus) == ["Alder", "Birch"]


def test_cut_off_and_unrelated_transcripts_do_not():
    reference = Pipeline().intake(example("medical")).corpus.reference
    said = reference.texts[0].as_py()
    heard = {
        "cut": said[:120],
        "late": said[-120:],
        "unrelated": "Der Zug nach Hamburg fährt heute von Gleis neun ab.",
        "failed": None,
    }
    systems = {name: Transcripts.of({reference.ids[0]: text}) for name, text in heard.items()}
    assert rewritten(Corpus.pair(reference, systems)) == []


def test_the_demos_recognizers_do_not():
    assert rewritten(Pipeline().intake(demo.project()).corpus) == []


def test_no_system_of_eval10_does(eval10):
    assert rewritten(intake.understand(*intake.from_paths(eval10)).corpus) == []
