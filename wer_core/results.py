"""A scored corpus: what every analysis starts from."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, Literal, ParamSpec, Self, TypeVar

import numpy as np
import pandas as pd
from propcache.api import cached_property

from wer_core.align.aligner import Languages
from wer_core.align.alignment import Alignment
from wer_core.align.tokens import Tokens
from wer_core.arrays import Ints
from wer_core.corpus import Corpus
from wer_core.counts import CharacterCounts, Counts, Score
from wer_core.rules import Rules, is_unspaced

Count = Literal["hits", "substitutions", "deletions", "insertions", "errors", "reference_words"]
P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound="Results")


@dataclass(frozen=True)
class Options:
    """The choices besides the rules that change the reported figures."""

    graphemes: bool = False  # CER counts letters as readers see them, not code points
    spaces: bool = True  # CER counts spaces
    common_only: bool = False  # only recordings that every system has
    unit: str | None = None  # the condition whose groups are resampled; None chooses one
    terms: tuple[tuple[str, str], ...] = ()  # the user's key terms, each with its class

    @classmethod
    def of(cls, saved: Mapping[str, Any]) -> Options:
        return cls(**{**saved, "terms": tuple(map(tuple, saved.get("terms", ())))})


@dataclass(frozen=True, eq=False)
class Results:
    corpus: Corpus
    rules: Rules
    languages: Languages
    options: Options
    _aligned: Mapping[str, Alignment]
    _rows: Ints | None = None  # the rows of `_aligned` that a selection keeps
    _memory: dict[Hashable, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {len(self.systems)} systems on {len(self.recordings)} recordings>"

    @property
    def systems(self) -> list[str]:
        """In the order given, which also fixes their colours."""
        return list(self.corpus.systems)

    @property
    def recordings(self) -> pd.Index:
        return self.corpus.recordings

    @cached_property
    def alignments(self) -> Mapping[str, Alignment]:
        if self._rows is None:
            return self._aligned
        references = {tokens: tokens.take(self._rows) for tokens in {a.reference for a in self._aligned.values()}}
        return {name: a.take(self._rows, references[a.reference]) for name, a in self._aligned.items()}

    @cached_property
    def counts(self) -> Mapping[str, Counts]:
        rows = self._rows
        return {name: a.counts if rows is None else a.counts.take(rows) for name, a in self._aligned.items()}

    @property
    def reference(self) -> Tokens:
        """The reference's tokens: the first system's, where NIST alternations give each its own."""
        return next(iter(self.alignments.values())).reference

    def unfiltered(self, system: str) -> Alignment:
        """The alignment of all recordings, whatever the selection."""
        return self._aligned[system]

    def characters(self, system: str) -> CharacterCounts:
        counts = self._aligned[system].characters(self.options.graphemes, self.options.spaces)
        return counts if self._rows is None else CharacterCounts(*(column[self._rows] for column in counts))

    def scores(self) -> dict[str, Score]:
        """Every system's score, with the characters counted on all cores at once."""
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(self.characters, self.systems))
        return {system: self.score(system) for system in self.systems}

    def score(self, system: str) -> Score:
        return Score.pool(self.counts[system], lambda: self.characters(system))

    def matrix(self, count: Count) -> Ints:
        """A count per system (rows) and recording (columns)."""
        return np.array([getattr(counts, count) for counts in self.counts.values()])

    @cached_property
    def missing(self) -> pd.DataFrame:
        """Whether each system (columns) has no transcript of each recording (rows)."""
        flags = {name: np.asarray(system.texts.is_null()) for name, system in self.corpus.systems.items()}
        return pd.DataFrame(flags, index=self.recordings)

    @cached_property
    def counted_unit(self) -> str:
        reference = next(iter(self._aligned.values())).reference
        by_character = reference.vocabulary.table(is_unspaced, bool)[reference.codes]
        if not by_character.any():
            return "words"
        return "characters" if by_character.all() else "characters in unspaced scripts, and words elsewhere"

    def select(self, recordings: pd.Index) -> Self:
        """The same results for some of the recordings, without aligning again."""
        rows = self.recordings.get_indexer(recordings)
        return replace(
            self,
            corpus=self.corpus.take(rows),
            languages=Languages(self.languages.rows[rows], self.languages.codes),
            _rows=rows if self._rows is None else self._rows[rows],
            _memory={},
        )


def remembered(analysis: Callable[Concatenate[R, P], T]) -> Callable[Concatenate[R, P], T]:
    """Compute an analysis once per results and arguments. The answer lives as long as the results do."""

    @wraps(analysis)
    def recall(results: R, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = analysis, args, tuple(kwargs.items())
        if key not in results._memory:
            results._memory[key] = analysis(results, *args, **kwargs)
        answer: T = results._memory[key]
        return answer

    return recall
