"""The commonest substitutions, deletions and insertions, as words and as phrases."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from wer_core.analysis.errors.spans import Stretches, stacked
from wer_core.analysis.errors.word_errors import word_errors
from wer_core.analysis.key_words.critical import critical_errors
from wer_core.arrays import Ints, lengths_of
from wer_core.results import Results, remembered

LONGEST_PHRASE = 6  # errors in a row; more are a run, which seldom comes twice
MOST_LISTED = 500
NOTHING = "(nothing)"  # how a table shows the side that has no word


@remembered
def phrase_errors(results: Results) -> pd.DataFrame:
    """A row per stretch of several errors with no correct word between them, with the columns of `word_errors`."""

    def table(system: str) -> pd.DataFrame:
        edits = results.alignments[system].edits
        bounds = edits.stretches(1)
        sizes = lengths_of(bounds)
        found = Stretches.of(edits, bounds).pick((sizes > 1) & (sizes <= LONGEST_PHRASE))
        kinds = pd.array(["deletion", "insertion", "substitution"], dtype="str")
        kind = np.select([found.heard_start == found.heard_stop, found.start == found.stop], [0, 1], 2)
        return found.table(results, system, type=kinds.take(kind))

    return stacked(map(table, results.systems))


def critical_as_heard(results: Results, kind: str | None = None) -> pd.DataFrame:
    """`critical_errors`, where a word that was heard as several shows them all: "ramipril" as "rama pill"."""
    errors, phrases = critical_errors(results, kind), phrase_errors(results)
    place = ["system", "recording", "position", "reference"]
    whole = errors[place].merge(phrases[phrases["type"] == "substitution"], "left", place)["hypothesis"]
    return errors.assign(hypothesis=whole.set_axis(errors.index).fillna(errors["hypothesis"]))


def commonest(errors: pd.DataFrame, systems: Sequence[str], most: int = MOST_LISTED) -> tuple[pd.DataFrame, Ints]:
    """The first occurrence of each distinct error, commonest first, and how often each system (columns) made it."""
    (said, _), (heard, heard_words) = errors["reference"].factorize(), errors["hypothesis"].factorize()
    pair, distinct = pd.factorize(said.astype(np.int64) * len(heard_words) + heard)
    top = np.argsort(-np.bincount(pair), kind="stable")[:most]
    rank = np.full(len(distinct), -1)
    rank[top] = np.arange(len(top))
    listed = (rank[pair] >= 0).nonzero()[0]
    rows, (system, names) = rank[pair[listed]], errors["system"].factorize()
    counts = np.zeros((len(top), len(systems)), np.int64)
    np.add.at(counts, (rows, pd.Index(systems).get_indexer(pd.Index(names))[system[listed]]), 1)
    return errors.iloc[listed[np.unique(rows, return_index=True)[1]]], counts


def errors_of_type(results: Results, error_type: str, as_phrases: bool = False) -> pd.DataFrame:
    errors = phrase_errors(results) if as_phrases else word_errors(results)
    return errors[errors["type"] == error_type]
