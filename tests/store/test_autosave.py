from dataclasses import replace

import pytest

from wer_core.project import Project
from wer_core.rules import Rules
from wer_core.store import Autosave, Store
from wer_core.store.lock import lock


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


@pytest.fixture
def tabs(store, project):
    first, second = Autosave(store, "me"), Autosave(store, "me")
    first.update(project)
    second.open(first.saved.id)
    return first, second


def test_looking_around_saves_nothing(store):
    Autosave(store).update(Project())
    assert not store.folder.exists()


def test_setting_the_same_values_again_outdates_no_other_tab(tabs):
    first, second = tabs
    first.update(replace(first.project))
    assert not second.is_outdated


def test_two_tabs_both_keep_their_work(store, tabs):
    first, second = tabs
    first.update(first.project.with_setting("a", 1))
    assert second.is_outdated
    second.update(second.project.with_setting("a", 2))
    assert second.copied_from == first.saved.id
    assert [store.load(tab.saved.id).project.settings["a"] for tab in tabs] == [1, 2]
    assert [entry.name for entry in store.opened_by("me")] == [f"{first.project.name} (copy)", first.project.name]


def test_a_change_that_the_disk_refuses_is_kept_and_saved_later(store, project):
    store.folder.write_text("a file where the folder should be")
    tab = Autosave(store)
    tab.update(project)
    assert tab.failure
    assert tab.project == project
    store.folder.unlink()
    tab.update(tab.project)
    assert tab.failure is None
    assert store.load(tab.saved.id).project == project


def test_each_change_of_locked_rules_is_saved(store, tabs):
    tab = tabs[0]
    tab.update(lock(tab.project))
    for preset in ("none", "standard"):
        tab.update(replace(tab.project, rules=Rules.of(preset)))
    assert len(store.load(tab.saved.id).project.settings["lock"]["history"]) == 3
