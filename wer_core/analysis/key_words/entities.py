"""Key entities: how many numbers, amounts, names and listed terms each system got wholly right."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.align.alignment import Alignment
from wer_core.align.steps import Step
from wer_core.align.tokens import Tokens
from wer_core.analysis.errors.spans import Stretches, stacked
from wer_core.analysis.key_words.mentions import marks
from wer_core.analysis.key_words.names import name_spans, reference_tags
from wer_core.analysis.key_words.tags import AMOUNT_CLASSES, NUMBER_CLASSES
from wer_core.analysis.key_words.terms import term_matches
from wer_core.analysis.wordlists import Role
from wer_core.analysis.words.phrases import Matches, PhraseFinder
from wer_core.analysis.words.plain import plain_words
from wer_core.arrays import Flags, Ints, any_within, offsets_of
from wer_core.results import Results, remembered
from wer_core.wording import listing, percent

BUILT_IN = ("Numbers", "Amounts", "Names")
NUMBERS, AMOUNTS, NAMES = range(len(BUILT_IN))
UNCLASSED = "Your terms"


class _Judged(NamedTuple):
    """One side's entities, in tokens. A label past the built-in classes is that many terms into the user's list."""

    spans: Matches
    is_right: Flags


@remembered
def entity_scores(results: Results) -> pd.DataFrame:
    """A row per system and class. `spurious` counts the entities that a system wrote and that were not said so."""
    classes, names = pd.factorize(_classes(results))

    def count(labels: Ints) -> Ints:
        return np.bincount(classes[labels], minlength=len(names))

    def scores(system: str) -> pd.DataFrame:
        said, heard = _judged(results, system)
        counts = {
            "expected": count(said.spans.label),
            "right": count(said.spans.label[said.is_right]),
            "spurious": count(heard.spans.label[~heard.is_right]),
        }
        return pd.DataFrame({"system": system, "class": names, **counts})

    table = stacked(map(scores, results.systems))
    table = table[(table["expected"] + table["spurious"]).groupby(table["class"]).transform("sum") > 0]
    right, written = table["right"], table["right"] + table["spurious"]
    f1 = 2 * right / (table["expected"] + written)
    return table.assign(recall=right / table["expected"], precision=right / written, f1=f1).reset_index(drop=True)


def spoken_classes(results: Results) -> list[str]:
    """The classes that the reference has entities of, the user's own first."""
    scores = entity_scores(results)
    return sorted(scores.loc[scores["expected"] > 0, "class"].unique(), key=BUILT_IN.__contains__)


def share_right(results: Results, classes: list[str]) -> pd.Series:
    """Each system's recall, pooled over these classes."""
    scores = entity_scores(results)
    totals = scores[scores["class"].isin(classes)].groupby("system")[["right", "expected"]].sum()
    return totals["right"] / totals["expected"]


def entities_sentence(results: Results) -> str:
    """Who gets most of the user's terms right or, without any, most of the built-in classes."""
    classes = spoken_classes(results)
    if not classes:
        return "The reference has no numbers, amounts or names that could be recognized."
    own = [name for name in classes if name not in BUILT_IN]
    shares, what = share_right(results, own or classes), "your terms" if own else "the numbers, amounts and names"
    best = list(shares.index[shares == shares.max()])
    rest = f" The lowest is {shares.idxmin()}, with {percent(shares.min())}." if len(best) < len(shares) else ""
    return f"{listing(best)} {'gets' if len(best) == 1 else 'get'} {percent(shares.max())} of {what} right.{rest}"


@remembered
def entity_occurrences(results: Results) -> pd.DataFrame:
    """A row per system and entity of the reference: its place, `class`, `entity`, `is_right`, and what was heard."""
    classes = _classes(results)
    terms = pd.array(["", *(term for term, _ in results.options.terms)], dtype="str")

    def occurrences(system: str) -> pd.DataFrame:
        (spans, is_right), _ = _judged(results, system)
        table = _across(results.alignments[system], spans, is_right).table(results, system, is_right=is_right)
        listed = terms.take(np.maximum(spans.label - NAMES, 0))
        entity = table["reference"].where(spans.label <= NAMES, listed)
        return table.assign(entity=entity, length=spans.stop - spans.start, **{"class": classes.take(spans.label)})

    return stacked(map(occurrences, results.systems))


def spurious_entities(results: Results, system: str, name: str) -> pd.DataFrame:
    """The places where a system wrote an entity of one class that was not said so."""
    alignment, (spans, is_right) = results.alignments[system], _judged(results, system)[1]
    spans, steps = spans.pick(~is_right & (_classes(results) == name)[spans.label]), alignment.steps()
    step = steps.pick(steps.hypothesis.searchsorted(spans.start, side="right") - 1)
    return Stretches(step.row, step.reference, step.reference_stop, spans.start, spans.stop).table(results, system)


def _classes(results: Results) -> pd.Index:
    return pd.Index([*BUILT_IN, *(name or UNCLASSED for _, name in results.options.terms)], dtype="str")


@remembered
def _judged(results: Results, system: str) -> tuple[_Judged, _Judged]:
    alignment = results.alignments[system]
    reference, hypothesis, edits = alignment.reference, alignment.hypothesis, alignment.edits
    found = _name_finder(results, reference).find(plain_words(results).of(hypothesis))
    said, heard = _expected(results, reference), _spans(results, hypothesis, _quantities(results, hypothesis), found)

    def judge(spans: Matches, own: Tokens, at: Ints, other: Tokens, other_at: Ints, gap: Step) -> _Judged:
        # With the row added, the end of one row is not the start of the next.
        rows, slots, is_gap = own.rows_of(spans.start), at + edits.row, edits.kind == gap
        start, stop = spans.start + rows, spans.stop + rows
        is_right = ~any_within(slots[~is_gap], start, stop) & ~any_within(slots[is_gap], start + 1, stop)
        # "Twenty" is not right inside "twenty five".
        in_quantity = np.append(marks(results, other).setting > 0, False)
        beside = slots[is_gap][in_quantity[plain_words(results).of(other).from_tokens(other_at[is_gap])]]
        return _Judged(spans, is_right & ~((spans.label < NAMES) & any_within(beside, start, stop + 1)))

    return (
        judge(said, reference, edits.reference, hypothesis, edits.hypothesis, Step.INSERTION),
        judge(heard, hypothesis, edits.hypothesis, reference, edits.reference, Step.DELETION),
    )


@remembered
def _expected(results: Results, reference: Tokens) -> Matches:
    """Where a recording's reference tags its numbers and amounts, the tags decide."""
    tags, words = reference_tags(results, reference), plain_words(results).of(reference)
    amounts, numbers = tags.entities(AMOUNT_CLASSES), tags.entities(NUMBER_CLASSES)
    found = _quantities(results, reference)
    is_amount = np.zeros(len(words.codes), bool)
    is_amount[amounts.positions] = True
    before = offsets_of(is_amount)
    numbers = numbers.pick(before[numbers.stop] == before[numbers.start])
    is_untagged = ~np.isin(words.rows_of(found.start), np.concatenate([amounts.label, numbers.label]))
    quantities = Matches.join(found.pick(is_untagged), amounts.labelled(AMOUNTS), numbers.labelled(NUMBERS))
    return _spans(results, reference, quantities, name_spans(results, reference))


def _quantities(results: Results, side: Tokens) -> Matches:
    found = marks(results, side).quantities
    return found._replace(label=np.where(found.label == Role.CURRENCY, AMOUNTS, NUMBERS))


def _spans(results: Results, side: Tokens, quantities: Matches, names: Matches) -> Matches:
    """All of a side's entities in reading order, moved from plain words to tokens."""
    words, terms = plain_words(results).of(side), term_matches(results, side)
    found = Matches.join(quantities, names.labelled(NAMES), terms._replace(label=terms.label + len(BUILT_IN)))
    found = found.pick(found.start.argsort(kind="stable"))
    return Matches(words.to_tokens(found.start), words.to_tokens(found.stop - 1) + 1, found.label)


@remembered
def _name_finder(results: Results, reference: Tokens) -> PhraseFinder[int]:
    """A system may write no capitals, so its names are those of the reference, wherever it wrote them."""
    glossary, words_of = plain_words(results)
    names, codes = name_spans(results, reference), words_of(reference).codes
    phrases = {tuple(codes[a:b].tolist()) for a, b in zip(names.start.tolist(), names.stop.tolist(), strict=True)}
    return PhraseFinder(len(glossary), ((phrase, NAMES) for phrase in phrases))


def _across(alignment: Alignment, spans: Matches, is_right: Flags) -> Stretches:
    """What stands for each entity in the hypothesis: for a wrong one, with the words added at its edges."""
    steps, rows = alignment.steps(), alignment.reference.rows_of(spans.start)
    own = (steps.kind != Step.INSERTION).nonzero()[0]
    slots, is_wrong = steps.reference + steps.row, ~is_right
    first = np.where(is_wrong, slots.searchsorted(spans.start + rows), own[spans.start])
    ends = np.minimum(np.append(own, len(slots))[spans.stop], steps.row.searchsorted(rows, side="right"))
    last = np.where(is_wrong, ends - 1, own[spans.stop - 1])
    return Stretches(rows, spans.start, spans.stop, steps.hypothesis[first], steps.hypothesis_stop[last])
