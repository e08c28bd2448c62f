"""How tokens were written: their capitals, and the punctuation that follows them."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, offsets_of

SENTENCE_ENDS = ".?!:…。？！؟।\n"


class Writing:
    """One side's original text as an array of characters, so that no token needs a string of its own."""

    def __init__(self, tokens: Tokens) -> None:
        texts = tokens.source.texts.fill_null("")
        # A line break after each row keeps one row's last character apart from the next row's first.
        joined = "\n".join([*texts.to_pylist(), ""])
        self._characters = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
        self._present = np.bincount(self._characters, minlength=1).nonzero()[0]
        self._tokens = tokens
        self._row_begins = offsets_of(np.asarray(pc.utf8_length(texts)) + 1)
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
        return len(self._find(str.islower)) > len(self._find(str.isupper)) / 10

    def followed_by(self, marks: str) -> Flags:
        """Whether one of the marks stands after each token and before the next. One inside "1.5" does not count."""
        at = self._find(marks.__contains__)
        after = self._characters.take(at + 1, mode="clip")
        is_inner = np.isin(after, [code for code in self._present.tolist() if chr(code).isalnum()])
        at = at[~(is_inner & np.isin(self._characters[at], [ord(mark) for mark in ".,:"]))]
        token = self._begins.searchsorted(at) - 1
        at, token = at[token >= 0], token[token >= 0]
        flags = np.zeros(len(self._begins), bool)
        flags[token[at < self._row_begins[self._tokens.rows[token] + 1]]] = True
        return flags

    def opens_sentence(self) -> Flags:
        """Whether each token comes first in its sentence, row or speaker's turn."""
        tokens = self._tokens
        flags = np.append(True, self.followed_by(SENTENCE_ENDS))
        flags[self._begins.searchsorted(self._find('"“«„'.__contains__))] = True
        details = tokens.source.details
        for row, transcript in zip(
            tokens.source.ids.get_indexer(pd.Index(list(details))), details.values(), strict=True
        ):
            if transcript.segments:
                flags[self._begins.searchsorted(transcript.segments.begin + self._row_begins[row])] = True
        return flags[:-1]

    def _find(self, test: Callable[[str], bool]) -> Ints:
        table = np.zeros(self._present.max(initial=0) + 1, bool)
        table[self._present] = [test(chr(code)) for code in self._present.tolist()]
        return table[self._characters].nonzero()[0]
