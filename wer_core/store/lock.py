"""Rules fixed in advance, so that nobody can tune them to a favourite vendor unseen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from wer_core.project import Project
from wer_core.rules import RULES, Rules
from wer_core.store.manifest import rules_as_json
from wer_core.wording import listing

SETTING = "lock"


@dataclass(frozen=True)
class Change:
    at: datetime
    what: str


@dataclass(frozen=True)
class Lock:
    at: datetime
    rules: Rules
    systems: tuple[str, ...]  # those whose scores could already be seen
    changes: tuple[Change, ...]

    @property
    def sentence(self) -> str:
        seen = (
            f"when {listing(self.systems, 30)} had already been added"
            if self.systems
            else "before any vendor was added"
        )
        since = "They were changed afterwards." if self.changes else "They have not changed since."
        return f"The rules were locked on {moment(self.at)}, {seen} (fingerprint {self.rules.fingerprint}). {since}"


def moment(at: datetime) -> str:
    return f"{at:%Y-%m-%d at %H:%M} UTC"


def lock(project: Project, systems: Iterable[str] = ()) -> Project:
    """Lock the present rules and language. A lock is never lifted or renewed: that would erase its history."""
    if SETTING in project.settings:
        return project
    return project.with_setting(SETTING, {"systems": list(systems), "history": [_state(project)]})


def with_change_noted(project: Project) -> Project:
    """Add the rules and language to the lock's history, if there is a lock and they differ from its last entry."""
    held = project.settings.get(SETTING)
    if held is None:
        return project
    state = _state(project)
    if all(state[key] == held["history"][-1][key] for key in ("rules", "language")):
        return project
    return project.with_setting(SETTING, {**held, "history": [*held["history"], state]})


def lock_of(project: Project, with_text: bool = True) -> Lock | None:
    """The lock and what changed since. Without text, the user's variants and ignored words are not spelled out."""
    held = with_change_noted(project).settings.get(SETTING)
    if held is None:
        return None
    first = held["history"][0]
    changes = tuple(
        Change(datetime.fromisoformat(after["at"]), "; ".join(_differences(before, after, with_text)))
        for before, after in pairwise(held["history"])
    )
    return Lock(datetime.fromisoformat(first["at"]), Rules(**first["rules"]), tuple(held["systems"]), changes)


def _state(project: Project) -> dict[str, Any]:
    at = datetime.now(UTC).isoformat(timespec="seconds")
    return {"at": at, "rules": rules_as_json(project.rules), "language": project.language}


def _differences(before: dict[str, Any], after: dict[str, Any], with_text: bool) -> Iterator[str]:
    old, new = Rules(**before["rules"]), Rules(**after["rules"])
    if before["language"] != after["language"]:
        yield f"language from {before['language']} to {after['language']}"
    if old.preset != new.preset:
        yield f"preset from {old.preset} to {new.preset}"
    for switched, verb, one, other in (("on", "added", new, old), ("off", "removed", old, new)):
        if titles := [rule.title for name, rule in RULES.items() if name in one.active - other.active]:
            yield f"switched {switched}: {', '.join(titles)}"
        variants = [" = ".join(group) for group in one.variants if group not in other.variants]
        ignored = [word for word in one.ignored if word not in other.ignored]
        for kind, items in (("variants", variants), ("ignored words", ignored)):
            if items:
                yield f"{kind} {verb}: {', '.join(items) if with_text else len(items)}"
