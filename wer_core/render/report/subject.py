"""What a report is about."""

from __future__ import annotations

from dataclasses import dataclass

import pyarrow.compute as pc

from wer_core.analysis.conditions.grouping import groups
from wer_core.evaluation import Evaluation
from wer_core.intake import Intake
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.tasks.kinds import NO_WER
from wer_core.tasks.measures import Measures
from wer_core.transcript import text_column

_LABEL_WORDS, _LABEL_LETTERS = 4, 40


@dataclass(frozen=True, eq=False)
class Subject:
    project: Project
    intake: Intake
    measures: Measures
    command: str  # gives the same numbers
    with_text: bool = True  # if false, a section must yield no word of any transcript, term list or fact

    @property
    def evaluation(self) -> Evaluation:
        """Only for the sections that are not in `WITHOUT_TRANSCRIPTS`."""
        if not isinstance(self.measures.results, Evaluation):
            raise InputError(NO_WER)
        return self.measures.results

    def may_show(self, condition: str) -> bool:
        """Any spare column of a table becomes a condition, so one may hold sentences or a copy of the transcripts."""
        if self.with_text:
            return True
        labels = [str(label).lower() for label in groups(self.evaluation, condition).categories]
        if any(len(label.split()) > _LABEL_WORDS or len(label) > _LABEL_LETTERS for label in labels):
            return False
        corpus = self.evaluation.corpus
        return not any(
            pc.any(pc.is_in(pc.utf8_lower(pc.utf8_trim_whitespace(side.texts)), text_column(labels))).as_py()
            for side in (corpus.reference, *corpus.systems.values())
        )
