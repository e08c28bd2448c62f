"""From transcripts to alignments, under one set of rules."""

from __future__ import annotations

import threading
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from propcache.api import cached_property

from wer_core.align import nist
from wer_core.align.alignment import Alignment
from wer_core.align.respelling import Respeller
from wer_core.align.tokenizer import Tokenizer
from wer_core.align.windows import Side
from wer_core.arrays import Ints
from wer_core.memory import without_collection
from wer_core.problems import InputError
from wer_core.rules import Rules, check_language, detect_languages, normalizer
from wer_core.transcript import Transcripts, text_column


class Languages(NamedTuple):
    """Each recording's language, as an index into `codes`. The code "" is unsure, and "uz,ru" is mixed speech."""

    rows: Ints
    codes: tuple[str, ...]

    @classmethod
    def of(cls, texts: pa.Array, choice: str, stated: pd.Series | None = None) -> Languages:
        """A recording's stated language comes first, then the user's choice, then detection."""
        choice = check_language(choice)
        if stated is None:
            return cls._assumed(texts, choice)
        indexes, names = stated.factorize()
        codes = np.array([*map(_stated_code, names), ""], object)[indexes]
        unstated = (codes == "").nonzero()[0]
        assumed = cls._assumed(texts.take(unstated), choice)
        codes[unstated] = np.array(assumed.codes, object)[assumed.rows]
        rows, used = pd.factorize(codes)
        return cls(rows, tuple(used) or ("",))

    @classmethod
    def _assumed(cls, texts: pa.Array, choice: str) -> Languages:
        rows, codes = detect_languages(texts) if choice == "auto" else (np.zeros(len(texts), np.int64), (choice,))
        return cls(rows, codes or ("",))


def _stated_code(name: object) -> str:
    """A value that names no language, such as "other", states nothing."""
    try:
        code = check_language(str(name))
    except InputError:
        return ""
    return "" if code == "auto" else code


class Aligner:
    """Aligns hypotheses to one reference, which is tokenized once. A hypothesis seen before costs nothing."""

    def __init__(self, reference: Transcripts, rules: Rules, languages: Languages) -> None:
        self.reference, self.rules, self.languages = reference, rules, languages
        normalizers = [normalizer(rules, code) for code in languages.codes]
        self._tokenizer = Tokenizer(normalizers, languages.rows)
        self._respeller = Respeller(normalizers, languages.rows)
        self._known: dict[Hashable, Alignment] = {}
        self._lock = threading.Lock()  # the vocabulary grows with each hypothesis

    def cached(self, hypothesis: Transcripts) -> Alignment:
        with self._lock:
            if hypothesis.key not in self._known:
                self._known[hypothesis.key] = self.align(hypothesis)
            return self._known[hypothesis.key]

    @without_collection()
    def align(self, hypothesis: Transcripts) -> Alignment:
        reference, hypothesis = _settle(self.reference, hypothesis)
        said = self._shared if reference is self.reference else self._tokenize_reference(reference)
        written = self._tokenizer.tokenize(hypothesis, is_reference=False)
        respelled, respellings = self._respeller.respell(said, written)
        return Alignment(said.counted, respelled, respellings, is_raw=not self.rules.active)

    @cached_property
    def _shared(self) -> Side:
        return self._tokenize_reference(self.reference)

    def _tokenize_reference(self, reference: Transcripts) -> Side:
        return Side.of(self._tokenizer.tokenize(reference, is_reference=True))


def _settle(reference: Transcripts, hypothesis: Transcripts) -> tuple[Transcripts, Transcripts]:
    """Resolve NIST alternations and ignored spans, which depend on both sides."""
    sides = reference, hypothesis
    names = {name for side in sides for name, item in side.details.items() if item.alternations or item.ignored}
    if not names:
        return sides
    texts, details = [side.texts.to_pylist() for side in sides], [dict(side.details) for side in sides]
    for name in names:
        said, heard = reference.get(name), hypothesis.get(name)
        if said is not None and heard is not None:
            for index, settled in enumerate(nist.settle(said, heard)):
                texts[index][reference.row(name)], details[index][name] = settled.text, settled
    first, second = (replace(side, texts=text_column(texts[i]), details=details[i]) for i, side in enumerate(sides))
    return first, second
