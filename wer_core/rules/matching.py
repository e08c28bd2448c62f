"""Chooses, among all the places where two spellings could be equated, those that fit one alignment."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Sequence
from itertools import accumulate, compress, count, groupby
from math import inf
from operator import itemgetter
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from wer_core.rules.splitting import OPTIONAL
from wer_core.rules.tables import Phrase

EQUAL = -0.01  # a bonus, so that a true equivalence wins a tie
UNEQUAL = 0.995  # a wrong number: just under a substitution, so that it is always respelled
ABSORBED = 0.001
NEAREST = 4  # places on the other side that one span is tried at
LOOK_BACK = 16  # earlier places that a match may follow on from, which keeps long windows linear

Span = tuple[int, int]


class Match(NamedTuple):
    """`hypothesis[c:d]` would become `tokens`, and stand against `reference[a:b]`."""

    a: int
    b: int
    c: int
    d: int
    tokens: Phrase | Callable[[], Phrase]  # put off where it takes work, as most matches are not chosen
    rule: str
    cost: float = EQUAL


_Chain = tuple[Match, "_Chain"] | None  # the last match, and those before it
_start = itemgetter(0, 2)


class Places(dict[Phrase, list[int]]):
    """Where each phrase starts in a text, found when first asked for."""

    def __init__(self, tokens: Phrase) -> None:
        self._tokens = tokens

    def __missing__(self, phrase: Phrase) -> list[int]:
        tokens = self._tokens
        firsts = compress(count(), map(phrase[0].__eq__, tokens))
        starts = self[phrase] = [at for at in firsts if tokens[at : at + len(phrase)] == phrase]
        return starts


class Window:
    """A stretch of both texts, with their optional tokens."""

    def __init__(self, reference: Phrase, hypothesis: Phrase) -> None:
        self.reference, self.hypothesis = reference, hypothesis
        self.has_optional = OPTIONAL in "".join(reference + hypothesis)

    def said(self, a: int, b: int) -> Phrase:
        return counted(self.reference[a:b]) if self.has_optional else self.reference[a:b]

    def heard(self, c: int, d: int) -> Phrase:
        return counted(self.hypothesis[c:d]) if self.has_optional else self.hypothesis[c:d]

    def equal(self, own: Span, other: Span, is_reference: bool, rule: str) -> Match:
        """Equate a span of one side with a span of the other."""
        (a, b), (c, d) = (own, other) if is_reference else (other, own)
        return Match(a, b, c, d, self.said(a, b), rule)

    def near(self, at: int, is_reference: bool, starts: Sequence[int]) -> range:
        """Which of these sorted positions on the other side are worth trying."""
        if len(starts) <= NEAREST:
            return range(len(starts))
        ratio = len(self.hypothesis) / len(self.reference)
        middle = bisect_left(starts, at * ratio if is_reference else at / ratio)
        reach = NEAREST // 2 + min(abs(len(self.hypothesis) - len(self.reference)) // 8, 2 * NEAREST)
        return range(max(middle - reach, 0), min(middle + reach + 1, len(starts)))


def counted(tokens: Phrase) -> Phrase:
    return tuple([token for token in tokens if token[0] != OPTIONAL])


def choose(window: Window, matches: list[Match]) -> list[Match]:
    """The chain of matches that leaves the fewest errors, in order. It is empty if none helps."""
    matches.sort(key=_start)
    if _are_all_gain(window, matches):
        return matches
    # A character for each token, as strings are compared many times quicker.
    symbols = dict(zip({*window.reference, *window.hypothesis}, map(chr, count()), strict=False))
    said, said_at = _encode(window.reference, symbols, window.has_optional)
    heard, heard_at = _encode(window.hypothesis, symbols, window.has_optional)
    distance = Levenshtein.distance
    # For each place in the reference where a chain ends: where in the hypothesis, at what cost, and the chain.
    ends: dict[int, dict[int, tuple[float, _Chain]]] = {0: {0: (0.0, None)}}
    stops = [0]

    def cheapest(a: int, c: int) -> tuple[float, _Chain]:
        i, j, last = said_at[a], heard_at[c], bisect_right(stops, a)
        best: tuple[float, _Chain] = (inf, None)
        for b in reversed(stops[max(last - LOOK_BACK, 0) : last]):
            for d, (cost, chain) in ends[b].items():
                if d <= c and cost < best[0]:
                    total = cost + distance(said[said_at[b] : i], heard[heard_at[d] : j])
                    if total < best[0]:
                        best = total, chain
        return best

    for (a, c), group in groupby(matches, _start):
        before, chain = cheapest(a, c)
        for match in group if before < inf else ():
            if match.b not in ends:
                ends[match.b] = {}
                insort(stops, match.b)
            if before + match.cost < ends[match.b].get(match.d, (inf,))[0]:
                ends[match.b][match.d] = before + match.cost, (match, chain)
    chosen, chain = [], cheapest(len(window.reference), len(window.hypothesis))[1]
    while chain:
        match, chain = chain
        chosen.append(match)
    return chosen[::-1]


def _are_all_gain(window: Window, matches: list[Match]) -> bool:
    """Whether the matches follow one another with the same words between them, as they mostly do."""
    b = d = 0
    for match in matches:
        if match.cost != EQUAL or match.a < b or match.c < d:
            return False
        if window.reference[b : match.a] != window.hypothesis[d : match.c]:
            return False
        b, d = match.b, match.d
    return window.reference[b:] == window.hypothesis[d:]


def _encode(tokens: Phrase, symbols: dict[str, str], has_optional: bool) -> tuple[str, Sequence[int]]:
    """The counted tokens, and where each token falls among them."""
    if not has_optional:
        return "".join(map(symbols.__getitem__, tokens)), range(len(tokens) + 1)
    places = list(accumulate([token[0] != OPTIONAL for token in tokens], initial=0))
    return "".join(map(symbols.__getitem__, counted(tokens))), places
