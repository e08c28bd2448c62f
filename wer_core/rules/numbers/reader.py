"""Every reading of the numbers in a run of tokens."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, groupby, pairwise

from wer_core.rules.numbers.integers import Grammar, Integer
from wer_core.rules.numbers.keys import NUMBER, Reading, keys_of_digits
from wer_core.rules.numbers.numerals import Numerals, Part
from wer_core.rules.numbers.patterns import Patterns
from wer_core.rules.numbers.strings import Setting, Strings
from wer_core.rules.tables import Phrase, common, expand, language_table
from wer_core.rules.units import is_currency, is_duration, units

LONGEST_RUN = 48  # tokens read together, which bounds the work on endless lists of numbers
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ROMAN = {"x" * (value // 10) + _ONES[value % 10]: value for value in range(1, 30)}
_ALSO_WORDS = frozenset({"i", "v", "x", "iv", "vi", "xi"})
_DIGIT = re.compile(r"\d")
_VALUE = re.compile(rf"#?({NUMBER}|\d+[:/]\d+)(?:\.|~.*)?(?:\+.*)?")


class Reader:
    def __init__(self, code: str, main_code: str) -> None:
        """In mixed speech, the main language decides whether "1,500" has a decimal mark."""
        language, self.code = language_table(code), code
        table = language.table("numbers")
        self.decimal_mark = language_table(main_code).text("decimal_mark")
        self.units = units(code)
        self._months = {word: int(n) for n, listing in language.texts("months").items() for word in expand(listing)}
        # Phrases beside a number that bear on how it is read.
        self._roles: dict[Phrase, list[tuple[str, bool]]] = {
            (word,): [(f"_month {n}", False)] for word, n in self._months.items()
        }
        for phrase, meanings in self.units.meanings.items():
            for unit, is_name in meanings:
                self._roles.setdefault(phrase, []).append(
                    (f"_{'currency' if is_currency(unit) else 'unit'} {unit}", is_name)
                )
        for role in ("labels", "labels_after", "counted", "before_ordinal"):
            for phrase in table.phrases(role):
                self._roles.setdefault(phrase, []).append((role, False))
        self._lengths = {phrase[0]: len(phrase) for phrase in sorted(self._roles, key=len)}
        self.numerals = Numerals(table, frozenset(phrase[0] for phrase in self._roles if len(phrase) == 1))
        self.grammar, self._strings = Grammar(table), Strings(table)
        self._patterns = Patterns([common().table("numbers"), table])
        self._endings = table.texts("endings")
        self._pairs_before = table.pattern("pairs_before")
        self._shortened = table.words("scale_symbols")
        self.zeros = table.table("digits").words("0")
        self._bare_ordinals = table.flag("bare_ordinals")
        self._ordinals_end_in_stop = "." in table.text("ordinal_mark")
        self._groups_by_space = self.decimal_mark == ","
        self._idioms = table.pattern("idioms") if table.flag("idioms") else None
        # Idioms, and number words that no table lists, may lie in any token beside the digits.
        self.needs_neighbours = table.flag("idioms") or not table.flag("cardinals")
        self._vocabulary = frozenset(word for phrase in self._roles for word in phrase).union(
            self._patterns.words, self._strings.words, self.grammar.connectors, table.words("articles"), ROMAN
        )
        self.bears = lru_cache(maxsize=50_000)(self._bears_on_numbers)
        self._read_run = lru_cache(maxsize=20_000)(self._read)

    def read(self, tokens: Phrase) -> list[Reading]:
        """Only runs of words that bear on numbers are read, and the same few runs come up again and again."""
        if self._idioms:
            tokens = self._without_idioms(tokens, self._idioms)
        found: list[Reading] = []
        at = 0
        for bears, group in groupby(tokens, self.bears):
            run = tuple(group)
            if bears:
                for cut in range(0, len(run), LONGEST_RUN):
                    shift, readings = at + cut, self._read_run(run[cut : cut + LONGEST_RUN])
                    found += [
                        Reading(start + shift, stop + shift, key, spoken) for start, stop, key, spoken in readings
                    ]
            at += len(run)
        return found

    def value(self, tokens: Phrase) -> str | None:
        whole = (key for start, stop, key, _ in self.read(tokens) if stop - start == len(tokens))
        return next((found[1] for key in whole if (found := _VALUE.fullmatch(key))), None)

    def unit(self, token: str) -> str | None:
        meanings = self.units.meanings.get((token,)) or self.units.meanings.get((self.numerals.parts(token)[0].text,))
        return (
            meanings[0][0]
            if meanings and token not in self.units.words and not self.numerals.is_number(token)
            else None
        )

    def month(self, token: str) -> int | None:
        return self._months.get(self.numerals.parts(token)[0].text)

    def sense(self, token: str) -> str | None:
        """What a scale word or a unit's name stands for. A symbol has none, as it is no word."""
        if token in self._shortened:
            return None
        scale = self.numerals.parts(token)[0]
        if scale.value in self.grammar.scales and scale.text == token:
            return str(scale.value)
        return next((unit for unit, is_name in self.units.meanings.get((token,), ()) if is_name), None)

    def has_written(self, tokens: Phrase) -> bool:
        """Whether any number here is not in words, without which nothing can be equated."""
        return _DIGIT.search("".join(tokens)) is not None or not ROMAN.keys().isdisjoint(tokens)

    def with_unit(self, tokens: Phrase, number: Reading) -> list[Reading]:
        """A number found by other means, and the amounts that it makes with the words around it."""
        start, stop, key, _ = number
        shift = stop - start - 1
        around = self.read((*tokens[:start], key, *tokens[stop:]))
        return [number] + [
            Reading(first, last + shift, found, True)
            for first, last, found, _ in around
            if first <= start < last and " " in found
        ]

    def is_number(self, token: str) -> bool:
        """Whether a reading may come of the token, as of "five", "half" and "xx"."""
        return self.numerals.is_number(token) or token in self._patterns.numbers or (token in ROMAN and token != "i")

    def _bears_on_numbers(self, token: str) -> bool:
        if token in self._vocabulary or (len(token) == 1 and token.isascii()) or self.numerals.tails.fullmatch(token):
            return True
        return self.numerals.may_part(token) and (len(self.numerals.parts(token)) > 1 or self.numerals.is_number(token))

    def _without_idioms(self, tokens: Phrase, idioms: re.Pattern[str]) -> Phrase:
        line = "".join(token[-1] for token in tokens)
        hidden = {at for found in idioms.finditer(line) for at in range(*found.span())}
        return tuple("…" if at in hidden else token for at, token in enumerate(tokens))

    def _read(self, tokens: Phrase) -> tuple[Reading, ...]:
        if not any(map(self.is_number, tokens)) and (len(tokens) == 1 or "i" not in tokens):
            return ()
        split = [self.numerals.parts(token) for token in tokens]
        parts = [part for word in split for part in word]
        token_at = {at: index for index, at in enumerate(accumulate(map(len, split), initial=0))}
        texts = tuple(part.text for part in parts)
        integers = [self.grammar.read(parts, at) for at in range(len(parts))]
        chart: list[list[Reading]] = [[] for _ in parts]
        setting = Setting(self._breaks(parts, integers), set(), set(), set(), set(), set())
        dated, ranked = self._survey(texts, chart, setting)
        for at, part in enumerate(parts):
            if part.ending is not None:
                chart[at] += self._digits(parts, at, setting, at in dated, at in ranked)
            elif part.text in ROMAN:
                chart[at] += _roman(part.text, at, setting)
            chart[at] += self._words(parts, at, integers[at])
        for reading in self._strings.read(parts, integers, setting):
            chart[reading.start].append(reading)
        self._patterns.extend(texts, chart, setting.breaks, setting.counted)

        # A suffix runs to the end of its word, though it may look like a word and a suffix itself: "ga" + "cha".
        rests = ((at, "".join(texts[at:stop]), stop) for start, stop in pairwise(token_at) for at in range(start, stop))
        tails = {at: (rest, stop) for at, rest, stop in rests if self.numerals.tails.fullmatch(rest)}
        found = []
        for start, stop, key, is_spoken in (reading for readings in chart for reading in readings):
            is_whole = not is_spoken or (start in setting.breaks and stop in setting.breaks)
            if key[0] != "_" and start in token_at and is_whole:
                if stop in token_at:
                    found.append(Reading(token_at[start], token_at[stop], key, is_spoken))
                if tail := tails.get(stop):
                    found.append(Reading(token_at[start], token_at[tail[1]], f"{key}+{tail[0]}", is_spoken))
        return tuple(found)

    def _breaks(self, parts: Sequence[Part], integers: Sequence[list[Integer]]) -> set[int]:
        """Where a number may start or stop. "Twenty five" is read whole, and so never as "20 5"."""
        breaks, at = {len(parts)}, 0
        while at < len(parts):
            stop = integers[at][-1].stop if integers[at] else at + 1
            # A scale word that is left over shows that the longest reading took too much.
            is_unsure = stop < len(parts) and parts[stop].value in self.grammar.scales
            breaks.update(range(at, stop) if is_unsure else [at])
            for inside in range(at + 1, stop):
                if parts[inside].text in self.grammar.connectors:
                    breaks.update((inside, inside + 1))
                elif parts[inside].is_ordinal:
                    breaks.add(inside)
            at = stop
        return breaks

    def _survey(self, texts: Phrase, chart: list[list[Reading]], setting: Setting) -> tuple[set[int], set[int]]:
        """Note the units, months and labels. Returns the positions beside a month, and those after an article."""
        dated, ranked = set(), set()
        for start, text in enumerate(texts):
            if len(text) == 1 and text.isascii() and text.isalpha() and text not in "aeio":
                setting.labelled.add(start + 1)
            for stop in range(start + 1, min(start + self._lengths.get(text, 0), len(texts)) + 1):
                for role, is_name in self._roles.get(texts[start:stop], ()):
                    kind, _, name = role.partition(" ")
                    if name:
                        chart[start].append(Reading(start, stop, role, is_name))
                    if kind in ("_unit", "_currency") and stop == start + 1 and self.units.is_vague(text):
                        continue
                    if kind in ("_unit", "_currency", "counted"):
                        setting.counted.add(start)
                        if self._pairs_before.fullmatch(texts[stop - 1]):
                            setting.plural.add(start)
                        if name and not is_duration(name):
                            setting.measured.add(start)
                    elif kind == "_month":
                        dated.update((start - 1, stop))
                    elif kind == "labels_after":
                        setting.label_follows.add(start)
                    else:
                        (setting.labelled if kind == "labels" else ranked).add(stop)
        return dated, ranked

    def _words(self, parts: Sequence[Part], start: int, integers: list[Integer]) -> Iterator[Reading]:
        if (scale := parts[start].value) in self.grammar.scales and not parts[start].is_ordinal:
            yield Reading(start, start + 1, f"_scale {len(str(scale)) - 1}", False)
        for stop, value, is_ordinal, is_spoken in integers:
            if is_spoken or stop > start + 1:
                yield Reading(start, stop, f"{value}." if is_ordinal else str(value), is_spoken)
                for ending, kinds in self._endings.items():
                    if parts[stop - 1].text.endswith(ending) and ("ordinal" if is_ordinal else "cardinal") in kinds:
                        yield Reading(start, stop, f"{value}~{ending}", is_spoken)

    def _digits(
        self, parts: Sequence[Part], at: int, setting: Setting, is_dated: bool, is_ranked: bool
    ) -> Iterator[Reading]:
        text, ending, stop = parts[at].text, parts[at].ending, at + 1
        keys = keys_of_digits(text, self.decimal_mark)
        if not keys:
            return
        if ending:
            # Like a word, "3-я" shows its ending, so it passes for "3" but not for "3-й".
            kinds = self._endings.get(ending, "")
            yield Reading(at, stop, f"{keys[0]}~{_ORDINAL_SIGNS.get(ending, ending)}", False)
            yield from [Reading(at, stop, f"{keys[0]}.", "only" not in kinds)] * ("ordinal" in kinds)
            yield from [Reading(at, stop, keys[0], True)] * ("cardinal" in kinds)
            return
        if at in setting.labelled and re.fullmatch(r"\d+\.\d+0", text):
            keys = (f"V{text}",)  # version 2.10 is not 2.1
        is_counted = stop in setting.counted
        if stop in setting.measured:
            keys = (keys[0], *(key for key in keys[1:] if ":" not in key))  # 1.25 mg is no time of day
        yield from (Reading(at, stop, key, False) for key in keys)
        if text.endswith("."):  # the mark of an ordinal may only end the sentence
            is_ordinal = is_dated or is_ranked or not self._ordinals_end_in_stop
            yield from (Reading(at, stop, key, is_ordinal) for key in keys_of_digits(text[:-1], self.decimal_mark))
        elif text.isdecimal():
            may_rank = (self._bare_ordinals or stop in setting.label_follows) and (not is_counted or len(text) == 4)
            if (is_dated and len(text) <= 2) or (may_rank and text[0] != "0"):
                yield Reading(at, stop, f"{int(text)}.", False)
            yield from self._spaced(parts, at)

    def _spaced(self, parts: Sequence[Part], start: int) -> Iterator[Reading]:
        """Thousands set off by spaces. English "2 500 mg tablets" are two tablets, so there only zeros count."""
        digits = parts[start].text
        for at in range(start + 1, len(parts) if len(digits) <= 3 and digits[0] != "0" else 0):
            group = parts[at].text
            if not re.fullmatch(r"\d{3}(?:[.,]\d+)?" if self._groups_by_space else "000", group) or parts[at].ending:
                break
            digits += group
            yield from (Reading(start, at + 1, key, False) for key in keys_of_digits(digits, self.decimal_mark))
            if not group.isdecimal():
                break


_ORDINAL_SIGNS = {"º": "o", "ª": "a"}


def _roman(text: str, at: int, setting: Setting) -> list[Reading]:
    if text in _ALSO_WORDS and at not in setting.labelled and at + 1 not in setting.label_follows:
        return []
    return [Reading(at, at + 1, key.format(ROMAN[text]), False) for key in ("{}", "{}.", "R{}")]


@cache
def reader(code: str, main_code: str) -> Reader:
    return Reader(code, main_code)
