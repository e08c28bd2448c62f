"""Everything that the user supplied or decided. All results derive from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from wer_core.rules import Rules

EXAMPLE = "example"  # the key of `Project.settings` that marks the demo and the invented examples


@dataclass(frozen=True)
class Project:
    """An evaluation as it is saved: the original files, untouched, and the choices made about them."""

    name: str = ""
    files: Mapping[str, bytes] = field(default_factory=dict)  # by relative path, with archives unpacked
    rules: Rules = field(default_factory=lambda: Rules.of("standard"))
    language: str = "auto"
    settings: Mapping[str, Any] = field(default_factory=dict)  # plain JSON values, under one key per feature

    def with_setting(self, key: str, value: Any) -> Project:
        return replace(self, settings={**self.settings, key: value})
