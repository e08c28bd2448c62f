"""Adding files, as people mean it."""

import json

import pytest

from tests.intake.samples import SAID, Visit, assert_paired, csv, dropped, heard, laid_out, read, texts, workbook
from wer_core import store
from wer_core.intake import Plan, uploads
from wer_core.intake.plan import LEFT_OUT, Key

CALLS = {"acme": 22.2, "amazon": 14.8, "google": 7.4}


@pytest.fixture
def calls():
    return Visit(dropped("calls.zip"))


def test_the_first_upload_needs_no_look(calls):
    assert (calls.wer, calls.found.warnings, calls.found.plan.undo) == (CALLS, (), {})


@pytest.mark.parametrize(
    ("files", "vendor"),
    [(dropped("fix/call2.txt"), "Google"), (dropped("fixdir/google"), ""), (dropped("fixdir"), "")],
)
def test_a_corrected_transcript_replaces_the_older_until_it_is_undone(calls, files, vendor):
    calls.add(files, vendor)
    assert (calls.wer, calls.found.warnings) == (CALLS | {"google": 6.2}, ())
    assert calls.changes == "google: 1 transcript changed, “call2”."
    assert calls.found.rows[Key("calls/google/call2.txt")].reason.startswith("Replaced by")
    assert calls.undo().wer == CALLS
    assert calls.project.files == dropped("calls.zip")


@pytest.mark.parametrize(
    "name", ["call2.txt", "fix/call2.txt", "call2 (1).txt", "call2_fixed.txt", "google (1)/call2.txt"]
)
def test_a_later_file_that_names_no_vendor_is_a_question(calls, name):
    calls.add({name: dropped("fix/call2.txt")["call2.txt"]})
    assert calls.found.corpus is None
    assert calls.answer("google").wer == CALLS | {"google": 6.2}


def test_a_renamed_vendor_is_known_by_both_names(calls):
    fixed = dropped("fix/call2.txt")["call2.txt"]
    calls.change(Plan.with_name, "google", "Chirp")
    assert (
        calls.add({"Chirp/call2.txt": fixed}).wer["Chirp"]
        == calls.undo().add({"google/call2.txt": fixed}).wer["Chirp"]
        == 6.2
    )


@pytest.mark.parametrize("name", ["fixref", "fixref/reference"])
def test_a_corrected_reference_replaces_the_older(calls, name):
    calls.add(dropped(name))
    assert calls.changes == "The reference: 1 transcript changed, “call2”."
    assert (len(calls.found.corpus.recordings), calls.found.warnings) == (6, ())


def test_a_corrected_reference_under_a_near_name_is_no_new_recording():
    visit = Visit(laid_out("reference/{}.txt", acme="acme/{}.txt"), {"reference/Call_2.txt": SAID["call2"] + " today"})
    assert texts(visit.found.corpus.reference) == SAID | {"call2": SAID["call2"] + " today"}


def test_a_reference_that_cannot_be_read_destroys_nothing(calls):
    calls.add({"reference/call2.docx": b"PK\x03\x04 cut short"})
    assert calls.wer == CALLS
    assert "cannot be read" in calls.found.warnings[0]


@pytest.mark.parametrize(("first", "second"), [("calls.zip", "calls (1).zip"), ("analyst.xlsx", "analyst v2.xlsx")])
def test_a_newer_set_replaces_the_older(first, second):
    visit = Visit(dropped(first), dropped(second))
    assert visit.wer == Visit(dropped(second)).wer
    assert list(visit.found.corpus.recordings) == list(Visit(dropped(second)).found.corpus.recordings)
    assert visit.undo().wer == Visit(dropped(first)).wer


@pytest.mark.parametrize(("first", "second"), [("calls.zip", "calls (1).zip"), ("analyst.xlsx", "analyst v2.xlsx")])
def test_two_versions_in_one_upload_are_a_question(first, second):
    visit = Visit(dropped(first, second))
    assert visit.answer(second.removesuffix(".zip")).wer == Visit(dropped(second)).wer


@pytest.mark.parametrize(("answer", "recordings"), [("replace", 2), ("update", 3), ("both", 5)])
def test_a_newer_set_that_lacks_a_recording_is_a_question(answer, recordings):
    rows = [["id", "reference", "acme"], *([name, said, heard(name, "acme")] for name, said in SAID.items())]
    visit = Visit({"t.csv": csv(rows)}, {"t.csv": csv(rows[:3])})
    assert "more: 1 recording" in visit.found.question.text
    assert len(visit.answer(answer).found.corpus.recordings) == recordings


def test_a_newer_table_without_ids_doubles_no_row():
    rows = [["reference", "acme"], *([said, heard(name, "acme")] for name, said in SAID.items())]
    visit = Visit({"t.csv": csv(rows)}, {"t v2.csv": csv(rows).replace("fifty", "fifteen")})
    assert (len(visit.found.corpus.recordings), "fifteen" in visit.found.corpus.reference.texts[1].as_py()) == (3, True)


def test_other_speech_under_the_same_ids_is_a_question_and_may_be_another_set():
    other = {"b/reference/call1.txt": "the lantern is green tonight", "b/acme/call1.txt": "a lantern is green tonight"}
    visit = Visit(laid_out("a/reference/{}.txt", acme="a/acme/{}.txt"), other).answer("both")
    assert visit.found.corpus.conditions["dataset"].to_dict() == dict.fromkeys(SAID, "a") | {"b/call1": "b"}
    assert visit.found.warnings == ()


def test_newer_conditions_replace_the_older(calls):
    calls.add(dropped("meta2/metadata.csv"))
    assert calls.found.corpus.conditions["noise"].value_counts().to_dict() == {"high": 5, "low": 1}
    assert calls.changes == "The condition “noise” changed for 4 recordings."
    assert calls.found.rows[Key("calls/metadata.csv")].role == LEFT_OUT


def test_a_newer_list_of_terms_replaces_the_older(calls):
    calls.add({"terms.txt": "clinic\n"}).add({"terms (1).txt": "parcel\n"})
    assert calls.pipeline.evaluate(calls.project).options.terms == (("parcel", ""),)


def test_loose_files_of_the_same_names_never_overwrite_the_references():
    visit = Visit(dropped("lv/refs", "lv/json", loose=True))
    references = texts(visit.found.corpus.reference)
    visit.add(dropped("lv/vendor_txt", loose=True))
    assert visit.found.question.takes_name
    assert visit.answer("acme").wer == {"Whisper JSON": 7.4, "acme": 22.2}
    assert texts(visit.found.corpus.reference) == references


def test_loose_files_of_the_same_names_are_kept_even_before_there_is_a_vendor():
    visit = Visit(dropped("lv/refs", loose=True), dropped("lv/vendor_txt", loose=True)).answer("acme")
    assert visit.wer == {"acme": 22.2}


def test_the_same_upload_twice_changes_nothing(calls):
    assert uploads.added(calls.project, dropped("calls.zip")) is calls.project


@pytest.mark.parametrize("is_loose", [True, False])
def test_typed_files_among_others_are_a_question_and_a_later_vendor_joins(is_loose):
    visit = Visit(dropped("loose", loose=is_loose))
    visit.answer(next(label for label in visit.found.question.options if "Word" in label))
    assert visit.wer == {"Whisper JSON": 7.4, "SRT": 14.8, "Plain text": 22.2}
    visit.add(dropped("later", loose=is_loose))
    assert (visit.changes, len(visit.found.corpus.recordings)) == ("Added the vendor deepgram.", 6)
    assert visit.found.warnings == ()


def test_names_that_each_side_spells_its_own_way_pair():
    visit = Visit(dropped("loose_unmatched", loose=True))
    visit.answer(next(label for label in visit.found.question.options if "Word" in label))
    assert visit.wer == {"Whisper JSON": 7.4, "SRT": 14.8, "Plain text": 22.2}


def test_any_file_can_be_paired_by_hand():
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files |= {"acme/x.txt": files.pop("acme/call1.txt"), "odd.txt": files.pop("acme/call2.txt")}
    visit = Visit(files)
    assert (visit.found.strays, visit.found.sides["acme"].unmatched) == (["odd.txt"], ("x",))
    visit.change(Plan.with_matches, {"acme": {"x": "call1"}})
    assert_paired(visit.change(Plan.with_rows, [Key("odd.txt")], side="acme", recording="call2").found, "acme")


@pytest.mark.parametrize(("answer", "wer"), [("apart", CALLS), ("google", {"amazon": 14.8, "google": 7.4})])
def test_renaming_a_vendor_as_another_is_a_question(calls, answer, wer):
    assert calls.change(Plan.with_name, "acme", "Google").found.corpus is None
    assert calls.answer(answer).wer == wer


def test_vendors_of_one_name_merge_where_they_share_no_recording():
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files["other/call3.txt"] = files.pop("acme/call3.txt")
    assert_paired(read(files, names={"other": "acme"}), "acme")


def test_a_removed_file_can_be_brought_back_and_is_in_no_download(calls):
    calls.update(uploads.removed(calls.project, "calls/google/call2.txt"))
    assert calls.found.sides["google"].missing == 1
    assert "calls/google/call2.txt" not in store.loads("a.werlens", store.dumps(calls.project)).files
    assert calls.undo().wer == CALLS


def manifest(system, dataset):
    lines = (
        {"audio_filepath": f"/{dataset}/{n}.wav", "text": f"{said[n * 7 :]} {dataset}", "pred_text": f"{said} {system}"}
        for n, said in enumerate(list(SAID.values()) * 2)
    )
    return "\n".join(map(json.dumps, lines))


SETS = ("test-clean", "test-other", "calls")


@pytest.mark.parametrize("path", ["runs/{0}/{1}.json", "runs/{1}/{0}.json", "{0}_{1}.json", "{1}.{0}.jsonl"])
def test_manifests_per_checkpoint_and_test_set(path):
    corpus = read({path.format(s, d): manifest(s, d) for s in ("ckpt1", "ckpt2") for d in SETS}).corpus
    assert {name: side.texts.null_count for name, side in corpus.systems.items()} == {"ckpt1": 0, "ckpt2": 0}
    assert corpus.conditions["dataset"].value_counts().to_dict() == dict.fromkeys(SETS, 6)


def test_one_checkpoints_test_sets_are_no_vendors_and_another_can_join():
    visit = Visit({f"ckpt1/{name}.json": manifest("ckpt1", name) for name in SETS})
    assert (list(visit.wer), len(visit.found.corpus.recordings)) == (["ckpt1"], 18)
    visit.add({f"ckpt2/{name}.json": manifest("ckpt2", name) for name in SETS})
    assert (visit.changes, visit.found.warnings) == ("Added the vendor ckpt2.", ())


def test_a_saved_plan_is_followed_and_not_guessed_again(calls):
    rows = {key: row._replace(side="zeta") if row.side == "acme" else row for key, row in calls.found.plan.rows.items()}
    assert calls.change(Plan.changed, rows=rows).wer["zeta"] == CALLS["acme"]


def test_a_reference_written_anew_replaces_only_its_own_recording(calls):
    calls.add({"reference/call2.txt": "the lantern is green and seven plums are ripe"})
    assert list(calls.found.question.options) == ["update", "both"]
    assert calls.answer("update").changes == "The reference: 1 transcript changed, “call2”."


def table(*vendors, ending=""):
    rows = ([name, said, *(heard(name, vendor) + ending for vendor in vendors)] for name, said in SAID.items())
    return [["id", "reference", *vendors], *rows]


@pytest.mark.parametrize(
    "files",
    [
        {"results.csv": csv(table("acme")), "results.xlsx": workbook(Sheet1=table("acme"))},
        {"book.xlsx": workbook(All=table("acme"), Worst=table("acme")[:2])},
        laid_out("calls/reference/{}.txt", acme="calls/acme/{}.txt")
        | laid_out("x/reference/{}.txt", acme="x/acme/{}.txt"),
    ],
)
def test_the_same_recordings_twice_in_one_upload_are_a_question(files):
    visit = Visit(files)
    assert_paired(visit.answer(next(iter(visit.found.question.options))).found, "acme")


def test_the_same_references_with_other_output_are_two_sets_once_confirmed():
    found = read({"clean.csv": csv(table("acme")), "noisy.csv": csv(table("acme", ending=" um"))})
    assert (len(found.corpus.recordings), "count as two test sets" in found.warnings[0]) == (6, True)


def test_another_set_in_a_folder_of_the_same_name_can_be_kept_too():
    other = {"a/reference/call1.txt": "the lantern is green tonight", "a/acme/call1.txt": "a lantern is green tonight"}
    found = Visit(laid_out("a/reference/{}.txt", acme="a/acme/{}.txt"), other).answer("both").found
    assert found.corpus.systems["acme"].texts.to_pylist() == [
        *(heard(n, "acme") for n in SAID),
        other["a/acme/call1.txt"],
    ]


@pytest.mark.parametrize(("answer", "word"), [("keep", "fifteen"), ("update", "fifty")])
def test_a_new_vendors_copy_of_the_references_undoes_no_correction_unasked(answer, word):
    visit = Visit(laid_out("reference/{}.txt", acme="acme/{}.txt"))
    visit.add({"reference/call2.txt": SAID["call2"].replace("fifty", "fifteen")}).add({"zeta.csv": csv(table("zeta"))})
    corpus = visit.answer(answer).found.corpus
    assert (word in texts(corpus.reference)["call2"], list(corpus.systems)) == (True, ["acme", "zeta"])


def test_rows_and_columns_that_were_left_out_stay_so_in_a_newer_table():
    visit = Visit({"t.csv": csv(table("acme", "zeta"))}).change(Plan.with_rows, [Key("t.csv")], skipped=[0])
    visit.change(Plan.with_rows, [Key("t.csv", "", "zeta")], role=LEFT_OUT)
    header, *rows = table("acme", "zeta", ending=" um")
    found = visit.add({"t v2.csv": csv([header, *rows[::-1]])}).found
    assert (list(found.corpus.recordings), list(found.corpus.systems)) == (["call3", "call2"], ["acme"])
    assert found.notes == ("t v2.csv: 1 row left out, “call1”.",)


def test_a_test_set_that_is_run_again_replaces_that_systems_own():
    visit = Visit({f"runs/{s}/{name}.json": manifest(s, name) for s in ("ckpt1", "ckpt2") for name in SETS})
    visit.add({"ckpt2/calls.json": manifest("again", "calls")})
    assert visit.changes.startswith("ckpt2: 6 transcripts changed")


def test_manifests_whose_references_differ_slightly_are_never_one_system_unasked():
    whisper, other = manifest("whisper", "calls"), manifest("parakeet", "calls")
    assert (
        len(read({"whisper.json": whisper, "parakeet.json": other.replace(' calls"', ' Calls."')}).corpus.systems) == 2
    )
    assert read({"whisper.json": whisper, "parakeet.json": other.replace(' calls"', ' uh calls"')}).question


def test_kaldis_lists_are_no_vendors():
    kaldi = {
        name: "".join(f"{id} {words or said}\n" for id, said in SAID.items())
        for name, words in [("text", ""), ("utt2spk", "s1"), ("wav.scp", "a.wav")]
    }
    files = {f"reference/{name}": text for name, text in kaldi.items()} | laid_out("", acme="acme/{}.txt")
    assert_paired(read(files), "acme")


def test_two_vendors_on_different_recordings_are_not_one_system_on_two_sets():
    corpus = read({f"{name}.json": manifest(name, name) for name in ("google", "amazon")}).corpus
    assert {name: side.texts.null_count for name, side in corpus.systems.items()} == {"google": 6, "amazon": 6}


def test_one_vendors_name_before_each_test_set_is_the_system():
    corpus = read({f"whisper_{name}.json": manifest("whisper", name) for name in SETS}).corpus
    assert (list(corpus.systems), set(corpus.conditions["dataset"])) == (["whisper"], set(SETS))


def test_a_file_without_a_reference_raises_no_question_at_the_next_upload():
    files = laid_out("", acme="acme/{}.txt") | {"acme/extra.txt": "one more"}
    visit = Visit(laid_out("reference/{}.txt", zeta="zeta/{}.txt"), files, {"reference/extra.txt": "one more call"})
    assert texts(visit.found.corpus.systems["acme"])["extra"] == "one more"
