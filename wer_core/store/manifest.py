"""The versioned JSON that holds all of an evaluation but its files, in the folder and in the saved file alike."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.rules import Rules
from wer_core.store import version_1

FORMAT = "wer-lens-evaluation"
VERSION = 2
_FIELDS = {"name": str, "language": str, "rules": dict, "settings": dict}


def rules_as_json(rules: Rules) -> dict[str, Any]:
    """Each active rule by name, not a preset, whose content a later release may change."""
    return {
        **asdict(rules),
        "active": sorted(rules.active),
        "variants": [list(group) for group in rules.variants],
        "ignored": list(rules.ignored),
    }


def of(project: Project) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "name": project.name,
        "language": project.language,
        "rules": rules_as_json(project.rules),
        "settings": dict(project.settings),
    }


def check(manifest: Any) -> None:
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT or type(manifest.get("version")) is not int:
        raise InputError("it is not a saved WER Lens evaluation.")
    if manifest["version"] > VERSION:
        raise InputError(
            f"it has format version {manifest['version']}, and this release reads up to {VERSION}; update WER Lens."
        )
    for name, kind in _FIELDS.items():
        if not isinstance(manifest.get(name), kind):
            raise InputError(f"its entry {name!r} is missing or damaged.")


def project(manifest: Any, files: Mapping[str, bytes]) -> Project:
    check(manifest)
    try:
        rules = Rules(**manifest["rules"])
    except (TypeError, AttributeError) as error:
        raise InputError("its entry 'rules' is damaged.") from error
    saved = Project(manifest["name"], files, rules, manifest["language"], manifest["settings"])
    try:
        return saved if manifest["version"] > 1 else version_1.migrated(saved)
    except (TypeError, AttributeError, KeyError) as error:
        raise InputError("its entry 'settings' is damaged.") from error
