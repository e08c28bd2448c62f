"""Decimals, times, dates, fractions and amounts, built from smaller readings by a language's patterns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from wer_core.rules.memo import memo
from wer_core.rules.numbers.keys import NUMBER, Reading, canonical
from wer_core.rules.tables import Table, expand, phrases

_DAY = r"0?([1-9]|[12]\d|3[01])"
# What a slot takes: a key that matches, of which the first group that took part is the slot's value.
_SLOTS = {
    "n": r"(\d+)",
    "digit": r"(\d)",
    "nonzero": r"([1-9])",
    "digits": r"[#_](\d+)",
    "pair": r"[#_](\d\d)",
    "hundredths": r"(\d\d?)|#(0\d)",
    "count": r"(\d+)|#([1-9]\d\d)",
    "hundreds": r"#([1-9]\d\d)",
    "x": f"({NUMBER})",
    "size": r"(\d+(?:\.\d+)?)",
    "decimal": r"(-?\d+\.\d+)",
    "ordinal": r"(\d+)\.",
    "denominator": r"([3-9]|\d\d+)\.",
    "fraction": r"(\d/\d\d?)",
    "h": r"(1?\d|2[0-4])|#0(\d)",
    "nth_hour": r"([1-9]|1[0-2])\.",
    "m": r"([1-5]?\d)|#0(\d)",
    "tens": r"([1-5]\d)",
    "mm": r"[#_]([0-5]\d)",
    "time": r"_clock (.*)",  # in digits
    "day": rf"{_DAY}\.?|#0([1-9])",
    "nth_day": rf"{_DAY}\.",
    "month": r"_month (\d+)",
    "nth_month": r"(1[0-2]|[1-9])\.?|#0([1-9])",
    "year": r"#?([12]\d{3})\.?|[#_]?(\d\d)\.?",
    "scale": r"_scale (\d+)",
    "large_scale": r"_scale ([3-9]|\d\d)",
    "unit": r"_(?:unit|currency) (.*)",
    "currency": r"_currency (.*)",
    "measure": r"_(?:unit|currency) (.*)",  # a unit whose name leaves the reading a written one
    "figure": r"_figure (.*)",  # a decimal in digits
    "sign": r"_currency (.*)|_unit ([%‰])",
    "symbol": r"_currency (.*)|_unit ([%‰])",  # a sign that is no word, and so may stand before its number
}
_MATCHERS = [(kind, re.compile(pattern).fullmatch) for kind, pattern in _SLOTS.items()]
_ANY_SLOT = re.compile("|".join(_SLOTS.values()))
_BITS = {kind: 1 << index for index, kind in enumerate(_SLOTS)}  # a set of kinds is an int
_FIELD = re.compile(r"\{(\d+-)?(\w+)([-+]\d+)?(?::0(\d))?\}")

Values = tuple[tuple[str, str], ...]


@dataclass(eq=False)
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[tuple[str, str], "_Node"] = field(default_factory=dict)  # by name and kind
    keys: list[tuple[str, bool, bool]] = field(default_factory=list)  # the template, is it spoken, has it no word
    kinds: int = 0  # of its slots


@memo
def _as_slot(key: str) -> tuple[int, dict[str, str]]:
    """The kinds of slot that take this key, and its value in each."""
    kinds, values = 0, {}
    for kind, match in _MATCHERS if _ANY_SLOT.fullmatch(key) else ():
        if found := match(key):
            kinds |= _BITS[kind]
            values[kind] = found[found.lastindex or 0]
    return kinds, values


@memo
def _ways_on(step: tuple[_Node, int, str, int]) -> list[tuple[str, str, _Node]]:
    """The node's slots of these kinds after which a pattern can end or go on. Most numbers ask alike."""
    node, kinds, next_word, next_kinds = step
    return [
        (name, kind, child)
        for (name, kind), child in node.slots.items()
        if _BITS[kind] & kinds and (child.keys or next_word in child.words or child.kinds & next_kinds)
    ]


class Patterns:
    """All patterns in one tree, so that those with the same start are tried together."""

    def __init__(self, tables: Sequence[Table]) -> None:
        self._root = _Node()
        self.words: set[str] = set()
        self.first_words: set[str] = set()
        self.last_words: set[str] = set()
        self.numbers: set[str] = set()  # words such as "half", which give a number with no numeral
        for table in tables:
            for section, is_spoken in (("spoken", True), ("written", False)):
                for listing, keys in table.texts(section).items():
                    for pattern in phrases(listing):
                        self._add(pattern, expand(keys), is_spoken)

    def _add(self, pattern: Sequence[str], keys: list[str], is_spoken: bool) -> None:
        node = self._root
        for item in pattern:
            if item.startswith("{"):
                name, kind = item[1:-1], item[1:-1].rstrip("23")
                node.kinds |= _BITS[kind]
                node = node.slots.setdefault((name, kind), _Node())
            else:
                node = node.words.setdefault(item, _Node())
                self.words.add(item)
        self.first_words.add(pattern[0])
        self.last_words.add(pattern[-1])
        if self.words.issuperset(pattern):
            self.numbers.add(max(pattern, key=len))
        is_bare = is_spoken and all(item.startswith("{") for item in pattern)
        node.keys += [(key, is_spoken, is_bare) for key in keys]

    def extend(self, texts: Sequence[str], chart: list[list[Reading]], breaks: set[int], counted: set[int]) -> None:
        """Add to each position's readings. Going from the right, whatever can follow a slot is there already.

        `breaks` are the positions that are not inside a number, and `counted` those where a unit or the like starts.
        """
        words = [text if text in self.words else "" for text in (*texts, "")]
        search, root = _Search(words, chart, [0] * len(words), breaks, counted), self._root
        for start in reversed(range(len(texts))):
            search.start = start
            if first := root.words.get(words[start]):
                search.complete(first, start + 1, (), False, False)
            if chart[start]:
                search.kinds[start] = search.fill(root, start, (), False, False)


@dataclass(slots=True)
class _Search:
    words: list[str]  # "" for one that no pattern has
    chart: list[list[Reading]]
    kinds: list[int]  # of slot, that the readings at each position could fill
    breaks: set[int]
    counted: set[int]
    start: int = 0

    def fill(self, node: _Node, at: int, values: Values, is_spoken: bool, is_inside: bool) -> int:
        """Try the readings at a position in the node's slots, new ones too, and return all the kinds they are of."""
        seen = 0
        for _, stop, key, is_words in self.chart[at]:
            kinds, value_as = _as_slot(key)
            seen |= kinds
            if not kinds & node.kinds:
                continue
            for name, kind, child in _ways_on((node, kinds, self.words[stop], self.kinds[stop])):
                if (is_words and name == "symbol") or (is_inside and not name.endswith("scale")):
                    continue
                value = value_as[kind]
                if not values or dict(values).get(name, value) == value:
                    is_speech = is_spoken or (is_words and name != "measure")
                    self.complete(child, stop, (*values, (name, value)), is_speech, stop not in self.breaks)
        return seen

    def complete(self, node: _Node, at: int, values: Values, is_spoken: bool, is_inside: bool) -> None:
        for template, is_speech, is_bare in node.keys:
            # "two fifty" is a price or a time, but "two fifty milligram tablets" is a count and a dose.
            if not (is_bare and at in self.counted):
                reading = self.start, at, _key(template, values), is_spoken or is_speech
                if reading not in self.chart[self.start]:
                    self.chart[self.start].append(reading)
        if child := node.words.get(self.words[at]):
            self.complete(child, at + 1, values, is_spoken, False)
        if node.kinds & self.kinds[at]:
            self.fill(node, at, values, is_spoken, is_inside)


@cache
def _fields(template: str) -> tuple[str, list[tuple[str, str, str, str]]]:
    return _FIELD.sub("{}", template), _FIELD.findall(template)


@lru_cache(maxsize=8192)
def _key(template: str, values: Values) -> str:
    """Fill in fields such as {h}, {h-1}, {60-m} and {m:02}."""
    known, (form, fields), texts = dict(values), _fields(template), []
    for minuend, name, change, width in fields:
        text = known[name]
        if minuend:
            text = str(int(minuend[:-1]) - int(text))
        if change:
            text = str(int(text) + int(change) or 12)  # the hour before one is twelve
        texts.append(text.zfill(int(width)) if width else text)
    return canonical(form.format(*texts))
