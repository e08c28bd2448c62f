"""What a single word stands for, by the word lists and the rules' lexicon together."""

from __future__ import annotations

from collections.abc import Sequence

from wer_core.analysis.wordlists import Role, Sense, Trust, wordlist
from wer_core.rules import lexicon
from wer_core.rules.tables import IN_FULL

_DOSE_UNITS = frozenset({"mg", "μg", "g", "ml", "iu", "mmol", "meq"})


def senses_of(words: Sequence[str], language: str) -> dict[str, Sense]:
    """The words that have a sense, with it."""
    listed = wordlist(language).senses
    found = {word: _from_lexicon(word, language) for word in lexicon(language).telling(words) - listed.keys()}
    return {word: sense for word, sense in found.items() if sense} | {
        word: listed[word] for word in listed.keys() & words
    }


def likeliest_language(words: Sequence[str]) -> str:
    """Of the languages that have word lists, the one that knows most of these words. Empty if none knows enough."""

    def known(language: str) -> int:
        return len(senses_of(words, language).keys() | wordlist(language).function_words.intersection(words))

    best = max(IN_FULL, key=known)
    return best if known(best) - known("") >= max(len(words) / 10, 1) else ""


def _from_lexicon(word: str, language: str) -> Sense | None:
    known = lexicon(language)
    if known.is_negation(word):
        return Sense(Role.NEGATION, "not", Trust.SURE)
    if month := known.month(word):
        return Sense(Role.DATE, f"month {month}", Trust.SURE)
    if known.is_number(word):
        return Sense(Role.NUMBER, word if word[0].isdigit() else known.value([word]) or word, Trust.SURE)
    if unit := known.unit(word):
        role = Role.CURRENCY if known.is_currency(unit) else Role.DOSE if unit in _DOSE_UNITS else Role.UNIT
        return Sense(role, unit, Trust.DOUBTFUL)
    return None
