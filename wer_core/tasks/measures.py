"""Every task measure that a project's data supports."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
from propcache.api import cached_property

from wer_core.analysis.captions.live import live_captions, logs_of
from wer_core.analysis.captions.readability import readability
from wer_core.analysis.captions.timing import has_subtitles, subtitle_timing
from wer_core.analysis.documents.review import fact_scores, reviewed
from wer_core.analysis.speakers.attribution import attribution
from wer_core.analysis.speakers.cpwer import cpwer
from wer_core.analysis.speakers.der import der
from wer_core.analysis.speakers.labels import diarized, speaker_field
from wer_core.analysis.speakers.turns import Turns, side_turns
from wer_core.formats.reading import SPEAKER_TIMES
from wer_core.intake import Attachment
from wer_core.results import Results
from wer_core.tasks.documents import Documents
from wer_core.tasks.kinds import Kinds
from wer_core.tasks.settings import TaskSettings


def topics(kinds: Kinds, attachments: Sequence[Attachment]) -> list[str]:
    """What there is data for, found without scoring anything."""
    systems = kinds.transcripts.systems.values()
    has_times = any(attachment.kind == SPEAKER_TIMES for attachment in attachments)
    supported = {
        "documents": kinds.documents.systems,
        "live_captions": any(map(logs_of, systems)),
        "subtitles": any(map(has_subtitles, systems)),
        "speakers": systems and (has_times or speaker_field(kinds.corpus.reference)),
    }
    return [topic for topic, is_supported in supported.items() if is_supported]


@dataclass(frozen=True, eq=False)
class Measures:
    """Each table has a row per system, and NaN where a system provides nothing to measure."""

    results: Results | None  # of the transcripts; None where there are only documents
    generated: Documents
    settings: TaskSettings
    verdicts: Mapping[str, str]

    @cached_property
    def speakers(self) -> pd.DataFrame:
        if self.results is None:
            return pd.DataFrame()
        results, tables = self.results, []
        if diarized(results):
            tables.append(pd.DataFrame({"attribution": attribution(results), "cpwer": cpwer(results)}))
        if reference := self._turns(results, None):
            heard = {system: self._turns(results, system) for system in results.systems}
            tables.append(der(reference, heard, self.settings.der))
        return self._joined(tables)

    @cached_property
    def subtitles(self) -> pd.DataFrame:
        if self.results is None:
            return pd.DataFrame()
        limits = self.settings.captions
        return self._joined([subtitle_timing(self.results, limits.tolerance), readability(self.results, limits)])

    @cached_property
    def live_captions(self) -> pd.DataFrame:
        return self._joined([live_captions(self.results, self.settings.captions.delay)] if self.results else [])

    @cached_property
    def review(self) -> pd.DataFrame:
        """A row per fact, statement and instruction, with its verdict."""
        return reviewed(self.generated.items, self.verdicts)

    @cached_property
    def documents(self) -> pd.DataFrame:
        systems = list(self.generated.corpus.systems)
        if not systems:
            return pd.DataFrame()
        distance = pd.Series(self.generated.word_distance, dtype=float)
        scores = fact_scores(self.review, systems) if self.generated.facts else pd.DataFrame(index=systems)
        return scores.rename_axis("system").assign(word_distance=distance).dropna(axis=1, how="all")

    def _turns(self, results: Results, system: str | None) -> dict[str, Turns]:
        recordings, times = results.recordings, {}
        for file in self.generated.attachments:
            if file.kind == SPEAKER_TIMES and file.system == system:
                for name, spans in file.reading.turns.items():
                    is_named_by_file = len(file.reading.turns) == 1 and file.recording in recordings
                    times[file.recording if is_named_by_file else name] = spans
        side = results.corpus.reference if system is None else results.corpus.systems[system]
        return side_turns(side, {str(n): t for n, t in times.items() if n in recordings}, self.settings.der.pause)

    def _joined(self, tables: list[pd.DataFrame]) -> pd.DataFrame:
        """With every transcribing system, but without the columns that none of them has."""
        if self.results is None or not tables:
            return pd.DataFrame()
        systems = pd.Index(self.results.systems, name="system")
        return pd.concat([table.reindex(systems).astype(float) for table in tables], axis=1).dropna(axis=1, how="all")
