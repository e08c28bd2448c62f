"""Where the user's key terms occur."""

from __future__ import annotations

import numpy as np

from wer_core.align.tokens import Tokens
from wer_core.analysis.wordlists import folded
from wer_core.analysis.words.phrases import Matches, PhraseFinder
from wer_core.analysis.words.plain import plain_words
from wer_core.results import Results, remembered


@remembered
def term_matches(results: Results, side: Tokens) -> Matches:
    """Where the terms stand among one side's plain words, labelled with their index in `options.terms`."""
    finder = _finder(results)
    found = finder.find(plain_words(results).of(side))
    return found._replace(label=np.array(finder.labels, np.int64)[found.label])


@remembered
def _finder(results: Results) -> PhraseFinder[int]:
    terms = [term for term, _ in results.options.terms]
    glossary = plain_words(results).glossary
    return PhraseFinder.of(glossary, lambda language: ((folded(term, language), n) for n, term in enumerate(terms)))
