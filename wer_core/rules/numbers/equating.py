"""Pairs the numbers of two texts."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, pairwise

from propcache.api import cached_property
from rapidfuzz.distance import Levenshtein

from wer_core.rules.matching import EQUAL, NEAREST, UNEQUAL, Match, Span, Window, choose, counted
from wer_core.rules.memo import memo
from wer_core.rules.numbers.keys import ONLY_AGAINST_SPEECH, Reading, shape
from wer_core.rules.numbers.reading import read
from wer_core.rules.numbers.restyling import Restyler
from wer_core.rules.numbers.searching import with_spelled
from wer_core.rules.numbers.vocabulary import Vocabulary, has_written
from wer_core.rules.splitting import MARKS
from wer_core.rules.tables import Phrase
from wer_core.rules.units import is_currency

LONGEST_RUN = 48  # tokens read together, which bounds the work on endless lists of numbers
MOST_MATCHES = 12  # of two runs, above which only the best chain is kept
_RESTYLED = frozenset({"9", "9.", "9:9", "9/9"})

Spans = tuple[int, int, int, int]


class Numbers:
    def __init__(self, active: frozenset[str], vocabulary: Vocabulary, tokenize: Callable[[str], Phrase]) -> None:
        self._active, self._vocabulary, self._tokenize = active, vocabulary, tokenize
        self._compare = lru_cache(maxsize=20_000)(self._compare_runs)

    def find(self, window: Window, sides: tuple[Phrase, Phrase]) -> Iterator[Match]:
        """Run against run, as the same pairs come up again and again."""
        ours, theirs = sides
        if not has_written(ours + theirs) or not (others := self._runs(theirs)):
            return
        for a, b in self._runs(ours):
            for c, d in window.near(a, True, others):
                if (said := window.reference[a:b]) != (heard := window.hypothesis[c:d]):
                    yield from _moved(self._compare(said, heard, ours[a:b], theirs[c:d]), a, c)

    def _runs(self, tokens: Phrase) -> list[Span]:
        # Where no table lists the number words, any word may be one.
        is_listed = self._vocabulary.has_numerals or not self._vocabulary.code
        runs = self._vocabulary.runs(tokens) if is_listed else [(0, len(tokens))]
        # A long run is read in pieces, which overlap by half so that no number is cut in all of them.
        if len(tokens) <= LONGEST_RUN:
            return runs
        half = LONGEST_RUN // 2
        return [(at, min(at + LONGEST_RUN, b)) for a, b in runs for at in range(a, max(b - half, a + 1), half)]

    def _compare_runs(self, reference: Phrase, hypothesis: Phrase, ours: Phrase, theirs: Phrase) -> list[Match]:
        """`ours` and `theirs` are the same tokens in the spelling of the language's lists."""
        matches = self._matches(reference, hypothesis, ours, theirs)
        if len(ours) + len(theirs) >= LONGEST_RUN:  # a long list has too many places to part it
            return matches
        mirrored = ((a, b, c, d) for c, d, a, b in self._beside_shared_words(theirs, ours))
        for a, b, c, d in chain(self._beside_shared_words(ours, theirs), mirrored):
            found = self._matches(reference[a:b], hypothesis[c:d], ours[a:b], theirs[c:d])
            matches += _moved([match for match in found if match[-1] == EQUAL], a, c)
        return matches

    def _beside_shared_words(self, written: Phrase, spoken: Phrase) -> Iterator[Spans]:
        """Digits next to a number word show where a number ends: "2020. One of" parts "twenty twenty one of"."""
        parts, scales = self._vocabulary.numerals.parts, self._vocabulary.grammar.scales
        for at, pair in enumerate(pairwise(written), 1):
            last, first = parts(pair[0])[-1], parts(pair[1])[0]
            if last.ending is not None and first.value is not None and first.value not in scales:
                for cut in _places(pair[1], spoken, at):
                    yield 0, at, 0, cut
            elif last.value is not None and first.ending is not None:
                for cut in _places(pair[0], spoken, at):
                    yield at, len(written), cut + 1, len(spoken)

    def _matches(self, reference: Phrase, hypothesis: Phrase, ours: Phrase, theirs: Phrase) -> list[Match]:
        if not ours or not theirs or not has_written(ours + theirs):
            return []
        said, heard = read(ours, self._vocabulary), read(theirs, self._vocabulary)
        if not self._vocabulary.has_numerals:
            search = partial(with_spelled, vocabulary=self._vocabulary, tokenize=self._tokenize)
            said, heard = search(ours, said, heard), search(theirs, heard, said)
        if not said or not heard:
            return []
        window = Window(reference, hypothesis)
        pairs = _equal_pairs(window, said, heard)
        matches: list[Match] = []
        starts = {(a, c, key) for (a, _, c, _), key in pairs.items()}
        for (a, b, c, d), key in pairs.items():
            # With the number first on both sides, an amount is no more than that number and a unit.
            number, _, unit = key.partition(" ")
            if (a, c, number) in starts and unit in self._vocabulary.units.symbols:
                continue
            if ours[a:b] != theirs[c:d] and (rule := self._rule(ours[a:b], theirs[c:d], key)):
                swaps = {} if key[0] == "C" else self._other_words(ours[a:b], theirs[c:d])
                tokens = reference[a:b]
                if swaps:
                    tokens = tuple(hypothesis[c + swaps[at]] if at in swaps else own for at, own in enumerate(tokens))
                matches.append((a, b, c, d, counted(tokens), rule, EQUAL + len(swaps)))
        # A wrong number is not respelled where the new words would lack the capitals or script of the old,
        # nor in the pieces of a long list, most of which do not belong together.
        if (
            (0, len(ours), 0, len(theirs)) not in pairs
            and "numbers" in self._active
            and len(ours) + len(theirs) < LONGEST_RUN
            and (wrong := _unmatched(said, {pair[:2] for pair in pairs}))
            and counted(reference) == tuple([token for token in ours if token not in MARKS])
        ):
            matches += self._unequal(window, wrong, _unmatched(heard, {pair[2:] for pair in pairs}))
        return choose(window, matches) if len(matches) > MOST_MATCHES else matches

    def _rule(self, ours: Phrase, theirs: Phrase, key: str) -> str | None:
        rule, is_number = "numbers", self._vocabulary.numerals.is_number
        if " " in key and not key[-1].isdigit():  # an amount
            if "units" not in self._active:
                return None
            if list(filter(is_number, ours)) == list(filter(is_number, theirs)):
                rule = "units"
        return rule if rule in self._active else None

    def _other_words(self, ours: Phrase, theirs: Phrase) -> dict[int, int]:
        """A word that both sides spell out is compared as a word: "5 тысяч" is not "пять тысячи"."""
        sense, shift = self._vocabulary.sense, len(theirs) - len(ours)
        # Only in the same place from the end, since "1,2 Millionen" is rightly said "eine Million zweihunderttausend".
        return {
            at: at + shift
            for at in range(max(-shift, 0), len(ours))
            if ours[at] != theirs[at + shift] and sense(ours[at]) and sense(ours[at]) == sense(theirs[at + shift])
        }

    def _unequal(self, window: Window, said: list[Reading], heard: list[Reading]) -> Iterator[Match]:
        for a, b, key, is_spoken in said:
            for c, d, other_key, is_also_spoken in window.near(a, True, heard):
                is_same_style = is_spoken == is_also_spoken and (is_spoken or b - a == 1 == d - c)
                if is_same_style or _kind(key) != _kind(other_key):
                    continue
                restyle = partial(self._restyle, window, (a, b, c, d), key, other_key)
                is_price, is_string = (mark in (key[0], other_key[0]) for mark in "C#")
                if is_price or (is_string and b - a > 1):
                    # At its true cost, since its parts may be better paired one by one.
                    tokens = restyle()
                    errors = min(Levenshtein.distance(window.said(a, b), way) for way in (tokens, window.heard(c, d)))
                    yield a, b, c, d, tokens, "numbers", UNEQUAL + max(errors - 1, 0)
                else:
                    yield a, b, c, d, restyle, "numbers", UNEQUAL

    def _restyle(self, window: Window, spans: Spans, key: str, other_key: str) -> Phrase:
        a, b, c, d = spans
        said, heard = window.said(a, b), window.heard(c, d)
        tokens = self._restyler.restyle(said, key, heard, other_key)
        if not tokens or _would_match(tokens, window, a, b):
            return heard
        # With digits on both sides the style may be the same already, as in "$5M" and "$4M".
        has_digits = has_written(said) and has_written(heard)
        return min(tokens, heard, key=partial(Levenshtein.distance, said)) if has_digits else tokens

    @cached_property
    def _restyler(self) -> Restyler:
        return Restyler(self._vocabulary, self._tokenize)


def _equal_pairs(window: Window, said: Sequence[Reading], heard: Sequence[Reading]) -> dict[Spans, str]:
    by_key: dict[str, list[Reading]] = {}
    for reading in heard:
        by_key.setdefault(reading[2], []).append(reading)
    pairs = {}
    for a, b, key, is_spoken in said:
        if others := by_key.get(key):
            for c, d, _, is_also_spoken in window.near(a, True, others):
                if is_spoken != is_also_spoken or not (is_spoken or key[0] in ONLY_AGAINST_SPEECH):
                    pairs[a, b, c, d] = key
    return pairs


def _moved(matches: list[Match], a: int, c: int) -> list[Match]:
    return [(a + i, a + j, c + k, c + m, tokens, rule, cost) for i, j, k, m, tokens, rule, cost in matches]


def _places(word: str, tokens: Phrase, near: int) -> list[int]:
    return sorted((at for at, token in enumerate(tokens) if token == word), key=lambda at: abs(at - near))[:NEAREST]


def _would_match(tokens: Phrase, window: Window, a: int, b: int) -> bool:
    """Whether a wrong number, respelled, would pass for the reference's number and the words around it."""
    starts = range(max(b - len(tokens), 0), a + 1)
    return tokens == window.said(a, b) or any(window.reference[at : at + len(tokens)] == tokens for at in starts)


@memo
def _kind(key: str) -> str:
    """A number, ordinal, time or fraction, with a space after it if it is an amount. "" for what is not restyled."""
    is_price = key[0] == "C" and is_currency(key.partition(" ")[2])
    form, _, unit = shape(key[is_price:]).partition(" ")
    return form + " " * bool(unit) if form in _RESTYLED and not unit.startswith(("9", "of")) and "+" not in unit else ""


def _unmatched(readings: tuple[Reading, ...], matched: set[Span]) -> list[Reading]:
    return [reading for reading in _outermost(readings) if reading[:2] not in matched]


@lru_cache(maxsize=20_000)
def _outermost(readings: tuple[Reading, ...]) -> list[Reading]:
    """The numbers, amounts and spoken prices that are part of no longer one, each with its likeliest keys."""
    found: dict[tuple[int, int, str], Reading] = {}
    spans: dict[tuple[bool, bool], Span] = {}
    for reading in sorted(readings, key=lambda reading: (reading[0], -reading[1])):
        start, stop, key, is_spoken = reading
        if (kind := _kind(key)) and (is_spoken or key[0] != "C"):
            level = kind[-1] == " ", key[0] == "C"
            if level not in spans or stop > spans[level][1]:
                spans[level] = start, stop
            if (start, stop) == spans[level]:
                found.setdefault((start, stop, kind), reading)
    return list(found.values())
