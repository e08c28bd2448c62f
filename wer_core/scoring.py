"""The library's two entry points."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

import pandas as pd
import pyarrow as pa

from wer_core.align.aligner import Aligner, Languages
from wer_core.corpus import Corpus
from wer_core.counts import Score
from wer_core.evaluation import Evaluation
from wer_core.problems import InputError
from wer_core.results import Options
from wer_core.rules import Rules
from wer_core.transcript import Transcript, Transcripts, text_column

Texts = Mapping[str, str | Transcript | None]


def score(
    reference: str | Iterable[str],
    hypothesis: str | Iterable[str | None] | None,
    rules: str | Path | Rules = "standard",
    language: str = "auto",
    *,
    graphemes: bool = False,
    spaces: bool = True,
) -> Score:
    """Score one pair of texts, or two lists pair by pair. A hypothesis of None is a missing transcript."""
    said = _column(reference)
    heard = pa.nulls(len(said), said.type) if hypothesis is None else _column(hypothesis)
    if len(said) != len(heard):
        raise InputError(f"There are {len(said):,} references but {len(heard):,} hypotheses. They pair up in order.")
    if said.null_count:
        raise InputError("A reference is missing. Use an empty string for a recording with no speech.")
    ids, rules = _row_numbers(len(said)), Rules.of(rules)
    if language == "auto" and not rules.active:
        language = ""  # no rule would use it, and a Score does not show it
    aligner = Aligner(Transcripts(ids, said), rules, Languages.of(said, language))
    alignment = aligner.align(Transcripts(ids, heard))
    return Score.pool(alignment.counts, lambda: alignment.characters(graphemes, spaces))


def evaluate(
    references: Texts,
    systems: Mapping[str, Texts],
    conditions: pd.DataFrame | None = None,
    rules: str | Path | Rules = "standard",
    language: str = "auto",
    *,
    options: Options | None = None,
) -> Evaluation:
    """Score several systems on the same recordings. `conditions` is indexed by recording."""
    if conditions is not None:
        conditions = conditions.set_axis(conditions.index.astype("str"))
        if conditions.index.has_duplicates:
            twice = conditions.index[conditions.index.duplicated()][0]
            raise InputError(f"The conditions list the recording {twice!r} more than once.")
    sides = {name: Transcripts.of(texts) for name, texts in systems.items()}
    corpus = Corpus.pair(Transcripts.of(references), sides, conditions)
    if not corpus.systems:
        raise InputError("There is no system to score.")
    if corpus.reference.texts.null_count:
        name = corpus.recordings[corpus.reference.texts.is_null().index(True).as_py()]
        raise InputError(f"The reference of {name!r} is missing. Use an empty string for a recording with no speech.")
    languages = Languages.of(corpus.reference.texts, language, corpus.languages)
    aligner = Aligner(corpus.reference, Rules.of(rules), languages)
    return Evaluation.of(corpus, aligner, options or Options(), with_cer=True)


def _column(texts: str | Iterable[str | None]) -> pa.Array:
    return text_column([texts] if isinstance(texts, str) else list(texts))


@lru_cache(maxsize=1)
def _row_numbers(size: int) -> pd.Index:
    return pd.RangeIndex(size)
