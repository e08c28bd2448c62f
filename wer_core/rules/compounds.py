"""Words written together on one side and apart on the other: compounds, and acronyms spelled out."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from wer_core.rules.lexicon import lexicon
from wer_core.rules.matching import Match, Window
from wer_core.rules.splitting import OPTIONAL, is_unspaced
from wer_core.rules.tables import Phrase, codes_of, language_table

_VOWEL = re.compile("[aeiouy']")
MOST_PARTS = 8
SHORTEST_PART = 4  # in a language whose short words are not listed: "porque" is not "por que"


class Compounds:
    def __init__(self, active: frozenset[str], language: str) -> None:
        self._active, self._known = active, lexicon(language)
        tables = [table for code in codes_of(language) if (table := language_table(code).table("compounds"))]
        self._is_listed = bool(tables)
        self._never_first, self._never_last, self._never, self._always = (
            frozenset().union(*(table.words(key) for table in tables))
            for key in ("never_first", "never_last", "never", "always")
        )
        self._rule = lru_cache(maxsize=4096)(self._joining_rule)
        self.letters = {name: letter for table in tables for name, letter in table.phrases("letter_names")}

    def find(self, window: Window, sides: tuple[Phrase, Phrase]) -> Iterator[Match]:
        ours, theirs = window.reference, window.hypothesis  # as written: a join forgives no capital
        for is_reference, own, other in ((True, ours, theirs), (False, theirs, ours)):
            if self.letters and "abbreviations" in self._active:
                yield from self._spelled_out(window, is_reference, own, other)
            # Two neighbours must be part of a token of the other side.
            beginnings = "\n" + "\n".join(other if len(other) < 100 else set(other))
            for start in range(len(own) - 1):
                if own[start] + own[start + 1] not in beginnings:
                    continue
                for stop in range(start + 2, min(len(own), start + MOST_PARTS) + 1):
                    if "\n" + (joined := "".join(own[start:stop])) not in beginnings:
                        break
                    if joined in other and (rule := self._rule(sides[not is_reference][start:stop])) in self._active:
                        yield from window.equals((start, stop), is_reference, other, (joined,), rule)

    def _spelled_out(self, window: Window, is_reference: bool, own: Phrase, other: Phrase) -> Iterator[Match]:
        """Acronyms written as the names of their letters: "эм эр тэ"."""
        letters = [self.letters.get(token.lstrip(OPTIONAL), token if len(token) == 1 else " ") for token in own]
        line = "".join(letters)
        for at, token in enumerate(other):
            if len(token) > 1 and token.isalpha() and (start := line.find(token)) >= 0:
                yield window.equal((start, start + len(token)), (at, at + 1), is_reference, "abbreviations")

    def _joining_rule(self, parts: Sequence[str]) -> str:
        """The rule that may join these, or "" if that could change what was said."""
        joined = "".join(parts)
        if OPTIONAL in joined or any(map(str.isdigit, joined)) or is_unspaced(joined):
            return ""
        if joined in self._always:
            return "compounds"
        if (
            all(len(part) == 1 for part in parts[:-1])
            and parts[-1][1:] in ("", "s", "'s")
            and parts[-1] not in ("is", "as", "us")
        ):
            return "abbreviations"
        if self._is_listed and joined.isascii() and all(len(part) == 1 or not _VOWEL.search(part) for part in parts):
            return "abbreviations"  # spelled out in part: "PD L"
        if joined in self._never:
            return ""
        if all(map(self._known.is_number, (parts[0], parts[-1], joined))):
            value = self._known.value(parts)
            return "compounds" if value and value == self._known.value([joined]) else ""
        if not self._is_listed:
            return "compounds" if min(map(len, parts)) >= SHORTEST_PART else ""
        is_safe = parts[0] not in self._never_first and parts[-1] not in self._never_last and len(parts[-1]) > 1
        return "compounds" if is_safe else ""
