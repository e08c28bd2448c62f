"""Every later release must open these files whole. Never write them again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.intake.samples import texts
from wer_core import Options, store
from wer_core.amendments.edits import applied
from wer_core.analysis.vendors.costs import grades, offers
from wer_core.pipeline import Pipeline
from wer_core.store.lock import lock_of

HERE = Path(__file__).parent


@pytest.fixture(params=["saved file", "data folder"])
def project(request, tmp_path):
    if request.param == "saved file":
        return store.read(HERE / "version-1.werlens")
    (tmp_path / "evaluations").mkdir()
    shutil.copy(HERE / "version-1.sqlite", tmp_path / "evaluations" / f"{'1' * 32}.sqlite")
    return store.Store(tmp_path).load("1" * 32).project


def test_its_files_notes_and_lock_are_there(project):
    assert project.name == "Version 1: Проба"
    assert list(project.files) == ["calls.csv", "facts.csv", "audio/a.wav"]
    assert "café".encode("cp1252") in project.files["calls.csv"]
    assert project.settings["notes"] == {"references": "Invented for this test.", "other": "Ünïcode 注"}
    (change,) = lock_of(project).changes
    assert "variants added: Sorvex = Zorvex" in change.what


def test_its_pairing_rules_and_edits_give_the_same_counts(project):
    """Acme heard "cafe". Zeta heard "50" and lost a "no". The rest is forgiven by a variant, a word and an edit."""
    evaluation = Pipeline().evaluate(project)
    counts = evaluation.summary[["substitutions", "deletions", "insertions", "reference_words"]]
    assert counts.T.to_dict("list") == {"acme": [1, 0, 0, 15], "Zeta": [1, 1, 0, 15]}
    assert evaluation.corpus.conditions["line"].tolist() == ["mobile", "desk", "desk"]
    assert evaluation.options == Options(
        graphemes=True, spaces=False, common_only=True, unit="line", terms=(("Zorvex", "drug"),)
    )
    assert grades(evaluation, project.settings["target"])["acme"].startswith("meets it")
    assert offers(evaluation, project.settings["offers"]).loc["acme", ["price", "advertised"]].tolist() == [1.5, 0.04]


def test_its_task_settings_and_verdicts_still_apply(project):
    measures = Pipeline().measures(project)
    assert measures.settings.der.collar == 0.5
    review = measures.review
    assert review.loc[review["confirmed"], ["system", "text", "verdict"]].to_numpy().tolist() == [
        ["scribe", "Takes 5 mg of Zorvex", "kept"],
        ["scribe", "Has no pain", "contradicted"],
    ]
    assert "Use full sentences" in review["text"].tolist()


SAVED = json.loads((HERE / "version-1" / "expected.json").read_text(encoding="utf-8"))


def words(transcripts):
    return [text and text.split() for text in transcripts]


@pytest.mark.parametrize("name", sorted(SAVED.keys() - {"loose-guessed"}))
def test_a_varied_set_opens_with_the_pairing_names_and_corrections_that_it_had(name):
    """`expected.json` is what release 0.1.1 made of each file. Only titles and labels may be read otherwise."""
    expected, opened = SAVED[name], store.read(HERE / "version-1" / f"{name}.werlens")
    for project in (opened, store.loads("again.werlens", store.dumps(opened))):
        pipeline = Pipeline()
        found, corpus = pipeline.intake(project), pipeline.kinds(project).corpus
        assert {system: texts(side) for system, side in corpus.systems.items()} == expected["systems"]
        assert list(corpus.systems) == list(expected["systems"])
        assert list(corpus.recordings) == list(expected["reference"])
        for now, was in zip(
            words(texts(corpus.reference).values()), words(expected["reference"].values()), strict=True
        ):
            if name in ("word-titles", "word-labels"):
                was = [word for word in was[was.index(now[0]) :] if word not in ("Agent", "Customer", "–", "Customer:")]
            assert now == was
        assert all(applied(found.corpus, project.settings.get("corrections", [])))
        conditions = json.loads(corpus.conditions.to_json())
        assert {title: conditions[title] for title in expected["conditions"]} == expected["conditions"]
        assert found.audio == expected["audio"]
        assert [[item.path, item.kind] for item in found.attachments] == expected["attachments"]
        if "verdicts" in expected:
            review = pipeline.measures(project).review
            assert (
                review.loc[review["confirmed"], ["system", "text", "verdict"]].to_numpy().tolist()
                == expected["verdicts"]
            )


def test_a_guess_that_took_a_vendor_for_the_reference_opens_as_a_question():
    project, expected = store.read(HERE / "version-1" / "loose-guessed.werlens"), SAVED["loose-guessed"]
    found = Pipeline().intake(project)
    corpus = Pipeline().following(project, found.question.apply(found.plan, "Plain text")).corpus
    assert corpus.reference.texts.to_pylist() == list(expected["reference"].values())
    assert [side.texts.to_pylist() for side in corpus.systems.values()] == [
        list(side.values()) for side in expected["systems"].values()
    ]
