"""A fact or a statement, taken apart into clauses, words and the details that must not change."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wer_core.analysis.mentions import mentions_in
from wer_core.analysis.wordlists import wordlist
from wer_core.rules import OPTIONAL, Rules, normalizer
from wer_core.tokenizer import Tokenizer
from wer_core.transcript import Transcripts

WORD, FUNCTION_WORD, NEGATION = "word", "function word", "negation"
# One person may be named in all three ways, so each is compared only with its own kind.
NAME, RELATIVE, PRONOUN = "name", "relative", "pronoun"
PATIENT = "patient"  # a note is about the patient unless it says otherwise

_LISTS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text("utf-8"))
_CLAUSE_END = re.compile(r"[,;，；、]\s*$")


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
    """What they are about, loosely enough to find candidates. A bare "50 mg" is about a number and a unit."""
    words = frozenset(term.value[:5] for term in terms if term.family == WORD)
    return words or frozenset(f"<{term.family}>" if term.is_detail else term.value for term in terms)


class _Vocabulary(NamedTuple):
    neutral: frozenset[str]
    joins: frozenset[str]
    contrasts: frozenset[str]
    denials: frozenset[str]
    headings: frozenset[str]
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
    rows = (slice(*bounds) for bounds in pairwise(tokens.offsets.tolist()))
    return [_claim(text, folded[row], written[row], language, names) for text, row in zip(texts, rows, strict=False)]


def qualifies(heading: Claim, statement: Claim, language: str) -> bool:
    """Whether a heading such as "Allergies" or "Family history" may change what a statement under it means."""
    plain, own = _vocabulary(language).headings, {term.value[:5] for term in statement.terms}
    telling = (term for term in heading.terms if term.family in (WORD, NEGATION, RELATIVE) and term.value != PATIENT)
    return any(term.value not in plain and term.value[:5] not in own for term in telling)


def _claim(text: str, folded: list[str], written: list[str], language: str, names: frozenset[str]) -> Claim:
    known = _vocabulary(language)
    clauses: list[list[Term]] = [[]]
    contrasts = set()
    for term, last in _terms(folded, written, language, names):
        is_join = not term.is_detail and (term.value in known.joins or term.value in known.contrasts)
        if not is_join and (folded[last] not in known.neutral or (term.is_detail and term.is_sure)):
            clauses[-1].append(term)
        if clauses[-1] and (is_join or _CLAUSE_END.search(written[last])):
            clauses.append([])
        if term.value in known.contrasts:
            contrasts.add(len(clauses) - 1)
    return Claim(text, tuple(tuple(clause) for clause in clauses if clause), frozenset(contrasts))


def _terms(folded: list[str], written: list[str], language: str, names: frozenset[str]) -> Iterator[tuple[Term, int]]:
    """Each with the index of its last token."""
    known, words = _vocabulary(language), wordlist(language)
    mentions = {mention.start: mention for mention in mentions_in(folded, language)}
    stop = 0
    for index, token in enumerate(folded):
        if index < stop:
            continue
        family, value, stop, is_sure = WORD, token, index + 1, True
        if token in names and token not in words.function_words and not token.isdigit():
            family = NAME
        elif mention := mentions.get(index):
            family, value, stop, is_sure = mention.family, mention.value, mention.stop, mention.sure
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
        spelled = " ".join(written[index:stop]).strip(".,;:!?()，；、。")
        yield Term(family, "not" if family == NEGATION else value, spelled, is_sure), stop - 1


@cache
def _vocabulary(language: str) -> _Vocabulary:
    chosen = [_LISTS[code] for code in language.split(",") if code in _LISTS]

    def words(name: str) -> frozenset[str]:
        return frozenset(word for entry in chosen for word in entry[name].split())

    people = dict.fromkeys(words("patient"), (RELATIVE, PATIENT))
    for family, name in (RELATIVE, "relatives"), (PRONOUN, "pronouns"):
        people |= {spelling: (family, person) for person in words(name) for spelling in person.split("/")}
    return _Vocabulary(
        words("neutral"), words("joins"), words("contrasts"), words("denials"), words("headings"), people
    )
