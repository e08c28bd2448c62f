"""The generated documents of a project, with the facts and instructions that they are checked against."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
from propcache.api import cached_property

from wer_core.align.aligner import Aligner, Languages
from wer_core.analysis.documents.review import UNSURE, Fact, Item, Proposal, item_key
from wer_core.analysis.documents.statements import statements
from wer_core.corpus import Corpus
from wer_core.intake import Attachment
from wer_core.rules import Rules
from wer_core.tasks.kinds import DICTATION, Kinds
from wer_core.tasks.tables import facts_by_recording, instructions_by_recording
from wer_core.transcript import Transcript

_NO_DOCUMENT = "There is no document for this recording."


@dataclass(frozen=True, eq=False)
class Documents:
    kinds: Kinds
    attachments: Sequence[Attachment]
    typed_instructions: Sequence[str]
    rules: Rules
    language: str

    @property
    def corpus(self) -> Corpus:
        return self.kinds.documents

    @cached_property
    def facts(self) -> dict[str, list[Fact]]:
        return facts_by_recording(self.attachments, self.corpus.recordings)

    @cached_property
    def items(self) -> pd.DataFrame:
        """A row per fact, statement and instruction of each document, with the proposed verdict."""
        instructions = instructions_by_recording(self.attachments, self.typed_instructions, self.corpus.recordings)
        items = [
            item
            for recording, language in self._languages.items()
            if recording in self.facts
            for item in self._items(recording, language, instructions[recording])
        ]
        return pd.DataFrame(items, columns=Item._fields)

    @cached_property
    def word_distance(self) -> dict[str, float]:
        """How much of the dictation each lightly editing system changed, counted as WER would be. Not for ranking."""
        edited = [name for name, kind in self.kinds.by_system.items() if kind == DICTATION]
        if not edited or not self.kinds.has_source:
            return {}
        reference = self.corpus.reference
        aligner = Aligner(reference, self.rules, Languages.of(reference.texts, self.language, self.corpus.languages))
        counts = {name: aligner.align(self.corpus.systems[name]).counts for name in edited}
        return {name: own.errors.sum() / max(own.reference_words.sum(), 1) for name, own in counts.items()}

    @cached_property
    def _languages(self) -> dict[str, str]:
        """From the facts and the documents, as a letter need not be in the language of the consultation."""
        recordings, sides = self.corpus.recordings, (side.texts.to_pylist() for side in self.corpus.systems.values())
        texts = [
            " ".join(filter(None, [*(fact.text for fact in self.facts.get(recording, ())), *written]))
            for recording, *written in zip(recordings, *sides, strict=True)
        ]
        rows, codes = Languages.of(pa.array(texts, pa.large_string()), self.language, self.corpus.languages)
        return {recording: codes[row] for recording, row in zip(recordings, rows.tolist(), strict=True)}

    def _items(self, recording: str, language: str, instructions: list[str]) -> Iterator[Item]:
        # Plain transcripts never need the word lists that these load.
        from wer_core.analysis.documents.candidates import FactSheet
        from wer_core.analysis.documents.proposals import Matching

        facts = self.facts[recording]
        source = [said.text for said in statements(self.corpus.reference.get(recording) or Transcript(""), language)]
        sheet = FactSheet(facts, source, language)
        for system, side in self.corpus.systems.items():
            document = side.get(recording) or Transcript("")
            written = statements(document, language)
            rows: list[tuple[str, Fact, Proposal]]
            if written:
                matching = Matching(sheet, written)
                rows = [("fact", fact, matching.fact(index)) for index, fact in enumerate(facts)]
                rows += [
                    ("statement", Fact(str(said)), matching.statement(index)) for index, said in enumerate(written)
                ]
                rows += [("instruction", Fact(text), Proposal(UNSURE, "")) for text in instructions]
            else:
                rows = [("fact", fact, Proposal("missing", _NO_DOCUMENT)) for fact in facts]
                rows += [("instruction", Fact(text), Proposal("not_followed", _NO_DOCUMENT)) for text in instructions]
            for kind, (text, required, _, speaker), proposal in rows:
                key = item_key(recording, document.text, kind, text) if written else ""
                yield Item(key, system, recording, kind, text, required, speaker, *proposal)
