"""The user's corrections to what was understood, and the remarks that go back to them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from wer_core.formats.reading import Lines

SETTING = "intake"  # the key of `Project.settings`

# What a file is for, besides the kinds of companion that the readers recognize.
TRANSCRIPT, CONDITIONS, IGNORED = "transcript", "conditions", "ignored"
TERMS, FACTS, CHECKLIST = "terms", "facts", "checklist"


@dataclass(frozen=True)
class Choices:
    """A side is the reference or a vendor, and is known here by the label that it was found under."""

    reference: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)  # side: the name to show. Sides of one name merge
    removed: Sequence[str] = ()
    lines: Lines | None = None  # for all plain text
    matches: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # side: {its id: the reference's id}
    columns: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # table: {header: role}
    # By the path of a file, or of a folder for all that it holds:
    roles: Mapping[str, str] = field(default_factory=dict)
    sides: Mapping[str, str] = field(default_factory=dict)
    recordings: Mapping[str, str] = field(default_factory=dict)
    encodings: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, setting: Mapping[str, Any]) -> Choices:
        return cls(**{item.name: setting[item.name] for item in fields(cls) if item.name in setting})


def chosen(by_path: Mapping[str, str], path: str) -> str | None:
    """The choice for a file, or else for the nearest folder above it. The path "" stands for all files."""
    while path and path not in by_path:
        path = path.rpartition("/")[0]
    return by_path.get(path)


@dataclass
class Remarks:
    warnings: list[str] = field(default_factory=list)  # what needs a look
    notes: list[str] = field(default_factory=list)  # what was assumed
