"""Chooses, among all the places where two spellings could be equated, those that fit one alignment."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count
from math import inf
from operator import itemgetter
from typing import Any, TypeVar

from rapidfuzz.distance import Levenshtein

from wer_core.rules.splitting import OPTIONAL
from wer_core.rules.tables import Phrase

EQUAL = -0.01  # a bonus, so that a true equivalence wins a tie
UNEQUAL = 0.995  # a wrong number: just under a substitution, so that it is always respelled
ABSORBED = 0.001
NEAREST = 4  # places on the other side that one span is tried at
LOOK_BACK = 16  # earlier places that a match may follow on from, which keeps long windows linear
FEW = 5  # matches, up to which encoding a window costs more than it saves

Span = tuple[int, int]
# (a, b, c, d, tokens, rule, cost): `hypothesis[c:d]` would become `tokens`, and stand against `reference[a:b]`.
# Most matches are not chosen, so they are plain tuples, and tokens that take work are put off.
Match = tuple[int, int, int, int, Phrase | Callable[[], Phrase], str, float]
_Chain = tuple[Match, "_Chain"] | None  # the last match, and those before it
_Place = TypeVar("_Place", bound=tuple[Any, ...])  # a span, or more that begins with one
_first = itemgetter(0)
_start = itemgetter(0, 2)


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
        return a, b, c, d, self.said(a, b), rule, EQUAL

    def equals(self, span: Span, is_reference: bool, other: Phrase, phrase: Phrase, rule: str) -> Iterator[Match]:
        """Equate a span of one side with the nearest places of a phrase in `other`, which is the other side."""
        places, at, size = [], -1, len(phrase)
        for _ in range(other.count(phrase[0])):
            at = other.index(phrase[0], at + 1)
            if size == 1 or other[at : at + size] == phrase:
                places.append((at, at + size))
        for place in self.near(span[0], is_reference, places):
            yield self.equal(span, place, is_reference, rule)

    def near(self, at: int, is_reference: bool, places: Sequence[_Place]) -> Sequence[_Place]:
        """Those of these places on the other side that are worth trying. They are in order of their start."""
        if len(places) <= NEAREST:
            return places
        ratio = len(self.hypothesis) / len(self.reference)
        middle = bisect_left(places, at * ratio if is_reference else at / ratio, key=_first)
        reach = NEAREST // 2 + min(abs(len(self.hypothesis) - len(self.reference)) // 8, 2 * NEAREST)
        return places[max(middle - reach, 0) : middle + reach + 1]


def counted(tokens: Phrase) -> Phrase:
    return tuple([token for token in tokens if token[0] != OPTIONAL]) if OPTIONAL in "".join(tokens) else tokens


def choose(window: Window, matches: list[Match]) -> list[Match]:
    """The chain of matches that leaves the fewest errors, in order. It is empty if none helps."""
    matches.sort(key=_start)
    if _are_all_gain(window, matches):
        return matches
    said, said_at = _counted_places(window.reference, window.has_optional)
    heard, heard_at = _counted_places(window.hypothesis, window.has_optional)
    if len(matches) > FEW:
        # A character for each token, as strings are compared many times quicker.
        symbol = dict(zip({*said, *heard}, map(chr, count()), strict=False)).__getitem__
        said, heard = "".join(map(symbol, said)), "".join(map(symbol, heard))
    distance = Levenshtein.distance
    # For each place in the reference where a chain ends: where in the hypothesis, at what cost, and the chain.
    ends: dict[int, dict[int, tuple[float, _Chain]]] = {0: {0: (0.0, None)}}
    stops = [0]

    def cheapest(a: int, c: int) -> tuple[float, _Chain]:
        i, j, last = said_at[a], heard_at[c], bisect_right(stops, a)
        least, best = inf, None
        for b in reversed(stops[last - LOOK_BACK if last > LOOK_BACK else 0 : last]):
            between = said[said_at[b] : i]
            even = j - len(between)
            for d, (cost, chain) in ends[b].items():
                # The difference in length is a bound that saves most comparisons.
                if cost < least and d <= c and cost + abs(even - (start := heard_at[d])) < least:
                    total = cost + distance(between, heard[start:j])
                    if total < least:
                        least, best = total, chain
        return least, best

    last_a = last_c = -1
    for match in matches:
        a, b, c, d, _, _, cost = match
        if c != last_c or a != last_a:
            last_a, last_c, (before, chain) = a, c, cheapest(a, c)
        if before == inf:
            continue
        if b not in ends:
            ends[b] = {}
            insort(stops, b)
        if d not in ends[b] or before + cost < ends[b][d][0]:
            ends[b][d] = before + cost, (match, chain)
    chosen, chain = [], cheapest(len(window.reference), len(window.hypothesis))[1]
    while chain:
        match, chain = chain
        chosen.append(match)
    return chosen[::-1]


def _are_all_gain(window: Window, matches: list[Match]) -> bool:
    """Whether the matches follow one another with the same words between them, as they mostly do."""
    said = heard = 0
    for a, b, c, d, _, _, cost in matches:
        if cost != EQUAL or a < said or c < heard or window.reference[said:a] != window.hypothesis[heard:c]:
            return False
        said, heard = b, d
    return window.reference[said:] == window.hypothesis[heard:]


def _counted_places(tokens: Phrase, has_optional: bool) -> tuple[Sequence[str], Sequence[int]]:
    """The counted tokens, and where each token falls among them."""
    kept = counted(tokens) if has_optional else tokens
    if len(kept) == len(tokens):
        return tokens, range(len(tokens) + 1)
    return kept, list(accumulate([token[0] != OPTIONAL for token in tokens], initial=0))
