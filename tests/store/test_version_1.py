"""Every later release must open these two files whole. Never write them again."""

import shutil
from pathlib import Path

import pytest

from wer_core import Options, store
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
