"""A column of texts as its distinct white-space words, and an index into them for each word."""

from __future__ import annotations

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wer_core.arrays import Ints, batches, expand, lengths_of, offsets_of

BATCH = 1 << 20  # bytes
SHORT = 1000  # bytes of a lone text, up to which calling Arrow takes longer than all the work


class Split(NamedTuple):
    """Row `r` has the words `entries[offsets[r]:offsets[r + 1]]`. White space at an end may give an empty word."""

    entries: Ints
    offsets: Ints
    distinct: list[str]  # though a short text may repeat a word


def split_words(texts: pa.Array) -> Split:
    size = texts.get_total_buffer_size()
    if len(texts) == 1 and size <= SHORT:
        words = texts[0].as_py().split()
        return Split(np.arange(len(words), dtype=np.int32), np.array([0, len(words)]), words)
    if size <= BATCH:
        return _split(texts)
    # Splitting is the slow step, so much text is cut at plain spaces first, and only the distinct pieces are split.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        parts = [texts[rows] for rows in batches(_byte_offsets(texts), BATCH)]
        cuts, lengths = zip(*pool.map(_cut, parts), strict=True)
    pieces, rows = pa.chunked_array(cuts).unify_dictionaries().combine_chunks(), offsets_of(np.concatenate(lengths))
    entries, offsets, distinct = _split(pc.utf8_trim_whitespace(pieces.dictionary))
    words, rows = expand(pieces.indices.to_numpy(), rows, lengths_of(offsets))
    return Split(entries[words], rows, distinct)


def _split(texts: pa.Array) -> Split:
    split = pc.utf8_split_whitespace(texts)
    encoded = split.values.dictionary_encode()
    return Split(encoded.indices.to_numpy(), split.offsets.to_numpy().astype(np.int64), encoded.dictionary.to_pylist())


def _cut(texts: pa.Array) -> tuple[pa.DictionaryArray, Ints]:
    """The same bytes with a boundary after every space, so that nothing is copied; and the pieces in each row."""
    rows = _byte_offsets(texts)
    data, rows = texts.buffers()[2][rows[0] : rows[-1]], rows - rows[0]
    is_boundary = np.empty(len(data) + 1, bool)
    np.equal(np.frombuffer(data, np.uint8), ord(" "), out=is_boundary[1:])
    is_boundary[rows] = True
    bounds = is_boundary.nonzero()[0]
    pieces = pa.LargeStringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), data)
    return pieces.dictionary_encode(), lengths_of(bounds.searchsorted(rows))


def _byte_offsets(texts: pa.Array) -> Ints:
    return np.frombuffer(texts.buffers()[1], np.int64, len(texts) + 1, texts.offset * 8)
