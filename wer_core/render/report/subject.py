"""What a report is about."""

from __future__ import annotations

from dataclasses import dataclass

from wer_core.evaluation import Evaluation
from wer_core.intake import Intake
from wer_core.project import Project


@dataclass(frozen=True, eq=False)
class Subject:
    project: Project
    intake: Intake
    evaluation: Evaluation
    command: str  # gives the same numbers
    with_text: bool = True  # if false, a section must yield no word of any transcript, term list or fact
