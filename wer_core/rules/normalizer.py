"""Both layers of rules for one language."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

import regex

from wer_core.rules.ruleset import Rules

OPTIONAL = "\0"
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_RAW = regex.compile(rf"[{_UNSPACED}]|[^{_UNSPACED}]+")
_BARE = regex.compile(rf"(?V1)[{_UNSPACED}]|-?\d+(?:[.,:]\d+)*|[\w--[{_UNSPACED}]]+(?:'\w+)*|[%\p{{Sc}}]")


class Folded(NamedTuple):
    tokens: tuple[str, ...]
    starts: Sequence[int]


class Respelling(NamedTuple):
    start: int
    stop: int
    tokens: tuple[str, ...]
    rule: str


class Normalizer:
    rewrite: Callable[[str], str] | None = None

    def __init__(self, rules: Rules, language: str) -> None:
        self.rules, self.language = rules, language
        self.equates = self.joins = "compounds" in rules.active

    def fold(self, word: str, is_reference: bool) -> Folded | None:
        active = self.rules.active
        found = list((_BARE if "punctuation" in active else _RAW).finditer(unicodedata.normalize("NFC", word)))
        tokens = tuple(m[0].lower() if "case" in active else m[0] for m in found)
        if "fillers" in active and tokens in (("um",), ("uh",)):
            return Folded((), ())
        if "false_starts" in active and is_reference and word.endswith("-"):
            tokens = tuple(OPTIONAL + token for token in tokens)
        return Folded(tokens, [m.start() for m in found])

    def fold_in_context(self, words: Sequence[str], index: int, is_reference: bool) -> Folded:
        return self.fold(words[index], is_reference) or Folded((), ())

    def is_candidate(self, token: str) -> bool:
        return False

    def equate(self, reference: tuple[str, ...], hypothesis: tuple[str, ...]) -> Sequence[Respelling]:
        for i in range(len(hypothesis) - 1):
            if (joined := hypothesis[i] + hypothesis[i + 1]) in reference:
                return [Respelling(i, i + 2, (joined,), "compounds")]
        return ()


@lru_cache(maxsize=64)
def normalizer(rules: Rules, language: str) -> Normalizer:
    return Normalizer(rules, language)
