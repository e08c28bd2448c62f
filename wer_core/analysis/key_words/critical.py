"""Critical errors: those that change a number, a unit, a negation, a side, a date or a name."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.align.alignment import Alignment
from wer_core.align.tokens import Tokens
from wer_core.analysis.errors.word_errors import word_errors
from wer_core.analysis.key_words.mentions import FAMILIES, marks, negates
from wer_core.analysis.key_words.names import name_evidence
from wer_core.analysis.key_words.terms import term_matches
from wer_core.analysis.wordlists import Role, wordlist
from wer_core.analysis.words.plain import Words, edited_words, plain_words
from wer_core.arrays import Flags, Ints, lengths_of, owners, ranges
from wer_core.memory import release_memory
from wer_core.results import Results, remembered

CRITICAL_TITLES = {
    "number": "Numbers",
    "amount": "Amounts",
    "dose": "Doses",
    "unit": "Units",
    "negation": "Negations",
    "side": "Left/right",
    "date": "Dates",
    "time": "Times",
    "name": "Names",
}
CRITICAL_KINDS = ("", *CRITICAL_TITLES)
CRITICAL_MEANING = (
    "A critical error is a wrong word that changes a number, an amount, a dose, a unit, a negation, left or right, "
    "a date, a time or a name."
)
REACH = 4  # words on each side of an error in which the other side may say the same

_NONE = np.zeros(0, np.int64)
_NAME, _NEGATION = CRITICAL_KINDS.index("name"), CRITICAL_KINDS.index("negation")
_KINDS = {  # of a word with each role, and of a number in a quantity with that role
    Role.NONE: ("", "number"),
    Role.NUMBER: ("number", "number"),
    Role.DURATION: ("time", "time"),
    Role.TIME: ("time", "time"),
    Role.DATE: ("date", "date"),
    Role.UNIT: ("unit", "number"),
    Role.DOSE: ("unit", "dose"),
    Role.CURRENCY: ("amount", "amount"),
    Role.NEGATION: ("negation", ""),
    Role.SIDE: ("side", ""),
}
_OWN_KIND, _NUMBER_KIND = np.array([[CRITICAL_KINDS.index(kind) for kind in row] for row in _KINDS.values()]).T
_FAMILY = np.unique([FAMILIES.get(role, "") for role in _KINDS], return_inverse=True)[1]


@remembered
def critical_edits(results: Results) -> dict[str, Ints]:
    """For each system's edits, an index into CRITICAL_KINDS."""
    return {system: _judge(results, alignment) for system, alignment in results.alignments.items()}


@remembered
def judged_errors(results: Results) -> pd.DataFrame:
    """`word_errors`, with the kind of each critical one in `critical`, which is empty for the others."""
    kinds = np.concatenate(list(critical_edits(results).values()))
    release_memory()
    return word_errors(results).assign(critical=pd.array(CRITICAL_KINDS, dtype="str").take(kinds))


def critical_errors(results: Results, kind: str | None = None) -> pd.DataFrame:
    """The critical rows of `judged_errors`, or those of one kind."""
    errors = judged_errors(results)
    return errors[errors["critical"] != ""] if kind is None else errors[errors["critical"] == kind]


class _Side(NamedTuple):
    """What each plain word of one side would cost if it were wrong."""

    words: Words
    kind: Ints
    family: Ints
    value: Ints
    sure: Flags


class _Reach(NamedTuple):
    """One side of each edit, in tokens: the edit's own, and those of the wrong stretch around it."""

    start: Ints
    stop: Ints
    first: Ints
    last: Ints


def _judge(results: Results, alignment: Alignment) -> Ints:
    edits = alignment.edits
    kinds = np.zeros(len(edits.row), np.int8)
    if not len(kinds):
        return kinds
    bounds = edits.stretches(1)
    stretch = owners(lengths_of(bounds))
    said, heard = (
        _Reach(start, stop, start[bounds[:-1]][stretch], stop[bounds[1:] - 1][stretch])
        for start, stop in ((edits.reference, edits.reference_stop), (edits.hypothesis, edits.hypothesis_stop))
    )
    reference, hypothesis = _reference_side(results, alignment.reference), _side(results, alignment.hypothesis)
    lost = _unmatched(reference, said, hypothesis, heard)
    added = _unmatched(hypothesis, heard, reference, said)

    kinds[_negating(results, alignment)] = _NEGATION
    # Where both sides name a kind, what was said has the last word.
    for side, (edit, at), other, (other_edit, other_at) in (
        (hypothesis, added, reference, lost),
        (reference, lost, hypothesis, added),
    ):
        rivals = stretch[other_edit] * len(_FAMILY) + other.family[other_at]
        counts = side.sure[at] | np.isin(stretch[edit] * len(_FAMILY) + side.family[at], rivals)
        kinds[edit[counts]] = side.kind[at[counts]]
    return kinds


@remembered
def _reference_side(results: Results, reference: Tokens) -> _Side:
    return _side(results, reference, name_evidence(results, reference).nonzero()[0])


def _side(results: Results, tokens: Tokens, names: Ints = _NONE) -> _Side:
    """`names` are the positions of names besides the user's terms. Only a reference has any."""
    role, value, sure, setting, _ = marks(results, tokens)
    at = role.nonzero()[0]
    kind, family = np.zeros((2, len(role)), np.int8)
    kind[at] = np.where(role[at] == Role.NUMBER.value, _NUMBER_KIND[setting[at]], _OWN_KIND[role[at]])
    family[at] = _FAMILY[role[at]]
    names = np.concatenate([term_matches(results, tokens).positions, names])
    names, sure = names[~sure[names]], sure.copy()
    kind[names], sure[names] = _NAME, True
    return _Side(plain_words(results).of(tokens), kind, family, value, sure)


def _unmatched(own: _Side, reach: _Reach, other: _Side, other_reach: _Reach) -> tuple[Ints, Ints]:
    """The edits and positions of wrong words that matter, and whose value the other side's stretch lacks."""
    start = own.words.from_tokens(reach.start)
    sizes = own.words.from_tokens(reach.stop) - start
    edit, at = owners(sizes), ranges(start, sizes)
    matters = own.kind[at].nonzero()[0]
    edit, at = edit[matters], at[matters]

    middle, first, last = (other.words.from_tokens(column[edit]) for column in (other_reach.start, *other_reach[2:]))
    unmatched = np.ones(len(at), bool)
    for step in range(-REACH, REACH + 1):
        near = ((middle + step >= first) & (middle + step < last)).nonzero()[0]
        unmatched[near[other.value[middle[near] + step] == own.value[at[near]]]] = False

    # A stutter ("we don't, we don't") that only one side wrote down says nothing new. Repeated digits do.
    size = own.words.from_tokens(reach.last[edit]) - own.words.from_tokens(reach.first[edit])
    alone = ((first == last) & (own.family[at] != _FAMILY[Role.NUMBER])).nonzero()[0]
    rows = own.words.rows_of(at[alone])
    for twin in at[alone] - size[alone], at[alone] + size[alone]:
        in_row = (twin >= own.words.offsets[rows]) & (twin < own.words.offsets[rows + 1])
        unmatched[alone[in_row & (own.words.codes.take(twin, mode="clip") == own.words.codes[at[alone]])]] = False
    return edit[unmatched], at[unmatched]


def _negating(results: Results, alignment: Alignment) -> Ints:
    """The substitutions that add or drop a negating affix."""
    entries, has_affix = _affixes(results)
    said, heard = edited_words(results, alignment)
    asked = ((has_affix[said] != has_affix[heard]) & (said >= 0) & (heard >= 0)).nonzero()[0]
    pairs = zip(said[asked].tolist(), heard[asked].tolist(), strict=True)
    return np.compress([negates(entries[a][0], *entries[b]) for a, b in pairs], asked)


@remembered
def _affixes(results: Results) -> tuple[list[tuple[str, str]], Flags]:
    glossary = plain_words(results).glossary
    has_affix = np.zeros(len(glossary) + 1, bool)
    for language in glossary.languages:
        for pattern in wordlist(language).negated:
            has_affix[[glossary[word, language] for word in filter(pattern.fullmatch, glossary.words(language))]] = True
    return list(glossary), has_affix
