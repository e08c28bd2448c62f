"""Zips and folders to named bytes. Everything stays in memory, so no path in an archive can reach the disk."""

from __future__ import annotations

import io
import lzma
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from wer_core import limits
from wer_core.problems import InputError

_JUNK = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "__pycache__"}
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}  # Office and OpenDocument files are zips too
_NAME_ENCODINGS = ("utf-8", "cp850", "cp866", "gb18030", "big5hkscs")  # macOS, and Windows by its language
_UTF8_NAMES, _ENCRYPTED = 0x800, 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def unpack(name: str, data: bytes) -> dict[str, bytes]:
    """The files of a zip, by their paths inside it. Any other file gives itself."""
    with naming(name):
        limits.check_size(len(data), limits.UPLOAD_BYTES)
        if not _is_archive(name, data):
            return {name: data}
        collected = _Collection()
        collected.add_archive("", data, depth=1)
        return collected.result()


def load(path: str | Path) -> dict[str, bytes]:
    """The files of a folder or zip on disk, by their paths inside it, or one file by its name."""
    path = Path(path)
    try:
        with naming(str(path)):
            if path.is_dir():
                return _load_folder(path)
            limits.check_size(path.stat().st_size, limits.UPLOAD_BYTES)
        return unpack(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}.") from error


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put the file's name before the cause of a refusal."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


@contextmanager
def open_zip(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except InputError:
        raise
    except _DAMAGE as error:
        raise InputError(f"it is damaged or cut short ({error}). Save or download it again.") from error


def document_parts(data: bytes) -> list[str]:
    """The names inside a workbook or Word file of a size that is safe to open, and none for other files."""
    if not data.startswith(b"PK\x03\x04"):
        return []
    with open_zip(data) as archive:
        limits.check_size(sum(entry.file_size for entry in archive.infolist()), limits.DOCUMENT_BYTES, "it unpacks to")
        return archive.namelist()


def _is_archive(name: str, data: bytes) -> bool:
    if name.lower().endswith(".zip"):
        return True
    if not data.startswith(b"PK\x03\x04") or name.lower().endswith((".xlsx", ".xlsm", ".ods", ".docx")):
        return False
    with open_zip(data) as archive:
        return _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def is_junk(part: str) -> bool:
    return part.lower() in _JUNK or part.startswith((".", "~$"))


def _load_folder(folder: Path) -> dict[str, bytes]:
    collected = _Collection()
    paths = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not is_junk(name))
        limits.check(len(Path(parent).relative_to(folder).parts), limits.FOLDER_DEPTH, "levels of folders")
        found = [path for name in sorted(names) if not is_junk(name) and (path := Path(parent, name)).is_file()]
        collected.admit([path.stat().st_size for path in found])
        paths += found
    for path in paths:
        collected.add(os.fsencode(path.relative_to(folder).as_posix()).decode(errors="replace"), path.read_bytes(), 0)
    return collected.result()


@dataclass
class _Collection:
    """Files gathered under one allowance, which zips inside zips share."""

    files: dict[str, bytes] = field(default_factory=dict)
    count: int = 0
    size: int = 0

    def admit(self, sizes: list[int]) -> None:
        self.count += len(sizes)
        self.size += sum(sizes)
        limits.check(self.count, limits.FILES, "files")
        limits.check_size(self.size, limits.UNPACKED_BYTES, "its files add up to")

    def add(self, path: str, data: bytes, depth: int) -> None:
        path = unicodedata.normalize("NFC", path)  # macOS stores "é" as two characters
        with naming(path):
            if _is_archive(path, data):
                self.add_archive(f"{PurePosixPath(path).with_suffix('')}/", data, depth + 1)
            elif self.files.setdefault(path, data) != data:
                raise InputError("two different files have this name.")

    def add_archive(self, folder: str, data: bytes, depth: int) -> None:
        limits.check(depth, limits.ZIP_DEPTH, "levels of zips inside zips")
        with open_zip(data) as archive:
            limits.check(len(archive.infolist()), 3 * limits.FILES, "entries")  # macOS adds a shadow of each file
            entries = [
                (parts, entry)
                for name, entry in zip(_names(archive.infolist()), archive.infolist(), strict=True)
                if (parts := [part for part in name.split("/") if part not in ("", ".", "..")])
                and not name.endswith("/")
                and not any(map(is_junk, parts))
            ]
            self.admit([entry.file_size for _, entry in entries])
            for parts, entry in entries:
                limits.check(len(parts) - 1, limits.FOLDER_DEPTH, "levels of folders")
                if entry.flag_bits & _ENCRYPTED:
                    raise InputError("it is locked with a password. Zip the files again without one.")
                with archive.open(entry) as member:
                    self.add(folder + "/".join(parts), member.read(entry.file_size + 1), depth)

    def result(self) -> dict[str, bytes]:
        if not self.files:
            raise InputError("it holds no files.")
        return self.files


def _names(entries: list[zipfile.ZipInfo]) -> list[str]:
    """Windows and macOS write names without saying in which encoding, and zipfile then assumes cp437."""
    names = [entry.filename for entry in entries]
    unsure = [index for index, entry in enumerate(entries) if not entry.flag_bits & _UTF8_NAMES]
    raw = "\n".join(names[index] for index in unsure).encode("cp437", "replace")
    if not raw.isascii():
        import chardet

        encoding = chardet.detect(raw, include_encodings=_NAME_ENCODINGS, compat_names=False, no_match_encoding="cp850")
        decoded = raw.decode(encoding["encoding"] or "cp850", "replace")
        for index, name in zip(unsure, decoded.split("\n"), strict=False):
            names[index] = name
    return [name.replace("\\", "/") for name in names]
