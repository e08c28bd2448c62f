"""From a project to its evaluation: the one path that the pages and the command line share."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from wer_core.align.aligner import Aligner, Languages
from wer_core.amendments import condition_edits, edits, supplements
from wer_core.analysis.mixups import Mixup, find_mixups
from wer_core.corpus import Corpus
from wer_core.evaluation import Evaluation
from wer_core.intake import SETTING as INTAKE_SETTING
from wer_core.intake import Intake, understand, uploads
from wer_core.intake.plan import FACTS, Plan, Remark
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.results import Options
from wer_core.tasks.documents import Documents
from wer_core.tasks.kinds import NO_WER, Kinds
from wer_core.tasks.measures import Measures
from wer_core.tasks.settings import TaskSettings

T = TypeVar("T")

# Changes to the paired corpus, in order, each driven by one key of `Project.settings`.
STEPS: dict[str, Callable[[Corpus, Any], Corpus]] = {
    condition_edits.SETTING: condition_edits.edit_conditions,
    edits.SETTING: edits.apply_corrections,
}


class Recent(Generic[T]):
    """The last few answers. Keys are compared, not hashed, so they may hold settings and files."""

    def __init__(self, size: int = 1) -> None:
        self._size = size
        self._entries: list[tuple[object, T]] = []

    @property
    def last(self) -> T | None:
        return self._entries[0][1] if self._entries else None

    def get(self, key: object, compute: Callable[[], T]) -> T:
        entry = next((entry for entry in self._entries if entry[0] == key), None) or (key, compute())
        self._entries = [entry, *(other for other in self._entries if other is not entry)][: self._size]
        return entry[1]


class Pipeline:
    """Keeps each stage's last result, so that a change costs only the stages after it."""

    def __init__(self) -> None:
        self._intake: Recent[Intake] = Recent()
        self._files: Mapping[str, bytes] = {}
        self._mixups: Recent[list[Mixup]] = Recent()
        self._changes: Recent[list[str]] = Recent()
        self._corpus: Recent[Corpus] = Recent()
        self._kinds: Recent[Kinds] = Recent()
        self._documents: Recent[Documents] = Recent()
        self._measures: Recent[Measures] = Recent(2)
        self._options: Recent[Options] = Recent()
        self._languages: Recent[Languages] = Recent()
        self._aligners: Recent[Aligner] = Recent(2)  # switching a rule back is free
        self._evaluations: Recent[Evaluation] = Recent(2)

    def intake(self, project: Project) -> Intake:
        setting, last = project.settings.get(INTAKE_SETTING, {}), self._intake.last
        if last and project.files is self._files and setting is last.plan.setting:
            return last  # a plan gives the intake that it came from
        self._files = project.files
        return self._intake.get((project.files, setting), lambda: understand(project.files, setting, last))

    def following(self, project: Project, plan: Plan) -> Intake:
        return self.intake(uploads.with_plan(project, plan))

    def planned(self, project: Project) -> Project:
        """With its plan filled in, as it is to be saved."""
        return uploads.with_plan(project, self.intake(project).plan) if project.files else project

    def remarks(self, project: Project) -> list[Remark]:
        """All that there is to say of the files: the same on the page and on the command line."""
        found = self.intake(project)
        if found.corpus is None:
            return list(found.remarks)
        corpus, kinds = found.corpus, self.kinds(project)
        mixups = self._mixups.get(found, lambda: list(find_mixups(corpus, found.reference or "")))
        exempt = {*kinds.documents.systems, *kinds.suspects}  # documents are meant to be unlike the reference
        return [*found.remarks, *(Remark(mixup.sentence, True) for mixup in mixups if mixup.system not in exempt)]

    def changes(self, project: Project) -> list[str]:
        """What the last upload changed."""
        found = self.intake(project)

        def compare() -> list[str]:
            before = uploads.undone(project)
            return uploads.changes(understand(before.files, before.settings[INTAKE_SETTING], found), found)

        return self._changes.get(found, compare) if found.corpus else []

    def corpus(self, project: Project) -> Corpus:
        """The transcripts alone. Generated documents never reach an evaluation, and so never get a WER."""
        return self.kinds(project).transcripts

    def has_transcripts(self, project: Project) -> bool:
        return self.intake(project).corpus is not None and bool(self.corpus(project).systems)

    def kinds(self, project: Project) -> Kinds:
        has_facts = any(attachment.kind == FACTS for attachment in self.intake(project).attachments)
        inputs = self._changed_corpus(project), project.settings.get("documents", {}), has_facts
        return self._kinds.get(inputs, lambda: Kinds(*inputs))

    def measures(self, project: Project, shown: Evaluation | None = None) -> Measures:
        """The task measures, for the recordings `shown` or else for all."""
        settings, attachments = project.settings, self.intake(project).attachments
        given = self.kinds(project), attachments, settings.get("instructions", []), project.rules, project.language
        results = shown or (self.evaluate(project) if self.has_transcripts(project) else None)
        documents = self._documents.get(given, lambda: Documents(*given))
        inputs = results, documents, TaskSettings.of(settings.get("tasks", {})), settings.get("verdicts", {})
        return self._measures.get(inputs, lambda: Measures(*inputs))

    def _changed_corpus(self, project: Project) -> Corpus:
        found = self.intake(project)
        changes = {key: project.settings[key] for key in STEPS if project.settings.get(key)}

        def change() -> Corpus:
            corpus = found.corpus
            if corpus is None:
                raise InputError("\n".join(found.problems) or "There is nothing to score yet.")
            corpus = supplements.with_entity_tags(corpus, found.attachments)
            for key, setting in changes.items():
                corpus = STEPS[key](corpus, setting)
            return corpus

        return self._corpus.get((found, changes), change)

    def evaluate(
        self, project: Project, progress: Callable[[str], None] = lambda system: None, with_cer: bool = False
    ) -> Evaluation:
        """The last two arguments are those of `Evaluation.of`."""
        corpus, found, chosen = self.corpus(project), self.intake(project), project.settings.get("options", {})
        options = self._options.get(
            (found, chosen), lambda: supplements.with_terms(Options.of(chosen), found.attachments, project.files)
        )

        def score() -> Evaluation:
            if not corpus.systems:
                raise InputError(NO_WER)
            stated = corpus.languages
            key = corpus.reference.key, project.language, None if stated is None else stated.tolist()
            languages = self._languages.get(key, lambda: Languages.of(corpus.reference.texts, project.language, stated))
            aligner = self._aligners.get(
                (key, project.rules), lambda: Aligner(corpus.reference, project.rules, languages)
            )
            return Evaluation.of(corpus, aligner, options, progress, with_cer)

        return self._evaluations.get((corpus, project.rules, project.language, options), score)
