"""Tables whose columns a format fixes: Common Voice, and timed segments such as Whisper's TSV."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

import pandas as pd

from wer_core import headers
from wer_core.formats.grid import Table
from wer_core.formats.pieces import Piece, transcript
from wer_core.formats.reading import REFERENCE, Reading, speech
from wer_core.formats.values import audio_names, by_id, clock
from wer_core.problems import InputError
from wer_core.transcript import Transcripts

_VOICE_CONDITIONS = ("age", "gender", "accent", "accents", "variant", "locale", "sentence_domain")
_VOICE_OTHERS = ("client_id", "path", "sentence", "sentence_id", "up_votes", "down_votes", "segment", "reason")
_SEGMENT_ROLES = ("start", "end", "speaker", "text")
_ASIDES = ("measure", "remark", "duration", "language")


def reading(name: str, sheets: Mapping[str, Table]) -> Reading:
    """Any other table is handed on as it is, for its columns to be given their roles."""
    frames = {sheet: table.frame for sheet, table in sheets.items() if len(table.frame.columns)}
    if not frames:
        raise InputError("it is an empty table.")
    first, *others = frames.values()
    first = first.rename(columns=lambda column: column.lower().replace(" ", "_"))
    known = None if others or not first.columns.is_unique else _common_voice(first) or _segments(first, name)
    stripped = tuple(dict.fromkeys(line for table in sheets.values() for line in table.stripped))
    return replace(known or Reading(name, tables=frames), stripped=stripped)


def _common_voice(frame: pd.DataFrame) -> Reading | None:
    if not set(_VOICE_OTHERS[:3]) <= set(frame) <= {*_VOICE_CONDITIONS, *_VOICE_OTHERS}:
        return None
    texts = Transcripts.of(by_id(zip(audio_names(frame["path"].tolist()), frame["sentence"].tolist(), strict=True)))
    conditions = frame[["client_id", *(name for name in _VOICE_CONDITIONS if name in frame)]]
    return Reading(
        "Common Voice",
        {REFERENCE: texts},
        conditions=conditions.rename(columns={"client_id": "speaker"}).set_axis(texts.ids),
    )


def _segments(frame: pd.DataFrame, name: str) -> Reading | None:
    """One recording: a start and a text per row, and no column that could name other recordings."""
    roles = {column: _segment_role(column) for column in frame.columns.astype(str)}
    columns = {role: column for column, role in roles.items() if role not in _ASIDES}
    is_plain = len(columns) == sum(role not in _ASIDES for role in roles.values())
    if not (is_plain and {"start", "text"} <= columns.keys() <= set(_SEGMENT_ROLES)):
        return None
    start, end, speaker, text = (
        frame[columns[role]].tolist() if role in columns else [""] * len(frame) for role in _SEGMENT_ROLES
    )
    # Whisper and whisper.cpp write whole milliseconds. Others write seconds with decimals, or clock times.
    per_second = 1000 if "end" in columns and sum(map(str.isdecimal, start + end)) > len(frame) * 1.5 else 1
    segments = [
        Piece(said, clock(begin) / per_second, clock(stop) / per_second, who)
        for begin, stop, who, said in zip(start, end, speaker, text, strict=True)
    ]
    is_whisper = name == "TSV" and per_second == 1000
    return Reading("Whisper TSV" if is_whisper else f"Timed segments ({name})", speech(transcript(segments)))


def _segment_role(column: str) -> str | None:
    return "start" if column in ("time", "timestamp", "timecode") else headers.role_of(column)
