"""Cuts one white-space word into tokens."""

import re
from collections.abc import Sequence
from functools import cache

import regex

from wer_core.rules.tables import UNSPACED, Table, any_pattern

# Starts a token that may or may not have been spoken. It is not counted, but may match the other side.
OPTIONAL = "\0"

MARKS = frozenset("-/.#*'\"")  # those that can be read aloud

Piece = tuple[str, int]  # a token, and where it starts

_LETTER = rf"[[\p{{L}}\p{{M}}]--[{UNSPACED}]]"
_CHARACTER = rf"[[{UNSPACED}]--[\p{{P}}\p{{S}}\d]]"
# A dash is a sign unless it follows a word or a quantity, as in "covid-19", "5%-10%" and "3点-5点".
_SIGN = rf"(?<!{_LETTER}|[\d%°)\-–]|\d\p{{Sc}}|\d\p{{Han}}{{1,2}}(?<![到至是为和或有]))[\-–]"
# A slash stays in a date or a fraction, and parts anything longer, such as a phone number.
_SLASHED = r"(?<![\d/])(?:\d{1,4}/\d\d?/\d{1,4}|\d{1,3}/\d{1,3}|\d/\d+)(?![\d/]|[.,]\d)"
_NUMBER = rf"(?:{_SLASHED}|(?:\d+|(?<![\w.])(?=\.\d))(?:[.,:]\d+|'\d{{3}}(?!\d))*)"
_PIECES = rf"""(?V1x)
    (?P<characters>{_CHARACTER}+)
  | (?P<initials>(?:{_LETTER}\.)+{_LETTER}(?!{_LETTER}))
  | (?P<word>{_LETTER}+(?:'+(?!{_LETTER}\.{_LETTER}){_LETTER}+)*'?)
  | (?P<debt>{_SIGN}\p{{Sc}}{_NUMBER})
  | (?P<number>(?:{_SIGN})?{_NUMBER})
  | (?P<symbol>[%‰\p{{Sc}}°&+@=×÷§№±≤≥\p{{No}}\p{{Nl}}] | (?<![<>])[<>](?=[\d\p{{Sc}}]) | ^[<>]$ | (?<=\p{{L}})\#)
  | (?P<numbers>(?<=\d[\p{{L}}%°\p{{Sc}}]{{0,3}})[\-–—~〜](?=\p{{Sc}}?\d) | \#(?=\d|\W*$) | (?<!\p{{L}})\*(?=\d|[.,]?$))
  | (?P<units>/ | (?<=\b\d)'(?=\d\d?\b) | (?<=\d'\d\d?)["”])
  | (?P<abbreviations>(?<=\w)\.(?=(?:com|org|net|edu|gov|io|ai|co|uk|de|it|ru|uz|cn|\w+@\w+)\b) | (?<=^www)\.)
"""
_SAME_MARK = {"”": '"'} | dict.fromkeys("–—~〜", "-")
_VULGAR = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅛": "1/8"}


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    return regex.compile(pattern)


def is_unspaced(token: str) -> bool:
    """Whether a token is of a script that is written without spaces, and so is counted by character."""
    return not token.isascii() and _compiled(f"[{UNSPACED}]").match(token) is not None


def split_raw(text: str) -> list[Piece]:
    """Punctuation is kept, so only scripts without spaces are cut."""
    text = text.replace(OPTIONAL, "\ufffd")
    if text.isascii():
        return [(text, 0)] if text else []
    return [(found[0], found.start()) for found in _compiled(f"[{UNSPACED}]|[^{UNSPACED}]+").finditer(text)]


class Splitter:
    """Drops punctuation, and keeps what was said: a number's sign and separators, symbols, apostrophes in words."""

    def __init__(self, active: frozenset[str], tables: Sequence[Table]) -> None:
        self._active = active
        numbers = [table.table("numbers") for table in tables]
        self._endings = {ending for table in numbers for ending in table.texts("endings")}
        self._tails = [table.pattern("tails") for table in numbers]
        self._ordinal_mark = any_pattern(numbers, "ordinal_mark")
        self._final_apostrophe = any_pattern(tables, "final_apostrophe")
        self._elision = any_pattern(tables if "contractions" in active else [], "elision")
        self._accents = {k: v for table in tables if "letters" in active for k, v in table.texts("accents").items()}

    def split(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        last_kind, last_stop = "", -1
        for found in _compiled(_PIECES).finditer(text):
            kind, token, (start, stop) = found.lastgroup or "", found[0], found.span()
            if kind == "characters":
                pieces += zip(token, range(start, stop), strict=True)
            elif kind in ("word", "initials", "number"):
                token = token.replace("–", "-") if kind == "number" else self._word(token)
                gap = text[last_stop:start] if last_kind in ("word", "number") else " "
                if self._continues(last_kind, gap, token):
                    pieces[-1] = (pieces[-1][0] + token, pieces[-1][1])
                elif kind == "number":
                    pieces.append((token + "." * self._is_ordinal(token, text, stop), start))
                else:
                    pieces += self._elide(token, start)
            elif kind == "debt":
                pieces += [(token[1], start), ("-" + token[2:], start + 2)]
            elif kind == "symbol":
                pieces.append((_VULGAR.get(token, token), start))
            elif kind in self._active:  # a mark that this rule can read aloud: "2-3", "km/h", "acme.com"
                pieces.append((OPTIONAL + (_SAME_MARK.get(token, token)), start))
            last_kind, last_stop = kind, stop
        return pieces

    def _word(self, token: str) -> str:
        token = token.replace(".", "").replace("''", "'")
        if not token.endswith("'"):
            return token
        if not self._final_apostrophe.search(token):
            return token[:-1]
        ending = next((ending for ending in self._accents if re.search(ending + "$", token)), None)
        return token[:-2] + self._accents[ending] if ending else token

    def _continues(self, last_kind: str, gap: str, token: str) -> bool:
        """Letters and digits part, as in "5mg" and "Q3", when numbers are read. An ending stays: "3rd", "5-й"."""
        if "numbers" not in self._active:
            return not gap or (gap == "'" and last_kind == "number")
        return last_kind == "number" and gap in ("", "-", "'", ".") and token.lower() in self._endings

    def _is_ordinal(self, token: str, text: str, stop: int) -> bool:
        """Whether a mark makes it one, as in German "3." and Uzbek "5-qavat"."""
        mark = self._ordinal_mark.match(text, stop) if "numbers" in self._active and token.isdecimal() else None
        if not mark:
            return False
        rest = text[mark.end() :].rstrip(".,!?;:")
        return not rest or not (rest in self._endings or any(tails.fullmatch(rest) for tails in self._tails))

    def _elide(self, token: str, start: int) -> list[Piece]:
        found = self._elision.match(token) if "'" in token else None
        return [(found[0], start), (token[found.end() :], start + found.end())] if found else [(token, start)]
