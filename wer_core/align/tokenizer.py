"""Text to tokens. Each distinct word is folded once; all else is array work."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wer_core.align.omissions import without_omissions
from wer_core.align.tokens import Places, Tokens, Vocabulary
from wer_core.align.words import split_words
from wer_core.arrays import Ints, expand, lengths_of, offsets_of, owner_of
from wer_core.rules import Folded, Normalizer
from wer_core.transcript import Transcripts, text_column

CONTEXT = 8  # words on each side that a fold may look at
_tokens = attrgetter("tokens")
_NOTHING = Folded((), ())
_NO_TEXT = pa.scalar("", pa.large_string())


@dataclass(frozen=True, eq=False)
class _Words:
    """A column's white-space words. `entries` gives each one's index in `distinct` and `folds`."""

    entries: Ints
    offsets: Ints
    distinct: list[str]
    folds: list[Folded]

    @property
    def sizes(self) -> Ints:
        """The number of tokens in each entry."""
        return np.fromiter(map(len, map(_tokens, self.folds)), np.int32, len(self.folds))


class Tokenizer:
    """Tokenizes the reference and the hypotheses of one corpus into one vocabulary."""

    def __init__(self, normalizers: Sequence[Normalizer], languages: Ints) -> None:
        """`languages` gives each row's index in `normalizers`."""
        self.normalizers = normalizers
        self.languages = languages
        self.vocabulary = Vocabulary()
        self._folds: list[dict[str, Folded | None]] = [{"": _NOTHING} for _ in normalizers]

    def tokenize(self, source: Transcripts, is_reference: bool) -> Tokens:
        source = self._rewrite(source)
        words = self._fold(source.texts, self.languages, is_reference)
        spellings = chain.from_iterable(map(_tokens, words.folds))
        pieces, offsets = expand(words.entries, words.offsets, words.sizes)
        codes = np.fromiter(map(self.vocabulary.__getitem__, spellings), np.int32)[pieces]

        def locate(positions: Ints) -> Places:
            rows, is_needed = owner_of(positions, offsets), np.zeros(len(source), bool)
            is_needed[rows] = True
            texts = source.texts.filter(is_needed)
            # Splitting again is quick, while keeping every column's words would double the memory.
            places = _locate(texts, self._fold(texts, self.languages[is_needed], is_reference))
            return places.pick(positions - offsets_of(lengths_of(offsets) * ~is_needed)[rows])

        tokens = Tokens(source, self.vocabulary, codes, offsets, locate)
        return without_omissions(tokens, self.normalizers, self.languages)

    def _rewrite(self, source: Transcripts) -> Transcripts:
        rewrites = [normalizer.rewrite for normalizer in self.normalizers]
        if not any(rewrites):
            return source
        rows = zip(source.texts.to_pylist(), (rewrites[index] for index in self.languages), strict=True)
        texts = [rewrite(text) if rewrite and text else text for text, rewrite in rows]
        return Transcripts(source.ids, text_column(texts), failures=source.failures)

    def _fold(self, texts: pa.Array, row_languages: Ints, is_reference: bool) -> _Words:
        entries, offsets, distinct = split_words(texts.fill_null(_NO_TEXT) if texts.null_count else texts)
        languages = [0] * len(distinct)
        if len(self.normalizers) > 1:
            # One spelling may fold differently in each language.
            keys = row_languages.astype(np.int64).repeat(lengths_of(offsets)) * len(distinct) + entries
            encoded = pa.array(keys).dictionary_encode()
            entries = encoded.indices.to_numpy()
            language_of, word_of = np.divmod(encoded.dictionary.to_numpy(), max(len(distinct), 1))
            languages, distinct = language_of.tolist(), [distinct[index] for index in word_of.tolist()]

        known, fold = self._folds, [normalizer.fold for normalizer in self.normalizers]
        folds = [
            own[word] if word in (own := known[language]) else own.setdefault(word, fold[language](word))
            for language, word in zip(languages, distinct, strict=True)
        ]
        words = _Words(entries, offsets, distinct, [found or _NOTHING for found in folds])
        if None not in folds:
            return words
        undecided = np.array([found is None for found in folds])[entries].nonzero()[0]
        return self._fold_in_context(words, undecided, row_languages, is_reference)

    def _fold_in_context(self, words: _Words, positions: Ints, languages: Ints, is_reference: bool) -> _Words:
        """Give each of these occurrences an entry of its own."""
        rows = owner_of(positions, words.offsets)
        starts = np.maximum(positions - CONTEXT, words.offsets[rows])
        stops = np.minimum(positions + CONTEXT + 1, words.offsets[rows + 1])
        distinct, folds = list(words.distinct), list(words.folds)
        columns = (positions - starts, starts, stops, languages[rows])
        for index, start, stop, language in zip(*(column.tolist() for column in columns), strict=True):
            window = [distinct[entry] for entry in words.entries[start:stop].tolist()]
            distinct.append(window[index])
            folds.append(self.normalizers[language].fold_in_context(window, index, is_reference))
        entries = words.entries.copy()
        entries[positions] = np.arange(len(words.distinct), len(distinct))
        return _Words(entries, words.offsets, distinct, folds)


def _locate(texts: pa.Array, words: _Words) -> Places:
    """A token's original spelling runs up to the next token of its word, so it keeps its punctuation."""
    sizes = words.sizes
    widths = np.fromiter(map(len, words.distinct), np.int32, len(sizes))
    begins = np.fromiter(chain.from_iterable(fold.starts for fold in words.folds), np.int32)
    firsts = offsets_of(sizes)
    stops = np.roll(begins, -1)
    stops[firsts[1:][sizes > 0] - 1] = widths[sizes > 0]
    # Where one character gave several tokens, each of them shows the rest of the word.
    stops = np.where(stops > begins, stops, widths.repeat(sizes))

    word_begins = _word_begins(texts, words, widths[words.entries]).repeat(sizes[words.entries])
    pieces, _ = expand(words.entries, words.offsets, sizes)
    return Places(word_begins + begins[pieces], word_begins + stops[pieces])


def _word_begins(texts: pa.Array, words: _Words, widths: Ints) -> Ints:
    ends = offsets_of(widths + 1)
    row_ends = ends[words.offsets]
    ends[:-1] -= row_ends[:-1].repeat(lengths_of(words.offsets))
    begins = ends[:-1].astype(np.int32)
    # That assumed single spaces. Rows with longer gaps are searched word by word.
    lengths = np.asarray(pc.utf8_length(texts).fill_null(0))
    for row in (lengths > lengths_of(row_ends) - 1).nonzero()[0].tolist():
        text, at = texts[row].as_py(), 0
        for position in range(words.offsets[row], words.offsets[row + 1]):
            word = words.distinct[words.entries[position]]
            at = begins[position] = text.find(word, at)
            at += len(word)
    return begins
