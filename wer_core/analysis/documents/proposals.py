"""A proposed verdict for each fact and each statement of one document, with its evidence."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from wer_core.analysis.documents.candidates import FactSheet, Index
from wer_core.analysis.documents.claims import Claim, is_courtesy, qualifies
from wer_core.analysis.documents.comparison import Comparison, compare
from wer_core.analysis.documents.review import UNSURE, Proposal
from wer_core.analysis.documents.statements import Statement


class _Link(NamedTuple):
    fact: int
    statement: int
    found: Comparison


class Matching:
    """Links one document's statements to the facts once, then answers for either side."""

    def __init__(self, sheet: FactSheet, written: Sequence[Statement]) -> None:
        self._sheet, self._written = sheet, written
        parsed = sheet.parse([part for statement in written for part in statement])
        self._statements, self._headings = parsed[::2], parsed[1::2]
        links = list(self._link())
        # A clause that states one fact is no evidence against another: the left knee and the right may both hurt.
        self._stated: list[set[int]] = [set() for _ in written]
        for link in links:
            if link.found.outcome == "same":
                self._stated[link.statement] |= link.found.clauses
        self._links = [link for link in links if link.found.outcome == "same" or self._is_open(link)]
        self._links = sorted(map(self._unless_another_is_closer, self._links), key=_strength, reverse=True)

    def fact(self, index: int) -> Proposal:
        quote = self._sheet.facts[index].quote
        links = [link for link in self._links if link.fact == index]
        if not links:
            return Proposal("missing", "No statement resembles it.", quote=quote)
        best, against = links[0], [link for link in links if link.found.outcome == "contradiction"]
        evidence = str(self._written[best.statement])
        if best.found.outcome != "same":
            return Proposal("contradicted" if best in against else UNSURE, best.found.reason, evidence, quote)
        if against:
            evidence += "\n" + str(self._written[against[0].statement])
            return Proposal(UNSURE, f"It is stated, but also contradicted. {against[0].found.reason}", evidence, quote)
        if doubt := self._doubt(best, also={"contradiction"}):
            return Proposal(UNSURE, doubt, evidence, quote)
        speaker, credited = self._sheet.facts[index].speaker, self._credited(best.statement)
        if speaker and speaker not in credited:
            reason = f"It is credited to {credited[0] if credited else 'nobody'}, not to {speaker}."
            return Proposal("misattributed", reason, evidence, quote)
        if speaker and credited[0] != speaker:
            return Proposal(UNSURE, f"It names several people. Is it credited to {speaker}?", evidence, quote)
        return Proposal("kept", best.found.reason, evidence, quote)

    def statement(self, index: int) -> Proposal:
        links = [link for link in self._links if link.statement == index]
        if not links:
            if is_courtesy(self._statements[index], self._sheet.language):
                return Proposal("no_claim", "It looks like a greeting or a close.")
            said = self._sheet.source.closest(self._statements[index].stems, 1)
            if said:
                quote = self._sheet.source.claims[said[0]].text
                return Proposal(UNSURE, "No fact resembles it, but a passage of the source does.", quote=quote)
            return Proposal("unsupported", "No fact resembles it.")
        against = [link for link in links if link.found.outcome == "contradiction"]
        shown = against or [link for link in links if link.found.outcome == "same"] or links[:1]
        facts = [self._sheet.facts[link.fact] for link in shown]
        evidence, quote = "\n".join(fact.text for fact in facts), "\n".join(fact.quote for fact in facts if fact.quote)
        best = shown[0]
        if best.found.outcome != "same":
            return Proposal("contradicted" if against else UNSURE, best.found.reason, evidence, quote)
        doubt = self._doubt(best, also=set())
        return Proposal(UNSURE if doubt else "correct", doubt or best.found.reason, evidence, quote)

    def _link(self) -> Iterator[_Link]:
        statements, facts = Index(self._statements), self._sheet.index
        pairs = {(f, s) for s, claim in enumerate(self._statements) for f in facts.closest(claim.stems)}
        for index, (claim, quote) in enumerate(zip(self._sheet.claims, self._sheet.quotes, strict=True)):
            pairs |= {(index, s) for s in statements.closest(claim.stems) + statements.closest(quote.stems, 1)}
        for fact, statement in sorted(pairs):
            found = compare(self._sheet.claims[fact], self._reported(fact, statement), self._sheet.language)
            yield _Link(fact, statement, found)

    def _reported(self, fact: int, statement: int) -> Claim:
        """In "Ben said the launch moves", Ben is the speaker and no part of the fact, unless that names someone."""
        claim, names = self._statements[statement], set().union(*self._sheet.names.values())
        if not claim.clauses or any(term.value in names for term in self._sheet.claims[fact].terms):
            return claim
        first = claim.clauses[0]
        start = next((index for index, term in enumerate(first) if term.value not in names), 0)
        return replace(claim, clauses=(first[start:], *claim.clauses[1:]))

    def _is_open(self, link: _Link) -> bool:
        return not link.found.clauses <= self._stated[link.statement]

    def _unless_another_is_closer(self, link: _Link) -> _Link:
        found = link.found
        if found.outcome == "contradiction":
            rivals = (other.found for other in self._links if other.statement == link.statement)
            if any(rival.clauses & found.clauses and rival.closeness > found.closeness for rival in rivals):
                return link._replace(found=found._replace(outcome="resemblance"))
        return link

    def _doubt(self, link: _Link, also: set[str]) -> str:
        """Why matching words may still mean something else. Clauses with an outcome in `also` are accounted for."""
        index, heading = link.statement, self._headings[link.statement]
        others = (other.found for other in self._links if other.statement == index and other.found.outcome in also)
        if len(self._stated[index].union(*(found.clauses for found in others))) < len(self._statements[index].clauses):
            return "The words agree, but the statement says more. Check the rest."
        if qualifies(heading, self._statements[index], self._sheet.language):
            return f"The words agree, but they stand under “{heading.text}”."
        return ""

    def _credited(self, statement: int) -> list[str]:
        """The speakers whom a statement names, in order, or else those whom its heading does."""
        for claim in (self._statements[statement], self._headings[statement]):
            values = [term.value for term in claim.terms]
            # Those whose whole name is there come first: "Speaker 1" shares a word with "Speaker 2".
            for is_named in (set(values).issuperset, set(values).intersection):
                found = [name for name, words in self._sheet.names.items() if words and is_named(words)]
                if found:
                    return sorted(
                        found, key=lambda name: min(values.index(v) for v in values if v in self._sheet.names[name])
                    )
        return []


def _strength(link: _Link) -> tuple[bool, float]:
    return link.found.outcome == "same", link.found.closeness
