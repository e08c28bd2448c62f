"""The user's evaluations on disk. Each is one SQLite file, so a save is all or nothing, across processes too."""

from __future__ import annotations

import hashlib
import json
import os
import re
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import platformdirs

from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.store import manifest

_ID = re.compile(r"[0-9a-f]{32}")
_NOT_FOUND = "This link leads to no evaluation. It was deleted, or it is saved on another machine."
_TABLES = (
    "CREATE TABLE head (revision INTEGER, saved_at TEXT, name TEXT, manifest TEXT)",
    "CREATE TABLE files (position INTEGER PRIMARY KEY, path TEXT, data BLOB)",
    "INSERT INTO head (revision) VALUES (0)",
)


class ConflictError(Exception):
    """The evaluation was changed or deleted elsewhere since it was loaded."""


@dataclass(frozen=True)
class Saved:
    """An evaluation as it stood on disk at one revision."""

    id: str
    revision: int
    project: Project


@dataclass(frozen=True)
class Entry:
    id: str
    revision: int
    saved_at: datetime
    name: str


class Store:
    """Whoever knows an evaluation's id may open it. Ids are 128 random bits, and are never listed to a stranger."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(os.environ.get("WERLENS_DATA") or platformdirs.user_data_path("wer-lens", False))

    def create(self, project: Project) -> Saved:
        empty = Saved(secrets.token_hex(16), 0, Project())
        self._private("evaluations")
        self._path(empty.id).touch(mode=0o600, exist_ok=False)  # SQLite gives its journal the same mode
        try:
            with self._transaction(empty.id) as database:
                for statement in _TABLES:
                    database.execute(statement)
                return _write(database, empty, project)
        except BaseException:
            self.delete(empty.id)
            raise

    def save(self, base: Saved, project: Project) -> Saved:
        """Replace `base` with `project`, or raise ConflictError if `base` is no longer the latest revision."""
        try:
            with self._transaction(base.id) as database:
                return _write(database, base, project)
        except FileNotFoundError as error:
            raise ConflictError from error

    def load(self, id: str) -> Saved:
        try:
            with self._transaction(id) as database:
                revision, text = database.execute("SELECT revision, manifest FROM head").fetchone()
                files = dict(database.execute("SELECT path, data FROM files ORDER BY position"))
            return Saved(id, revision, manifest.project(json.loads(text), files))
        except FileNotFoundError as error:
            raise InputError(_NOT_FOUND) from error
        except (OSError, ValueError) as error:
            raise InputError(f"This evaluation cannot be opened: {error}") from error

    def entry(self, id: str) -> Entry | None:
        """An evaluation's name and revision without its content, or None if it is gone."""
        with suppress(OSError), self._transaction(id) as database:
            revision, saved_at, name = database.execute("SELECT revision, saved_at, name FROM head").fetchone()
            return Entry(id, revision, datetime.fromisoformat(saved_at), name)
        return None

    def delete(self, id: str) -> None:
        path = self._path(id)
        for leftover in (path, path.with_name(f"{path.name}-journal"), *self.folder.glob(f"visitors/*/{id}")):
            leftover.unlink(missing_ok=True)

    def remember(self, visitor: str, id: str) -> None:
        """Note that the browser with this secret token has opened an evaluation."""
        (self._private("visitors", _hashed(visitor)) / self._path(id).stem).touch(mode=0o600)

    def opened_by(self, visitor: str) -> list[Entry]:
        """The evaluations that this browser has opened, the latest saved first."""
        entries = (self.entry(mark.name) for mark in self.folder.glob(f"visitors/{_hashed(visitor)}/*"))
        return sorted(filter(None, entries), key=lambda entry: entry.saved_at, reverse=True)

    def _path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise FileNotFoundError(id)
        return self.folder / "evaluations" / f"{id}.sqlite"

    def _private(self, *names: str) -> Path:
        path = self.folder
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in names:
            path /= name
            path.mkdir(mode=0o700, exist_ok=True)
        return path

    @contextmanager
    def _transaction(self, id: str) -> Iterator[sqlite3.Connection]:
        """One transaction on an existing evaluation. Every failure of the disk comes out as an OSError."""
        address = f"{self._path(id).resolve(strict=True).as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(address, uri=True, timeout=60, isolation_level=None)) as database, database:
                database.execute("PRAGMA secure_delete = ON")  # a removed file must not linger in free pages
                database.execute("BEGIN")
                yield database
        except sqlite3.Error as error:
            raise OSError(str(error)) from error


def _write(database: sqlite3.Connection, base: Saved, project: Project) -> Saved:
    updated = database.execute(
        "UPDATE head SET revision = revision + 1, saved_at = ?, name = ?, manifest = ? WHERE revision = ?",
        (datetime.now(UTC).isoformat(), project.name, json.dumps(manifest.of(project)), base.revision),
    )
    if not updated.rowcount:
        raise ConflictError
    kept = _shared_start(base.project.files, project.files)
    database.execute("DELETE FROM files WHERE position >= ?", (kept,))
    if kept < len(project.files):
        rest = islice(enumerate(project.files.items()), kept, None)
        database.executemany("INSERT INTO files VALUES (?, ?, ?)", ((n, path, data) for n, (path, data) in rest))
    return Saved(base.id, base.revision + 1, project)


def _shared_start(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> int:
    """How many leading files are unchanged. Their order is kept, since it is the order of vendors and recordings."""
    if old is new:
        return len(new)
    differing = (n for n, (a, b) in enumerate(zip(old.items(), new.items(), strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _hashed(visitor: str) -> str:
    return hashlib.sha256(visitor.encode()).hexdigest()
