"""Reads the files in `languages/`. `languages/README.md` describes what they hold."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

Phrase = tuple[str, ...]

# Scripts written without spaces, which are counted by character. As the inside of a character class.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_FOLDER = Path(__file__).parent / "languages"
_CHOICE = re.compile(r"\(([^()]*)\)")
_TOKEN = re.compile(r"[〇一-鿿]|[^\s〇一-鿿]+")

IN_FULL = tuple(sorted(path.stem for path in _FOLDER.glob("??.toml")))


class Table:
    """One table of a language's file. Whatever the file leaves out is empty."""

    def __init__(self, content: dict[str, Any]) -> None:
        self._content = content

    def __bool__(self) -> bool:
        return bool(self._content)

    def table(self, key: str) -> "Table":
        return Table(self._content.get(key, {}))

    def tables(self, key: str) -> list["Table"]:
        return [Table(content) for content in self._content.get(key, ())]

    def flag(self, key: str) -> bool:
        return bool(self._content.get(key))

    def text(self, key: str) -> str:
        return str(self._content.get(key, ""))

    def texts(self, key: str) -> dict[str, str]:
        return dict(self._content.get(key, {}))

    def words(self, key: str) -> frozenset[str]:
        return _words(self.text(key))

    def phrases(self, key: str) -> list[Phrase]:
        return phrases(self.text(key))

    def pattern(self, key: str) -> re.Pattern[str]:
        """A regular expression, in verbose form. A missing one matches nothing."""
        return re.compile(self.text(key) or "(?!)", re.VERBOSE)


def any_pattern(tables: Iterable[Table], key: str) -> re.Pattern[str]:
    """What the pattern of any language in a mix matches."""
    return re.compile("|".join(filter(None, (table.text(key) for table in tables))) or "(?!)", re.I | re.VERBOSE)


def expand(listing: str) -> list[str]:
    """The entries of a list such as "metre(|s), per cent", with each choice in brackets written out."""
    done, waiting = [], listing.split(",")[::-1]
    while waiting:
        entry = waiting.pop()
        if choice := _CHOICE.search(entry):
            waiting += [entry[: choice.start()] + part + entry[choice.end() :] for part in choice[1].split("|")[::-1]]
        elif entry := entry.strip():
            done.append(entry)
    return done


@cache
def _words(listing: str) -> frozenset[str]:
    return frozenset(expand(listing))


def phrases(listing: str) -> list[Phrase]:
    return [tuple(_TOKEN.findall(entry)) for entry in expand(listing)]


@cache
def _file(name: str) -> Table:
    return Table(tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8")))


def common() -> Table:
    """What holds in every language."""
    return _file("common")


def language_table(code: str) -> Table:
    return _file(code) if code in IN_FULL else _file("other").table(code)


def codes_of(language: str) -> tuple[str, ...]:
    """The languages of a mix such as "uz,ru", with those whose words they commonly borrow. Unsure is ("",)."""
    codes = [code.strip() for code in language.split(",")]
    borrowed = [other for code in codes for other in language_table(code).words("borrows_from")]
    return tuple(dict.fromkeys(codes + borrowed))
