import io
import json
import zipfile
from dataclasses import replace

import pytest

from wer_core import limits, store
from wer_core.problems import InputError


def rezipped(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_entries(**entries):
    return lambda members: members.update(
        {"evaluation.json": json.dumps(json.loads(members["evaluation.json"]) | entries)}
    )


def test_an_evaluation_survives_the_round_trip(project):
    opened = store.loads("a.werlens", store.dumps(project))
    assert opened == project
    assert list(opened.files) == list(project.files)
    assert store.dumps(opened) == store.dumps(project)


def test_a_renamed_file_is_recognized_but_no_other_zip(project):
    data = store.dumps(project)
    assert store.is_saved_file("download.zip", data)
    assert not store.is_saved_file(
        "other.zip", rezipped(data, lambda members: members.update({"evaluation.json": "{}"}))
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (with_entries(version=3), "update WER Lens"),
        (with_entries(format="other"), "not a saved"),
        (with_entries(settings=[]), "'settings'"),
        (with_entries(files=None), "'files'"),
        (with_entries(rules={"active": 5}), "'rules'"),
        (with_entries(rules={"active": ["telepathy"]}), "telepathy"),
        (lambda members: members.update({"evaluation.json": "{"}), "damaged"),
        (lambda members: members.pop("evaluation.json"), "evaluation.json is missing"),
        (lambda members: members.pop("files/zeta/б.txt"), "zeta/б.txt is missing"),
        (lambda members: members.update({"files/zeta/б.txt": "better"}), "zeta/б.txt was altered"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(project, change, cause):
    with pytest.raises(InputError, match=f"^a.werlens: .*{cause}"):
        store.loads("a.werlens", rezipped(store.dumps(project), change))


def test_a_file_cut_short_is_refused(project):
    with pytest.raises(InputError, match="cut short"):
        store.loads("a.werlens", store.dumps(project)[:-30])


def test_a_file_that_unpacks_past_the_limit_is_refused(project, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 100)
    with pytest.raises(InputError, match="limit"):
        store.loads("a.werlens", store.dumps(project))


@pytest.mark.parametrize(
    ("name", "expected"), [("Звонки Q1", "звонки-q1"), ("--$(x); ../y", "x-y"), ("", "evaluation")]
)
def test_the_file_name_needs_no_quoting(project, name, expected):
    assert store.file_name(replace(project, name=name)) == f"{expected}.werlens"
