"""An evaluation as one file: a zip of `evaluation.json` and the original files."""

from __future__ import annotations

import hashlib
import io
import json
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from wer_core import limits
from wer_core.formats.archives import naming, open_zip
from wer_core.intake.uploads import without_removed
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.store import manifest

SUFFIX = ".werlens"
_MANIFEST = "evaluation.json"
_START_BYTES = 200
_HEADER_BYTES = 30  # of a zip's first entry, before its name


def file_name(project: Project, suffix: str = SUFFIX) -> str:
    """A name that needs no quoting in any shell."""
    return ("-".join(re.findall(r"\w+", project.name.lower()))[:50] or "evaluation") + suffix


def is_saved_file(name: str, data: bytes) -> bool:
    """By content too, since mail filters and downloads rename files."""
    return name.lower().endswith(SUFFIX) or (
        data.startswith(b"PK")
        and data.startswith(_MANIFEST.encode(), _HEADER_BYTES)
        and manifest.FORMAT.encode() in data[:_START_BYTES]
    )


def checksums(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: hashlib.sha256(data).hexdigest() for path, data in files.items()}


def dumps(project: Project) -> bytes:
    """The same evaluation always gives the same bytes: no entry carries the time of saving."""
    project = without_removed(project)
    content = {**manifest.of(project), "files": checksums(project.files)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_MANIFEST), json.dumps(content, indent=1, ensure_ascii=False))
        for path, data in project.files.items():
            archive.writestr(_entry(path), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return buffer.getvalue()


def loads(name: str, data: bytes) -> Project:
    with naming(name), open_zip(data) as archive:
        limits.check(len(archive.infolist()) - 1, limits.FILES, "files")
        limits.check_size(sum(entry.file_size for entry in archive.infolist()), limits.UNPACKED_BYTES, "it unpacks to")
        content = json.loads(_member(archive, _MANIFEST))
        manifest.check(content)
        listed = content.get("files")
        if not isinstance(listed, dict):
            raise InputError("its entry 'files' is missing or damaged.")
        files = {path: _member(archive, _entry(path).filename) for path in listed}
        for path, checksum in checksums(files).items():
            if checksum != listed[path]:
                raise InputError(f"{path} was altered after the evaluation was saved.")
        return manifest.project(content, files)


def read(path: Path) -> Project | None:
    """The evaluation saved at this path, or None if something else is there."""
    if not path.is_file():
        return None
    with path.open("rb") as file:
        return loads(path.name, path.read_bytes()) if is_saved_file(path.name, file.read(_START_BYTES)) else None


def _entry(path: str) -> zipfile.ZipInfo:
    return zipfile.ZipInfo(f"files/{path}")


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    try:
        entry = archive.getinfo(name)
    except KeyError as error:
        raise InputError(f"it is not a whole saved evaluation: {name} is missing.") from error
    with archive.open(entry) as member:
        return member.read(entry.file_size + 1)  # never more than it declared, on which the limit was checked
