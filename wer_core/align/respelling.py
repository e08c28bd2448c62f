"""The second layer of the rules: around wrong stretches, give the hypothesis the reference's spelling."""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, filterfalse
from typing import NamedTuple

import numpy as np

from wer_core.align.tokens import Places, Tokens, spanning
from wer_core.align.windows import Side, Windows, find_windows
from wer_core.arrays import Ints, offsets_of, owner_of, owners, ranges
from wer_core.rules import Normalizer, Respelling

LONGEST_WINDOW = 1000  # tokens of both sides
ONE_WINDOW = 100  # tokens in a lone pair, up to which looking at all of it is quicker than finding where to look
BATCH = 4096  # windows
MOST_KEPT = 100_000  # windows whose answer is remembered

_Key = tuple[int, bytes, bytes]  # a window's language, and the codes of each side
_Found = tuple[int, int, Respelling]  # after its row and the start of its window


class Respellings(NamedTuple):
    """The record of what the equivalences did: `rule` put `size` tokens, maybe none, at `position`."""

    row: Ints
    position: Ints
    size: Ints
    rule: Sequence[str]

    def take(self, rows: Ints, hypothesis: Tokens) -> Respellings:
        """Those in some rows of the respelled `hypothesis`, renumbered as `Tokens.take` does."""
        firsts = self.row.searchsorted(rows)
        sizes = self.row.searchsorted(rows, side="right") - firsts
        which, row = ranges(firsts, sizes), owners(sizes)
        position = self.position[which] + (offsets_of(hypothesis.lengths[rows])[:-1] - hypothesis.offsets[rows])[row]
        return Respellings(row, position, self.size[which], [self.rule[index] for index in which.tolist()])


_NONE = Respellings(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.int64), ())


class Respeller:
    """Respells hypotheses against one reference. Vendors often err alike, so each distinct window is tried once."""

    def __init__(self, normalizers: Sequence[Normalizer], languages: Ints) -> None:
        self._normalizers = normalizers
        self._languages = languages
        self._known: dict[_Key, Sequence[Respelling]] = {}

    def respell(self, reference: Side, written: Tokens) -> tuple[Tokens, Respellings]:
        """The optional tokens of `written` are left out of the result, unless one turns out to match."""
        if not any(normalizer.equates for normalizer in self._normalizers):
            return written, _NONE
        said, hypothesis = reference.tokens, Side.of(written)
        if len(said.offsets) == 2 and len(said) + len(written) <= ONE_WINDOW:
            windows = np.array([[0], [0], [len(said)], [0], [len(written)]])
        else:
            windows = np.array(_bounded(find_windows(reference, hypothesis, self._normalizers)))
        found = list(self._equate(said, written, windows))
        if not found:
            return hypothesis.counted, _NONE
        respelled, record = _apply(written, found)
        if hypothesis.counted is written:
            return respelled, record
        _, is_counted, counted = Side.of(respelled)
        dropped = (~is_counted).nonzero()[0]
        return counted, record._replace(position=record.position - dropped.searchsorted(record.position))

    def _equate(self, said: Tokens, written: Tokens, windows: Ints) -> Iterator[_Found]:
        """`windows` has a column for each, and a row for each field of `Windows`."""
        references, hypotheses, width = said.codes.tobytes(), written.codes.tobytes(), said.codes.itemsize
        for first in range(0, windows.shape[1], BATCH):
            rows, *bounds = windows[:, first : first + BATCH].tolist()
            keys = [
                (language, references[a * width : b * width], hypotheses[c * width : d * width])
                for language, a, b, c, d in zip(self._languages[rows].tolist(), *bounds, strict=True)
            ]
            self._learn(keys, said)
            for row, start, key in zip(rows, bounds[2], keys, strict=True):
                for respelling in self._known[key]:
                    yield row, start, respelling

    def _learn(self, keys: list[_Key], said: Tokens) -> None:
        if len(self._known) > MOST_KEPT:
            self._known.clear()
        unknown: dict[int, list[_Key]] = defaultdict(list)
        for key in filterfalse(self._known.__contains__, dict.fromkeys(keys)):
            unknown[key[0]].append(key)
        decode, kind = said.vocabulary.decode, said.codes.dtype.char
        for language, own in unknown.items():
            pairs = [(decode(array(kind, ours)), decode(array(kind, theirs))) for _, ours, theirs in own]
            self._known.update(zip(own, self._normalizers[language].equate(pairs), strict=True))


def _bounded(windows: Windows) -> Windows:
    """Cut endless stretches of errors, such as a repetition loop, into equal parts: equating is quadratic."""
    row, a, b, c, d = windows
    parts = (b - a + d - c) // LONGEST_WINDOW + 1
    if (parts == 1).all():
        return windows
    window, part = owners(parts), ranges(np.zeros_like(parts), parts)

    def cut(start: Ints, stop: Ints, edge: Ints) -> Ints:
        positions: Ints = start[window] + np.floor_divide((stop - start)[window] * edge, parts[window])
        return positions

    return Windows(row[window], cut(a, b, part), cut(a, b, part + 1), cut(c, d, part), cut(c, d, part + 1))


def _apply(hypothesis: Tokens, found: list[_Found]) -> tuple[Tokens, Respellings]:
    spans = [(row, shift + new.start, shift + new.stop, len(new.tokens)) for row, shift, new in found]
    row, start, stop, size = np.array(spans).T
    words = chain.from_iterable(new.tokens for _, _, new in found)
    added = np.fromiter(map(hypothesis.vocabulary.__getitem__, words), np.int32)
    # Alternate between untouched runs and new tokens, the latter being kept behind the old ones.
    starts, lengths = np.zeros((2, 2 * len(found) + 1), np.int64)
    starts[2::2], starts[1::2] = stop, len(hypothesis) + offsets_of(size)[:-1]
    lengths[::2], lengths[1::2] = np.append(start, len(hypothesis)) - starts[::2], size
    offsets = (
        hypothesis.offsets + offsets_of(size - (stop - start))[row.searchsorted(np.arange(len(hypothesis.offsets)))]
    )

    runs, locate_written = offsets_of(lengths), hypothesis.locate  # so that the old codes can be freed

    def locate(positions: Ints) -> Places:
        """A new token stands for all that it replaced."""
        run = owner_of(positions, runs)
        first, last = np.tile(positions - runs[run] + starts[run], (2, 1))
        is_new = run % 2 == 1
        first[is_new], last[is_new] = start[run[is_new] // 2], stop[run[is_new] // 2] - 1
        return spanning(locate_written, first, last)

    codes = np.concatenate([hypothesis.codes, added])[ranges(starts, lengths)]
    respelled = Tokens(hypothesis.source, hypothesis.vocabulary, codes, offsets, locate)
    rules = [new.rule for _, _, new in found]
    return respelled, Respellings(row, runs[1:-1:2], size, rules)
