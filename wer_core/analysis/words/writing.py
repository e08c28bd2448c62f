"""How tokens were written: their capitals, and the punctuation that follows them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, batches, offsets_of

SENTENCE_ENDS = ".?!:…。？！؟।\n"
_BATCH = 1_000_000  # characters


class Writing:
    """Where one side's original text has capitals and marks, so that no token needs a string of its own."""

    def __init__(self, tokens: Tokens) -> None:
        texts = tokens.source.texts.fill_null("")
        self._tokens = tokens
        self._row_begins = offsets_of(np.asarray(pc.utf8_length(texts)) + 1)
        found = [_notable(texts[rows], self._row_begins[rows.start]) for rows in batches(self._row_begins, _BATCH)]
        *columns, plain_letters = zip(*found, strict=True)
        self._at, self._characters, self._following = map(np.concatenate, columns)
        self._plain_letters: int = sum(plain_letters)
        self._begins = tokens.places.begin + self._row_begins[:-1].repeat(tokens.lengths)

    def capitals(self) -> Ints:
        """The number of capital letters in each token."""
        at = self._find(str.isupper)
        token = self._begins.searchsorted(at, side="right") - 1
        at, token = at[token >= 0], token[token >= 0]
        places = self._tokens.places
        is_inside = at - self._begins[token] < places.stop[token] - places.begin[token]
        return np.bincount(token[is_inside], minlength=len(self._begins))

    def has_lower_case(self) -> bool:
        """Beyond the odd tag such as "<unk>"."""
        return self._plain_letters + len(self._find(str.islower)) > len(self._find(str.isupper)) / 10

    def followed_by(self, marks: str) -> Flags:
        """Whether one of the marks stands after each token and before the next. One inside "1.5" does not count."""
        found = _passing(self._characters, marks.__contains__).nonzero()[0]
        is_inner = _passing(self._characters[found], ".,:".__contains__) & _passing(self._following[found], str.isalnum)
        at = self._at[found[~is_inner]]
        token = self._begins.searchsorted(at) - 1
        at, token = at[token >= 0], token[token >= 0]
        flags = np.zeros(len(self._begins), bool)
        row_ends = self._row_begins[self._tokens.offsets.searchsorted(token, side="right")]
        flags[token[at < row_ends]] = True
        return flags

    def opens_sentence(self) -> Flags:
        """Whether each token comes first in its sentence, row or speaker's turn."""
        tokens = self._tokens
        flags = np.append(True, self.followed_by(SENTENCE_ENDS))
        flags[self._begins.searchsorted(self._find('"“«„'.__contains__))] = True
        for recording, transcript in tokens.source.details.items():
            if transcript.segments:
                row_begin = self._row_begins[tokens.source.row(recording)]
                flags[self._begins.searchsorted(transcript.segments.begin + row_begin)] = True
        return flags[:-1]

    def _find(self, test: Callable[[str], bool]) -> Ints:
        found: Ints = self._at[_passing(self._characters, test)]
        return found


def _notable(texts: pa.Array, begin: int) -> tuple[Ints, NDArray[np.uint32], NDArray[np.uint32], int]:
    """Most of a text is spaces and the letters a to z, which `Writing` is never asked about.

    Gives the other characters' places, those characters, the one after each, and the number of the plain letters.
    """
    # A line break after each row keeps one row's last character apart from the next row's first.
    characters = np.frombuffer("\n".join([*texts.to_pylist(), ""]).encode("utf-32-le"), np.uint32)
    is_plain = (characters >= ord("a")) & (characters <= ord("z"))
    at = (~is_plain & (characters != ord(" "))).nonzero()[0]
    return at + begin, characters[at], characters.take(at + 1, mode="clip"), int(np.count_nonzero(is_plain))


def _passing(characters: NDArray[np.uint32], test: Callable[[str], bool]) -> Flags:
    """`test` of each code point, asked once per distinct one."""
    table: Flags = np.bincount(characters) > 0
    present = table.nonzero()[0]
    table[present] = [test(chr(code)) for code in present.tolist()]
    return table[characters]
