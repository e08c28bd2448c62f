"""What was understood of a set of files."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from propcache.api import cached_property

from wer_core.corpus import Corpus
from wer_core.formats.reading import Lines, Reading
from wer_core.intake.files import File
from wer_core.intake.mixups import Mixup, find_mixups
from wer_core.intake.sides import Side
from wer_core.intake.tables import Table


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
    problems: tuple[str, ...] = ()  # why there is no corpus
    warnings: tuple[str, ...] = ()  # what needs a look
    notes: tuple[str, ...] = ()  # what was assumed
    audio: Mapping[str, str] = field(default_factory=dict)  # the path of each recording's
    attachments: tuple[Attachment, ...] = ()
    files: Mapping[str, File] = field(default_factory=dict)
    recordings: Mapping[str, str] = field(default_factory=dict)  # by the path of each file that holds one
    tables: tuple[Table, ...] = ()
    sides: Mapping[str, Side] = field(default_factory=dict)  # by label, removed ones included
    reference: str | None = None  # its label
    proposals: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # near matches, as `Choices.matches`
    lines: Lines | None = None  # how plain text was read, where another way is possible

    def mixups(self, documents: Collection[str] = ()) -> tuple[str, ...]:
        """Except for the systems that write `documents`, or seem to, which are meant to be unlike the reference."""
        return tuple(mixup.sentence for mixup in self._mixups if mixup.system not in documents)

    @cached_property
    def _mixups(self) -> list[Mixup]:
        return [] if self.corpus is None else list(find_mixups(self.corpus, self.reference or ""))
