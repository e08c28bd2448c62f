"""A fact or a statement, taken apart into clauses, words and the details that must not change."""

from __future__ import annotations

import tomllib
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from propcache.api import cached_property

from wer_core.align.tokenizer import Tokenizer
from wer_core.analysis.key_words.mentions import Mention, mentions_in
from wer_core.analysis.wordlists import wordlist
from wer_core.rules import OPTIONAL, Rules, normalizer
from wer_core.transcript import Transcripts

WORD, FUNCTION_WORD, NEGATION = "word", "function word", "negation"
# One person may be named in all three ways, so each is compared only with its own kind.
NAME, RELATIVE, PRONOUN = "name", "relative", "pronoun"
PATIENT = "patient"  # a note is about the patient unless it says otherwise

_LISTS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
_CLAUSE_ENDS = tuple(",;，；、")
_MARKS = '.,;:!?()"“”„«»，；：、。'


class Term(NamedTuple):
    """A word, or a detail such as a number, a side or a person, in a spelling that can be compared."""

    family: str
    value: str
    written: str
    is_sure: bool = True  # "right" and "one" often mean something else

    @property
    def is_detail(self) -> bool:
        return self.family not in (WORD, FUNCTION_WORD)


@dataclass(frozen=True, eq=False)
class Claim:
    text: str
    clauses: tuple[tuple[Term, ...], ...]
    contrasts: frozenset[int]  # the clauses that open with "but"

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for clause in self.clauses for term in clause)

    @cached_property
    def stems(self) -> frozenset[str]:
        return stems_of(self.terms)


def stems_of(terms: Sequence[Term]) -> frozenset[str]:
    """What they are about, loosely enough to find candidates. A bare "50 mg" is about any number and any unit."""
    words = {term.value[:5] for term in terms if term.family == WORD}
    if not words:
        return kinds_of(terms) or frozenset(term.value for term in terms)
    quantities = {f"{a.value} {b.value}" for a, b in pairwise(terms) if (a.family, b.family) == ("number", "unit")}
    telling = {term.value for term in terms if term.family in ("number", "time") and len(term.value) > 3}
    return frozenset(words | quantities | telling)


def kinds_of(terms: Sequence[Term]) -> frozenset[str]:
    return frozenset(f"<{term.family}>" for term in terms if term.is_detail and term.value != PATIENT)


class _Vocabulary(NamedTuple):
    neutral: frozenset[str]
    joins: frozenset[str]
    contrasts: frozenset[str]
    denials: frozenset[str]
    headings: frozenset[str]
    courtesies: frozenset[str]
    people: dict[str, tuple[str, str]]  # each spelling's family and value


def or_any(language: str) -> str:
    """A short note's language is often unsure. Its "kein" must still be seen, so then all languages apply."""
    return language or ",".join(_LISTS)


def claims(texts: Sequence[str], language: str, speakers: Sequence[str] = ()) -> list[Claim]:
    """Always under the standard rules: whichever ones score the transcripts, "fifty" is 50 here."""
    tokenizer = Tokenizer([normalizer(Rules.of("standard"), language)], np.zeros(len(texts) + len(speakers), np.int64))
    tokens = tokenizer.tokenize(Transcripts.of({str(n): text for n, text in enumerate([*texts, *speakers])}), True)
    folded = [word.removeprefix(OPTIONAL) for word in tokens.words(0, len(tokens))]
    written = tokens.written(np.arange(len(tokens)))
    names = frozenset(folded[tokens.offsets[len(texts)] :])
    rows = [slice(*bounds) for bounds in pairwise(tokens.offsets[: len(texts) + 1].tolist())]
    mentions = _mentions([folded[row] for row in rows], language)
    return [
        _claim(text, _terms(folded[row], written[row], own, language, names), language)
        for text, row, own in zip(texts, rows, mentions, strict=True)
    ]


def is_courtesy(claim: Claim, language: str) -> bool:
    """Such as "Dear colleague" or "Kind regards"."""
    return len(claim.terms) <= 6 and any(term.value in _vocabulary(language).courtesies for term in claim.terms)


def qualifies(heading: Claim, statement: Claim, language: str) -> bool:
    """Whether a heading such as "Allergies" or "Family history" may change what a statement under it means."""
    plain, own = _vocabulary(language).headings, {term.value[:5] for term in statement.terms}
    telling = (term for term in heading.terms if term.family in (WORD, NEGATION, RELATIVE) and term.value != PATIENT)
    return any(term.value not in plain and term.value[:5] not in own for term in telling)


def _mentions(passages: list[list[str]], language: str) -> list[dict[int, Mention]]:
    """Each passage's, by their start. One search of all, with a full stop between them, is many times quicker."""
    starts = list(accumulate((len(passage) + 1 for passage in passages), initial=0))
    found: list[dict[int, Mention]] = [{} for _ in passages]
    for mention in mentions_in([token for passage in passages for token in (*passage, ".")], language):
        row = bisect_right(starts, mention.start) - 1
        found[row][mention.start - starts[row]] = mention._replace(stop=mention.stop - starts[row])
    return found


def _claim(text: str, terms: Iterator[tuple[Term, bool]], language: str) -> Claim:
    known = _vocabulary(language)
    clauses: list[list[Term]] = [[]]
    contrasts = set()
    for term, ends_clause in terms:
        is_join = not term.is_detail and (term.value in known.joins or term.value in known.contrasts)
        if not is_join and (term.written.casefold() not in known.neutral or (term.is_detail and term.is_sure)):
            clauses[-1].append(term)
        if clauses[-1] and (is_join or ends_clause):
            clauses.append([])
        if term.value in known.contrasts:
            contrasts.add(len(clauses) - 1)
    return Claim(text, tuple(tuple(clause) for clause in clauses if clause), frozenset(contrasts))


def _terms(
    folded: list[str], written: list[str], mentions: dict[int, Mention], language: str, names: frozenset[str]
) -> Iterator[tuple[Term, bool]]:
    """Each with whether a comma or a semicolon follows it."""
    known, words = _vocabulary(language), wordlist(language)
    stop = 0
    for index, token in enumerate(folded):
        if index < stop:
            continue
        family, value, stop, is_sure = WORD, token, index + 1, True
        if token in names and token not in words.function_words and not token.isdigit():
            family = NAME
        elif mention := mentions.get(index):
            family, value, stop, is_sure = mention.family, mention.value, mention.stop, mention.sure
        elif token[:1].isdigit():  # such as a blood pressure
            family = "number"
        elif token in known.denials:
            family = NEGATION
        elif token in known.people:
            family, value = known.people[token]
        elif written[index][:1].isupper() and (
            token in words.first_names or tuple(folded[index - 1 : index]) in words.titles
        ):
            family = NAME
        elif token in words.function_words:
            family = FUNCTION_WORD
        spelled = " ".join(written[index:stop])
        term = Term(family, "not" if family == NEGATION else value, spelled.strip(_MARKS), is_sure)
        yield term, spelled.endswith(_CLAUSE_ENDS)


@cache
def _vocabulary(language: str) -> _Vocabulary:
    chosen = [_LISTS[code] for code in language.split(",") if code in _LISTS]

    def words(name: str) -> frozenset[str]:
        return frozenset(word for entry in chosen for word in entry[name].split())

    people = dict.fromkeys(words("patient"), (RELATIVE, PATIENT))
    for family, name in (RELATIVE, "relatives"), (PRONOUN, "pronouns"):
        people |= {spelling: (family, person) for person in words(name) for spelling in person.split("/")}
    plain = {name: words(name) for name in _Vocabulary._fields if name != "people"}
    return _Vocabulary(**plain, people=people)
