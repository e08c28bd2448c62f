"""How soon live captions show each word, and how often they take one back."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wer_core.analysis.captions.word_times import word_times
from wer_core.formats.live_captions import LiveTranscript
from wer_core.results import Results, remembered
from wer_core.transcript import Transcripts


def logs_of(side: Transcripts) -> dict[str, LiveTranscript]:
    return {name: item for name, item in side.details.items() if isinstance(item, LiveTranscript)}


@remembered
def word_delays(results: Results, system: str) -> pd.DataFrame:
    """A row per timed reference word: the seconds from its end until it showed for good. NaN if it never did."""
    alignment = results.alignments[system]
    reference, hypothesis = alignment.reference, alignment.hypothesis
    shown, ends = np.full(len(hypothesis), np.nan), np.full(len(reference), np.nan)
    logs = logs_of(hypothesis.source)
    for row, recording in enumerate(results.recordings):
        if (log := logs.get(recording)) or alignment.missing[row]:
            ends[reference.offsets[row] : reference.offsets[row + 1]] = word_times(reference, row).end
        if log and log.words:
            tokens = slice(hypothesis.offsets[row], hypothesis.offsets[row + 1])
            # A token respelled from several words, such as "25", is there once its last word is.
            shown[tokens] = log.shown[log.words.at(hypothesis.places.stop[tokens] - 1)]
    pairs = alignment.pairs()
    delay = np.full(len(reference), np.nan)
    delay[pairs.reference] = (shown[pairs.hypothesis] - ends[pairs.reference]).round(3)
    timed = np.isfinite(ends).nonzero()[0]
    rows = reference.rows_of(timed)
    return pd.DataFrame(
        {"recording": results.recordings[rows], "position": timed - reference.offsets[rows], "delay": delay[timed]}
    )


@remembered
def live_captions(results: Results, limit: float) -> pd.DataFrame:
    """A row per system with a log. The delays and `shown_in_time` are NaN unless the reference is timed."""
    rows = {}
    for system, side in results.corpus.systems.items():
        if logs := logs_of(side).values():
            delay = word_delays(results, system)["delay"]
            kept, rewritten = sum(len(log.shown) for log in logs), sum(log.rewritten for log in logs)
            stability = kept / (kept + rewritten) if kept + rewritten else np.nan
            rows[system] = delay.quantile(0.5), delay.quantile(0.9), (delay <= limit).mean(), stability
    columns = ["median_delay", "p90_delay", "shown_in_time", "stability"]
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="system"), columns, dtype=float)
