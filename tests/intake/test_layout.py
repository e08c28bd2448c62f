import json
from pathlib import Path

import pytest

from tests.formats.writers import RECORDINGS, SENTENCES, conversation, write
from tests.intake.samples import (
    SAID,
    amazon,
    assert_paired,
    csv,
    encoded,
    heard,
    laid_out,
    mixups,
    read,
    texts,
    whisper,
)
from wer_core.intake import understand
from wer_core.intake.plan import Row

LAYOUTS = [
    ("reference/{}.txt", "acme/{}.txt", "google/{}.json"),
    ("eval/Ground Truth/{}.txt", "eval/vendors/acme/{}.txt", "eval/vendors/google/json/{}.wav.json"),
    ("gold set/refs/{}.txt", "gold set/acme/{}.TXT", "gold set/google/{}_google.txt"),
    ("eval/reference/{}.txt", "eval/acme/{}_out.txt", "later/google/asrOutput-{}.json"),
    ("{}/reference.txt", "{}/acme.txt", "{}/google.json"),
    ("calls/{}/{}_ref.txt", "calls/{}/{}_acme.txt", "calls/{}/google.srt"),
    ("{}/human/transcript.txt", "{}/acme/transcript.txt", "{}/google/result.json"),
    ("reference/{}.txt", "acme/{}/transcript.txt", "google/{}/8f3a.json"),
    ("{}_ref.txt", "{}_acme.txt", "{}_google.txt"),
    ("ref-{}.txt", "acme-{}.txt", "google-{}.json"),
    ("{}.ref.txt", "{}.acme.txt", "{}.wav.google.json"),
    ("{} (reference).txt", "{} (acme).txt", "{} - google.txt"),
    ("{}.txt", "{}_acme.txt", "{}_google.json"),
    ("{}.txt", "acme/{}.txt", "google/{}.txt"),
    ("reference/{}_transcript.txt", "hyp/{}_acme.txt", "hyp/{}_google.txt"),
    ("reference/{}_ref.txt", "acme/{}.txt", "{}_google_transcript.txt"),
    ("transcripts/{}.txt", "acme/{}.txt", "google/{}.txt"),
    ("anna/{}.txt", "acme/{}.json", "google/{}.json"),
    ("Эталон/{}.txt", "acme/{}.txt", "google/{}.txt"),
    ("{}_参考.txt", "{}_acme.txt", "{}_google.txt"),
    ("GroundTruth/{}.txt", "acme/{}.txt", "google/{}.txt"),
]


@pytest.mark.parametrize(("reference", "acme", "google"), LAYOUTS)
def test_layouts(reference, acme, google):
    found = read(laid_out(reference, acme=acme, google=google))
    assert_paired(found, "acme", "google")
    assert list(found.corpus.recordings) == list(SAID)
    assert mixups(found) == ()
    for guess in (remark for remark in found.remarks if remark.is_warning):
        assert guess.text.startswith("Nothing is named “reference”")
        found = understand(encoded(laid_out(reference, acme=acme, google=google)), guess.confirm(found.plan).setting)
    assert found.warnings == ()


@pytest.mark.parametrize(("reference", "acme", "google"), LAYOUTS)
def test_a_missing_file_is_that_vendors_failure(reference, acme, google):
    files = laid_out(reference, acme=acme, google=google)
    del files[acme.replace("{}", "call2")]
    found = read(files)
    assert {name: side.texts.null_count for name, side in found.corpus.systems.items()} == {"acme": 1, "google": 0}


@pytest.mark.parametrize(("reference", "acme", "google"), [layout for layout in LAYOUTS if "ref" in layout[0]])
def test_a_transcript_without_reference_is_listed(reference, acme, google):
    files = laid_out(reference, acme=acme, google=google)
    del files[reference.replace("{}", "call2")]
    found = read(files)
    assert list(found.corpus.recordings) == ["call1", "call3"]
    assert {name: len(ids) for name, ids in found.corpus.unmatched.items()} == {"acme": 1, "google": 1}
    assert set(found.corpus.systems) == {"acme", "google"}


@pytest.mark.parametrize("pattern", ["{side}/{{}}.txt", "{{}}/{side}.txt", "{{}}_{side}.txt", "{side}-{{}}.txt"])
def test_an_unnamed_reference_is_asked_for(pattern):
    files = laid_out(pattern.format(side="anna"), acme=pattern.format(side="acme"), zeta=pattern.format(side="zeta"))
    found = read(files)
    assert found.corpus is None
    assert "which is the reference" in found.problems[0]
    assert_paired(read(files, reference="anna"), "acme", "zeta")


def test_two_versions_of_the_reference_are_asked_about():
    files = laid_out("reference_v1/{}.txt", reference_v2="reference_v2/{}.txt", google="google/{}.txt")
    assert "“reference_v1” and “reference_v2”" in read(files).problems[0]
    assert_paired(read(files, reference="reference_v1", removed=["reference_v2"]), "google")


def test_loose_files_are_told_apart_by_format():
    files = laid_out("{}.txt", srt="{}.srt") | {f"{name}.json": amazon(heard(name, "amazon")) for name in SAID}
    files["call3.json"] = '{"results": {"transcr'
    found = read(files)
    assert texts(found.corpus.reference) == SAID
    assert sorted(system.texts.null_count for system in found.corpus.systems.values()) == [0, 1]
    assert any("Amazon" in name for name in found.corpus.systems)


def test_one_recording_pairs_whatever_the_names():
    found = read({"reference.txt": SAID["call1"], "acme.txt": "good morning", "x-17.json": whisper("good evening")})
    assert {name: side.texts.to_pylist() for name, side in found.corpus.systems.items()} == {
        "acme": ["good morning"],
        "x-17": ["good evening"],
    }


def test_subfolders_tell_recordings_apart_and_become_a_condition():
    files = {}
    for noise in ("clean", "noisy"):
        files |= laid_out(f"reference/{noise}/{{}}.txt", **{noise: f"acme/{noise}/{{}}.txt"})
    corpus = read(files).corpus
    assert texts(corpus.systems["acme"])["noisy/call2"] == heard("call2", "noisy")
    assert corpus.conditions["dataset"].tolist() == ["clean"] * 3 + ["noisy"] * 3


def test_runs_of_one_vendor_stay_apart():
    files = laid_out("reference/{}.txt", a="acme/run1/{}.txt", b="acme/run2/{}.txt", c="zeta/{}.txt")
    assert list(read(files).corpus.systems) == ["acme run1", "acme run2", "zeta"]


def test_one_result_in_several_formats_counts_once_with_its_times():
    found = read(laid_out("reference/{}.txt", acme="acme/{}.txt") | laid_out("", acme="acme/{}.json"))
    assert_paired(found, "acme")
    assert found.corpus.systems["acme"].get("call1").segments is not None
    assert found.warnings == ()


@pytest.mark.parametrize(("answer", "text"), [("first", heard("call1", "acme")), ("last", "something else")])
def test_two_different_files_for_one_recording_are_a_question(answer, text):
    files = laid_out("reference/{}.txt", acme="acme/{}.txt") | {"acme/CALL1.wav.txt": "something else"}
    found = read(files)
    assert "acme/call1.txt and acme/CALL1.wav.txt" in found.question.text
    found = understand(encoded(files), found.question.apply(found.plan, answer).setting)
    assert texts(found.corpus.systems["acme"])["call1"] == text


@pytest.mark.parametrize("name", ["call_2", "call02", "cal2", "call2_final"])
def test_a_near_match_is_proposed_and_never_assumed(name):
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files[f"acme/{name}.txt"] = files.pop("acme/call2.txt")
    found = read(files)
    assert texts(found.corpus.systems["acme"])["call2"] is None
    assert found.proposals == {"acme": {name: "call2"}}
    assert_paired(read(files, matches=found.proposals), "acme")


def test_another_number_is_no_near_match():
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files["acme/call4.txt"] = files.pop("acme/call3.txt")
    assert read(files).proposals == {}


def test_error_replies_and_broken_files_are_failures():
    files = laid_out("reference/{}.txt", acme="acme/{}.json")
    files |= {"acme/call1.json": json.dumps({"error": {"message": "Quota exceeded"}}), "acme/call2.json": '{"text": "a'}
    found = read(files)
    assert texts(found.corpus.systems["acme"]) == {"call1": None, "call2": None, "call3": heard("call3", "acme")}
    assert "Quota exceeded" in found.corpus.systems["acme"].failures["call1"]
    assert any(warning.startswith("acme/call2.json cannot be read") for warning in found.warnings)


def test_an_unreadable_reference_is_not_scored_as_silence():
    found = read(
        laid_out("reference/{}.json", acme="acme/{}.txt")
        | {f"reference/{r}.json": whisper(SAID[r]) for r in SAID}
        | {"reference/call1.json": '{"text": "a'}
    )
    assert list(found.corpus.recordings) == ["call2", "call3"]


def test_companions_never_become_vendors():
    turns = "SPEAKER call1 1 0.0 2.0 <NA> <NA> A <NA> <NA>\n"
    found = read(
        laid_out("reference/{}.txt", acme="acme/{}.txt")
        | {"audio/CALL2.wav": b"RIFF", "rttm/call1.rttm": turns, "acme/call1.rttm": turns, "logo.png": b"\x89PNG\0\0"}
        | {"README.md": "About these calls.", "drug names.txt": "Metformin\nRamipril\n", "notes.txt": "Ask Anna."}
    )
    assert_paired(found, "acme")
    assert found.audio == {"call2": "audio/CALL2.wav"}
    assert {(item.kind, item.system, item.recording) for item in found.attachments} == {
        ("speaker times", None, "call1"),
        ("speaker times", "acme", "call1"),
        ("terms", None, None),
    }


def test_notes_beside_each_recording_are_no_vendor():
    notes = {f"{name}/notes.txt": "a noisy line" for name in SAID}
    assert_paired(read(laid_out("{}/reference.txt", acme="{}/acme.txt") | notes), "acme")


def test_a_suffix_on_every_reference():
    assert_paired(read(laid_out("reference/{}_anna.txt", acme="acme/{}.txt", zeta="zeta/{}_z.txt")), "acme", "zeta")


def test_a_table_per_recording_is_joined():
    tables = {f"acme/{name}.csv": csv([["speaker", "text"], ["A", SAID[name][:4]], ["B", "so long"]]) for name in SAID}
    found = read(laid_out("reference/{}.txt") | tables)
    assert texts(found.corpus.systems["acme"])["call1"].split() == ["good", "so", "long"]


def test_one_recording_in_every_format():
    files = {f"{number}/call{Path(name).suffix}": write(name, conversation()) for number, name in enumerate(RECORDINGS)}
    corpus = read(files | {"reference/call.txt": " ".join(SENTENCES)}).corpus
    spoken = [system.texts[0].as_py().split() for system in corpus.systems.values()]
    assert spoken == [" ".join(SENTENCES).split()] * len(RECORDINGS)


def test_a_recording_may_have_any_name():
    names = {"manual_review": "call1", "terms": "call2", "google_outage": "call3"}
    files = {f"reference/{name}.txt": SAID[said] for name, said in names.items()}
    files |= {f"acme/{name}.txt": heard(said, "acme") for name, said in names.items()}
    assert_paired(read(files), "acme")


def test_files_of_many_recordings_mix_with_files_of_one():
    table = csv([["file", "text"], *([f"clips/{name}.WAV", heard(name, "acme")] for name in reversed(SAID))])
    kaldi = "".join(f"{name} {heard(name, 'zeta')}\n" for name in SAID)
    assert_paired(read(laid_out("reference/{}.txt") | {"acme.csv": table, "zeta.txt": kaldi}), "acme", "zeta")
    reference = csv([["id", "text"], *SAID.items()])
    assert_paired(
        read({"reference.csv": reference} | laid_out("", acme="acme/{}.txt", zeta="{}_zeta.txt")), "acme", "zeta"
    )


def test_documents_need_only_facts():
    facts = csv([["recording", "fact"], *([name, "a fact"] for name in SAID)])
    found = read(laid_out("", acme="acme/{}.txt", zeta="zeta/{}.txt") | {"facts.csv": facts})
    assert texts(found.corpus.reference) == dict.fromkeys(SAID, "")
    assert texts(found.corpus.systems["zeta"])["call2"] == heard("call2", "zeta")


def test_corrections():
    files = laid_out("reference/{}.txt", acme="a/{}.txt", zeta="z/{}.txt")
    files["odd name.txt"] = files.pop("a/call3.txt")
    assert "odd name.txt is left out" in read(files).warnings[0]
    moved = {"odd name.txt": Row(side="a", recording="call3")}
    assert_paired(read(files, moved, names={"a": "acme"}, removed=["z"]), "acme")


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "nothing to score"),
        (laid_out("reference/{}.txt"), "no vendor"),
        (laid_out("{}.txt"), "only one set"),
        (laid_out("reference/{}.txt", acme="acme/x{}x.txt"), "pairs with the reference"),
        ({"a.png": b"\x89PNG\0\0"}, "None of the files"),
    ],
)
def test_problems_name_the_cause(files, cause):
    assert cause in read(files).problems[0]


def test_a_number_in_a_vendors_name_is_no_recording():
    files = {f"ref-call-{n}.txt": SAID[f"call{n}"] for n in (1, 2)}
    found = read(files | {f"Zeta-2-call-{n}.txt": heard(f"call{n}", "zeta") for n in (1, 2, 3)})
    assert {side.name: side.unmatched for side in found.sides.values()} == {"reference": (), "Zeta-2": ("call-3",)}
