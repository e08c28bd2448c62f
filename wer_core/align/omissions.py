"""The folds that look at a run of tokens: the user's ignored phrases, and stuttered repeats."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints
from wer_core.rules import Normalizer


def without_omissions(tokens: Tokens, normalizers: Sequence[Normalizer], languages: Ints) -> Tokens:
    """`languages` gives each row's index in `normalizers`."""
    for language, normalizer in enumerate(normalizers):
        if normalizer.ignored:
            tokens = tokens.keep(~(_ignored(tokens, normalizer) & (languages[tokens.rows] == language)))
        if "repeats" in normalizer.rules.active:
            tokens = tokens.keep(~(_stuttered(tokens, normalizer) & (languages[tokens.rows] == language)))
    return tokens


def _ignored(tokens: Tokens, normalizer: Normalizer) -> Flags:
    codes, vocabulary = tokens.codes, tokens.vocabulary
    phrases = [[vocabulary[word] for word in words] for words in normalizer.ignored if set(words) <= vocabulary.keys()]
    ignored = np.isin(codes, [phrase[0] for phrase in phrases if len(phrase) == 1])
    for phrase in phrases:
        if len(phrase) > 1:
            starts = (codes[: 1 - len(phrase)] == phrase[0]).nonzero()[0]
            spans = starts[:, None] + np.arange(len(phrase))
            is_phrase = (codes[spans] == phrase).all(axis=1) & (tokens.rows_of(starts) == tokens.rows_of(spans[:, -1]))
            ignored[spans[is_phrase]] = True
    return ignored


def _stuttered(tokens: Tokens, normalizer: Normalizer) -> Flags:
    repeated = np.zeros(len(tokens), bool)
    repeated[1:] = (tokens.codes[1:] == tokens.codes[:-1]) & (np.diff(tokens.rows) == 0)
    stuttered: Flags = repeated & tokens.vocabulary.table(normalizer.may_stutter, bool)[tokens.codes]
    return stuttered
