import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from wer_core.problems import InputError
from wer_core.store import ConflictError, Store


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


def test_a_new_store_opens_what_was_saved(store, project):
    saved = store.create(project)
    opened = Store(store.folder).load(saved.id)
    assert opened == saved
    assert list(opened.project.files) == list(project.files)


def test_the_environment_names_the_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("WERLENS_DATA", str(tmp_path))
    assert Store().folder == tmp_path


@pytest.mark.parametrize(
    "files",
    [
        {"a": b"1", "b": b"2", "c": b"3"},
        {"b": b"2"},
        {"a": b"1"},
        {"b": b"2", "a": b"1"},
        {"a": b"1", "b": b"changed"},
        {},
    ],
)
def test_files_can_be_added_removed_reordered_and_replaced(store, project, files):
    saved = store.create(replace(project, files={"a": b"1", "b": b"2"}))
    store.save(saved, replace(project, files=files))
    assert list(store.load(saved.id).project.files.items()) == list(files.items())


def test_a_removed_file_leaves_no_trace(store, project):
    saved = store.create(replace(project, files={"a": b"confidential" * 2000}))
    store.save(saved, replace(project, files={}))
    assert all(b"confidential" not in path.read_bytes() for path in store.folder.rglob("*.*"))


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's data folder private by its own means")
def test_only_the_owner_can_read_anything(store, project):
    mask = os.umask(0)
    try:
        store.remember("browser", store.create(project).id)
    finally:
        os.umask(mask)
    assert {stat.S_IMODE(path.stat().st_mode) for path in [store.folder, *store.folder.rglob("*")]} == {0o600, 0o700}


def test_of_simultaneous_saves_exactly_one_wins(store, project):
    base = store.create(project)

    def attempt(name):
        try:
            return store.save(base, replace(project, name=name))
        except ConflictError:
            return None

    with ThreadPoolExecutor(8) as pool:
        winners = list(filter(None, pool.map(attempt, "abcdefgh")))
    assert winners == [store.load(base.id)]


def test_a_deleted_evaluation_is_gone_and_no_save_brings_it_back(store, project):
    saved = store.create(project)
    store.remember("browser", saved.id)
    store.delete(saved.id)
    with pytest.raises(ConflictError):
        store.save(saved, project)
    with pytest.raises(InputError, match="deleted"):
        store.load(saved.id)
    assert not [path for path in store.folder.rglob("*") if path.is_file()]


def test_a_visitor_is_offered_only_their_own_latest_first(store, project):
    first, second, foreign = (store.create(replace(project, name=name)) for name in ("first", "second", "foreign"))
    for visitor, saved in (("me", first), ("me", second), ("you", foreign)):
        store.remember(visitor, saved.id)
    store.save(first, first.project)
    assert [entry.name for entry in store.opened_by("me")] == ["first", "second"]
    assert store.opened_by("*") == []


@pytest.mark.parametrize("id", ["", "*", "../evaluations/x", "0" * 32, "a\0"])
def test_a_wrong_link_opens_and_creates_nothing(store, id):
    with pytest.raises(InputError, match="no evaluation"):
        store.load(id)
    assert not store.folder.exists()


def test_a_damaged_evaluation_is_named_and_left_alone(store, project):
    saved = store.create(project)
    (path,) = store.folder.rglob("*.sqlite")
    path.write_bytes(b"damaged" * 100)
    with pytest.raises(InputError, match="cannot be opened"):
        store.load(saved.id)
    assert path.read_bytes() == b"damaged" * 100


def test_a_save_that_fails_changes_nothing(store, project):
    saved = store.create(project)
    with pytest.raises(OSError):
        store.save(saved, replace(project, name="new", files={"a": b"1", "b": object()}))
    assert store.load(saved.id) == saved


WRITER = """
import itertools, sys
from pathlib import Path
from wer_core.project import Project
from wer_core.store import Store

def files():
    for n in itertools.count():
        if n == 20:  # by now SQLite has spilled new pages over the old ones
            print("halfway", flush=True)
            sys.stdin.read()
        yield str(n), bytes([n]) * 1_000_000

class Stalling(dict):
    items = staticmethod(files)

store = Store(Path(sys.argv[1]))
store.save(store.load(sys.argv[2]), Project("half saved", Stalling(a=b"")))
"""


def test_a_kill_during_a_save_leaves_the_last_save_whole(store, project):
    saved = store.create(project)
    command = [sys.executable, "-c", WRITER, store.folder, saved.id]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as writer:
        assert writer.stdout.readline() == "halfway\n"
        assert next(store.folder.rglob("*.sqlite")).stat().st_size > 10_000_000
        writer.kill()
    assert store.load(saved.id) == saved
    assert store.save(saved, replace(project, name="next")).revision == saved.revision + 1
