"""Which systems transcribe and which write documents. Documents leave the corpus before anything is scored."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow.compute as pc
from propcache.api import cached_property

from wer_core.analysis.documents.rewriting import rewritten
from wer_core.corpus import Corpus
from wer_core.problems import InputError
from wer_core.transcript import Transcript
from wer_core.wording import listing

TRANSCRIPT, DICTATION, DOCUMENT = "transcript", "dictation", "document"
KINDS = {TRANSCRIPT: "Verbatim transcript", DICTATION: "Lightly edited dictation", DOCUMENT: "Generated document"}

NO_WER = "These are generated documents, so they have no WER: a good summary differs from the speech by design."


@dataclass(frozen=True, eq=False)
class Kinds:
    corpus: Corpus  # with every system
    chosen: Mapping[str, str]  # by the user
    has_facts: bool

    @cached_property
    def by_system(self) -> dict[str, str]:
        """A table of facts is there to check documents: those that look rewritten or else all without times."""
        assumed = (self._rewritten or self._untimed) if self.has_facts else []
        kinds = {
            name: self.chosen.get(name, DOCUMENT if name in assumed else TRANSCRIPT) for name in self.corpus.systems
        }
        if unknown := set(kinds.values()) - set(KINDS):
            raise InputError(f"A system's kind must be one of {', '.join(KINDS)}, not {unknown.pop()!r}.")
        return kinds

    @cached_property
    def transcripts(self) -> Corpus:
        return self._only({TRANSCRIPT}) if self.documents.systems else self.corpus

    @cached_property
    def documents(self) -> Corpus:
        return _as_written(self._only({DICTATION, DOCUMENT}))

    @property
    def systems(self) -> list[str]:
        """Those that transcribe come first, so that each has the place, and the colour, that it has in the results."""
        return [*self.transcripts.systems, *self.documents.systems]

    @property
    def suspects(self) -> list[str]:
        """The systems that look rewritten but are ranked by WER, until the user has said what they are."""
        return [name for name in self._rewritten if name not in self.chosen and self.by_system[name] == TRANSCRIPT]

    @property
    def warning(self) -> str | None:
        if not self.suspects:
            return None
        return (
            f"The output of {listing(self.suspects)} looks rewritten, like a summary or a letter. "
            "WER punishes a good summary, so its place in the ranking may mean nothing."
        )

    @property
    def note(self) -> str | None:
        names = list(self.documents.systems)
        return f"Checked as documents, with no WER: {listing(names)}." if names else None

    @cached_property
    def has_source(self) -> bool:
        """Whether there are reference transcripts, which facts alone do not need."""
        return bool(pc.sum(pc.binary_length(self.corpus.reference.texts)).as_py())

    @cached_property
    def _rewritten(self) -> list[str]:
        return rewritten(_as_written(self.corpus))

    @property
    def _untimed(self) -> list[str]:
        def is_timed(transcript: Transcript) -> bool:
            return any(np.isfinite(part.start).any() for part in (transcript.words, transcript.segments) if part)

        return [name for name, side in self.corpus.systems.items() if not any(map(is_timed, side.details.values()))]

    def _only(self, kinds: set[str]) -> Corpus:
        systems = {name: side for name, side in self.corpus.systems.items() if self.by_system[name] in kinds}
        unmatched = {name: extra for name, extra in self.corpus.unmatched.items() if name in systems}
        return replace(self.corpus, systems=systems, unmatched=unmatched)


def _as_written(corpus: Corpus) -> Corpus:
    return replace(corpus, systems={name: side.as_written() for name, side in corpus.systems.items()})
