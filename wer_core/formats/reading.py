"""What a reader makes of one file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeVar

import pandas as pd

from wer_core.transcript import Spans, Transcript, Transcripts

_Content = TypeVar("_Content")

# Keys of `Reading.sides`. Any other key is a system that the file itself names, such as NeMo's `pred_text_<name>`.
SPEECH = ""  # the file does not say whose text this is
REFERENCE = "reference"
HYPOTHESIS = "hypothesis"

UNNAMED = ""  # the id of a recording that only the file's name identifies
UNNAMED_IDS = pd.Index([UNNAMED], dtype="str")  # shared, as making an index takes longer than reading a small file

# Kinds of `Reading.companion`.
AUDIO = "audio"
SPEAKER_TIMES = "speaker times"
ENTITY_TAGS = "entity tags"

Lines = Literal["recording", "utterances", "ids"]


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file, as the user or the other files suggest. None leaves the choice to the reader."""

    encoding: str | None = None
    lines: Lines | None = None  # plain text: one wrapped recording, an utterance per line, or an id then words
    has_header: bool = True  # tables: False keeps every row as data, titles included
    merge_channels: bool = False  # stm and ctm: a recording per audio file, not per channel
    left_out: tuple[str, ...] | None = None  # exactly which of `Reading.doubtful` to leave out
    as_written: bool = False  # text and documents: every word is speech, even labels, times and titles


@dataclass(frozen=True, eq=False)
class Reading:
    """A file holds transcripts, or tables whose columns have no roles yet, or a reason why it holds no speech."""

    format: str
    sides: Mapping[str, Transcripts] = field(default_factory=dict)
    conditions: pd.DataFrame | None = None  # what the format says of its recordings, indexed by id
    tables: Mapping[str, pd.DataFrame] = field(default_factory=dict)  # by sheet; every cell is text
    failure: str | None = None  # a vendor's error or job-status reply, described
    companion: str | None = None  # the kind of a file that is no transcript: "speaker times", "entity tags", ...
    encoding: str | None = None
    lines: Lines | None = None  # what was assumed, where plain text can be read in several ways
    stripped: tuple[str, ...] = ()  # what was left out as not being speech, in plain words
    doubtful: tuple[str, ...] = ()  # lines that may be speech or else a title, date or footer: the file cannot tell
    left_out: tuple[str, ...] = ()  # those of `doubtful` that this reading left out
    notes: tuple[str, ...] = ()
    ordered: bool = False  # the ids are only positions, "1", "2", ..., so recordings pair up by their order
    blank_ending: int = 0  # blank lines after the last utterance, which only the other side can show to be utterances
    by_channel: bool = False  # each channel is a recording of its own, which `merge_channels` would change
    audio_paths: frozenset[str] = frozenset()  # of a manifest: the first that it names, to tell test sets apart
    turns: Mapping[str, Spans] = field(default_factory=dict)  # of speaker times: who spoke when, by recording
    entities: Mapping[str, str] = field(default_factory=dict)  # of entity tags: the class of each tag id


def speech(transcripts: Transcript | str | Mapping[str, Transcript | str | None]) -> dict[str, Transcripts]:
    """The sides of a file that holds one side: of one recording, or of several by id."""
    if isinstance(transcripts, Mapping):
        return {SPEECH: Transcripts.of(transcripts)}
    return {SPEECH: Transcripts.of({UNNAMED: transcripts}, UNNAMED_IDS)}


def first_reading(readers: Iterable[Callable[[_Content], Reading | None]], content: _Content) -> Reading | None:
    """That of the first reader to recognize the content."""
    for reader in readers:
        if found := reader(content):
            return found
    return None
