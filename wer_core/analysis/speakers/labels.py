"""Which sides tell speakers apart, and who says each token."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wer_core.align.tokens import Tokens
from wer_core.arrays import Ints
from wer_core.results import Results, remembered
from wer_core.transcript import Transcript, Transcripts

Field = Literal["speaker", "channel"]

MOST_SPEAKERS = 300  # in one recording; more labels than that number the turns, not the people
NO_LABEL = "(no label)"


class Speakers(NamedTuple):
    """The speaker of each token, as an index into `labels`."""

    codes: Ints
    labels: NDArray[np.object_]

    def within(self, tokens: slice | Ints) -> Speakers:
        """Those of one recording, numbered afresh in order of appearance."""
        codes, used = pd.factorize(self.codes[tokens])
        return Speakers(codes, self.labels[used])


def tell_apart(labels: list[set[str]]) -> bool:
    """Given each recording's labels. One label on every word of every recording is a placeholder."""
    return len(set().union(*labels)) > 1 and max(map(len, labels)) <= MOST_SPEAKERS


def speaker_field(side: Transcripts) -> Field | None:
    """What tells a side's speakers apart: their labels, or else the channels of a two-channel call."""
    if tell_apart([_labels(transcript, "speaker") for transcript in side.details.values()]):
        return "speaker"
    return "channel" if any(tell_apart([_labels(item, "channel")]) for item in side.details.values()) else None


@remembered
def field_of(results: Results, system: str | None) -> Field | None:
    """The `speaker_field` of a system, or with None of the reference. A filter does not change it."""
    alignment = results.unfiltered(results.systems[0] if system is None else system)
    return speaker_field((alignment.reference if system is None else alignment.hypothesis).source)


def diarized(results: Results) -> list[str]:
    """The systems whose speakers can be compared with the reference's."""
    return [system for system in results.systems if field_of(results, system)] if field_of(results, None) else []


def reference_speakers(results: Results, system: str) -> Speakers:
    return _speakers(results, results.alignments[system].reference, field_of(results, None))


def hypothesis_speakers(results: Results, system: str) -> Speakers:
    return _speakers(results, results.alignments[system].hypothesis, field_of(results, system))


def labelled_rows(results: Results, system: str) -> Iterator[tuple[int, slice, slice]]:
    """Each recording whose reference names a speaker, with its reference tokens and its hypothesis tokens."""
    alignment, speakers = results.alignments[system], reference_speakers(results, system)
    said, heard = alignment.reference.offsets, alignment.hypothesis.offsets
    is_labelled = (speakers.labels != NO_LABEL)[speakers.codes]
    for row in np.bincount(alignment.reference.rows[is_labelled]).nonzero()[0].tolist():
        yield row, slice(said[row], said[row + 1]), slice(heard[row], heard[row + 1])


@remembered
def _speakers(results: Results, tokens: Tokens, field: Field | None) -> Speakers:
    codes, labels = pd.factorize(tokens.detail(field or "speaker"))
    return Speakers(codes, np.where(labels == "", NO_LABEL, labels))


def _labels(transcript: Transcript, field: Field) -> set[str]:
    spans = filter(None, (transcript.words, transcript.segments))
    return set().union(*(getattr(part, field).tolist() for part in spans)) - {""}
