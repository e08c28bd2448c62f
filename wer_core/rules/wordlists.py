"""The user's own variants and ignored words: reading them, and finding those that would hide an error."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from wer_core.rules.lexicon import lexicon
from wer_core.rules.normalizer import normalizer
from wer_core.rules.ruleset import Rules
from wer_core.rules.tables import IN_FULL, Phrase

_HEADERS = frozenset(
    {"variant", "variants", "spelling", "word", "words", "term", "from", "to", "canonical", "ignore", "ignored"}
)


def parse_variants(text: str) -> tuple[tuple[str, ...], ...]:
    """A line for each group of equal spellings, parted by "=", or else as a row of a CSV or TSV table."""
    return tuple(row for row in _rows(text) if len(row) > 1)


def parse_ignored(text: str) -> tuple[str, ...]:
    """Words or phrases, parted by lines or commas."""
    return tuple(cell for row in _rows(text) for cell in row)


def risks(rules: Rules, languages: Sequence[str] = ()) -> list[str]:
    """A sentence for each variant or ignored word that would hide a changed number, unit or negation."""
    codes = [code for code in languages if code not in ("", "auto")] or IN_FULL
    found = []
    for group in rules.variants:
        for a, b in combinations(group, 2):
            if harm := next((harm for code in _likeliest(f"{a} {b}", codes) for harm in _harms(a, b, code)), None):
                found.append(f"“{a}” = “{b}” would hide a changed {harm}.")
    for phrase in rules.ignored:
        if harm := next((harm for code in codes for harm in _harms(phrase, "", code)), None):
            found.append(f"Ignoring “{phrase}” would hide a lost {harm}.")
    return found


def _rows(text: str) -> Iterator[tuple[str, ...]]:
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines()]
    for index, line in enumerate(line for line in lines if line and not line.startswith("# ")):
        if "=" in line or "->" in line or "→" in line:
            cells = re.split(r"=>?|->|→", line)
        else:
            delimiter = next((mark for mark in "\t;" if mark in line), ",")
            cells = next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True))
        row = tuple(filter(None, map(str.strip, cells)))
        if index or "=" in line or len(row) < 2 or not _HEADERS.issuperset(map(str.lower, row)):
            yield row


def _likeliest(text: str, languages: Sequence[str]) -> list[str]:
    """The languages that know most of the words. To German, "25" = "twenty five" would lose a number."""

    def known(language: str) -> int:
        words = lexicon(language)
        tokens = normalizer(Rules(), language).tokenize(text)
        return sum(bool(words.is_number(token) or words.is_negation(token) or words.unit(token)) for token in tokens)

    most = max(map(known, languages))
    return [language for language in languages if known(language) == most]


def _harms(a: str, b: str, language: str) -> Iterator[str]:
    standard, known = normalizer(Rules(), language), lexicon(language)
    ours, theirs = standard.tokenize(a), list(standard.tokenize(b))
    # What the standard rules would equate anyway is no harm.
    for start, stop, tokens, _ in reversed(standard.equate([(ours, tuple(theirs))])[0]):
        theirs[start:stop] = tokens
    sides = ours, tuple(theirs)
    if len({sum(map(known.is_negation, side)) for side in sides}) > 1:
        yield "negation"
    if len({_numbers(side, language) for side in sides}) > 1:
        yield "number"
    units = [tuple(unit for token in side if (unit := known.unit(token)) and (len(token) > 1 or b)) for side in sides]
    if units[0] != units[1] and (not b or all(units)):
        yield "unit"


def _numbers(tokens: Phrase, language: str) -> tuple[str, ...]:
    known = lexicon(language)
    numbers = tuple(filter(known.is_number, tokens))
    whole = known.value(tokens) or (numbers and known.value(numbers))
    return (whole,) if whole else tuple(known.value([token]) or token for token in numbers)
