"""One recording's facts, made ready to be found in any number of documents."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Sequence

from propcache.api import cached_property

from wer_core.analysis.documents.claims import Claim, claims, kinds_of, or_any
from wer_core.analysis.documents.review import Fact

CANDIDATES = 4  # statements compared with each fact, and facts with each statement
LIKENESS = 0.3  # the share of the shorter one's stems that makes a candidate


class Index:
    """Finds the claims that share most stems with another, without comparing every pair."""

    def __init__(self, indexed: list[Claim]) -> None:
        self.claims = indexed
        self._having: dict[str, list[int]] = {}
        for index, claim in enumerate(indexed):
            for stem in claim.stems | kinds_of(claim.terms):
                self._having.setdefault(stem, []).append(index)

    def closest(self, stems: frozenset[str], count: int = CANDIDATES) -> list[int]:
        shared = Counter(index for stem in sorted(stems) for index in self._having.get(stem, ()))
        sizes = {index: len(self.claims[index].stems) for index in shared}
        likely = (index for index in shared if shared[index] >= LIKENESS * min(len(stems), sizes[index]))
        return heapq.nlargest(count, likely, key=lambda index: (shared[index], -sizes[index]))


class FactSheet:
    def __init__(self, facts: Sequence[Fact], source: Sequence[str], language: str) -> None:
        """`source` is the reference transcript's sentences, if there is one."""
        self.facts, self.language, self._source = facts, or_any(language), source
        self._speakers = list(dict.fromkeys(fact.speaker for fact in facts if fact.speaker))
        parsed = self.parse([part for fact in facts for part in (fact.text, fact.quote)])
        self.claims, self.quotes = parsed[::2], parsed[1::2]
        self.index = Index(self.claims)
        spoken = self.parse(self._speakers) if self._speakers else []
        self.names = {claim.text: {term.value for term in claim.terms} for claim in spoken}  # each speaker's words

    def parse(self, texts: Sequence[str]) -> list[Claim]:
        return claims(texts, self.language, self._speakers)

    @cached_property
    def source(self) -> Index:
        return Index(self.parse(self._source) if self._source else [])
