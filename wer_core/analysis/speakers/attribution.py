"""Speaker attribution: which aligned words went to the right speaker, under the best mapping of labels."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.analysis.speakers.labels import (
    NO_LABEL,
    diarized,
    hypothesis_speakers,
    labelled_rows,
    reference_speakers,
)
from wer_core.analysis.speakers.mapping import best_mapping
from wer_core.arrays import Flags, Ints
from wer_core.results import Results, remembered

EXTRA = "(extra speaker)"  # a label of the system's that no reference speaker maps to


class _Credits(NamedTuple):
    """Reference tokens that have a partner, each with its speaker and the speaker it was given to (-1: an extra)."""

    positions: Ints
    speaker: Ints
    given_to: Ints


@remembered
def attribution(results: Results) -> pd.Series:
    """Per system, the share of correct and substituted words with the right speaker. NaN where it provides none."""
    shares = pd.Series(np.nan, pd.Index(results.systems, name="system"))
    for system in diarized(results):
        _, speaker, given_to = _credits(results, system)
        shares[system] = (speaker == given_to).mean() if len(speaker) else np.nan
    return shares


@remembered
def wrong_speaker(results: Results, system: str) -> Flags | None:
    """Whether each reference token was given to another speaker. None where either side has no speakers."""
    if system not in diarized(results):
        return None
    positions, speaker, given_to = _credits(results, system)
    wrong = np.zeros(len(results.alignments[system].reference), bool)
    wrong[positions] = speaker != given_to
    return wrong


@remembered
def wrong_passages(results: Results, system: str) -> pd.DataFrame:
    """The `recording` and `position` at which each run of wrong-speaker words starts."""
    positions, speaker, given_to = _credits(results, system)
    reference = results.alignments[system].reference
    rows, wrong = reference.rows_of(positions), speaker != given_to
    starts = wrong & ~(np.append(False, wrong)[:-1] & (np.diff(rows, prepend=-1) == 0))
    places = positions[starts] - reference.offsets[rows[starts]]
    return pd.DataFrame({"recording": results.recordings[rows[starts]], "position": places})


@remembered
def speaker_confusion(results: Results, system: str) -> pd.DataFrame:
    """How many `words` of each reference `speaker` in each `recording` were `given_to` each speaker."""
    positions, speaker, given_to = _credits(results, system)
    labels = np.append(reference_speakers(results, system).labels, EXTRA)
    rows = results.alignments[system].reference.rows_of(positions)
    counts = pd.DataFrame({"row": rows, "speaker": speaker, "given_to": given_to}).value_counts(sort=False)
    row, said, heard = (counts.index.get_level_values(level).to_numpy(np.int64) for level in range(3))
    columns = {"recording": results.recordings[row], "speaker": labels[said], "given_to": labels[heard]}
    return pd.DataFrame({**columns, "words": counts.to_numpy()})


def most_confused(confusion: pd.DataFrame) -> pd.Index:
    """The recordings of a `speaker_confusion`, by their words with the wrong speaker."""
    wrong = confusion["words"].where(confusion["speaker"] != confusion["given_to"], 0)
    return wrong.groupby(confusion["recording"]).sum().sort_values(ascending=False, kind="stable").index


@remembered
def _credits(results: Results, system: str) -> _Credits:
    """Labels are mapped afresh in each recording, as systems number their speakers afresh in each."""
    speaking, credited = reference_speakers(results, system), hypothesis_speakers(results, system)
    pairs = results.alignments[system].pairs()
    pairs = pairs.pick((speaking.labels != NO_LABEL)[speaking.codes[pairs.reference]])
    speaker = speaking.codes[pairs.reference]
    given_to = np.full(len(speaker), -1)
    for row, _, _ in labelled_rows(results, system):
        words = slice(*pairs.row.searchsorted([row, row + 1]))
        (said, speakers), heard = pd.factorize(speaker[words]), credited.within(pairs.hypothesis[words])
        shared = np.zeros((len(speakers), len(heard.labels)), np.int64)
        np.add.at(shared, (said, heard.codes), 1)
        mapped, labels = best_mapping(shared)
        meaning = np.full(len(heard.labels), -1)
        meaning[labels] = np.where(shared[mapped, labels] > 0, speakers[mapped], -1)
        given_to[words] = meaning[heard.codes]
    return _Credits(pairs.reference, speaker, given_to)
