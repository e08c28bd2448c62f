"""Units and currencies: their symbols, and their names in a language."""

from collections import defaultdict
from functools import cache

from wer_core.rules.tables import Phrase, common, language_table, phrases


class Units:
    """Each is known by its usual symbol, such as "mg" or "$"."""

    def __init__(self, code: str) -> None:
        table = language_table(code)
        self.symbols: dict[str, list[Phrase]] = defaultdict(list)
        for source in (common(), table):
            for unit, listing in source.texts("symbols").items():
                self.symbols[unit] += phrases(listing)
        self.names = {unit: phrases(listing) for unit, listing in table.texts("units").items()}
        # The same letters may stand for several units. The first is the likeliest.
        self.meanings: dict[Phrase, list[tuple[str, bool]]] = defaultdict(list)
        for spellings, is_name in ((self.names, True), (self.symbols, False)):
            for unit, listed in spellings.items():
                for phrase in listed:
                    self.meanings[phrase].append((unit, is_name))
        self.meanings = dict(self.meanings)
        self.words = table.words("symbols_that_are_words")

    def is_vague(self, token: str) -> bool:
        """Whether it is a unit only after a number, as "m" and "in" are."""
        return token in self.words or (len(token) == 1 and token.islower())


@cache
def units(code: str) -> Units:
    return Units(code)


def is_currency(unit: str) -> bool:
    return unit in _listed("currencies")


def is_duration(unit: str) -> bool:
    return unit in _listed("durations")


@cache
def _listed(key: str) -> frozenset[str]:
    return common().words(key)
