"""One side's transcripts, as one file or one column holds them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa
from propcache.api import cached_property

from wer_core.arrays import Ints
from wer_core.formats.reading import HYPOTHESIS, REFERENCE, SPEECH, UNNAMED, UNNAMED_IDS
from wer_core.intake.files import File
from wer_core.intake.matching import inverted
from wer_core.transcript import Transcripts, text_column


@dataclass(frozen=True, eq=False)
class Part:
    path: str
    transcripts: Transcripts
    side: str = ""  # empty where only the path can say
    sheet: str = ""
    is_ordered: bool = False  # the ids are only positions
    is_table: bool = False
    conditions: pd.DataFrame | None = field(default=None, repr=False)  # all text, by this part's ids
    blank_ending: int = 0  # as in `Reading`

    @cached_property
    def is_single(self) -> bool:
        """Whether this is a file of one recording, which the file's name may identify."""
        return len(self.transcripts) == 1 and not self.is_ordered and not self.is_table

    def with_ids(self, ids: pd.Index) -> Part:
        conditions = None if self.conditions is None else self.conditions.reindex(self.transcripts.ids).set_axis(ids)
        transcripts = moved(self.transcripts, np.arange(len(ids)), ids)
        return replace(self, transcripts=transcripts, conditions=conditions, is_ordered=False)

    def filled_to(self, ids: pd.Index) -> Part:
        """Lines in order, with the blank ones at the end as empty transcripts."""
        texts = pa.concat_arrays([self.transcripts.texts, text_column([""] * (len(ids) - len(self.transcripts)))])
        return replace(self, transcripts=Transcripts(ids, texts), is_ordered=False)

    def joined(self, recording: str) -> Part:
        """All the rows as one recording."""
        text = "\n".join(filter(None, self.transcripts.texts.to_pylist()))
        return replace(self, transcripts=Transcripts.of({recording: text}), conditions=None, is_ordered=False)


def parts_in(file: File) -> list[Part]:
    """Of a file that is no table. One that holds no speech gives a missing transcript, with the cause."""
    reading = file.reading
    if reading.failure:
        return [Part(file.path, Transcripts(UNNAMED_IDS, text_column([None]), failures={UNNAMED: reading.failure}))]
    # A file with a reference alone may be a vendor's output that was saved in a data set's format.
    unlabelled = (SPEECH, HYPOTHESIS, REFERENCE) if len(reading.sides) == 1 else (SPEECH, HYPOTHESIS)
    return [
        Part(
            file.path,
            transcripts,
            "" if side in unlabelled else side,
            is_ordered=reading.ordered,
            is_table=len(reading.sides) > 1,
            blank_ending=reading.blank_ending,
            conditions=reading.conditions,
        )
        for side, transcripts in reading.sides.items()
    ]


def moved(transcripts: Transcripts, rows: Ints, ids: pd.Index) -> Transcripts:
    """Each transcript under the id at its row, or left out where that is -1. The other ids get missing ones."""
    texts = transcripts.texts
    if not np.array_equal(rows, np.arange(len(ids))):
        sources = inverted(rows, len(ids))
        texts = texts.take(pa.array(sources, mask=sources < 0))
    new = {}
    if transcripts.details or transcripts.failures:
        names = ids.tolist()
        new = {old: names[row] for old, row in zip(transcripts.ids.tolist(), rows.tolist(), strict=True) if row >= 0}
    details = {new[name]: item for name, item in transcripts.details.items() if name in new}
    failures = {new[name]: cause for name, cause in transcripts.failures.items() if name in new}
    return Transcripts(ids, texts, details, failures)
