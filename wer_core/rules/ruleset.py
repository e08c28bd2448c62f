"""A choice of rules, and the small file that stores it."""

import hashlib
import json
import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any

from wer_core.problems import InputError
from wer_core.rules.catalog import PRESETS, RULES, WHISPER

FORMAT = 1


@dataclass(frozen=True)
class Rules:
    """The rules that are on, the user's groups of equal spellings, and the words that the user ignores."""

    active: frozenset[str] = PRESETS["standard"]
    variants: tuple[tuple[str, ...], ...] = ()
    ignored: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        active = frozenset(self.active)
        if active != PRESETS[WHISPER]:
            _check_names(active)
        # One order and spacing, so that equal choices are equal objects with one fingerprint.
        groups = {_tidy(group) for group in self.variants}
        object.__setattr__(self, "active", active)
        object.__setattr__(self, "variants", tuple(sorted(group for group in groups if len(group) > 1)))
        object.__setattr__(self, "ignored", _tidy(self.ignored))

    @staticmethod
    def of(choice: "Rules | str | os.PathLike[str]") -> "Rules":
        """The rules named by a preset or by the path of a rules file."""
        if isinstance(choice, Rules):
            return choice
        if isinstance(choice, str) and choice in PRESETS:
            return _preset(choice)
        if not isinstance(choice, str | os.PathLike) or not os.path.isfile(choice):
            raise InputError(f"{str(choice)!r} is neither a rules file nor a preset ({', '.join(PRESETS)}).")
        try:
            return Rules.loads(Path(choice).read_text(encoding="utf-8-sig"))
        except (InputError, OSError, UnicodeDecodeError) as error:
            raise InputError(f"{Path(choice).name}: {error}") from error

    @property
    def preset(self) -> str:
        """The preset with these switches, or "custom". Variants and ignored words come on top of either."""
        return next((name for name, active in PRESETS.items() if active == self.active), "custom")

    @property
    def fingerprint(self) -> str:
        content = json.dumps([sorted(self.active), self.variants, self.ignored])
        return hashlib.sha256(content.encode()).hexdigest()[:12]

    def switch(self, name: str, on: bool) -> "Rules":
        """These rules with one switched. Whisper's normalizer has no switches, so switching one leaves it."""
        active = self.active - {WHISPER}
        return replace(self, active=active | {name} if on else active - {name})

    def dumps(self) -> str:
        lines = [
            "# WER Lens rules. After editing this file, delete the fingerprint line.",
            f"format = {FORMAT}",
            f'fingerprint = "{self.fingerprint}"',
            *([f'preset = "{self.preset}"'] if self.preset in PRESETS else []),
            f"ignored = {_toml(self.ignored)}",
            "variants = [",
            *(f"    {_toml(group)}," for group in self.variants),
            "]",
        ]
        if WHISPER not in self.active:
            lines += ["", "[rules]", *(f"{name} = {_toml(name in self.active)}" for name in RULES)]
        return "\n".join(lines) + "\n"

    @staticmethod
    def loads(text: str) -> "Rules":
        """Read a rules file: a preset (by default `standard`), then any switches on top of it."""
        try:
            content = tomllib.loads(text.removeprefix("\ufeff"))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"This is not a rules file: {error}.") from error
        _check(content)
        rules = Rules(
            PRESETS[content.get("preset", "standard")], content.get("variants", ()), content.get("ignored", ())
        )
        for name, on in content.get("rules", {}).items():
            rules = rules.switch(name, on)
        if content.get("fingerprint", rules.fingerprint) != rules.fingerprint:
            raise InputError(
                "The rules have changed since their fingerprint was made. If that is meant, delete its line."
            )
        return rules


@cache
def _preset(name: str) -> Rules:
    return Rules(PRESETS[name])


def _tidy(phrases: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({" ".join(phrase.split()) for phrase in phrases} - {""}))


def _toml(value: bool | tuple[str, ...]) -> str:
    """JSON's booleans and arrays of strings are TOML's too, but for one control character."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _is_phrases(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _check(content: dict[str, Any]) -> None:
    if not content:
        raise InputError("This rules file is empty.")
    if unknown := sorted(content.keys() - {"format", "fingerprint", "preset", "ignored", "variants", "rules"}):
        raise InputError(f"This is not a rules file: {unknown[0]!r} is not one of its settings.")
    if content.get("format", FORMAT) != FORMAT:
        raise InputError("These rules were saved by a newer WER Lens. Upgrade to open them.")
    if str(content.get("preset", "standard")) not in PRESETS:
        raise InputError(f"The preset must be one of: {', '.join(PRESETS)}.")
    variants, switches = content.get("variants", []), content.get("rules", {})
    if not _is_phrases(content.get("ignored", [])):
        raise InputError('The ignored words must be a list, such as ["okay", "you know"].')
    if not isinstance(variants, list) or not all(map(_is_phrases, variants)):
        raise InputError('The variants must be a list of lists, such as [["Acme", "Akme"]].')
    if not isinstance(switches, dict) or not all(isinstance(on, bool) for on in switches.values()):
        raise InputError("Each line under [rules] must set a rule to true or false.")
    _check_names(switches)


def _check_names(names: Iterable[str]) -> None:
    if unknown := sorted(set(names) - RULES.keys()):
        raise InputError(f"There is no rule called {unknown[0]!r}. The rules are: {', '.join(RULES)}.")
