"""What a token means: the questions that the rules and the analyses ask of a language."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from propcache.api import cached_property

from wer_core.rules.letters import Fold, own_spelling, shares_cyrillic
from wer_core.rules.numbers.reading import value
from wer_core.rules.numbers.vocabulary import Vocabulary, vocabulary
from wer_core.rules.splitting import OPTIONAL
from wer_core.rules.tables import codes_of, language_table
from wer_core.rules.units import is_currency


class Lexicon:
    """Every question takes tokens as the `standard` rules fold them."""

    def __init__(self, language: str) -> None:
        self._codes = codes_of(language)
        self.is_shared = shares_cyrillic(self._codes)

    @cached_property
    def vocabularies(self) -> list[tuple[Vocabulary, Fold | None]]:
        """Each language's words, and the spelling that tokens need for it if the folds could not give it."""
        return [
            (vocabulary(code, self._codes[0]), own_spelling(code) if self.is_shared else None) for code in self._codes
        ]

    def is_number(self, token: str) -> bool:
        """Digits, or a number word in any form."""
        return any(words.numerals.is_number(spell(token) if spell else token) for words, spell in self.vocabularies)

    def value(self, tokens: Sequence[str]) -> str | None:
        """The value of tokens that together spell one number, such as "125", "-3.5", "0042" or "7:30"."""
        return next(filter(None, (value(spelt, words) for words, spelt in self._spelt(tokens))), None)

    def unit(self, token: str) -> str | None:
        """The one name of a unit or currency, such as "mg" for "milligrams" and "$" for "usd"."""
        return next(filter(None, (words.unit(spelt) for words, (spelt,) in self._spelt([token]))), None)

    def is_currency(self, name: str) -> bool:
        return is_currency(name)

    def expects_unit(self, token: str) -> bool:
        """Whether a letter or two after this token can be taken for a unit."""
        return token.lstrip(OPTIONAL) in self._before_unit or self.is_number(token)

    def is_negation(self, token: str) -> bool:
        return any(self._negations[words.code].fullmatch(spelt) for words, (spelt,) in self._spelt([token]))

    def month(self, token: str) -> int | None:
        return next(filter(None, (words.month(spelt) for words, (spelt,) in self._spelt([token]))), None)

    def telling(self, tokens: Sequence[str]) -> set[str]:
        """A quick screen: the tokens that may be a number, a unit, a month or a negation."""
        found: set[str] = set()
        for words, spelt in self._spelt(tokens):
            found.update(compress(tokens, map(words.bears, spelt)))
            found.update(compress(tokens, map(self._negations[words.code].fullmatch, spelt)))
        return found

    def hides_ending(self, tokens: Sequence[str]) -> bool:
        """Whether digits would pass for these number words with another ending too, as "2" does for два and две."""
        return any(words.numerals.inflects(word) for words, spelt in self._spelt(tokens) for word in spelt)

    def _spelt(self, tokens: Sequence[str]) -> list[tuple[Vocabulary, tuple[str, ...]]]:
        return [(words, tuple(map(spell, tokens) if spell else tokens)) for words, spell in self.vocabularies]

    @cached_property
    def _negations(self) -> dict[str, re.Pattern[str]]:
        return {code: language_table(code).pattern("negations") for code in self._codes}

    @cached_property
    def _before_unit(self) -> frozenset[str]:
        return frozenset({"/", "°"}).union(*(language_table(code).words("before_unit") for code in self._codes))


@lru_cache(maxsize=64)
def lexicon(language: str) -> Lexicon:
    return Lexicon(language)
