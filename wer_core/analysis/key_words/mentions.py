"""The words that carry a number, a unit, a negation, a side or a time, each judged in its context."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wer_core.align.tokens import Tokens, Vocabulary
from wer_core.analysis.wordlists import Phrase, Role, Sense, Trust, wordlist
from wer_core.analysis.wordlists.senses import senses_of
from wer_core.analysis.words.phrases import Matches, PhraseFinder, runs_of
from wer_core.analysis.words.plain import Glossary, Words, per_side, plain_words
from wer_core.arrays import Flags, Ints, offsets_of
from wer_core.results import Results, remembered
from wer_core.rules import lexicon

FAMILIES = {
    Role.NUMBER: "number",
    Role.DURATION: "unit",
    Role.UNIT: "unit",
    Role.DOSE: "unit",
    Role.CURRENCY: "unit",
    Role.TIME: "time",
    Role.DATE: "time",
    Role.NEGATION: "negation",
    Role.SIDE: "side",
}
_CLOCK = re.compile(r"\d\d?:\d\d")
_CALENDAR = re.compile(r"19\d\d|20(?!00)\d\d|\d+([./-])\d+\1\d+")


class Mention(NamedTuple):
    family: str
    value: str
    start: int
    stop: int
    sure: bool  # if not, it counts only against another value of its family


class Marks(NamedTuple):
    """What each word of one side stands for."""

    role: Ints
    value: Ints  # equal for words that say the same; negative for a word with no role
    sure: Flags
    setting: Ints  # for a number, the role of the quantity around it
    quantities: Matches  # a number with its units, labelled with its role


class Marker:
    """Marks words by what a glossary's entries mean."""

    def __init__(self, glossary: Glossary, whole_numbers: bool) -> None:
        """With `whole_numbers`, "twenty five" takes the value of "25", and "1,500" that of "1500"."""
        self.values = Vocabulary()
        self._entries = list(glossary)
        self._whole_numbers: dict[bytes, int | None] | None = {} if whole_numbers else None
        self._role, self._trust, self._shape = np.zeros((3, len(glossary)), np.int8)
        self._value = -1 - np.arange(len(glossary), dtype=np.int32)
        for language in glossary.languages:
            words = glossary.words(language)
            for word in [word for word in words if word.endswith("'s") and (word[:-2], language) in glossary]:
                self._value[glossary[word, language]] = self._value[glossary[word[:-2], language]]
            for word, (role, value, trust) in senses_of(words, language).items():
                code = glossary[word, language]
                self._role[code], self._trust[code] = role, trust
                self._shape[code] = _shape(word) if role == Role.NUMBER else role
                if value:
                    self._value[code] = self.values[value]
        self._finder = PhraseFinder.of(glossary, _phrases)
        labels = [(lead, sense.role, self.values[sense.value], sense.trust) for lead, sense in self._finder.labels]
        self._phrases = np.array(labels, np.int64).reshape(-1, 4)

    def mark(self, words: Words) -> Marks:
        role, value, trust = (table.take(words.codes) for table in (self._role, self._value, self._trust))
        self._apply_phrases(words, role, value, trust)
        sure = trust == Trust.SURE.value

        doubtful, is_cue = (trust == Trust.DOUBTFUL.value).nonzero()[0], role == Role.CUE.value
        doubtful = doubtful[np.isin(role[doubtful], (Role.SIDE, Role.NUMBER))]
        sure[doubtful[words.neighbour(is_cue, doubtful, 1) | words.neighbour(is_cue, doubtful, -1)]] = True
        role[is_cue] = Role.NONE

        is_number = role == Role.NUMBER.value
        in_quantity = (role > Role.NONE.value) & (role <= Role.CURRENCY.value) & (trust > Trust.PAIRED.value)
        is_dose = role == Role.DOSE.value
        runs = runs_of(words, in_quantity, ends=is_dose & ~np.roll(is_dose, -1))  # "5 mg twice daily" is two
        setting = np.zeros(len(role), np.int8)
        if len(runs.start):
            inside, firsts = runs.positions, offsets_of(runs.stop - runs.start)[:-1]
            has_number = np.logical_or.reduceat(is_number[inside], firsts)
            shapes = np.where(is_number[inside], self._shape[words.codes[inside]], role[inside])
            runs = runs._replace(label=np.maximum.reduceat(shapes, firsts))
            # "Eine" is a number in "eine Tablette", but mostly an article in "eine Woche".
            is_certain = np.logical_or.reduceat((is_number & sure)[inside], firsts)
            runs = runs.pick(is_certain | has_number & (runs.label > Role.DURATION))
            sure[runs.positions], setting[runs.positions] = True, runs.spread(runs.label)
        if self._whole_numbers is not None:
            self._join_numbers(words, runs_of(words, is_number & sure), value, self._whole_numbers)
        return Marks(role, value, sure, setting, runs)

    def _apply_phrases(self, words: Words, role: Ints, value: Ints, trust: Ints) -> None:
        found = self._finder.find(words)
        lead, new_role, new_value, new_trust = self._phrases[found.label].T
        # "One of" is an idiom, but not in "twenty one of".
        is_sure_number = (role == Role.NUMBER.value) & (trust == Trust.SURE.value)
        beside = words.neighbour(is_sure_number, found.start, -1) | words.neighbour(is_sure_number, found.stop - 1, 1)
        is_idiom = (
            (new_role == Role.NONE) & (new_trust == Trust.PAIRED) & ~(beside & (role[found.start] == Role.NUMBER))
        )
        trust[found.pick(is_idiom).positions] = Trust.PAIRED
        has_role = new_role != Role.NONE
        meant = found._replace(start=found.start + lead).pick(has_role)
        for column, new in (role, new_role), (value, new_value), (trust, new_trust):
            column[meant.positions] = meant.spread(new[has_role])

    def _join_numbers(self, words: Words, runs: Matches, value: Ints, known: dict[bytes, int | None]) -> None:
        for start, stop in zip(runs.start.tolist(), runs.stop.tolist(), strict=True):
            codes = words.codes[start:stop]
            if (key := codes.tobytes()) not in known:
                entries = [self._entries[code] for code in codes.tolist()]
                is_plain = len(entries) == 1 and entries[0][0].isascii() and entries[0][0].isdigit()
                whole = None if is_plain else lexicon(entries[0][1]).value([word for word, _ in entries])
                known[key] = None if whole is None else self.values[whole]
            if (code := known[key]) is not None:
                value[start:stop] = code


def marks(results: Results, side: Tokens) -> Marks:
    """The marks of the reference or of a hypothesis, by position in its plain words."""
    return _marking(results)(side)


@remembered
def _marking(results: Results) -> Callable[[Tokens], Marks]:
    glossary, words_of = plain_words(results)
    # The rule for numbers has already given equal numbers one spelling.
    marker = Marker(glossary, whole_numbers="numbers" not in results.rules.active)
    return per_side(results, lambda side: marker.mark(words_of(side)))


def mentions_in(tokens: Sequence[str], language: str) -> list[Mention]:
    """The mentions in one passage of folded tokens, in order."""
    words = Words.of(tokens, language)
    marker = Marker(words.glossary, whole_numbers=True)
    role, value, sure, _, _ = marker.mark(words)
    found: list[Mention] = []
    for at in role.nonzero()[0].tolist():
        mention = Mention(FAMILIES[Role(role[at])], marker.values.words[value[at]], at, at + 1, bool(sure[at]))
        continues = found and found[-1].stop == at and found[-1][:2] == mention[:2] and tokens[at] != tokens[at - 1]
        found.append(found.pop()._replace(stop=at + 1) if continues else mention)
    return found


def _negated_stem(word: str, language: str) -> str:
    """The stem of a word that has a negating affix, such as "able" of "unable". Else empty."""
    for pattern in wordlist(language).negated:
        if found := pattern.fullmatch(word):
            return found[found.lastindex or 0]
    return ""


def negates(one: str, other: str, language: str) -> bool:
    """Whether one word is the other with a negating affix."""
    stems = _negated_stem(one, language), _negated_stem(other, language)
    return any(
        stem and not other_stem and word.startswith(stem)
        for stem, other_stem, word in zip(stems, stems[::-1], (other, one), strict=True)
    )


def _shape(number: str) -> Role:
    return Role.TIME if _CLOCK.fullmatch(number) else Role.DATE if _CALENDAR.fullmatch(number) else Role.NUMBER


def _phrases(language: str) -> Iterator[tuple[Phrase, tuple[int, Sense]]]:
    """Each phrase with its sense, and the number of function words that only lead up to it ("on the right")."""
    listed = wordlist(language)
    for phrase, sense in listed.phrases.items():
        lead = next((index for index, word in enumerate(phrase) if word not in listed.function_words), 0)
        yield phrase, (lead, sense)
