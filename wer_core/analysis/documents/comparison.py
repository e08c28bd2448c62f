"""Does a statement say what a fact says, contradict it, or only resemble it?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from wer_core.analysis.documents.claims import (
    NAME,
    NEGATION,
    PATIENT,
    PRONOUN,
    RELATIVE,
    WORD,
    Claim,
    Term,
    kinds_of,
    stems_of,
)
from wer_core.analysis.key_words.mentions import negates

Outcome = Literal["same", "contradiction", "resemblance"]

MOST_CLAUSES = 6  # that one fact may be spread over

_TITLES = {"number": "number", "unit": "unit", "side": "side", "time": "date or time"}
_TITLES |= dict.fromkeys((NAME, RELATIVE, PRONOUN), "person")
_SIGNS = re.compile(r"[?？<>≤≥±~+]")  # they qualify a finding, and no token keeps them


class Comparison(NamedTuple):
    outcome: Outcome
    reason: str
    clauses: frozenset[int]  # those of the statement that speak of the fact
    closeness: float


def compare(fact: Claim, statement: Claim, language: str) -> Comparison:
    """Only the same words in the same order, with every detail equal, are "same". Similar wording never is."""
    closeness, span = _passage(fact, statement)
    passage = [term for index in span for term in statement.clauses[index]]

    def result(outcome: Outcome, reason: str) -> Comparison:
        return Comparison(outcome, reason, frozenset(span), closeness)

    lost, added = _unmatched(fact.terms, passage), _unmatched(passage, fact.terms)
    overlap = _overlap(fact.terms, passage, lost)
    if overlap >= 0.5 and (changes := _changed_details(lost, added)):
        return result("contradiction", " ".join(changes))
    stated, passage, lost, added = (_explicit(terms) for terms in (fact.terms, passage, lost, added))
    if opposite := _opposite(lost, added, language):
        is_undone = _is_negated(fact.terms) != _is_negated(passage)  # "not able" is "unable"
        return result("resemblance" if is_undone else "contradiction", f"Check the negation: {opposite}.")
    if _may_share_negation(statement, span):
        return result("resemblance", "A negation elsewhere in the sentence may apply here too.")
    if _is_negated(fact.terms) != _is_negated(passage):
        reason = f"Only the {'fact' if _is_negated(fact.terms) else 'document'} has a negation."
        return result("contradiction" if overlap > 0.5 else "resemblance", reason)
    if len(lost) + len(added) > 6:
        return result("resemblance", "The wording differs. Do the two mean the same?")
    if lost or added:
        parts = [f"{verb} {_quoted(terms)}" for verb, terms in (("leaves out", lost), ("adds", added)) if terms]
        return result("resemblance", f"The document {', and '.join(parts)}.")
    if not all(map(_is_same, stated, passage)):
        return result("resemblance", "The same words come in another order.")
    if signs := set(_SIGNS.findall(fact.text)) ^ set(_SIGNS.findall(statement.text)):
        return result("resemblance", f"Only one of them has the sign “{min(signs)}”.")
    return result("same", "The words and every detail agree.")


def _passage(fact: Claim, statement: Claim) -> tuple[float, range]:
    """The run of clauses that is closest to the fact, in topic first and then in details."""
    size = len(statement.clauses)
    touching = [n for n, terms in enumerate(statement.clauses) if fact.stems & (stems_of(terms) | kinds_of(terms))]
    starts = sorted({start for index in touching[:50] or [0] for start in (index - 1, index) if start >= 0})
    spans = [range(start, stop) for start in starts for stop in range(start + 1, min(start + MOST_CLAUSES, size) + 1)]
    wanted = _features(fact.terms)

    def closeness(span: range) -> float:
        found = _features([term for index in span for term in statement.clauses[index]])
        return 2 * (wanted & found).total() / max(wanted.total() + found.total(), 1)

    return max(((closeness(span), span) for span in spans), key=lambda pair: pair[0], default=(0.0, range(0)))


def _features(terms: Sequence[Term]) -> Counter[str]:
    """A detail counts once for being there and once for its value, so a changed dose still finds its clause."""
    words = [term.value[:5] for term in terms if term.family == WORD]
    return Counter(words * 3 + [term.value for term in terms] + [term.family for term in terms if term.is_detail])


def _is_same(a: Term, b: Term) -> bool:
    """Words may differ in a short ending. Drug names that differ further in, such as prednisolone, may not."""
    if a.value == b.value:
        return a.family == b.family or not (a.is_detail and b.is_detail)
    short, long = sorted((a.value, b.value), key=len)
    if a.family != WORD or b.family != WORD or len(short) < 4 or not long.isalpha():
        return False
    return long.removeprefix(short) in ("s", "es", "n", "en", "e") or (not long.isascii() and long[:-1] == short[:-1])


def _unmatched(terms: Sequence[Term], others: Sequence[Term]) -> list[Term]:
    unused, unmatched = list(others), []
    for term in terms:
        if partner := next((other for other in unused if _is_same(term, other)), None):
            unused.remove(partner)
        else:
            unmatched.append(term)
    return unmatched


def _overlap(fact: Sequence[Term], passage: Sequence[Term], lost: list[Term]) -> float:
    """The share of the shorter side's words that the other has too. A bare detail may be about anything."""
    stated, written, unmatched = (sum(term.family == WORD for term in terms) for terms in (fact, passage, lost))
    if stated and written:
        return (stated - unmatched) / min(stated, written)
    return 0.5 if stated or written else 1


def _changed_details(lost: list[Term], added: list[Term]) -> list[str]:
    changes = []
    for family, title in _TITLES.items():
        before, after = ([term for term in terms if term.family == family] for terms in (lost, added))
        if before and after:
            changes.append(f"The {title} differs: {_quoted(before)} in the fact, {_quoted(after)} in the document.")
    return changes


def _opposite(lost: list[Term], added: list[Term], language: str) -> str:
    pairs = ((a, b) for a in lost[:20] for b in added[:20] if negates(a.value, b.value, language))
    return next((f"“{a.written}” in the fact, “{b.written}” in the document" for a, b in pairs), "")


def _explicit(terms: Sequence[Term]) -> list[Term]:
    return [term for term in terms if term.value != PATIENT]


def _is_negated(terms: Sequence[Term]) -> bool:
    return any(term.family == NEGATION for term in terms)


def _may_share_negation(statement: Claim, span: range) -> bool:
    """As in "no fever, cough or pain", or "Fieber und Husten verneint"."""
    clauses = statement.clauses
    if any(_is_negated(clauses[index]) for index in span):
        return False
    first = max((index for index in statement.contrasts if index <= span.start), default=0)
    last = min((index for index in statement.contrasts if index >= span.stop), default=len(clauses))
    before, after = clauses[first : span.start], clauses[span.stop : last]
    return any(map(_is_negated, before)) or any(_is_negated(clause[-1:]) for clause in after)


def _quoted(terms: Sequence[Term]) -> str:
    return f"“{' '.join(term.written for term in terms[:8])}{' …' if len(terms) > 8 else ''}”"
