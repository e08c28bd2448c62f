"""Each file as it was read, for a person to check before any score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wer_core.formats import ENCODINGS
from wer_core.formats.reading import REFERENCE
from wer_core.intake.choices import CONDITIONS, TRANSCRIPT
from wer_core.intake.result import Intake
from wer_core.transcript import Transcripts
from wer_core.wording import listing

_LINES, _LINE_LENGTH = 6, 400


@dataclass(frozen=True)
class Preview:
    path: str
    use: str  # whose transcript it is, or else what it is for
    recording: str
    format: str
    encoding: str
    words: int | None
    speakers: int | None
    lines: tuple[str, ...]
    remarks: tuple[str, ...]  # why it holds no speech, or what was stripped or assumed


def previews(found: Intake, paths: Sequence[str]) -> list[Preview]:
    owners: dict[str, list[str]] = {}
    for side in found.sides.values():
        for path in side.paths:
            owners.setdefault(path, []).append("Reference" if side.label == found.reference else side.name)
    recordings = {path: name for name, path in found.audio.items()} | dict(found.recordings)
    recordings |= {item.path: item.recording for item in found.attachments if item.recording}
    return [_preview(found, path, owners.get(path, []), recordings.get(path, "")) for path in paths]


def _preview(found: Intake, path: str, owners: Sequence[str], recording: str) -> Preview:
    file = found.files[path]
    reading = file.reading
    tables = [table for table in found.tables if table.path == path] if reading.tables else []
    columns = [side.texts for side in reading.sides.values()]
    columns += [pa.array(table.frame[title]) for table in tables for title in table.titles(REFERENCE, TRANSCRIPT)]
    role = CONDITIONS if tables and not columns else "not used" if file.role == TRANSCRIPT else file.role
    is_single = not tables and all(len(side) == 1 for side in reading.sides.values())
    return Preview(
        path,
        listing(owners, 4) or role.capitalize(),
        recording if is_single else "",
        reading.format,
        ENCODINGS.get(reading.encoding or "", reading.encoding or ""),
        sum(map(_words, columns)) if columns else None,
        max(map(_speakers, reading.sides.values()), default=0) or None,
        tuple(line for side in reading.sides.values() for line in _first_lines(side))
        or tuple(text[:_LINE_LENGTH] for column in columns[:1] for text in column[:_LINES].to_pylist()),
        (*filter(None, [reading.failure]), *(f"Stripped: {item}" for item in reading.stripped), *reading.notes),
    )


def _words(texts: pa.Array) -> int:
    trimmed = pc.utf8_trim_whitespace(texts)
    counts = pc.list_value_length(pc.utf8_split_whitespace(trimmed.filter(pc.not_equal(trimmed, ""))))
    return int(pc.sum(counts).as_py() or 0)


def _speakers(transcripts: Transcripts) -> int:
    spans = (spans for item in transcripts.details.values() for spans in (item.segments, item.words) if spans)
    return len({speaker for item in spans for speaker in pd.unique(item.speaker)} - {""})


def _first_lines(transcripts: Transcripts) -> list[str]:
    texts = pc.utf8_slice_codeunits(transcripts.texts[:_LINES], 0, _LINES * _LINE_LENGTH).fill_null("").to_pylist()
    if len(transcripts) == 1:
        lines = [line for line in texts[0].splitlines() if line.strip()][:_LINES]
    else:
        lines = [
            f"{name}: {' '.join(text.split())}" for name, text in zip(transcripts.ids[:_LINES], texts, strict=True)
        ]
    return [line if len(line) <= _LINE_LENGTH else line[:_LINE_LENGTH] + "…" for line in lines]
