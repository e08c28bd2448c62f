"""A language's number words, and how a token comes apart into them."""

import re
from typing import NamedTuple

from wer_core.rules.memo import memo
from wer_core.rules.tables import Table, expand

LONGEST = 90  # letters in a number written as one word
_DIGITS = re.compile(r"(-?[\d.,:/']*\d\.?)(\D*)")


class Part(NamedTuple):
    """A word, or a meaningful part of one: "dreihundert" has two."""

    text: str
    value: int | None = None  # of a number word
    is_ordinal: bool = False
    ending: str | None = None  # of digits: "rd" in "3rd", and "" in "3"


class Numerals:
    def __init__(self, table: Table, nouns: frozenset[str]) -> None:
        """`nouns` are the words around numbers that take the same suffixes, in a language that adds any."""
        self._words = {
            word: Part(word, int(value), is_ordinal)
            for key, is_ordinal in (("ordinals", True), ("stems", False), ("cardinals", False))
            for value, listing in table.texts(key).items()
            for word in expand(listing)
        }
        self._stems = {word for listing in table.texts("stems").values() for word in expand(listing)}
        self._affixes = table.words("affixes")
        self._words |= {word: Part(word) for word in self._affixes}
        self._ordinal_suffix = table.pattern("ordinal_suffix")
        self._nouns = nouns if table.flag("nouns_take_tails") else frozenset()
        self._inflected = table.pattern("inflected")
        self._lengths = sorted(set(map(len, self._words)), reverse=True)
        self._start = re.compile("|".join(sorted({word[:4] for word in self._words})) or "(?!)")
        self.tails = table.pattern("tails")
        self.parts = memo(self._parts)
        self.is_number = memo(self._is_number)
        self.tails_in = memo(self._tails_in)

    def may_part(self, token: str) -> bool:
        """A quick test that rules out most words."""
        return bool(self._nouns) or not token.isalpha() or self._start.match(token) is not None

    def inflects(self, token: str) -> bool:
        words = [part for part in self.parts(token) if part.value is not None]
        return bool(words) and self._inflected.search(words[-1].text) is not None

    def _is_number(self, token: str) -> bool:
        return any(part.value is not None or part.ending is not None for part in self.parts(token))

    def _tails_in(self, token: str) -> list[tuple[int, str]]:
        """Each suffix, after the part it starts at. It runs to the end, though it may look like two: "ga" + "cha"."""
        parts = self.parts(token)
        rests = (at for at in range(len(parts)) if all(part.value is None for part in parts[at:]))
        texts = ((at, "".join(part.text for part in parts[at:])) for at in rests)
        return [(at, text) for at, text in texts if self.tails.fullmatch(text)]

    def _parts(self, token: str) -> tuple[Part, ...]:
        if len(token) > LONGEST:
            return (Part(token),)
        if not token[:1].isalpha() and (digits := _DIGITS.fullmatch(token)):
            if digits[2] and self.tails.fullmatch(digits[2]):
                return Part(digits[1], ending=""), Part(digits[2])
            return (Part(digits[1], ending=digits[2]),)
        parts = self._compound(token) if self.may_part(token) else ()
        if any(part.value is not None for part in parts):
            return parts
        if self._nouns and token not in self._nouns:
            for cut in range(len(token) - 1, 1, -1):
                if token[:cut] in self._nouns and self.tails.fullmatch(token, cut):
                    return Part(token[:cut]), Part(token[cut:])
        return (Part(token),)

    def _compound(self, text: str) -> tuple[Part, ...]:
        """Number words from the start, the longest first, then perhaps an ordinal's suffix and a tail."""
        for length in self._lengths:
            part, rest = self._words.get(text[:length]), text[length:]
            if part is None or length > len(text):
                continue
            if not rest:
                if part.text not in self._stems or part.text.endswith("'"):
                    return (part,)
                continue
            if part.value is not None and not part.is_ordinal and (suffix := self._ordinal_suffix.match(rest)):
                ordinal, tail = Part(part.text + suffix[0], part.value, True), rest[suffix.end() :]
                if not tail or self.tails.fullmatch(tail):
                    return (ordinal, Part(tail)) if tail else (ordinal,)
            if not part.is_ordinal and (following := self._compound(rest)):
                return part, *following
            if self.tails.fullmatch(rest):
                return part, Part(rest)
        return ()
