"""Whole numbers from their words: one grammar, which a few switches fit to each language."""

from collections.abc import Sequence
from operator import itemgetter

from wer_core.rules.numbers.numerals import Part
from wer_core.rules.tables import Table

Integer = tuple[int, int, bool, bool]  # (stop, value, is_ordinal, is_spoken), where spoken means without digits
_term = itemgetter(0)


class Grammar:
    def __init__(self, table: Table) -> None:
        self.scales = frozenset(map(int, table.words("scales")))
        self.connectors = table.words("connectors")
        self._articles = table.words("articles")
        self._need_multiplier = table.words("need_multiplier")
        self._units_first = table.flag("units_first")
        self._most_hundreds = 99 if table.flag("counts_hundreds") else 9  # "nineteen hundred"
        self._gap = table.words("gap")
        self._ten_takes_units = table.flag("ten_takes_units")

    def read(self, parts: Sequence[Part]) -> list[list[Integer]]:
        """For each part, the numbers that start there."""
        return [
            [] if value is None and ending is None and text not in self._articles else self._from(parts, start)
            for start, (text, value, _, ending) in enumerate(parts)
        ]

    def _from(self, parts: Sequence[Part], start: int) -> list[Integer]:
        """Every number that starts here, the shortest first: "two", "two hundred", "two hundred and five"."""
        found: list[Integer] = []
        terms: list[tuple[int, int]] = []  # each with the scale that made it, in falling order
        room, at, is_spoken, is_linked = 0, start, True, False
        while at < len(parts):
            text, value, is_ordinal, ending = parts[at]
            at += 1
            if ending == "" and text.isdecimal() and text[0] != "0":
                if terms and terms[-1][1] < 100:
                    break
                value, is_spoken = int(text), False
            elif text in self._articles and not terms and at < len(parts) and parts[at].value in self.scales:
                terms.append((1, 1))
                continue
            elif terms and terms[-1][1] >= 100 and not is_linked and (text in self.connectors or text in self._gap):
                is_linked = True
                continue
            if value is None:
                break
            shortened = 0
            if value in self.scales and ending is None:
                if not self._multiply(terms, value, text):
                    break
                room = value
            else:
                if terms and not 0 < value < room:
                    break
                if self._units_first and ending is None and (tens := self._tens(parts, at, value)):
                    # The unit is a number too: "zwei und zwanzig" may be "2 und 20".
                    found.append((at, sum(map(_term, terms)) + value, False, is_spoken))
                    value, is_ordinal, at = value + (tens.value or 0), tens.is_ordinal, at + 2
                if self._gap and terms and terms[-1][1] >= 100 and value < 10 and not is_linked:
                    shortened = value * terms[-1][1] // 10 - value  # 两千五 is 2500, and 两千零五 is 2005
                terms.append((value, 1))
                room = self._room(value) if ending is None else 0
            is_linked = False
            found.append((at, sum(map(_term, terms)) + shortened, is_ordinal, is_spoken))
            if is_ordinal or not value:
                break
        return found

    def _multiply(self, terms: list[tuple[int, int]], scale: int, word: str) -> bool:
        multiplier, kept = 0, len(terms)
        while kept and terms[kept - 1][1] < scale:
            kept -= 1
            multiplier += terms[kept][0]
        if not multiplier and word in self._need_multiplier:
            return False
        value = (multiplier or 1) * scale
        if kept and value >= terms[kept - 1][1]:
            return False
        if scale < 1000 and multiplier > (self._most_hundreds if scale == 100 else 9):
            return False
        if multiplier > 10_000 and multiplier % 10_000:
            return False
        terms[kept:] = [(value, scale)]
        return True

    def _tens(self, parts: Sequence[Part], at: int, unit: int) -> Part | None:
        if 0 < unit < 10 and at + 1 < len(parts) and parts[at].text in self.connectors:
            return parts[at + 1] if parts[at + 1].value in range(20, 100, 10) else None
        return None

    def _room(self, value: int) -> int:
        """What may still be added: under 100 after "двести", under 10 after "twenty", nothing after "five"."""
        if value >= 100:
            return 100
        return 10 if value % 10 == 0 and not self._units_first and (value > 10 or self._ten_takes_units) else 0
