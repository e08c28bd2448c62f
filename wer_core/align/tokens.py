"""Normalized tokens of many transcripts, as arrays of codes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from propcache.api import cached_property

from wer_core.arrays import Flags, Ints, before_dropping, lengths_of, offsets_of, owner_of, owners, ranges
from wer_core.transcript import Transcripts

_SMALL = 300_000  # tokens
_NO_WORDS = pa.array([], pa.large_string())


class Vocabulary(dict[str, int]):
    """Gives each distinct token a code. It only grows, so codes stay valid as vendors are added."""

    def __init__(self) -> None:
        self.words: list[str] = []
        self._tables: dict[Callable[..., Any], NDArray[Any]] = {}
        self._arrow = _NO_WORDS

    def __missing__(self, word: str) -> int:
        code = self[word] = len(self.words)
        self.words.append(word)
        return code

    def decode(self, codes: Iterable[int]) -> tuple[str, ...]:
        return tuple(map(self.words.__getitem__, codes))

    def table(self, function: Callable[[str], Any], dtype: type) -> NDArray[Any]:
        """`function` of every word, indexed by code. Pass the same function again and no word is visited twice."""
        return self._extended(function, lambda words: np.fromiter(map(function, words), dtype, len(words)))

    def column(self, function: Callable[[list[str]], NDArray[Any]]) -> NDArray[Any]:
        """As `table`, for a function of many words at once."""
        return self._extended(function, function)

    def arrow(self) -> pa.Array:
        if len(self._arrow) < len(self.words):
            self._arrow = pa.array(self.words, pa.large_string())
        return self._arrow

    def _extended(self, key: Callable[..., Any], compute: Callable[[list[str]], NDArray[Any]]) -> NDArray[Any]:
        known = self._tables.get(key)
        fresh = self.words[0 if known is None else len(known) :]
        if known is None or fresh:
            known = self._tables[key] = compute(fresh) if known is None else np.concatenate([known, compute(fresh)])
        return known


class Places(NamedTuple):
    """Where each token was written: character offsets into the text of its row."""

    begin: Ints
    stop: Ints

    def pick(self, which: Ints | Flags) -> Places:
        return Places(self.begin[which], self.stop[which])


@dataclass(frozen=True, eq=False)
class Tokens:
    """Row `r` holds `codes[offsets[r]:offsets[r + 1]]`. A position is an index into `codes`."""

    source: Transcripts
    vocabulary: Vocabulary
    codes: Ints
    offsets: Ints
    locate: Callable[[Ints], Places]  # of some positions; scoring needs none, so they wait until a view asks

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def lengths(self) -> Ints:
        return lengths_of(self.offsets)

    @property
    def rows(self) -> Ints:
        """The row of each token. Not kept, as it is twice the size of the codes."""
        return owners(self.lengths)

    def rows_of(self, positions: Ints) -> Ints:
        return owner_of(positions, self.offsets)

    @cached_property
    def places(self) -> Places:
        return self.locate(np.arange(len(self)))

    def places_at(self, positions: Ints) -> Places:
        """A large corpus is not gone through for the sake of a few rows."""
        is_cheap = len(self) <= _SMALL or "places" in vars(self)
        return self.places.pick(positions) if is_cheap else self.locate(positions)

    def in_rows(self, rows: slice) -> tuple[Ints, Ints]:
        """The codes of a run of rows, and the offsets into those."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return self.codes[offsets[0] : offsets[-1]], offsets - offsets[0]

    def words(self, start: int, stop: int) -> tuple[str, ...]:
        """The normalized spelling of a run of tokens."""
        return self.vocabulary.decode(self.codes[start:stop].tolist())

    def written(self, first: Ints, last: Ints | None = None) -> list[str]:
        """The original spelling of tokens, or of runs within a row from `first` to `last` inclusive."""
        rows, slots = np.unique(self.rows_of(first), return_inverse=True)
        texts = self.source.texts.take(rows).to_pylist()
        begin, stop = spanning(self.places_at, first, first if last is None else last)
        return [texts[slot][b:s] for slot, b, s in zip(slots.tolist(), begin.tolist(), stop.tolist(), strict=True)]

    def detail(self, name: Literal["start", "end", "confidence", "speaker", "channel", "tags"]) -> NDArray[Any]:
        """What the file said of each token: of its word, or else of its segment. NaN or "" where it said nothing."""
        is_label = name in ("speaker", "channel", "tags")
        values = np.full(len(self), "", object) if is_label else np.full(len(self), np.nan)
        for recording, transcript in self.source.details.items():
            row = self.source.row(recording)
            tokens = slice(self.offsets[row], self.offsets[row + 1])
            for spans in filter(None, (transcript.segments, transcript.words)):
                found = getattr(spans, name)[spans.at(self.places.begin[tokens])]
                np.copyto(values[tokens], found, where=found != "" if is_label else ~np.isnan(found))
        return values

    def keep(self, kept: Flags) -> Tokens:
        dropped = (~kept).nonzero()[0]
        locate = partial(_places_without, self.locate, dropped)  # holds none of these tokens' arrays
        offsets = self.offsets - dropped.searchsorted(self.offsets)
        return Tokens(self.source, self.vocabulary, self.codes[kept], offsets, locate)

    def take(self, rows: Ints) -> Tokens:
        starts, lengths = self.offsets[rows], self.lengths[rows]
        return Tokens(
            self.source.take(rows),
            self.vocabulary,
            self.codes[ranges(starts, lengths)],
            offsets_of(lengths),
            lambda positions: self.places_at(ranges(starts, lengths)[positions]),
        )


def spanning(locate: Callable[[Ints], Places], first: Ints, last: Ints) -> Places:
    """From the start of each first token to the end of each last one."""
    is_run = first != last
    begin, stop = locate(np.concatenate([first, last[is_run]]))
    stop[: len(first)][is_run] = stop[len(first) :]
    return Places(begin[: len(first)], stop[: len(first)])


def _places_without(locate: Callable[[Ints], Places], dropped: Ints, positions: Ints) -> Places:
    return locate(before_dropping(positions, dropped))
