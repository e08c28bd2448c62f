"""What the error analyses know of each language's words, read from one TOML file per language.

Numbers, unit symbols, negations and months come from the rules' lexicon; these files add the rest. In a list,
commas or line breaks separate entries. `word+` stands for the word with any of the language's endings, and `word?`
is a word that often means something else.
"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from wer_core.rules import Rules, normalizer

Phrase = tuple[str, ...]


class Role(IntEnum):
    """What a word is for. A quantity such as "$5 million" takes the highest role among its words."""

    NONE = 0
    NUMBER = 1
    DURATION = 2
    TIME = 3
    DATE = 4
    UNIT = 5
    DOSE = 6
    CURRENCY = 7
    NEGATION = 8
    SIDE = 9
    CUE = 10  # supports a doubtful side or number next to it: "knee" in "right knee"


class Trust(IntEnum):
    PAIRED = 0  # counts only against another word of its family: "before" for "after"
    DOUBTFUL = 1  # also counts where its neighbours support it: "may" in "May 5"
    SURE = 2


class Sense(NamedTuple):
    role: Role
    value: str
    trust: Trust


@dataclass(frozen=True, eq=False)
class Wordlist:
    senses: dict[str, Sense]
    phrases: dict[Phrase, Sense]  # of several tokens. An idiom has no role, and lowers the trust in its words.
    function_words: frozenset[str]
    endings: re.Pattern[str]  # what may follow a stem
    negated: Sequence[re.Pattern[str]]  # a word with a negating affix; the first group is its stem
    capitals_mark_names: bool
    titles: frozenset[Phrase]  # a name follows
    honorifics: frozenset[Phrase]  # a name comes before
    first_names: frozenset[str]
    surnames: frozenset[str]  # of one character, which start a name in Chinese
    names: frozenset[Phrase]
    name_shapes: Sequence[re.Pattern[str]]
    not_names: frozenset[str]  # capitalised all the same


def folded(text: str, language: str) -> Phrase:
    """Text as the tokens that the analyses look up."""
    return normalizer(Rules.of("verbatim"), language).tokenize(text)


@cache
def wordlist(language: str) -> Wordlist:
    """The lists of a language, or of several ("uz,ru") together. A language without a file has empty ones."""
    paths = [files(__name__) / f"{code}.toml" for code in language.split(",") if code.isalpha()]
    tables = [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths if path.is_file()]

    def phrases(key: str) -> frozenset[Phrase]:
        return frozenset(phrase for table in tables for phrase, _ in _entries(table.get(key, ""), table, language))

    def words(key: str) -> frozenset[str]:
        return frozenset(token for phrase in phrases(key) for token in phrase)

    def patterns(key: str) -> list[re.Pattern[str]]:
        return [re.compile(table[key]) for table in tables if key in table]

    senses = {phrase: sense for table in reversed(tables) for phrase, sense in _senses(table, language)}
    return Wordlist(
        senses={phrase[0]: sense for phrase, sense in senses.items() if len(phrase) == 1},
        phrases={phrase: sense for phrase, sense in senses.items() if len(phrase) > 1},
        function_words=words("function_words"),
        endings=re.compile("|".join(map(_endings, tables)) or r"\w{,2}"),
        negated=patterns("negated"),
        capitals_mark_names=all(table.get("capitals_mark_names", True) for table in tables),
        titles=phrases("titles"),
        honorifics=phrases("honorifics"),
        first_names=words("first_names"),
        surnames=words("surnames"),
        names=phrases("first_names") | phrases("names"),
        name_shapes=patterns("name_shape"),
        not_names=words("not_names"),
    )


def _endings(table: dict[str, Any]) -> str:
    return f"(?:{'|'.join(table.get('endings', '').split())}){{,{table.get('most_endings', 1)}}}"


def _senses(table: dict[str, Any], language: str) -> Iterator[tuple[Phrase, Sense]]:
    for key, sense in _PLAIN_LISTS.items():
        yield from ((phrase, sense) for phrase, _ in _entries(table.get(key, ""), table, language))
    for section, (role, trust) in _SECTIONS.items():
        for value, listed in table.get(section, {}).items():
            for phrase, is_doubtful in _entries(listed, table, language):
                yield phrase, Sense(role, value, min(trust, Trust.DOUBTFUL) if is_doubtful else trust)


def _entries(listed: str, table: dict[str, Any], language: str) -> Iterator[tuple[Phrase, bool]]:
    for entry in filter(None, map(str.strip, re.split("[,\n]", listed))):
        text = entry.rstrip("+?")
        tokens = (text,) if text.isascii() and text.isalpha() else folded(text, language)
        for ending in ["", *table.get("endings", "").split()] if "+" in entry else [""]:
            yield (*tokens[:-1], tokens[-1] + ending), "?" in entry


_PLAIN_LISTS = {
    "cues": Sense(Role.CUE, "", Trust.PAIRED),
    "idioms": Sense(Role.NONE, "", Trust.PAIRED),
    "not_idioms": Sense(Role.NONE, "", Trust.SURE),
}
_SECTIONS = {
    "when": (Role.TIME, Trust.PAIRED),
    "polarity": (Role.NEGATION, Trust.PAIRED),
    "unit": (Role.UNIT, Trust.DOUBTFUL),
    "duration": (Role.DURATION, Trust.DOUBTFUL),
    "dose": (Role.DOSE, Trust.DOUBTFUL),
    "currency": (Role.CURRENCY, Trust.DOUBTFUL),
    "number": (Role.NUMBER, Trust.SURE),
    "time": (Role.TIME, Trust.SURE),
    "date": (Role.DATE, Trust.SURE),
    "negation": (Role.NEGATION, Trust.SURE),
    "side": (Role.SIDE, Trust.SURE),
}
