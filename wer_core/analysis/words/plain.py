"""Scored tokens as the plain lower-case words that word lists hold, whatever rules they were scored under."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd
from propcache.api import cached_property

from wer_core.align.aligner import Languages
from wer_core.align.alignment import Alignment
from wer_core.align.tokenizer import Tokenizer
from wer_core.align.tokens import Tokens
from wer_core.analysis.wordlists import folded
from wer_core.analysis.wordlists.senses import likeliest_language
from wer_core.arrays import Flags, Ints, offsets_of, owner_of, owners, ranges
from wer_core.results import Results, remembered
from wer_core.rules import PRESETS, Rules, normalizer
from wer_core.transcript import Transcripts, text_column

T = TypeVar("T")
_MOST_KEPT = 3_000_000  # tokens
_SAMPLE = 100  # words that a guess at the language rests on


class Glossary(dict[tuple[str, str], int]):
    """Numbers each (word, language) in use, since one spelling means different things in different languages."""

    def __init__(self, languages: Sequence[str]) -> None:
        self.languages = languages

    def __missing__(self, entry: tuple[str, str]) -> int:
        code = self[entry] = len(self)
        return code

    def words(self, language: str) -> list[str]:
        return [word for word, own in self if own == language]

    def map(self, function: Callable[[str, str], T]) -> list[T]:
        """`function` of each word and its language, indexed by code."""
        return [function(word, language) for word, language in self]


@dataclass(frozen=True, eq=False)
class Words:
    """One side's plain words, in rows. Under raw rules one token, such as "$5,", may hold several words or none."""

    glossary: Glossary
    codes: Ints
    offsets: Ints
    _firsts: Ints | None = None  # where each token's words start; None if each token is one word

    @classmethod
    def of(cls, words: Sequence[str], language: str) -> Words:
        glossary = Glossary([language])
        codes = np.array([glossary[word, language] for word in words], np.int64)
        return cls(glossary, codes, np.array([0, len(codes)]))

    @cached_property
    def opens_row(self) -> Flags:
        """Whether a row starts at each position, the one after the last word included."""
        flags = np.zeros(len(self.codes) + 1, bool)
        flags[self.offsets] = True
        return flags

    def neighbour(self, values: Flags, positions: Ints, step: int) -> Flags:
        """`values` of the word after (1) or before (-1) each position, and False at the edge of a row."""
        return values.take(positions + step, mode="clip") & ~self.opens_row[positions + (step > 0)]

    def rows_of(self, positions: Ints) -> Ints:
        return owner_of(positions, self.offsets)

    def from_tokens(self, positions: Ints) -> Ints:
        """Where the words of the tokens at these positions start."""
        return positions if self._firsts is None else self._firsts[positions]

    def first_of(self, start: Ints, stop: Ints) -> Ints:
        """The code of the first word in each run of tokens, or -1 if it has none."""
        start, stop = self.from_tokens(start), self.from_tokens(stop)
        return np.append(self.codes, -1).astype(np.int64, copy=False)[np.where(stop > start, start, -1)]

    def to_tokens(self, positions: Ints) -> Ints:
        return positions if self._firsts is None else self._parents[positions]

    @cached_property
    def _parents(self) -> Ints:
        return owners(np.diff(np.asarray(self._firsts)))


class PlainWords(NamedTuple):
    glossary: Glossary
    of: Callable[[Tokens], Words]  # for the reference or a hypothesis


def per_side(results: Results, compute: Callable[[Tokens], T]) -> Callable[[Tokens], T]:
    """Remembers what `compute` gives: for every side of a small corpus, and for few or none of a large one."""
    return lru_cache(_MOST_KEPT // (len(results.reference) + 1))(compute)


@remembered
def listed_languages(results: Results) -> Languages:
    """The languages whose word lists apply. Where the rules played safe, a likely one is better than none.

    A wrong guess here can only misjudge an error; it cannot hide one.
    """
    rows, codes = results.languages
    if "" not in codes:
        return results.languages
    is_unsure = rows == codes.index("")
    first = next(iter(results.alignments.values()))
    sides = first.reference, first.hypothesis
    counts = np.bincount(np.concatenate([side.codes[is_unsure.repeat(side.lengths)] for side in sides]))
    commonest = first.reference.vocabulary.decode(np.argsort(-counts)[: min(np.count_nonzero(counts), _SAMPLE)])
    guess = likeliest_language(folded(" ".join(commonest), ""))
    slots, distinct = pd.factorize(np.array([code or guess for code in codes], object))
    return Languages(slots[rows], tuple(distinct))


@remembered
def plain_words(results: Results) -> PlainWords:
    """The words of the reference and of every hypothesis."""
    sides = dict.fromkeys(side for a in results.alignments.values() for side in (a.reference, a.hypothesis))
    vocabulary, languages = results.reference.vocabulary.words, listed_languages(results)
    size = len(vocabulary)
    is_used = np.zeros(size * len(languages.codes), bool)
    for side in sides:
        is_used[_entries(side, languages, size)] = True
    slots = offsets_of(is_used).astype(np.int32)
    language_of, code_of = np.divmod(is_used.nonzero()[0], max(size, 1))
    spellings = [vocabulary[code] for code in code_of.tolist()]
    names = np.array(languages.codes, object)[language_of]

    glossary = Glossary(languages.codes)

    def whole(side: Tokens) -> Words:
        return Words(glossary, slots[_entries(side, languages, size)], side.offsets)

    if PRESETS["verbatim"] <= results.rules.active and languages.codes == results.languages.codes:
        glossary.update(zip(zip(spellings, names, strict=True), count()))  # the tokens are plain words already
        return PlainWords(glossary, per_side(results, whole))

    tokenizer = Tokenizer([normalizer(Rules.of("verbatim"), code) for code in languages.codes], language_of)
    parts = tokenizer.tokenize(Transcripts(pd.RangeIndex(len(spellings)), text_column(spellings)), is_reference=False)
    pieces = zip(parts.words(0, len(parts)), names[parts.rows], strict=True)
    codes = np.fromiter(map(glossary.__getitem__, pieces), np.int64, len(parts))

    def split(side: Tokens) -> Words:
        slot = whole(side).codes
        firsts = offsets_of(parts.lengths[slot])
        return Words(glossary, codes[ranges(parts.offsets[slot], parts.lengths[slot])], firsts[side.offsets], firsts)

    return PlainWords(glossary, per_side(results, split))


def edited_words(results: Results, alignment: Alignment) -> tuple[Ints, Ints]:
    """For each edit, the code of its word in the reference and in the hypothesis, or -1 where there is none."""
    words_of, edits = plain_words(results).of, alignment.edits
    said = words_of(alignment.reference).first_of(edits.reference, edits.reference_stop)
    return said, words_of(alignment.hypothesis).first_of(edits.hypothesis, edits.hypothesis_stop)


def _entries(tokens: Tokens, languages: Languages, size: int) -> Ints:
    if len(languages.codes) == 1:
        return tokens.codes
    return languages.rows.astype(np.int64).repeat(tokens.lengths) * size + tokens.codes
