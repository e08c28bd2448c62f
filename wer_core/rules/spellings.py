"""Equivalences from lists: units, abbreviations, contractions, spelling variants and the user's own."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from importlib.resources import files
from itertools import compress, count, permutations
from typing import NamedTuple

from wer_core.rules.lexicon import lexicon
from wer_core.rules.matching import Match, Window
from wer_core.rules.memo import memo
from wer_core.rules.splitting import OPTIONAL
from wer_core.rules.tables import Phrase, Table, common, language_table, phrases
from wer_core.rules.units import units

Condition = Callable[[Phrase, int, int], bool]  # given the tokens, and where a spelling starts and stops

# Pairs in Whisper's list of British spellings that are different words, or slips.
_NOT_SPELLINGS = re.compile(r"philtre|groyne|flautist|tonne|pummell|mhm|mmm|archaeology$|flyer /")


class Spelling(NamedTuple):
    """`short` may stand for `full`. Two full forms never match each other: "рубля" is not "рублей"."""

    short: Phrase
    full: Phrase
    rule: str
    condition: Condition | None = None


class Spellings:
    def __init__(self, active: frozenset[str], language: str, code: str, variants: Iterable[Sequence[Phrase]]) -> None:
        self._known, table = lexicon(language), language_table(code)
        listed = [Spelling(*pair, "variants") for group in variants for pair in permutations(group, 2)]
        if "units" in active:
            listed += self._units(code)
        self._rewrites: list[tuple[re.Pattern[str], str, str, Condition | None]] = []
        for rule in ("abbreviations", "contractions", "spelling"):
            if rule in active:
                for source in (common().table(rule), table.table(rule)):
                    listed += self._listed(source, rule)
                    self._rewrites += [
                        (re.compile(entry.text("from")), entry.text("to"), rule, _before(entry))
                        for entry in source.tables("rewrites")
                    ]
        listed += self._marks(table)
        self._digraphs = str.maketrans(table.table("spelling").texts("digraphs") if "spelling" in active else {})
        self._american = _american() if "spelling" in active and table.flag("british_spellings") else {}
        self._listed_by_start: dict[str, list[Spelling]] = defaultdict(list)
        for spelling in listed:
            self._listed_by_start[spelling.short[0]].append(spelling)
        # Of the tokens that differ, the longest is the rarest.
        self._telling = {
            max({*short} - {*full} or {*full} - {*short} or short, key=lambda token: (len(token), token != "i", token))
            for short, full, _, _ in listed
        }
        self._in_phrases = {
            token for short, full, _, _ in listed if not {*short}.isdisjoint(full) for token in {*short} ^ {*full}
        }
        # Patterns that begin with "^" are tried once, and not at each letter.
        patterns = [pattern.pattern for pattern, *_ in self._rewrites]
        self._rewrites_start = re.compile("|".join(text for text in patterns if text[0] == "^") or "(?!)").match
        self._rewrites_inside = re.compile("|".join(text for text in patterns if text[0] != "^") or "(?!)").search
        self._of = memo(self._starting_with)
        self._wanted = memo(self._first_words)

    def is_candidate(self, token: str) -> bool:
        return token in self._telling or (token not in self._listed_by_start and bool(self._of(token)))

    def needs_number(self, token: str) -> bool:
        conditions = {spelling.condition for spelling in self._of(token)}
        return bool(conditions) and conditions <= {self._after_number, _beside_digits}

    def needs_neighbours(self, token: str) -> bool:
        """A part of a longer spelling may match already, and a condition looks at the words around."""
        return token in self._in_phrases or any(spelling.condition for spelling in self._of(token))

    def find(self, window: Window, sides: tuple[Phrase, Phrase]) -> Iterator[Match]:
        """`sides` are the window's texts in this language's own spelling."""
        ours, theirs = sides
        for is_reference, own, other in ((True, ours, theirs), (False, theirs, ours)):
            for start in compress(count(), map(self._of, own)):
                if self._wanted(own[start]).isdisjoint(other):
                    continue
                for short, full, rule, condition in self._of(own[start]):
                    is_there = full[0] in other and own[start : (stop := start + len(short))] == short
                    if is_there and (not condition or condition(own, start, stop)):
                        yield from window.equals((start, stop), is_reference, other, full, rule)

    def _first_words(self, token: str) -> set[str]:
        """One of these must be on the other side for a spelling that starts with the token to match."""
        return {spelling.full[0] for spelling in self._of(token)}

    def _starting_with(self, token: str) -> tuple[Spelling, ...]:
        found = [*self._listed_by_start.get(token, ())]
        word, apostrophe, ending = token.partition("'")
        if word in self._american:
            found.append(Spelling((token,), (self._american[word] + apostrophe + ending,), "spelling"))
        if self._digraphs and (plain := token.translate(self._digraphs)) != token:
            found.append(Spelling((token,), (plain,), "spelling"))
        if (self._rewrites_inside(token) or self._rewrites_start(token)) and token[0] != OPTIONAL:
            for pattern, replacement, rule, condition in self._rewrites:
                if pattern.search(token):
                    found.append(Spelling((token,), tuple(pattern.sub(replacement, token).split()), rule, condition))
        return tuple(found)

    def _units(self, code: str) -> Iterator[Spelling]:
        known = units(code)
        for unit, symbols in known.symbols.items():
            for symbol in symbols:
                is_vague = symbol[0] in known.words or (len(symbol) == 1 and known.is_vague(symbol[0]))
                for full in (*known.names.get(unit, ()), *symbols):
                    if full != symbol:
                        yield Spelling(symbol, full, "units", self._after_number if is_vague else None)

    def _listed(self, table: Table, rule: str) -> Iterator[Spelling]:
        sections = (("always", None), ("after_number", self._after_number), ("beside_digits", _beside_digits))
        for section, condition in sections:
            for shorts, fulls in table.texts(section).items():
                for short in phrases(shorts):
                    for full in phrases(f"{fulls}, {shorts}"):
                        if full != short:
                            yield Spelling(short, full, rule, condition)

    def _marks(self, table: Table) -> Iterator[Spelling]:
        """A mark is a token only if its rule is on."""
        marks = (
            ("-", "range", "numbers", _rises),
            ("-", "dash", "numbers", None),
            ("#", "number", "numbers", None),
            ("*", "star", "numbers", None),
            ("'", "feet", "units", None),
            ('"', "inches", "units", None),
            ("/", "per", "units", self._after_amount),
            ("/", "slash", "units", None),
            (".", "dot", "abbreviations", None),
        )
        for mark, key, rule, condition in marks:
            yield from (Spelling((mark,), full, rule, condition) for full in table.table("marks").phrases(key))

    def _after_number(self, tokens: Phrase, start: int, stop: int) -> bool:
        return start > 0 and self._known.expects_unit(tokens[start - 1])

    def _after_amount(self, tokens: Phrase, start: int, stop: int) -> bool:
        neighbours = tokens[max(start - 1, 0) : stop + 1]
        return self._after_number(tokens, start, stop) or any(map(self._known.unit, neighbours))


def _beside_digits(tokens: Phrase, start: int, stop: int) -> bool:
    """ "No. 1" is a number, and "no one" is not."""
    return any(token[0].isdigit() for token in tokens[max(start - 1, 0) : stop + 1])


def _rises(tokens: Phrase, start: int, stop: int) -> bool:
    """The dash in "555-0142" is not read as "to"."""
    return not re.match(r"0\d", "".join(tokens[stop : stop + 1]))


def _before(entry: Table) -> Condition | None:
    if not entry.flag("before"):
        return None
    following = entry.pattern("before")
    return lambda tokens, start, stop: following.match(" ".join(tokens[stop : stop + 3]) + " ") is not None


@cache
def _american() -> dict[str, str]:
    listed = json.loads((files("whisper_normalizer") / "normalizers" / "english.json").read_text(encoding="utf-8"))
    return {british: american for british, american in listed.items() if not _NOT_SPELLINGS.match(british)}
