"""One system's transcripts aligned to the reference."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from propcache.api import cached_property

from wer_core.align.characters import count_characters
from wer_core.align.levenshtein import best_edits, errors_and_substitutions
from wer_core.align.lookalikes import pair_lookalikes
from wer_core.align.respelling import Respellings
from wer_core.align.steps import Step, Steps
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, offsets_of, owners, ranges
from wer_core.counts import CharacterCounts, Counts


@dataclass(frozen=True, eq=False)
class Alignment:
    """Each part is computed when first asked for.

    Systems share one `reference`, except where NIST alternations let each have its own.
    """

    reference: Tokens
    hypothesis: Tokens  # in the reference's spelling, where an equivalence applied
    respellings: Respellings
    is_raw: bool  # no rule is on
    _known_edits: Steps | None = None
    _characters: dict[tuple[bool, bool], CharacterCounts] = field(default_factory=dict)

    @cached_property
    def missing(self) -> Flags:
        return np.asarray(self.hypothesis.source.texts.is_null())

    @cached_property
    def edits(self) -> Steps:
        """The substitutions, deletions and insertions."""
        sides = self.reference, self.hypothesis
        return self._known_edits or pair_lookalikes(*sides, best_edits(*sides))

    def steps(self) -> Steps:
        """The edits with the hits between them. They are not kept, being several times the size of the tokens."""
        edits = self.edits
        is_insertion = edits.kind == Step.INSERTION
        kind = np.zeros(len(self.reference) + is_insertion.sum(), np.int8)
        kind[edits.reference + offsets_of(is_insertion)[:-1]] = edits.kind
        row = owners(self.reference.lengths + self.counts.insertions)
        return Steps(row, kind, offsets_of(kind != Step.INSERTION)[:-1], offsets_of(kind != Step.DELETION)[:-1])

    @cached_property
    def counts(self) -> Counts:
        errors, substitutions = errors_and_substitutions(self.reference, self.hypothesis, lambda: self.edits)
        return Counts.of(errors, substitutions, self.reference.lengths, self.hypothesis.lengths)

    def pairs(self) -> Steps:
        """The hits and substitutions."""
        steps = self.steps()
        return steps.pick(steps.kind <= Step.SUBSTITUTION)

    def characters(self, graphemes: bool = False, spaces: bool = True) -> CharacterCounts:
        if (graphemes, spaces) not in self._characters:
            self._characters[graphemes, spaces] = count_characters(
                self.reference, self.hypothesis, lambda: self.edits, self.is_raw, graphemes, spaces
            )
        return self._characters[graphemes, spaces]

    def take(self, rows: Ints, reference: Tokens | None = None) -> Alignment:
        """Some rows, without aligning them again. Pass the `reference` of those rows to share it."""
        reference = self.reference.take(rows) if reference is None else reference
        hypothesis = self.hypothesis.take(rows)
        sizes = self.counts.errors[rows]
        old, row = self.edits.pick(ranges(self.edits.row.searchsorted(rows), sizes)), owners(sizes)
        edits = Steps(
            row,
            old.kind,
            old.reference + reference.offsets[row] - self.reference.offsets[old.row],
            old.hypothesis + hypothesis.offsets[row] - self.hypothesis.offsets[old.row],
        )
        return Alignment(reference, hypothesis, self.respellings.take(rows, self.hypothesis), self.is_raw, edits)
