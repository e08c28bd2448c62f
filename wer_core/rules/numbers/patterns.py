"""Decimals, times, dates, fractions and amounts, built from smaller readings by a language's patterns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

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
    "price": r"P(.*)",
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
_COMPILED = {name: re.compile(pattern) for name, pattern in _SLOTS.items()}
_FIELD = re.compile(r"\{(\d+-)?(\w+)([-+]\d+)?(?::0(\d))?\}")

Values = tuple[tuple[str, str], ...]


@dataclass(eq=False)
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[tuple[str, str], "_Node"] = field(default_factory=dict)  # by name and kind
    keys: list[tuple[str, bool, bool]] = field(default_factory=list)  # the template, is it spoken, has it no word
    can_end: bool = False  # whether a pattern ends with one of its slots


@lru_cache(maxsize=50_000)
def _fillable(node: _Node, key: str) -> list[tuple[str, str, _Node]]:
    """The node's slots that take this key, each with its value and where it leads."""
    matches = [(name, _COMPILED[kind].fullmatch(key), child) for (name, kind), child in node.slots.items()]
    return [(name, found[found.lastindex or 0], child) for name, found, child in matches if found]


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
        for index, item in enumerate(pattern, 1):
            if item.startswith("{"):
                name = item[1:-1]
                node.can_end |= index == len(pattern)
                node = node.slots.setdefault((name, name.rstrip("23")), _Node())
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
        search, root = _Search([*texts, ""], [*chart, []], breaks, counted), self._root
        for start in reversed(range(len(texts))):
            search.start = start
            if first := root.words.get(texts[start]):
                search.complete(first, start + 1, (), False, False)
            if chart[start]:
                search.fill(root, chart[start], (), False, False)  # which grow as they are gone through


@dataclass(slots=True)
class _Search:
    texts: list[str]
    chart: list[list[Reading]]
    breaks: set[int]
    counted: set[int]
    start: int = 0

    def fill(self, node: _Node, readings: list[Reading], values: Values, is_spoken: bool, is_inside: bool) -> None:
        for _, stop, key, is_words in readings:
            word, has_more = self.texts[stop], self.chart[stop]
            if not word and not node.can_end:
                continue
            for name, value, child in _fillable(node, key):
                if child.keys or word in child.words or (has_more and child.slots):
                    is_barred = (is_words and name == "symbol") or (is_inside and not name.endswith("scale"))
                    if not is_barred and (not values or dict(values).get(name, value) == value):
                        is_speech = is_spoken or (is_words and name != "measure")
                        self.complete(child, stop, (*values, (name, value)), is_speech, stop not in self.breaks)

    def complete(self, node: _Node, at: int, values: Values, is_spoken: bool, is_inside: bool) -> None:
        for template, is_speech, is_bare in node.keys:
            # "two fifty" is a price or a time, but "two fifty milligram tablets" is a count and a dose.
            if not (is_bare and at in self.counted):
                reading = Reading(self.start, at, _key(template, values), is_spoken or is_speech)
                if reading not in self.chart[self.start]:
                    self.chart[self.start].append(reading)
        if child := node.words.get(self.texts[at]):
            self.complete(child, at + 1, values, is_spoken, False)
        if node.slots and self.chart[at]:
            self.fill(node, self.chart[at], values, is_spoken, is_inside)


@lru_cache(maxsize=8192)
def _key(template: str, values: Values) -> str:
    """Fill in fields such as {h}, {h-1}, {60-m} and {m:02}."""
    known = dict(values)

    def value(found: re.Match[str]) -> str:
        minuend, name, change, width = found.groups()
        text = known[name]
        if minuend:
            text = str(int(minuend[:-1]) - int(text))
        if change:
            text = str(int(text) + int(change) or 12)  # the hour before one is twelve
        return text.zfill(int(width or 0))

    return canonical(_FIELD.sub(value, template))
