"""Two systems against each other: by recording, and by the words that only one of them gets right."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wer_core.align.alignment import Alignment
from wer_core.align.steps import Step
from wer_core.analysis.vendors.ranking import rates_of, recording_sizes
from wer_core.arrays import Ints
from wer_core.results import Results, remembered

MOST_POINTS = 600


@remembered
def paired_recordings(results: Results, a: str, b: str) -> pd.DataFrame:
    """Per recording with words: both WERs as `a` and `b`, `words`, `is_volatile`, and `gap`, a's errors minus b's."""
    first, second = results.counts[a], results.counts[b]
    return (
        recording_sizes(results)
        .assign(a=rates_of(first), b=rates_of(second), gap=first.errors - second.errors)
        .dropna()
    )


def points_to_draw(paired: pd.DataFrame) -> pd.DataFrame:
    """All recordings, or else those with the widest gaps and an even selection of the rest."""
    if len(paired) <= MOST_POINTS:
        return paired
    widest = np.argpartition(-paired.gap.abs().to_numpy(), MOST_POINTS // 3)[: MOST_POINTS // 3]
    return paired.iloc[np.union1d(widest, np.linspace(0, len(paired) - 1, MOST_POINTS - len(widest), dtype=int))]


@remembered
def words_won(results: Results, winner: str, loser: str, most: int = 200) -> pd.DataFrame:
    """Reference words that `winner` gets right where `loser` does not, by the margin over the reverse case."""
    reference = results.alignments[loser].reference
    size = len(reference.vocabulary.words)
    won = np.bincount(reference.codes[_lost(results, loser, winner)], minlength=size)
    lost = np.bincount(results.alignments[winner].reference.codes[_lost(results, winner, loser)], minlength=size)
    codes = won.nonzero()[0]
    codes = codes[np.argsort(lost[codes] - won[codes], kind="stable")[:most]]
    return pd.DataFrame({"word": reference.vocabulary.decode(codes.tolist()), "won": won[codes], "lost": lost[codes]})


def places_won(results: Results, winner: str, loser: str, word: str) -> pd.DataFrame:
    reference, positions = results.alignments[loser].reference, _lost(results, loser, winner)
    positions = positions[reference.codes[positions] == reference.vocabulary.get(word, -1)]
    rows = reference.rows_of(positions)
    return pd.DataFrame({"recording": results.recordings[rows], "position": positions - reference.offsets[rows]})


@remembered
def _lost(results: Results, loser: str, winner: str) -> Ints:
    """Positions in the loser's reference."""
    own, other = results.alignments[loser], results.alignments[winner]
    is_right = np.ones(len(other.reference), bool)
    is_right[_missed(other)] = False
    missed = _missed(own)
    rows = own.reference.rows_of(missed)
    # NIST alternations can give the two different references, whose words then do not pair up.
    is_paired = own.reference.lengths[rows] == other.reference.lengths[rows]
    missed, rows = missed[is_paired], rows[is_paired]
    lost: Ints = missed[is_right[missed - own.reference.offsets[rows] + other.reference.offsets[rows]]]
    return lost


def _missed(alignment: Alignment) -> Ints:
    return alignment.edits.pick(alignment.edits.kind != Step.INSERTION).reference
