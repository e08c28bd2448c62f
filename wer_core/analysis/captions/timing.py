"""Do subtitles come on when the reference says that their words are spoken?"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wer_core.analysis.captions.word_times import spread, word_times
from wer_core.results import Results, remembered
from wer_core.transcript import Spans, Transcripts


def has_subtitles(side: Transcripts) -> bool:
    return any(transcript.is_subtitles for transcript in side.details.values())


def cues_of(side: Transcripts) -> Iterator[tuple[int, str, Spans]]:
    """The row of each subtitled recording, with its text and its cues."""
    for recording, transcript in side.details.items():
        if transcript.is_subtitles and transcript.segments:
            yield side.row(recording), transcript.text, transcript.segments


@remembered
def cue_offsets(results: Results, system: str) -> pd.DataFrame:
    """A row per cue with words, where the reference is timed. `offset` is in seconds, and positive when late.

    It is measured at the cue's first aligned word, so the two sides may break their cues at different places.
    A cue with no aligned word has none.
    """
    alignment = results.alignments[system]
    reference, hypothesis = alignment.reference, alignment.hypothesis
    pairs = alignment.pairs()
    spoken = np.full(len(reference), np.nan)
    shown = np.full(len(hypothesis), np.nan)
    cue = np.full(len(hypothesis), -1)  # the position of the first token in each token's cue
    for row, _, cues in cues_of(hypothesis.source):
        said, heard = (slice(side.offsets[row], side.offsets[row + 1]) for side in (reference, hypothesis))
        spoken[said] = word_times(reference, row).start
        if not np.isnan(spoken[said]).all():
            own = cues.at(hypothesis.places.begin[heard])
            cue[heard] = heard.start + own.searchsorted(own)
            shown[heard] = spread(hypothesis, row, cues).start
    positions = pairs.reference - reference.offsets[pairs.row]
    offsets = (shown[pairs.hypothesis] - spoken[pairs.reference]).round(3)
    firsts = np.unique(cue[cue >= 0])
    table = (
        pd.DataFrame({"position": positions, "offset": offsets}).groupby(cue[pairs.hypothesis]).first().reindex(firsts)
    )
    return table.assign(recording=results.recordings[hypothesis.rows_of(firsts)]).reset_index(drop=True)


def mistimed_cues(results: Results, system: str, tolerance: float) -> pd.DataFrame:
    """The rows of `cue_offsets` that are early or late by more than `tolerance`."""
    cues = cue_offsets(results, system)
    return cues[cues["offset"].abs() > tolerance].astype({"position": int})


@remembered
def subtitle_timing(results: Results, tolerance: float) -> pd.DataFrame:
    """A row per system that has cues to time: how many, their median offset, and the share within `tolerance`."""
    rows = {}
    for system, side in results.corpus.systems.items():
        if has_subtitles(side) and len(offsets := cue_offsets(results, system)["offset"]):
            rows[system] = len(offsets), offsets.dropna().median(), (offsets.abs() <= tolerance).mean()
    return pd.DataFrame(
        list(rows.values()), pd.Index(list(rows), name="system"), ["cues", "median_offset", "within_tolerance"]
    )
