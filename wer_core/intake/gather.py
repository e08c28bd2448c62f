"""Turns paths and pasted text into the files and choices that `understand` takes."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from wer_core import formats

Gathered = tuple[dict[str, bytes], dict[str, Any]]


def from_paths(
    source: Path | None = None,
    reference: Path | None = None,
    systems: Mapping[str, Path] | None = None,
    conditions: Path | None = None,
) -> Gathered:
    files = dict(formats.load(source)) if source else {}
    for side, path in {"reference": reference, **(systems or {}), "": conditions}.items():
        if path:
            for name, data in formats.load(path).items():
                name = "recording" + path.suffix if side and path.is_file() else name
                files[f"{side}/{name}".lstrip("/")] = data
    return files, {}


def from_pasted(reference: str, systems: Mapping[str, str]) -> Gathered:
    return {f"{side}/pasted.txt": text.encode() for side, text in {"reference": reference, **systems}.items()}, {}
