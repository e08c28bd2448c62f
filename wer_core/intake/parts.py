"""One side's transcripts, as one file or one column holds them."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

import pandas as pd

from wer_core.formats.reading import HYPOTHESIS, REFERENCE, SPEECH, UNNAMED
from wer_core.intake.files import File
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

    @property
    def is_single(self) -> bool:
        """Whether this is a file of one recording, which the file's name may identify."""
        return len(self.transcripts) == 1 and not self.is_ordered and not self.is_table

    def with_ids(self, ids: pd.Index) -> Part:
        conditions = None if self.conditions is None else self.conditions.reindex(self.transcripts.ids).set_axis(ids)
        return replace(self, transcripts=renamed(self.transcripts, ids), conditions=conditions, is_ordered=False)


def parts_in(file: File) -> list[Part]:
    """Of a file that is no table. One that holds no speech gives a missing transcript, with the cause."""
    reading = file.reading
    if reading.failure:
        ids = pd.Index([UNNAMED], dtype="str")
        return [Part(file.path, Transcripts(ids, text_column([None]), failures={UNNAMED: reading.failure}))]
    # A file with a reference alone may be a vendor's output that was saved in a data set's format.
    unlabelled = (SPEECH, HYPOTHESIS, REFERENCE) if len(reading.sides) == 1 else (SPEECH, HYPOTHESIS)
    return [
        Part(
            file.path,
            transcripts,
            "" if side in unlabelled else side,
            is_ordered=reading.ordered,
            is_table=len(reading.sides) > 1,
            conditions=reading.conditions,
        )
        for side, transcripts in reading.sides.items()
    ]


def renamed(transcripts: Transcripts, ids: pd.Index) -> Transcripts:
    """The same rows under other ids."""
    if ids is transcripts.ids:
        return transcripts
    new = dict(zip(transcripts.ids, ids, strict=True)) if transcripts.details or transcripts.failures else {}
    return Transcripts(
        ids,
        transcripts.texts,
        {new[name]: item for name, item in transcripts.details.items()},
        {new[name]: cause for name, cause in transcripts.failures.items()},
    )
