"""The results as library users see them."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
from propcache.api import cached_property

from wer_core.align.aligner import Aligner
from wer_core.align.alignment import Alignment
from wer_core.analysis.key_words.critical import judged_errors
from wer_core.analysis.reference.suspects import suspects
from wer_core.analysis.speakers.cpwer import cpwer
from wer_core.analysis.speakers.labels import diarized
from wer_core.corpus import Corpus
from wer_core.memory import release_memory, without_collection
from wer_core.results import Options, Results
from wer_core.statistics.tables import comparisons, wer_intervals

RATES = ("wer", "cer", "mer", "wil", "wip", "ser", "mean_wer")
COUNTS = ("errors", "hits", "substitutions", "deletions", "insertions", "reference_words")
_LARGE = 4_000_000  # bytes of one system's text


class Evaluation(Results):
    """Several systems scored on the same recordings. Each table is computed when first asked for."""

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        aligner: Aligner,
        options: Options,
        progress: Callable[[str], None] = lambda system: None,
        with_cer: bool = False,
    ) -> Evaluation:
        """`progress` is told each system's name before it is aligned.

        `with_cer` counts each system's character errors on another core while the next system is aligned.
        """
        alignments: dict[str, Alignment] = {}
        with without_collection(), ThreadPoolExecutor(os.cpu_count()) as pool:
            for name, system in corpus.systems.items():
                progress(name)
                alignment = alignments[name] = aligner.cached(system)
                if with_cer and len(alignments) < len(corpus.systems):
                    _ = alignment.counts  # this part holds Python's lock, so another thread would only wait for it
                    pool.submit(alignment.characters, options.graphemes, options.spaces)
                if system.texts.nbytes > _LARGE:
                    release_memory()
        evaluation = cls(corpus, aligner.rules, aligner.languages, options, alignments)
        if options.common_only:
            return evaluation.select(corpus.recordings[~evaluation.missing.any(axis=1)])
        return evaluation

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per system. `cpwer` joins the word measures where both sides have speakers."""
        return self.word_measures.assign(cpwer=cpwer(self)) if diarized(self) else self.word_measures

    @cached_property
    def word_measures(self) -> pd.DataFrame:
        """The part of the summary that needs no speakers, and so comes sooner."""
        _ = self.counts  # both threads need these
        with ThreadPoolExecutor(1) as pool:
            scores, intervals = pool.submit(self.scores), wer_intervals(self)
        rows = [[getattr(score, name) for name in (*RATES, *COUNTS)] for score in scores.result().values()]
        table = pd.DataFrame(rows, pd.Index(self.systems, name="system"), [*RATES, *COUNTS])
        return table.astype(dict.fromkeys(RATES, float)).assign(missing=self.missing.sum()).join(intervals)

    def compare(self) -> pd.DataFrame:
        """A row per pair of systems: a, b, difference (a's WER minus b's), low, high, p_value and significant."""
        return comparisons(self).copy()

    @cached_property
    def errors(self) -> pd.DataFrame:
        """A row per word error. `critical` names the kind of one that matters, and is empty for the others."""
        return judged_errors(self)

    @cached_property
    def suspects(self) -> pd.DataFrame:
        """A row per likely mistake in the reference, likeliest first."""
        return suspects(self)
