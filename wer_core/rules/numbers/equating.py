"""Pairs the numbers of two texts."""

from collections.abc import Callable, Iterator
from functools import cached_property

from rapidfuzz.distance import Levenshtein

from wer_core.rules.matching import EQUAL, UNEQUAL, Match, Window, counted
from wer_core.rules.numbers.keys import Reading, shape
from wer_core.rules.numbers.reader import Reader
from wer_core.rules.numbers.restyling import Restyler
from wer_core.rules.numbers.speller import spell
from wer_core.rules.tables import Phrase, language_table

_RESTYLED = frozenset({"9", "9.", "9:9", "9/9"})


class Numbers:
    def __init__(self, active: frozenset[str], reader: Reader, tokenize: Callable[[str], Phrase]) -> None:
        self._active, self._reader, self._tokenize = active, reader, tokenize
        self._has_numerals = language_table(reader.code).table("numbers").flag("cardinals")

    @cached_property
    def _restyler(self) -> Restyler:
        return Restyler(self._reader, self._tokenize)

    def find(self, window: Window, sides: tuple[Phrase, Phrase]) -> Iterator[Match]:
        if not self._reader.has_written(sides[0] + sides[1]):
            return
        said, heard = self._reader.read(sides[0]), self._reader.read(sides[1])
        if not self._has_numerals and self._reader.code:
            said, heard = said + self._spelled(sides[0], heard), heard + self._spelled(sides[1], said)
        if not said or not heard:
            return
        by_key: dict[str, list[Reading]] = {}
        for reading in heard:
            by_key.setdefault(reading.key, []).append(reading)
        pairs: dict[tuple[int, int, int, int], str] = {}
        for a, b, key, is_spoken in said:
            if others := by_key.get(key):
                for index in window.near(a, True, [other.start for other in others]):
                    c, d, _, is_also_spoken = others[index]
                    if not (is_spoken and is_also_spoken):
                        pairs[a, b, c, d] = key
        for (a, b, c, d), key in pairs.items():
            if sides[0][a:b] != sides[1][c:d] and (match := self._equal(window, sides, a, b, c, d, key)):
                yield match
        if "numbers" in self._active:
            wrong_said = _outermost(said, {pair[:2] for pair in pairs})
            wrong_heard = _outermost(heard, {pair[2:] for pair in pairs}) if wrong_said else []
            yield from self._unequal(window, sides, wrong_said, wrong_heard)

    def _equal(
        self, window: Window, sides: tuple[Phrase, Phrase], a: int, b: int, c: int, d: int, key: str
    ) -> Match | None:
        ours, theirs, is_number = sides[0][a:b], sides[1][c:d], self._reader.numerals.is_number
        rule = "numbers"
        if " " in key and not key[-1].isdigit():  # an amount
            if "units" not in self._active:
                return None
            if list(filter(is_number, ours)) == list(filter(is_number, theirs)):
                rule = "units"
        if rule not in self._active:
            return None
        # A word that both sides spell out is compared as a word: "5 тысяч" is not "пять тысячи".
        tokens, cost = window.reference[a:b], EQUAL
        if len(ours) > 1 and len(theirs) > 1:
            heard = {
                sense: at
                for at, token in enumerate(theirs)
                if token not in ours and (sense := self._reader.sense(token))
            }
            swaps = {
                at: heard[sense]
                for at, token in enumerate(ours)
                if heard and token not in theirs and (sense := self._reader.sense(token)) in heard
            }
            tokens = tuple(
                window.hypothesis[c + swaps[at]] if at in swaps else token for at, token in enumerate(tokens)
            )
            cost += len(swaps)
        return Match(a, b, c, d, counted(tokens), rule, cost)

    def _unequal(
        self, window: Window, sides: tuple[Phrase, Phrase], said: list[Reading], heard: list[Reading]
    ) -> Iterator[Match]:
        starts = [reading.start for reading in heard]
        for a, b, key, is_spoken in said:
            for c, d, other_key, is_also_spoken in map(heard.__getitem__, window.near(a, True, starts)):
                if (is_spoken and is_also_spoken) or _kind(key) != _kind(other_key):
                    continue
                if not is_spoken and not is_also_spoken and b - a == 1 == d - c:
                    continue
                ours, theirs = window.said(a, b), window.heard(c, d)
                if ours != tuple(token for token in sides[0][a:b] if token != "-"):
                    continue  # it has capitals or another script, which the new words would lack
                tokens = self._restyler.restyle(ours, key, theirs, other_key)
                if tokens and tokens != theirs and not _would_match(tokens, window, a, b):
                    yield Match(a, b, c, d, tokens, "numbers", UNEQUAL + Levenshtein.distance(ours, tokens) / 10_000)

    def _spelled(self, tokens: Phrase, others: list[Reading]) -> list[Reading]:
        """Where there is no table of numerals, look for the words that Unicode's rules give the other side's digits."""
        found = []
        for key in {other.key.partition(" ")[0] for other in others if not other.is_spoken}:
            for text in spell(int(key), self._reader.code) if key.removeprefix("-").isdecimal() else ():
                letters = "".join(self._tokenize(text))
                for start in range(len(tokens)):
                    joined, stop = tokens[start], start + 1
                    while stop < len(tokens) and letters.startswith(joined + tokens[stop]):
                        joined, stop = joined + tokens[stop], stop + 1
                    if joined == letters:
                        found += self._reader.with_unit(tokens, Reading(start, stop, key, True))
        return sorted(set(found))


def _would_match(tokens: Phrase, window: Window, a: int, b: int) -> bool:
    """Whether a wrong number, respelled, would pass for the reference's number and the words around it."""
    starts = range(max(b - len(tokens), 0), a + 1)
    return tokens == window.said(a, b) or any(window.reference[at : at + len(tokens)] == tokens for at in starts)


def _kind(key: str) -> str:
    form, _, unit = shape(key).partition(" ")
    return form + " " * bool(unit)


def _outermost(readings: list[Reading], matched: set[tuple[int, int]]) -> list[Reading]:
    """The numbers that found no equal and are no part of a longer one, each with its likeliest key of a kind."""
    plain = [
        r
        for r in readings
        if _kind(r.key).rstrip() in _RESTYLED and not r.key.partition(" ")[2][:1].isdigit() and "+" not in r.key
    ]
    found: dict[tuple[int, int, str], Reading] = {}
    for is_amount in (False, True):
        reach, span = 0, (0, 0)
        for reading in sorted((r for r in plain if (" " in r.key) == is_amount), key=lambda r: (r.start, -r.stop)):
            if reading.stop > reach:
                reach, span = reading.stop, (reading.start, reading.stop)
            if reading[:2] == span and span not in matched:
                found.setdefault((*span, _kind(reading.key)), reading)
    return sorted(found.values())
