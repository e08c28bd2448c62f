"""One browser tab's hold on a saved evaluation."""

from __future__ import annotations

import threading
from contextlib import suppress
from dataclasses import replace

from wer_core.project import Project
from wer_core.store.folder import ConflictError, Saved, Store
from wer_core.store.lock import with_change_noted


class Autosave:
    """Holds a project and saves each change. It never overwrites work that it has not seen."""

    def __init__(self, store: Store, visitor: str | None = None) -> None:
        self.store, self.visitor = store, visitor
        self.project = Project()
        self.saved: Saved | None = None
        self.copied_from: str | None = None  # the evaluation that a conflict left as it was
        self.failure: str | None = None  # why the last change is not on disk
        self._lock = threading.Lock()  # Streamlit starts a rerun before the last run has ended

    def open(self, id: str) -> None:
        self.saved = self.store.load(id)
        self.project = self.saved.project
        with suppress(OSError):  # a full disk must not keep people from their work
            self._remember(id)

    def update(self, project: Project) -> None:
        with self._lock:
            self.project = with_change_noted(project)
            try:
                if self.project != (self.saved.project if self.saved else Project()):
                    self._save()
                self.failure = None
            except OSError as error:
                self.failure = error.strerror or str(error)

    @property
    def is_outdated(self) -> bool:
        """Whether the evaluation was changed or deleted elsewhere."""
        with self._lock:
            entry = self.saved and self.store.entry(self.saved.id)
            return self.saved is not None and (entry is None or entry.revision != self.saved.revision)

    def _save(self) -> None:
        if self.saved is None:
            self._create(self.project)
            return
        try:
            self.saved = self.store.save(self.saved, self.project)
        except ConflictError:
            original = self.saved.id
            self._create(replace(self.project, name=f"{self.project.name} (copy)".strip()))
            self.copied_from = original

    def _create(self, project: Project) -> None:
        self.saved, self.project = self.store.create(project), project
        self._remember(self.saved.id)

    def _remember(self, id: str) -> None:
        if self.visitor:
            self.store.remember(self.visitor, id)
