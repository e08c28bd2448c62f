"""What was understood of a set of files."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from wer_core.corpus import Corpus
from wer_core.formats.reading import Reading


@dataclass(frozen=True, eq=False)
class Attachment:
    """A file that is no transcript, and what it belongs to."""

    path: str
    kind: str
    reading: Reading
    system: str | None = None  # None is the reference's, or the whole evaluation's
    recording: str | None = None  # None where the file's name names no recording


@dataclass(frozen=True, eq=False)
class Intake:
    corpus: Corpus | None = None
    problems: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    audio: Mapping[str, str] = field(default_factory=dict)
    attachments: tuple[Attachment, ...] = ()

    @property
    def companions(self) -> dict[str, Reading]:
        return {attachment.path: attachment.reading for attachment in self.attachments}
