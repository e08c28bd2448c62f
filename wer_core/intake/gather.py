"""Turns paths, dropped files and pasted text into the files and choices that `understand` takes."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any

from wer_core import formats
from wer_core.formats.archives import is_junk
from wer_core.formats.reading import REFERENCE
from wer_core.intake.choices import CONDITIONS
from wer_core.problems import InputError

Gathered = tuple[dict[str, bytes], dict[str, Any]]


def from_paths(
    source: Path | None = None,
    reference: Path | None = None,
    systems: Mapping[str, Path] | None = None,
    conditions: Path | None = None,
) -> Gathered:
    """`source` is laid out in any way that `understand` makes sense of. The other paths have their roles given."""
    found: Gathered = dict(formats.load(source)) if source else {}, {}
    for name, path in _by_side(reference, systems or {}).items():
        found = with_side(found, name, formats.load(path))
    if conditions:
        found = _with_folder(found, CONDITIONS, formats.load(conditions), "roles", CONDITIONS)
    return found


def from_pasted(reference: str, systems: Mapping[str, str]) -> Gathered:
    found: Gathered = {}, {}
    for name, text in _by_side(reference, systems).items():
        found = with_side(found, name, {"pasted.txt": text.encode(errors="replace")})
    return found


def with_side(found: Gathered, name: str, files: Mapping[str, bytes]) -> Gathered:
    """Adds files that are all the reference's, or all one vendor's, whatever their names."""
    return _with_folder(found, name, files, "sides", name)


def is_wanted(path: str) -> bool:
    """A folder that a browser sends includes the files that its operating system hides."""
    return not any(map(is_junk, path.split("/")))


def unpacked(name: str, data: bytes) -> dict[str, bytes]:
    """A dropped file. A zip's own name is kept as a folder, since it may be all that names a vendor."""
    files = formats.unpack(name, data)
    if list(files) == [name]:
        return files
    folder = PurePosixPath(name).with_suffix("")
    is_wrapped = all(path.startswith(f"{folder.name}/") for path in files)
    return {str((folder.parent if is_wrapped else folder) / path): content for path, content in files.items()}


def _by_side(reference: Any, systems: Mapping[str, Any]) -> dict[str, Any]:
    if REFERENCE in systems:
        raise InputError(f"A vendor cannot be called “{REFERENCE}”.")
    return ({} if reference is None else {REFERENCE: reference}) | dict(systems)


def _with_folder(found: Gathered, name: str, added: Mapping[str, bytes], key: str, choice: str) -> Gathered:
    files, choices = found
    taken = {path.partition("/")[0] for path in files}
    name = name.replace("/", "-")
    folder = next(f for f in (f"{name} ({n})" if n > 1 else name for n in count(1)) if f not in taken)
    files = files | {f"{folder}/{path}": data for path, data in added.items()}
    return files, choices | {key: {**choices.get(key, {}), folder: choice}}
