"""Do subtitles come on when the reference says that their words are spoken?"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wer_core.analysis.captions.word_times import spread, word_times
from wer_core.levenshtein import Step
from wer_core.results import Results, remembered
from wer_core.transcript import Spans, Transcripts


def has_subtitles(side: Transcripts) -> bool:
    return any(transcript.is_subtitles for transcript in side.details.values())


def cues_of(side: Transcripts) -> Iterator[tuple[str, str, Spans]]:
    """Each subtitled recording, with its text and its cues."""
    for recording, transcript in side.details.items():
        if transcript.is_subtitles and transcript.segments:
            yield recording, transcript.text, transcript.segments


@remembered
def cue_offsets(results: Results, system: str) -> pd.DataFrame:
    """A row per cue with words, where the reference is timed. `offset` is in seconds, and positive when late.

    It is measured at the cue's first aligned word, so the two sides may break their cues at different places.
    A cue with no aligned word has none.
    """
    alignment = results.alignments[system]
    reference, hypothesis = alignment.reference, alignment.hypothesis
    pairs = alignment.steps.pick(alignment.steps.kind <= Step.SUBSTITUTION)
    tables = []
    for recording, _, cues in cues_of(hypothesis.source):
        row = hypothesis.source.ids.get_indexer(pd.Index([recording]))[0]
        spoken = word_times(reference, row).start
        if np.isnan(spoken).all():
            continue
        own = pairs.pick(slice(*pairs.row.searchsorted([row, row + 1])))
        said, heard = own.reference - reference.offsets[row], own.hypothesis - hypothesis.offsets[row]
        cue = cues.at(hypothesis.places.begin[hypothesis.offsets[row] : hypothesis.offsets[row + 1]])
        words = pd.DataFrame({"position": said, "offset": spread(hypothesis, row, cues).start[heard] - spoken[said]})
        table = words.groupby(cue[heard]).first().reindex(np.unique(cue))
        tables.append(table.assign(recording=recording, start=cues.start[table.index], offset=table["offset"].round(3)))
    columns = ["recording", "position", "start", "offset"]
    return pd.concat(tables, ignore_index=True)[columns] if tables else pd.DataFrame(columns=columns, dtype=float)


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
