"""What sort of slip each error is: a function word, a wrong ending, a near miss or a different word."""

from __future__ import annotations

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein, Prefix
from rapidfuzz.process import cpdist

from wer_core.align.steps import Step
from wer_core.analysis.key_words.mentions import negates
from wer_core.analysis.wordlists import wordlist
from wer_core.analysis.words.plain import edited_words, plain_words
from wer_core.arrays import Ints
from wer_core.results import Results, remembered

ERROR_KINDS = ("function word", "wrong ending", "near miss", "different word", "missed word", "added word")
FUNCTION_WORD, WRONG_ENDING, NEAR_MISS, DIFFERENT_WORD, MISSED_WORD, ADDED_WORD = range(len(ERROR_KINDS))
KINDS_MEANING = (
    "A function word is a small one, such as “the” or “of”. A wrong ending keeps the stem (“call” for “called”), which "
    "inflates WER in Russian and Uzbek. A near miss has most of the letters right."
)
SHORTEST_STEM = 3
NEAR = 0.6  # the share of letters that a near miss has right


@remembered
def error_kinds(results: Results) -> dict[str, Ints]:
    """For each system's edits, an index into ERROR_KINDS."""
    glossary = plain_words(results).glossary
    alignments = list(results.alignments.values())
    said, heard = np.concatenate([edited_words(results, alignment) for alignment in alignments], axis=1)
    step = np.concatenate([alignment.edits.kind for alignment in alignments])
    kinds = np.select([step == Step.DELETION, step == Step.INSERTION], [MISSED_WORD, ADDED_WORD], DIFFERENT_WORD)

    both = ((said >= 0) & (heard >= 0)).nonzero()[0]
    slots, pairs = pd.factorize(said[both] * len(glossary) + heard[both])
    kinds[both] = _substitution_kinds(list(glossary), *np.divmod(pairs, max(len(glossary), 1)))[slots]
    # The last entry stands for the side that has no word.
    is_minor = np.array([*glossary.map(lambda word, language: word in wordlist(language).function_words), True])
    kinds[is_minor[said] & is_minor[heard]] = FUNCTION_WORD
    sizes = np.cumsum([len(alignment.edits.row) for alignment in alignments])
    return dict(zip(results.systems, np.split(kinds.astype(np.int8), sizes[:-1]), strict=True))


def kind_counts(results: Results) -> pd.DataFrame:
    """Each system's (rows) errors of each kind (columns)."""
    rows = [np.bincount(kinds, minlength=len(ERROR_KINDS)) for kinds in error_kinds(results).values()]
    return pd.DataFrame(rows, pd.Index(results.systems, name="system"), list(ERROR_KINDS))


def differ_in_ending(one: str, other: str, language: str) -> bool:
    """Whether two words are one stem with different endings. A negating suffix is more than an ending."""
    is_ending = wordlist(language).endings.fullmatch
    shared = Prefix.similarity(one, other)
    stems = range(shared, SHORTEST_STEM - 1, -1)
    return (
        one != other
        and not one[:1].isdigit()
        and any(is_ending(one, stem) and is_ending(other, stem) for stem in stems)
        and not negates(one, other, language)
    )


def _substitution_kinds(entries: list[tuple[str, str]], said: Ints, heard: Ints) -> Ints:
    words = np.array([word for word, _ in entries], object)
    ones, others = words[said].tolist(), words[heard].tolist()
    is_number = np.array([word[:1].isdigit() for word in words], bool)
    is_near = cpdist(ones, others, scorer=Levenshtein.normalized_similarity, dtype=np.float64) >= NEAR
    kinds = np.where(is_near & (~is_number[said] | (said == heard)), NEAR_MISS, DIFFERENT_WORD)
    for pair in (cpdist(ones, others, scorer=Prefix.similarity) >= SHORTEST_STEM).nonzero()[0].tolist():
        if differ_in_ending(ones[pair], others[pair], entries[said[pair]][1]):
            kinds[pair] = WRONG_ENDING
    return kinds
