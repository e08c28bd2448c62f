import json
from dataclasses import replace

import pandas as pd
import pytest

from tests.tasks.factories import project
from wer_core import InputError, store
from wer_core.cli import main
from wer_core.pipeline import Pipeline
from wer_core.render.spreadsheets import to_csv
from wer_core.tasks.examples import example

MEDICAL = example("medical")
MIXED = replace(MEDICAL, files={**MEDICAL.files, "Verbatim/knee-visit.txt": MEDICAL.files["reference/knee-visit.txt"]})
NO_FACTS = replace(MIXED, files={name: data for name, data in MIXED.files.items() if name != "facts.csv"})
NOTES = {"scribe/a.txt": "No fever. Takes aspirin.", "scribe/b.txt": "Cough."}


def scores(evaluation):
    return Pipeline().measures(evaluation).documents


@pytest.fixture
def command(tmp_path, capsys):
    def run(evaluation, *options):
        path = tmp_path / "saved.werlens"
        path.write_bytes(store.dumps(evaluation))
        return main(["score", str(path), *map(str, options)]), *capsys.readouterr()

    return run


def test_documents_and_transcripts_are_scored_apart(command):
    status, out, _ = command(MIXED, "--json")
    record = json.loads(out)
    assert status == 0
    assert list(record["systems"]) == ["Verbatim"]
    assert list(record["documents"]) == list(record["scorecards"]["medical"]["systems"]) == ["Alder", "Birch"]
    assert "wer" not in record["documents"]["Alder"]


def test_documents_alone_have_no_evaluation_and_pass_no_wer_gate(command):
    with pytest.raises(InputError, match="no WER"):
        Pipeline().evaluate(MEDICAL)
    assert json.loads(command(MEDICAL, "--json")[1])["systems"] == {}
    assert command(MEDICAL, "--max-wer", "0.1")[0] == 2


def test_without_facts_a_rewritten_upload_gets_a_warning_until_its_kind_is_chosen(command):
    assert "Alder and Birch looks rewritten" in command(NO_FACTS)[2]
    _, out, warnings = command(NO_FACTS, "--document", "Alder", "--document", "Birch", "--json")
    assert list(json.loads(out)["systems"]) == ["Verbatim"]
    assert "looks rewritten" not in warnings
    assert command(NO_FACTS, "--document", "Nobody")[0] == 2


@pytest.mark.parametrize("evaluation", [MEDICAL, MIXED], ids=["alone", "mixed"])
def test_the_report_labels_provisional_scores_and_can_leave_out_the_text(command, tmp_path, evaluation):
    path = tmp_path / "report.html"
    command(evaluation, "--report", path)
    assert "provisional" in path.read_text()
    assert "Diclofenac 5 mg" in path.read_text()
    command(evaluation, "--report", path, "--no-text")
    assert "Fact F1" in path.read_text()
    assert "diclofenac" not in path.read_text().lower()


def test_with_facts_and_nothing_that_looks_rewritten_only_timed_files_stay_transcripts():
    files = {"reference/a.txt": "no fever", "scribe/a.txt": "No fever.", "facts.csv": "recording,fact\na,No fever"}
    evaluation = project({**files, "asr/a.srt": "1\n00:00:01,000 --> 00:00:02,000\nno fever"})
    assert Pipeline().kinds(evaluation).by_system == {"asr": "transcript", "scribe": "document"}


def test_edited_dictation_shows_a_word_distance_outside_the_ranking():
    files = {"reference/a.txt": "so the knee is swollen", "editor/a.txt": "The knee is swollen.", "asr/a.txt": "knee"}
    evaluation = project(files, documents={"editor": "dictation"})
    assert scores(evaluation).to_dict("index") == {"editor": {"word_distance": 1 / 5}}
    assert Pipeline().evaluate(evaluation).systems == ["asr"]


def test_facts_need_no_reference_and_a_missing_document_loses_its_facts():
    facts = "recording,fact\na,No fever\nb,Cough\nc,Rash"
    found = scores(project({**NOTES, "facts.csv": facts})).loc["scribe"]
    assert (found["precision"], found["recall"], found["unconfirmed"]) == (2 / 3, 2 / 3, 5)


@pytest.mark.parametrize(
    "facts",
    [
        "recording,fact,required\na,No fever,yes\na,Rash,no\nb,Cough,TRUE\nb,Nausea,x",
        "Nr;Aufnahme;Fakt;Pflicht\n1;A.wav;No fever;ja\n2;;Rash;\n3;b;Cough;Ja\n4;;Nausea;1",
        "visit,Fact ID,Fact,Required?\na,1,No fever,Y\na,2,Rash,N\nb,3,Cough,Y\nb,4,Nausea,Y",
    ],
)
def test_tables_of_facts_as_people_type_them(facts):
    files = {**NOTES, "reference/a.txt": "fever", "reference/b.txt": "cough", "facts.csv": facts}
    assert scores(project(files)).loc["scribe", "recall"] == 2 / 3


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        ("recording,fact,required\na,No fever,maybe", "yes or no"),
        ("recording,fact\na,No fever\nz,Cough", "“z”"),
        ("fact,required\nNo fever,yes", "which recording"),
    ],
)
def test_a_doubtful_table_of_facts_is_refused(facts, cause):
    with pytest.raises(InputError, match=cause):
        scores(project({**NOTES, "reference/a.txt": "fever", "reference/b.txt": "cough", "facts.csv": facts}))


def test_a_verdict_survives_a_renamed_vendor_but_not_a_new_draft():
    facts = {"facts.csv": "recording,fact\na,No fever"}
    review = Pipeline().measures(project({**facts, "one/a.txt": "Afebrile."})).review
    verdicts = dict(zip(review["key"], ["kept", "correct"], strict=True))
    renamed = scores(project({**facts, "two/a.txt": "Afebrile.\n"}, verdicts=verdicts)).iloc[0]
    assert (renamed["fact_f1"], renamed["provisional"]) == (1, False)
    assert scores(project({**facts, "one/a.txt": "Febrile."}, verdicts=verdicts)).iloc[0]["provisional"]


def test_saved_verdicts_keep_their_keys():
    files = {"facts.csv": "recording,fact\na,No fever", "scribe/a.txt": "No fever."}
    assert scores(project(files, verdicts={"86a3b273bc44c9a15aea": "missing"})).loc["scribe", "recall"] == 0


def test_the_blank_table_from_the_page_can_be_uploaded_again():
    blank = to_csv(pd.DataFrame({"recording": ["a", "b"], "fact": ["No fever", ""], "required": "yes", "speaker": ""}))
    assert scores(project({**NOTES, "facts.csv": blank.decode()})).loc["scribe", "recall"] == 1
