import pytest

import wer_core
from wer_core import InputError, intake
from wer_core.amendments import edits
from wer_core.analysis.reference.suggestions import accept_all
from wer_core.pipeline import Pipeline
from wer_core.project import Project


def scored(reference, *hypotheses, **arguments):
    systems = {f"v{n}": {"r": text} for n, text in enumerate(hypotheses)}
    return wer_core.evaluate({"r": reference}, systems, **{"language": "en", **arguments})


def test_a_majority_must_agree_with_each_other():
    found = scored(
        "we sold teh red cars", "we sold the bed cars", "we sold the fed cars", "we sold teh led bars"
    ).suspects
    assert found[
        ["recording", "reference", "suggestion", "votes", "backers", "vendors", "position"]
    ].to_numpy().tolist() == [["r", "teh", "the", 2, 1, 3, 2]]


def test_one_vendor_failures_and_formatting_make_no_suspects():
    assert scored("we sold teh cars", "we sold the cars").suspects.empty
    assert scored("we sold the cars", "", None, None, "we sold the cars").suspects.empty
    assert scored("We sold cars.", "we sold cars", "we sold cars", rules="none").suspects.empty


def test_repeated_runs_of_a_vendor_have_one_vote():
    systems = {"Acme run 1": {"r": "we sold bars"}, "Acme run 2": {"r": "we sold bars"}, "Zeta": {"r": "we sold cars"}}
    assert wer_core.evaluate({"r": "we sold cars"}, systems).suspects.empty


def test_a_typing_slip_ranks_above_a_name_that_vendors_misspell():
    heard = "so we at monroe raised the margin and then the margin fell"
    found = scored("So so we at Monro raised the margin and then the margn fell.", heard, heard, heard).suspects
    assert found["reference"].tolist() == ["margn", "so", "monro"]


@pytest.mark.parametrize(
    ("language", "said", "heard", "expected"),
    [
        ("en", "Teh year was 202, I think.", "the year was 2020 i think", "The year was 2020, I think."),
        ("en", "We sold cars again today.", "we sold red cars again", "We sold red cars again."),
        ("en", "we met in", "we met in Paris", "we met in Paris"),
        ("de", "Sie hat Schmertzen.", "Sie hat Schmerzen", "Sie hat Schmerzen."),
        ("zh", "我想查询帐但。", "我想查询帐单", "我想查询帐单。"),
    ],
)
def test_accepting_keeps_the_writing_around_it(language, said, heard, expected):
    results = scored(said, heard, heard, language=language)
    corpus = edits.apply_corrections(results.corpus, accept_all(results, results.suspects))
    assert corpus.reference.get("r").text == expected


def test_a_rewritten_reference_takes_no_suggestion():
    results = scored("Well, teh cars.", "well the cars", "well the cars", rules="whisper")
    with pytest.raises(InputError, match="rewritten"):
        accept_all(results, results.suspects)


def test_a_correction_scores_every_vendor_again_and_leaves_the_file():
    files = {"reference/a.txt": b"we sold teh cars", "one/a.txt": b"we sold the cars", "two/a.txt": b"we sold the cars"}
    pipeline, project = Pipeline(), Project(files=files)
    before = pipeline.evaluate(project)
    corrected = project.with_setting(edits.SETTING, accept_all(before, before.suspects))
    assert pipeline.evaluate(corrected).summary["errors"].tolist() == [0, 0]
    assert pipeline.evaluate(corrected.with_setting(edits.SETTING, [])).summary["errors"].tolist() == [1, 1]
    assert corrected.files["reference/a.txt"] == b"we sold teh cars"


def test_the_cut_off_years_of_eval10_come_early(eval10):
    files, choices = intake.from_paths(eval10)
    first = Pipeline().evaluate(Project(files=files, settings={"intake": choices})).suspects.head(1000)
    assert first["reference"].str.contains(r"\b20[12]\b").sum() >= 28
