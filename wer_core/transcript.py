"""The one model that every format is read into."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import cast

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray
from propcache.api import cached_property

from wer_core.problems import InputError


@dataclass(frozen=True, eq=False)
class Spans:
    """Stretches of a transcript's text, in text order, as parallel arrays.

    `begin` and `stop` are character offsets. `start` and `end` are seconds. Unknown numbers are NaN, and unknown
    labels are empty strings.
    """

    begin: NDArray[np.int64]
    stop: NDArray[np.int64]
    start: NDArray[np.float64]
    end: NDArray[np.float64]
    speaker: NDArray[np.object_]
    channel: NDArray[np.object_]
    confidence: NDArray[np.float64]
    tags: NDArray[np.object_]  # the entity tags of an .nlp token, as "id:CLASS" or "id", joined by commas

    def __len__(self) -> int:
        return len(self.begin)

    def at(self, offsets: NDArray[np.integer]) -> NDArray[np.intp]:
        """Index of the span that holds each character offset, or else of the nearest one before it."""
        return np.maximum(np.searchsorted(self.begin, offsets, side="right") - 1, 0)


@dataclass(frozen=True)
class Alternation:
    """A stretch of NIST text that may be read in several ways. The text itself holds the first choice."""

    begin: int
    stop: int
    choices: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Transcript:
    """What one side says of one recording."""

    text: str
    words: Spans | None = None  # where the format times or labels single words
    segments: Spans | None = None  # cues, phrases or turns; a cue keeps its line breaks in `text`
    is_subtitles: bool = False
    alternations: tuple[Alternation, ...] = ()
    ignored: tuple[tuple[float, float], ...] = ()  # seconds that a reference leaves out of scoring
    # Where reading left out titles, headings or Markdown marks: the text with them, as a generated document needs it.
    written: str | None = None
    written_segments: Spans | None = None  # the turns of `written`


@dataclass(frozen=True, eq=False)
class Transcripts:
    """One side's transcripts of many recordings, as a column, so that a million rows cost no object each."""

    ids: pd.Index
    texts: pa.Array  # large_string; null is a missing transcript
    details: Mapping[str, Transcript] = field(default_factory=dict)  # those that have more than text
    failures: Mapping[str, str] = field(default_factory=dict)  # why a transcript is missing, where that is known

    @classmethod
    def of(cls, transcripts: Mapping[str, str | Transcript | None], ids: pd.Index | None = None) -> Transcripts:
        """`ids` are the keys, if the caller has them as an index already."""
        details = {name: item for name, item in transcripts.items() if isinstance(item, Transcript)}
        texts = [item.text if isinstance(item, Transcript) else item for item in transcripts.values()]
        return cls(pd.Index(list(transcripts), dtype="str") if ids is None else ids, text_column(texts), details)

    def __len__(self) -> int:
        return len(self.ids)

    def row(self, recording: str) -> int:
        return cast(int, self.ids.get_loc(recording))  # ids are unique

    def get(self, recording: str) -> Transcript | None:
        if recording in self.details:
            return self.details[recording]
        text = self.texts[self.row(recording)].as_py()
        return None if text is None else Transcript(text)

    def reindex(self, ids: pd.Index) -> Transcripts:
        """These recordings in this order. One that is absent here becomes a missing transcript."""
        if self.ids.equals(ids):
            return self
        return self.take(self.ids.get_indexer(ids), ids)

    def take(self, rows: NDArray[np.signedinteger], ids: pd.Index | None = None) -> Transcripts:
        """Some rows, with their `ids` if the caller has them already. Row -1 is a missing transcript."""
        ids = self.ids[rows] if ids is None else ids
        names = ids.tolist() if self.details or self.failures else []
        return Transcripts(
            ids,
            self.texts.take(pa.array(rows, mask=rows < 0)),
            {name: self.details[name] for name in names if name in self.details},
            {name: self.failures[name] for name in names if name in self.failures},
        )

    def as_written(self) -> Transcripts:
        """With the titles, headings and marks that are no speech, but are part of a summary or a letter."""
        written = {
            name: Transcript(item.written, segments=item.written_segments)
            for name, item in self.details.items()
            if item.written is not None
        }
        if not written:
            return self
        texts = self.texts.to_pylist()
        for name, item in written.items():
            texts[self.row(name)] = item.text
        return replace(self, texts=text_column(texts), details={**self.details, **written})

    @cached_property
    def key(self) -> Hashable:
        """Equal for equal content, to cache by. Details count by identity, as a file is read only once."""
        digest = hashlib.sha256(np.asarray(self.texts.is_null()).tobytes())
        for column in (self.texts, pa.array(self.ids)):
            # Packed afresh, because a slice shares its buffers with other rows.
            for buffer in pa.concat_arrays(getattr(column, "chunks", [column])).buffers()[1:]:
                digest.update(buffer or b"")
        return digest.digest(), tuple(self.details.values())


def text_column(texts: Sequence[str | None]) -> pa.Array:
    try:
        # Arrow would leave a copy in UTF-8 attached to each of the caller's strings, and few texts may be long ones.
        values = [text.encode() if isinstance(text, str) else text for text in texts] if len(texts) < 10_000 else texts
        return pa.array(values, pa.large_string(), from_pandas=True)
    except (pa.ArrowException, UnicodeError) as error:
        raise InputError(f"A transcript is not text: {error}") from error
