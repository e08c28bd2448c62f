"""Character errors, on the normalized text."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wer_core.align.levenshtein import distances
from wer_core.align.pairs import Symbols
from wer_core.align.steps import Steps
from wer_core.align.tokens import Tokens, Vocabulary
from wer_core.arrays import Ints, batches, offsets_of, ranges
from wer_core.counts import CharacterCounts
from wer_core.rules import UNSPACED, is_unspaced

LONG = 3000  # characters, from which a narrow search repays its estimate
BATCH = 250_000  # tokens
_SPACE = pa.scalar(" ", pa.large_string())


def count_characters(
    reference: Tokens, hypothesis: Tokens, edits: Callable[[], Steps], is_raw: bool, graphemes: bool, spaces: bool
) -> CharacterCounts:
    def cut(tokens: Tokens, rows: slice) -> Sequence[Symbols]:
        texts = _raw_text(tokens.source.texts[rows]) if is_raw else _join(tokens.vocabulary, *tokens.in_rows(rows))
        texts = texts if spaces else [text.replace(" ", "") for text in texts]
        return [regex.findall(r"\X", text) for text in texts] if graphemes else texts

    counts = CharacterCounts(*np.zeros((2, len(reference.lengths)), np.int64))
    for rows in batches(reference.offsets + hypothesis.offsets, BATCH):
        said, heard = cut(reference, rows), cut(hypothesis, rows)
        errors, lengths = (column[rows] for column in counts)
        lengths[:] = np.fromiter(map(len, said), np.int64, len(said))
        is_long = lengths > LONG
        if not is_long.any():
            errors[:] = distances(said, heard)
            continue
        short = (~is_long).nonzero()[0].tolist()
        errors[short] = distances([said[row] for row in short], [heard[row] for row in short])
        hints = _estimates(reference, hypothesis, edits(), rows)
        for row in is_long.nonzero()[0].tolist():
            errors[row] = distances([said[row]], [heard[row]], score_hint=int(hints[row]))[0]
    return counts


def _estimates(reference: Tokens, hypothesis: Tokens, edits: Steps, rows: slice) -> Ints:
    """A little over each row's distance, from its wrong words alone. The exact search then keeps to that band."""
    edits = edits.pick(slice(*edits.row.searchsorted([rows.start, rows.stop])))
    bounds = edits.stretches(1)
    first, last = edits.pick(bounds[:-1]), edits.pick(bounds[1:] - 1)
    said = span_texts(reference, first.reference, last.reference_stop)
    heard = span_texts(hypothesis, first.hypothesis, last.hypothesis_stop)
    lone_spaces = (first.reference == last.reference_stop) | (first.hypothesis == last.hypothesis_stop)
    costs = distances(said, heard) + lone_spaces
    return np.bincount(first.row - rows.start, costs, rows.stop - rows.start).astype(np.int64) + 1


def span_texts(tokens: Tokens, start: Ints, stop: Ints) -> list[str]:
    """The normalized text of each run of tokens."""
    return _join(tokens.vocabulary, tokens.codes[ranges(start, stop - start)], offsets_of(stop - start))


def _raw_text(texts: pa.Array) -> list[str]:
    """Each row in NFC with single spaces. Unlike tokens, it keeps the spaces in unspaced scripts."""
    return [" ".join(unicodedata.normalize("NFC", text or "").split()) for text in texts.to_pylist()]


def _join(vocabulary: Vocabulary, codes: Ints, offsets: Ints) -> list[str]:
    texts = pc.binary_join(pa.LargeListArray.from_arrays(offsets, vocabulary.arrow().take(codes)), _SPACE)
    if vocabulary.table(is_unspaced, bool).any():
        texts = pc.replace_substring_regex(texts, f" ?([{UNSPACED}]) ?", r"\1")
    return list(texts.to_pylist())
