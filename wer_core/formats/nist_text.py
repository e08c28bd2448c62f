"""The markup inside NIST transcripts: `{ um / uh / @ }`, `(optional)` and `word;tag`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from wer_core import limits
from wer_core.problems import InputError
from wer_core.transcript import Alternation

# Stands in the text where the first choice is nothing, so that every alternation has a place.
NOTHING = " "

_MARKUP = re.compile(r"[{(;@]")
_TOKEN = re.compile(r"[{}]|[^\s{}]+")
_TAGS = re.compile(r"(?<=[^\\]);.+")
_OPTIONAL = re.compile(r"\(([^()]+)\)")


def untagged(word: str) -> str:
    return _TAGS.sub("", word).replace("\\;", ";") if ";" in word else word


def parse(words: str) -> tuple[str, list[Alternation]]:
    """The text with the first choice of each alternation, and the alternations at their places in it."""
    if not _MARKUP.search(words):
        return " ".join(words.split()), []
    tokens = iter(_TOKEN.findall(words))
    parts, alternations, position = [], [], 0
    for token in tokens:
        if token == "@":  # no word, outside braces as well
            continue
        choices = _choices(token, tokens, depth=0)
        shown = untagged(token) if token != "{" else choices[0] or NOTHING
        if len(choices) > 1:
            alternations.append(Alternation(position, position + len(shown), tuple(choices)))
        parts.append(shown)
        position += len(shown) + 1
    return " ".join(parts), alternations


def _choices(token: str, rest: Iterator[str], depth: int) -> list[str]:
    if token != "{":
        word = untagged(token)
        if optional := _OPTIONAL.fullmatch(word):
            return [optional[1], ""]
        return [""] if depth and word == "@" else [word]
    limits.check(depth, limits.ALTERNATION_DEPTH, "levels of braces")
    choices: list[str] = []
    branch: list[list[str]] = []
    for inner in rest:
        for part in re.split("(/)", inner):
            if part in ("/", "}"):
                choices += _readings(branch)
                branch = []
            elif part:
                branch.append(_choices(part, rest, depth + 1))
            if part == "}":
                return list(dict.fromkeys(choices))
    raise InputError("a “{” is never closed.")


def _readings(branch: Sequence[Sequence[str]]) -> list[str]:
    limits.check(prod(map(len, branch)), limits.ALTERNATION_CHOICES, "readings of one alternation")
    return [" ".join(filter(None, words)) for words in product(*branch)]
