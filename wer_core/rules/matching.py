"""Chooses, among all the places where two spellings could be equated, those that fit one alignment."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, count
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from wer_core.rules.splitting import OPTIONAL
from wer_core.rules.tables import Phrase

EQUAL = -0.01  # a bonus, so that a true equivalence wins a tie
UNEQUAL = 0.995  # a wrong number: just under a substitution, so that it is always respelled
ABSORBED = 0.001
NEAREST = 4  # places on the other side that one span is tried at
LOOK_BACK = 40  # earlier matches that one may follow, which keeps long windows linear

Span = tuple[int, int]


class Match(NamedTuple):
    """`hypothesis[c:d]` would become `tokens`, and stand against `reference[a:b]`."""

    a: int
    b: int
    c: int
    d: int
    tokens: Phrase
    rule: str
    cost: float = EQUAL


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
    # A character for each token, as strings are compared many times quicker.
    symbols = dict(zip({*window.reference, *window.hypothesis}, map(chr, count()), strict=False))
    said, said_at = _encode(window.reference, symbols, window.has_optional)
    heard, heard_at = _encode(window.hypothesis, symbols, window.has_optional)
    distance = Levenshtein.distance
    matches.sort()
    costs: list[float] = []
    before: list[int] = []
    best, last = float(distance(said, heard)), -1
    for index, (a, _, c, _, _, _, own) in enumerate(matches):
        i, j = said_at[a], heard_at[c]
        # Far into a long window, only a chain of earlier matches can lead here.
        cost, previous = float(distance(said[:i], heard[:j]) if index < LOOK_BACK else i + j), -1
        for earlier in range(index - 1, max(index - LOOK_BACK, 0) - 1, -1):
            other = matches[earlier]
            if other.b <= a and other.d <= c and costs[earlier] < cost:
                total = costs[earlier] + distance(said[said_at[other.b] : i], heard[heard_at[other.d] : j])
                if total < cost:
                    cost, previous = total, earlier
        costs.append(cost + own)
        before.append(previous)
    for index in range(len(matches) - 1, max(len(matches) - 4 * LOOK_BACK, 0) - 1, -1):
        if costs[index] < best:
            match = matches[index]
            total = costs[index] + distance(said[said_at[match.b] :], heard[heard_at[match.d] :])
            if total < best:
                best, last = total, index
    chain = []
    while last >= 0:
        chain.append(matches[last])
        last = before[last]
    return chain[::-1]


def _encode(tokens: Phrase, symbols: dict[str, str], has_optional: bool) -> tuple[str, Sequence[int]]:
    """The counted tokens, and where each token falls among them."""
    if not has_optional:
        return "".join(map(symbols.__getitem__, tokens)), range(len(tokens) + 1)
    places = list(accumulate([token[0] != OPTIONAL for token in tokens], initial=0))
    return "".join(map(symbols.__getitem__, counted(tokens))), places
