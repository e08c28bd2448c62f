"""What each rule forgives: one vendor scored again and again, with one more rule each time."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from propcache.api import cached_property

from wer_core.align.aligner import Aligner, Languages
from wer_core.align.alignment import Alignment
from wer_core.align.steps import Step, Steps
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, lengths_of, offsets_of
from wer_core.corpus import Corpus
from wer_core.counts import Score
from wer_core.results import Results
from wer_core.rules import RULES, Rules

LONGEST_PHRASE = 8  # edits; a longer stretch is listed word by word
CONTEXT = 5  # words


class _Vendor(NamedTuple):
    """What a stage needs of the results. It is remembered in them, so to hold them whole would be a cycle."""

    name: str
    corpus: Corpus
    languages: Languages
    shown: Tokens  # the reference under the results' own rules

    @classmethod
    def of(cls, results: Results, system: str) -> _Vendor:
        return cls(system, results.corpus, results.languages, results.alignments[system].reference)

    def align(self, rules: Rules) -> Alignment:
        return Aligner(self.corpus.reference, rules, self.languages).align(self.corpus.systems[self.name])


@dataclass(frozen=True, eq=False)
class Stage:
    """The score once the rule `title` has joined those before it."""

    title: str
    vendor: _Vendor
    rules: Rules
    earlier: Rules | None
    score: Score

    @cached_property
    def forgiven(self) -> pd.DataFrame:
        """A row per difference that was an error before this stage and is none after it, in the original spelling."""
        before, after = map(self.vendor.align, (self.earlier or self.rules, self.rules))
        edits = before.edits.pick(~_still_wrong(before, after))
        first, last = _phrases(edits)
        reference, shown = before.reference, self.vendor.shown
        start, stop = reference.offsets[first.row], reference.offsets[first.row + 1]
        around = np.maximum(first.reference - CONTEXT, start), np.minimum(last.reference_stop + CONTEXT, stop)
        # Positions move with the rules, so they are found again by their place in the text.
        places = np.append(_places(reference), np.iinfo(np.int64).max)[first.reference]
        position = np.minimum(_places(shown).searchsorted(places), shown.offsets[first.row + 1])
        return pd.DataFrame(
            {
                "reference": _written(reference, first.reference, last.reference_stop),
                "hypothesis": _written(before.hypothesis, first.hypothesis, last.hypothesis_stop),
                "context": _written(reference, *around),
                "system": self.vendor.name,
                "recording": self.vendor.corpus.recordings.take(first.row),
                "position": position - shown.offsets[first.row],
            }
        )

    @cached_property
    def commonest(self) -> pd.DataFrame:
        groups = self.forgiven.groupby(["reference", "hypothesis"], sort=False)["context"]
        table = groups.agg(times="size", context="first").reset_index()
        return table.sort_values("times", ascending=False, kind="stable", ignore_index=True)


def waterfall(results: Results, system: str, progress: Callable[[float], object] = lambda share: None) -> list[Stage]:
    """From the raw comparison to the results' own rules. Alignments are not kept, as there may be many large ones."""
    stages: list[Stage] = []
    vendor, steps = _Vendor.of(results, system), list(_steps(results.rules))
    for title, rules in steps:
        progress(len(stages) / len(steps))
        earlier = stages[-1].rules if stages else None
        stages.append(Stage(title, vendor, rules, earlier, rescore(results, rules, [system])[system]))
    return stages


def rule_by_rule(results: Results, system: str) -> pd.DataFrame:
    """Both sides of one short recording after each rule that changes either."""
    rows = []
    for title, rules in _steps(results.rules):
        alignment = _Vendor.of(results, system).align(rules)
        said, heard = (" ".join(side.words(0, len(side))) for side in (alignment.reference, alignment.hypothesis))
        rows.append({"Rule": title, "Errors": alignment.counts.errors.sum(), "Reference": said, "Transcript": heard})
    return pd.DataFrame(rows).drop_duplicates(["Reference", "Transcript"])


def rescore(results: Results, rules: Rules, systems: list[str]) -> dict[str, Score]:
    """Word scores under other rules. They have no CER."""
    if rules == results.rules:
        return {system: Score.pool(results.counts[system]) for system in systems}
    aligner = Aligner(results.corpus.reference, rules, results.languages)
    return {system: Score.pool(aligner.align(results.corpus.systems[system]).counts) for system in systems}


def _steps(final: Rules) -> Iterator[tuple[str, Rules]]:
    rules = Rules.of("none")
    yield "No rules", rules
    for name in sorted(final.active, key=[*RULES, *final.active].index):
        rules = replace(rules, active=rules.active | {name})
        yield RULES[name].title if name in RULES else "Whisper's normalizer", rules
    if final.ignored:
        yield "Your ignored words", replace(final, variants=())
    if final.variants:
        yield "Your variants", final


def _places(tokens: Tokens, edge: int = 0) -> Ints:
    """Each token's begin (0) or stop (1) as one number that grows through the whole corpus."""
    places: Ints = (tokens.rows << 32) + tokens.places[edge]
    return places


def _still_wrong(before: Alignment, after: Alignment) -> Flags:
    """The edits of `before` that overlap, on either side, an edit of `after`."""
    wrong = np.zeros(len(before.edits.row), bool)
    for side, skipped in (("reference", Step.INSERTION), ("hypothesis", Step.DELETION)):
        old, new = getattr(before, side), getattr(after, side)
        present = before.edits.kind != skipped
        then = getattr(before.edits, side)[present]
        now = getattr(after.edits, side)[after.edits.kind != skipped]
        begun = _places(new)[now].searchsorted(_places(old, 1)[then])
        ended = _places(new, 1)[now].searchsorted(_places(old)[then], side="right")
        wrong[present] |= begun > ended
    return wrong


def _phrases(edits: Steps) -> tuple[Steps, Steps]:
    """The first and last edit of each difference. Substitutions alone are a difference each."""
    if not len(edits.row):
        return edits, edits
    bounds = edits.stretches(2)
    sizes = lengths_of(bounds)
    uneven = lengths_of(offsets_of(edits.kind != Step.SUBSTITUTION)[bounds]) > 0
    starts = np.append(~(uneven & (sizes <= LONGEST_PHRASE)).repeat(sizes), True)
    starts[bounds] = True
    bounds = starts.nonzero()[0]
    return edits.pick(bounds[:-1]), edits.pick(bounds[1:] - 1)


def _written(tokens: Tokens, start: Ints, stop: Ints) -> pd.Series:
    texts, some = np.full(len(start), "", object), stop > start
    texts[some] = tokens.written(start[some], stop[some] - 1)
    return pd.Series(texts, dtype="str")
