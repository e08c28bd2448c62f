"""Every reading of the numbers in a run of tokens."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from wer_core.rules.numbers.keys import NUMBER, Reading, keys_of_digits
from wer_core.rules.numbers.numerals import Part
from wer_core.rules.numbers.strings import Setting
from wer_core.rules.numbers.vocabulary import ROMAN, Role, Vocabulary
from wer_core.rules.tables import Phrase
from wer_core.rules.units import is_duration

_ALSO_WORDS = frozenset({"i", "v", "x", "iv", "vi", "xi"})  # Roman numerals only beside a word such as "type"
_ORDINAL_SIGNS = {"º": "o", "ª": "a"}
_GROUP = r"\d{3}(?:[.,]\d+)?"
_VALUE = re.compile(rf"#?({NUMBER}|\d+[:/]\d+)(?:\.|~.*)?(?:\+.*)?")


@lru_cache(maxsize=20_000)
def read(tokens: Phrase, vocabulary: Vocabulary) -> tuple[Reading, ...]:
    """In order of their start."""
    return tuple(_Chart(tokens, vocabulary).finish())


def value(tokens: Phrase, vocabulary: Vocabulary) -> str | None:
    """What the tokens spell together, if that is one number."""
    if len(tokens) > 40 or vocabulary.runs(tokens) != [(0, len(tokens))]:
        return None
    whole = (key for start, stop, key, _ in read(tokens, vocabulary) if stop - start == len(tokens))
    return next((found[1] for key in whole if (found := _VALUE.fullmatch(key))), None)


@lru_cache(maxsize=4096)
def _endings(word: str, is_ordinal: bool, vocabulary: Vocabulary) -> list[str]:
    """Those that digits for this word could be written with."""
    kind = "ordinal" if is_ordinal else "cardinal"
    return [ending for ending, kinds in vocabulary.endings.items() if word.endswith(ending) and kind in kinds]


class _Chart:
    """The readings that start at each part of each token, small ones first and then those built of them."""

    def __init__(self, tokens: Phrase, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        parts: list[Part] = []
        self._parts = parts
        self._token_at = {0: 0}
        self._tails: dict[int, tuple[str, int]] = {}  # by the part they start at, each with the token after it
        for following, token in enumerate(tokens, 1):
            for at, tail in vocabulary.numerals.tails_in(token):
                self._tails[len(parts) + at] = tail, following
            parts += vocabulary.numerals.parts(token)
            self._token_at[len(parts)] = following
        self._texts = texts = tuple([part.text for part in parts])
        self._integers = integers = vocabulary.grammar.read(parts)
        self._readings: list[list[Reading]] = [[] for _ in parts]
        self._setting = setting = Setting(self._breaks())
        self._survey()
        for at, (text, number, _, ending) in enumerate(parts):
            if ending is not None:
                self._readings[at] += self._digits(at)
            elif text in ROMAN:
                self._readings[at] += self._roman(at)
            if integers[at] or number:
                self._readings[at] += self._words(at)
        for reading in vocabulary.strings.read(parts, integers, setting):
            self._readings[reading[0]].append(reading)
        vocabulary.patterns.extend(texts, self._readings, setting.breaks, setting.counted)

    def finish(self) -> Iterator[Reading]:
        """The readings of whole tokens, counted in tokens."""
        token_at, breaks, tails = self._token_at, self._setting.breaks, self._tails
        if self._vocabulary.table.flag("one_word"):  # so "sechshundert drei" may be two numbers
            scales = self._vocabulary.grammar.scales
            breaks = breaks | {at for at, part in enumerate(self._parts) if at in token_at and part.value not in scales}
        for start, stop, key, is_spoken in chain.from_iterable(self._readings):
            if key[0] != "_" and start in token_at and (not is_spoken or (start in breaks and stop in breaks)):
                if stop in token_at:
                    yield token_at[start], token_at[stop], key, is_spoken
                if stop in tails:
                    yield token_at[start], tails[stop][1], f"{key}+{tails[stop][0]}", is_spoken

    def _breaks(self) -> set[int]:
        """Where a number may start or stop. "Twenty five" is read whole, and so never as "20 5"."""
        parts, grammar = self._parts, self._vocabulary.grammar
        breaks, at = {len(parts)}, 0
        while at < len(parts):
            breaks.add(at)
            stop = self._integers[at][-1][0] if self._integers[at] else at + 1
            while (at := at + 1) < stop:
                if parts[at].text in grammar.connectors:
                    breaks.update((at, at + 1))
                # A scale word that is left over shows that the longest reading took too much.
                elif parts[at].is_ordinal or (stop < len(parts) and parts[stop].value in grammar.scales):
                    breaks.add(at)
        return breaks

    def _survey(self) -> None:
        """Note the units, months and labels."""
        texts, vocabulary = self._texts, self._vocabulary
        for start, text in enumerate(texts):
            if len(text) == 1 and "a" < text <= "z" and text not in "eio":  # "A" may be the article
                self._setting.labelled.add(start + 1)
            if text not in vocabulary.longest_role:
                continue
            for stop in range(start + 1, min(start + vocabulary.longest_role[text], len(texts)) + 1):
                for role in vocabulary.roles.get(texts[start:stop], ()):
                    self._note(role, start, stop)

    def _note(self, role: Role, start: int, stop: int) -> None:
        setting, vocabulary, last = self._setting, self._vocabulary, self._texts[stop - 1]
        is_vague = stop == start + 1 and vocabulary.units.is_vague(last)
        if role.name:
            kind = "unit" if is_vague and role.kind == "currency" else role.kind  # seat C1 is not 1c
            self._readings[start].append((start, stop, f"_{kind} {role.name}", role.is_spoken))
        if role.kind == "month":
            setting.dated.update((start - 1, stop))
        elif role.kind == "labels":
            setting.labelled.add(stop)
        elif role.kind == "labels_after":
            setting.label_follows.add(start)
        elif role.kind == "before_ordinal":
            setting.ranked.add(stop)
        elif not is_vague:
            setting.counted.add(start)
            if role.name and not is_duration(role.name):
                setting.measured.add(start)
            if vocabulary.pairs_before.fullmatch(last):
                setting.plural.add(start)

    def _words(self, start: int) -> Iterator[Reading]:
        first = self._parts[start]
        if first.value in self._vocabulary.grammar.scales and not first.is_ordinal:
            yield start, start + 1, f"_scale {len(str(first.value)) - 1}", False
        for stop, number, is_ordinal, is_spoken in self._integers[start]:
            if is_spoken or stop > start + 1:
                yield start, stop, f"{number}." if is_ordinal else str(number), is_spoken
                for ending in _endings(self._texts[stop - 1], is_ordinal, self._vocabulary):
                    yield start, stop, f"{number}~{ending}", is_spoken

    def _digits(self, at: int) -> Iterator[Reading]:
        vocabulary, setting = self._vocabulary, self._setting
        text, ending, stop = self._texts[at], self._parts[at].ending, at + 1
        keys = keys_of_digits(text, vocabulary.decimal_mark)
        if not keys:
            return
        if ending:
            # Like a word, "3-я" shows its ending, so it passes for "3" but not for "3-й".
            kinds = vocabulary.endings.get(ending, "")
            yield at, stop, f"{keys[0]}~{_ORDINAL_SIGNS.get(ending, ending)}", False
            if "ordinal" in kinds:
                yield at, stop, f"{keys[0]}.", "only" not in kinds
            if "cardinal" in kinds:
                yield at, stop, keys[0], True
            return
        if at in setting.labelled and re.fullmatch(r"\d+\.\d+0", text):
            keys = (f"V{text}",)  # version 2.10 is not 2.1
        if stop in setting.measured:
            keys = (keys[0], *(key for key in keys[1:] if ":" not in key))  # 1.25 mg is no time of day
        for key in keys:
            yield at, stop, key, False
        if text.endswith("."):
            # The mark of an ordinal may only end the sentence, and the other side may just lack it.
            is_ranked = at in setting.ranked and len(text) <= 3  # "die 112." is no rank
            is_ordinal = at in setting.dated or is_ranked or "." not in vocabulary.table.text("ordinal_mark")
            yield from ((at, stop, key, is_ordinal) for key in keys_of_digits(text[:-1], ""))
        elif text.isdecimal():
            if self._may_be_ordinal(at):
                yield at, stop, f"{int(text)}.", False
            if stop < len(self._parts) and self._parts[stop].ending == "":
                yield from self._spaced(at)

    def _may_be_ordinal(self, at: int) -> bool:
        """Bare digits are, in "May 3" and in Russian "3 этаж", but not in "3 рубля"."""
        text, setting = self._texts[at], self._setting
        if at in setting.dated and len(text) <= 2:
            return True
        is_usual = self._vocabulary.table.flag("bare_ordinals") or at + 1 in setting.label_follows
        return is_usual and text[0] != "0" and (at + 1 not in setting.counted or len(text) == 4)

    def _spaced(self, start: int) -> Iterator[Reading]:
        """Thousands set off by spaces. English "2 500 mg tablets" are two tablets, so there only zeros count."""
        digits, mark = self._texts[start], self._vocabulary.decimal_mark
        before = self._texts[start - 1] if start else ""
        if len(digits) > 3 or digits[0] == "0" or (len(digits) == 3 and before.isdecimal() and len(before) < 3):
            return
        for at, (group, _, _, ending) in enumerate(self._parts[start + 1 : start + 6], start + 1):
            if ending != "" or not digits.isdecimal() or not re.fullmatch(_GROUP if mark == "," else "000", group):
                return
            digits += group
            yield from ((start, at + 1, key, False) for key in keys_of_digits(digits, mark))

    def _roman(self, at: int) -> list[Reading]:
        text, setting = self._texts[at], self._setting
        if text in _ALSO_WORDS and at not in setting.labelled and at + 1 not in setting.label_follows:
            return []
        return [(at, at + 1, key.format(ROMAN[text]), False) for key in ("{}", "{}.", "R{}")]
