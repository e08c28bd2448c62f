from dataclasses import replace

from wer_core import store
from wer_core.rules import RULES
from wer_core.store.lock import lock, lock_of, with_change_noted


def test_unlocked_rules_have_no_history(project):
    assert with_change_noted(project) is project
    assert lock_of(project) is None


def test_the_lock_says_whether_vendors_were_already_there(project):
    assert "before any vendor" in lock_of(lock(project)).sentence
    assert "when alpha and zeta had already" in lock_of(lock(project, ["alpha", "zeta"])).sentence


def test_saving_and_opening_is_no_change(project):
    assert lock_of(store.loads("a", store.dumps(lock(project)))).changes == ()


def test_a_change_stays_on_record_after_it_is_undone_and_locked_again(project):
    changed = with_change_noted(replace(lock(project), rules=project.rules.switch("case", False), language="uz"))
    undone = lock(with_change_noted(replace(changed, rules=project.rules)))
    first, second = lock_of(undone).changes
    assert "language from ru to uz" in first.what
    assert f"switched off: {RULES['case'].title}" in first.what
    assert f"switched on: {RULES['case'].title}" in second.what


def test_a_change_that_was_never_saved_is_reported_too(project):
    changed = replace(lock(project), rules=replace(project.rules, variants=(), ignored=("like", "you know")))
    assert lock_of(changed).changes[0].what == "ignored words added: like; variants removed: Acme = Akme"
    assert lock_of(changed, with_text=False).changes[0].what == "ignored words added: 1; variants removed: 1"
