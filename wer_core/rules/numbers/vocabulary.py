"""The words of a language that bear on numbers, and where they stand in a text."""

import re
from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from wer_core.rules.memo import memo
from wer_core.rules.numbers.integers import Grammar
from wer_core.rules.numbers.numerals import Numerals
from wer_core.rules.numbers.patterns import Patterns
from wer_core.rules.numbers.strings import Strings
from wer_core.rules.tables import Phrase, common, expand, language_table
from wer_core.rules.units import is_currency, units

_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (value // 10) + _ONES[value % 10]: value for value in range(1, 30)}
_DIGIT = re.compile(r"\d")
_RUN = re.compile("[9w]{2,}|9")


class Role(NamedTuple):
    """What a phrase beside a number is: a unit, currency or month with its name, or a word from one of the lists."""

    kind: str
    name: str = ""
    is_spoken: bool = False


class Vocabulary:
    def __init__(self, code: str, main_code: str) -> None:
        """In mixed speech, the main language decides whether "1,500" has a decimal mark."""
        language, self.code = language_table(code), code
        self.table = table = language.table("numbers")
        self.decimal_mark = language_table(main_code).text("decimal_mark")
        self.units = units(code)
        self._months = {word: int(n) for n, listing in language.texts("months").items() for word in expand(listing)}
        self.roles = self._roles()
        self.longest_role = {phrase[0]: len(phrase) for phrase in sorted(self.roles, key=len)}
        self.numerals = Numerals(table, frozenset(phrase[0] for phrase in self.roles if len(phrase) == 1))
        self.grammar, self.strings = Grammar(table), Strings(table)
        self.patterns = patterns = Patterns([common().table("numbers"), table])
        self.endings, self.pairs_before = table.texts("endings"), table.pattern("pairs_before")
        self.has_numerals = table.flag("cardinals")
        self._idioms = table.pattern("idioms") if table.flag("idioms") else None
        # Idioms, and number words that no table lists, may lie in any token beside the digits.
        self.needs_neighbours = bool(self._idioms) or not self.has_numerals

        self._articles = table.words("articles")
        anywhere = self.strings.words | ROMAN.keys()
        inner = {word for phrase in self.roles for word in phrase} | patterns.words | self.grammar.connectors
        self._words = anywhere | inner | self._articles
        before, after = (
            [phrase for phrase, roles in self.roles.items() if any(role.kind not in others for role in roles)]
            for others in (("counted", "labels_after"), ("labels", "before_ordinal"))
        )
        self._never_first = inner - anywhere - patterns.first_words - self._articles - {words[0] for words in before}
        self._never_last = inner - anywhere - patterns.last_words - {words[-1] for words in after}
        self.is_number = memo(self._is_number)
        self.sense = memo(self._sense)
        self._sign = memo(self._sign_of)
        self._is_one = memo(self._means_one)
        self._stands_alone = memo(self._is_own_word)

    def bears(self, token: str) -> bool:
        """Whether it is a number, or may go with one."""
        return self._sign(token) != " "

    def unit(self, token: str) -> str | None:
        meanings = self.units.meanings.get((token,)) or self.units.meanings.get((self.numerals.parts(token)[0].text,))
        if not meanings or token in self.units.words or self.numerals.is_number(token):
            return None
        return meanings[0][0]

    def month(self, token: str) -> int | None:
        return self._months.get(self.numerals.parts(token)[0].text)

    def _sense(self, token: str) -> str | None:
        """What a scale word or a unit's name stands for. A symbol has none, as it is no word."""
        if token in self.table.words("scale_symbols"):
            return None
        scale = self.numerals.parts(token)[0]
        if scale.value in self.grammar.scales and scale.text == token:
            return str(scale.value)
        return next((unit for unit, is_name in self.units.meanings.get((token,), ()) if is_name), None)

    def is_label(self, token: str) -> bool:
        return Role("labels") in self.roles.get((token,), ())

    def runs(self, tokens: Phrase) -> list[tuple[int, int]]:
        """The runs of tokens that hold a number and the words that may go with it."""
        signs = "".join(map(self._sign, self._without_idioms(tokens) if self._idioms else tokens))
        runs = []
        for run in _RUN.finditer(signs):
            start, stop = run.span()
            if "9" in run[0] or any(map(self._is_one, pairwise(tokens[start:stop]))):
                while tokens[start] in self._never_first and not self._stands_alone(tokens[start]):
                    start += 1
                while tokens[stop - 1] in self._never_last and not self._stands_alone(tokens[stop - 1]):
                    stop -= 1
                runs.append((start, stop))
        return runs

    def _roles(self) -> dict[Phrase, list[Role]]:
        roles: dict[Phrase, list[Role]] = defaultdict(list)
        for word, month in self._months.items():
            roles[word,].append(Role("month", str(month)))
        for phrase, meanings in self.units.meanings.items():
            if phrase[-1] not in self.units.words or len(phrase) > 1:
                roles[phrase] += [Role("currency" if is_currency(u) else "unit", u, is_name) for u, is_name in meanings]
        for kind in ("labels", "labels_after", "counted", "before_ordinal"):
            for phrase in self.table.phrases(kind):
                roles[phrase].append(Role(kind))
        return dict(roles)

    def _is_number(self, token: str) -> bool:
        """Whether a reading may come of the token, as of "five", "half" and "xx"."""
        return self.numerals.is_number(token) or token in self.patterns.numbers or (token in ROMAN and token != "i")

    def _means_one(self, pair: tuple[str, str]) -> bool:
        """Words too common to be looked at alone: "a dollar", "phase I"."""
        return (pair[1] == "i" and pair[:1] in self.roles) or (pair[0] in self._articles and bool(self.unit(pair[1])))

    def _is_own_word(self, token: str) -> bool:
        return self.is_number(token) or self._may_attach(token) or len(self.numerals.parts(token)) > 1

    def _may_attach(self, token: str) -> bool:
        """A letter of a code, or a suffix written apart."""
        return (len(token) == 1 and token.isascii()) or self.numerals.tails.fullmatch(token) is not None

    def _sign_of(self, token: str) -> str:
        """One character: "9" for a number, "w" for a word that may go with one, else a space."""
        numerals = self.numerals
        bears = (
            token in self._words
            or self._may_attach(token)
            or (numerals.may_part(token) and (len(numerals.parts(token)) > 1 or self.is_number(token)))
        )
        return ("9" if self.is_number(token) else "w") if bears else " "

    def _without_idioms(self, tokens: Phrase) -> Phrase:
        found = self._idioms.finditer("".join(token[-1] for token in tokens)) if self._idioms else ()
        hidden = {at for idiom in found for at in range(*idiom.span())}
        return tuple("…" if at in hidden else token for at, token in enumerate(tokens))


def has_written(tokens: Phrase) -> bool:
    """Whether any number here is not in words, without which nothing can be equated."""
    text = "".join(tokens)
    return (not text.isalpha() and _DIGIT.search(text) is not None) or not ROMAN.keys().isdisjoint(tokens)


@cache
def vocabulary(code: str, main_code: str) -> Vocabulary:
    return Vocabulary(code, main_code)
