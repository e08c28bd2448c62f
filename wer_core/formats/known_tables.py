"""Tables whose columns a format fixes: Common Voice, a caption log, and one recording's turns, as in Whisper's TSV."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from itertools import compress, pairwise
from statistics import median

import pandas as pd

from wer_core import headers
from wer_core.formats import live_captions, sounds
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
_OWN_NAMES = {
    "start": re.compile("time|timestamp|timecode|st_?time|starttime|begintime|tmin|onset"),
    "end": re.compile("en_?time|endtime|tmax"),
    "speaker": re.compile("spkr"),
    "line": re.compile(r"(?:line|turn|zeile|riga|turno|строка|реплика|行号?)(?:_?(?:#|no\.?|nr\.?|number))?"),
    "row": re.compile(r"#|№|no\.?|nr\.?|index|idx|row|column_1|序号"),  # may also number recordings, so it needs times
}
_TRUTHS = dict.fromkeys(("true", "1", "yes"), True) | dict.fromkeys(("false", "0", "no", ""), False)
_LONG_TURN = 90  # seconds
_LINE_NUMBER = re.compile(r"(0|[1-9]\d{0,8})(?:\.0?)?")


def reading(name: str, sheets: Mapping[str, Table]) -> Reading:
    """Any other table is handed on as it is, for its columns to be given their roles."""
    frames = {sheet: table.frame for sheet, table in sheets.items() if len(table.frame.columns)}
    if not frames:
        raise InputError("it is an empty table.")
    first, *others = frames.values()
    first = first.rename(columns=lambda column: column.lower().replace(" ", "_"))
    known = None if others or not first.columns.is_unique else _known(first, name)
    stripped = tuple(dict.fromkeys(line for table in sheets.values() for line in table.stripped))
    notes = tuple(line for table in sheets.values() for line in table.notes)
    found = known or Reading(name, tables=frames)
    return replace(found, stripped=(*stripped, *found.stripped), notes=(*notes, *found.notes))


def _known(frame: pd.DataFrame, name: str) -> Reading | None:
    return _common_voice(frame) or _caption_log(frame) or _segments(frame, name)


def _caption_log(frame: pd.DataFrame) -> Reading | None:
    """As any other table, its partial results would be scored as speech."""
    final = next((column for column in ("final", "is_final", "isfinal") if column in frame), None)
    if final is None or not {"time", "text"} <= set(frame):
        return None
    rows = frame.assign(**{final: frame[final].str.lower()}).rename(columns={final: "final"}).to_dict("records")
    return live_captions.read(
        [{str(k): v for k, v in row.items()} | {"final": _TRUTHS.get(row["final"], "")} for row in rows]
    )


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
    """One recording: a text per row with its start or its line number, and no column that names other recordings."""
    roles = {column: _segment_role(column) for column in frame.columns.astype(str)}
    if "line" in roles.values() and "text" not in roles.values() and "utterance" in roles:
        roles["utterance"] = "text"  # elsewhere it names a recording
    columns = {role: column for column, role in roles.items() if role not in _ASIDES}
    is_plain = len(columns) == sum(role not in _ASIDES for role in roles.values())
    if not (is_plain and {"text"} <= columns.keys() <= {*_SEGMENT_ROLES, "line", "row"}):
        return None
    if not ("start" in columns or {"line", "speaker"} <= columns.keys()):
        return None
    start, end, speaker, text = (
        frame[columns[role]].tolist() if role in columns else [""] * len(frame) for role in _SEGMENT_ROLES
    )
    times = [(_time(begin), _time(stop)) for begin, stop in zip(start, end, strict=True)]
    per_second = 1000 if _are_milliseconds(times) and ":" not in "".join(start[:9]) else 1
    segments = [
        Piece(said, begin / per_second, stop / per_second, who)
        for (begin, stop), who, said in zip(times, speaker, text, strict=True)
    ]
    stripped: list[str] = []
    if counters := [frame[columns[role]].tolist() for role in ("line", "row") if role in columns]:
        if not (all(_counts_up(list(compress(cells, text))) for cells in counters) and _moves_on(segments)):
            return None
        segments, described = sounds.without_sounds(segments)
        stripped = ["Line numbers", *sounds.describe(described)]
    odd = [cell for cell, item in zip(start, segments, strict=True) if cell and item.text and math.isnan(item.start)]
    notes = (f"Rows whose start is no time have none: {len(odd):,}, first “{odd[0][:20]}”.",) if odd else ()
    is_whisper = name == "TSV" and per_second == 1000 and not counters
    kind = "Whisper TSV" if is_whisper else f"{'Timed segments' if 'start' in columns else 'Numbered turns'} ({name})"
    return Reading(kind, speech(transcript(segments)), stripped=tuple(stripped), notes=notes)


def _segment_role(column: str) -> str | None:
    return next((role for role, names in _OWN_NAMES.items() if names.fullmatch(column)), None) or headers.role_of(
        column
    )


def _time(cell: str) -> float:
    return clock(cell if cell.isascii() else unicodedata.normalize("NFKC", cell).replace(" ", ""))


def _are_milliseconds(times: list[tuple[float, float]]) -> bool:
    """Whisper and whisper.cpp write whole milliseconds. Others write seconds, in which a turn is far shorter."""
    lengths = [end - start for start, end in times if start.is_integer() and end.is_integer()]
    return len(lengths) > len(times) / 2 and median(lengths) > _LONG_TURN


def _counts_up(cells: list[str]) -> bool:
    """Line numbers are small and rise. Ids have letters or leading zeros, or come in any order."""
    numbers = [int(found[1]) for cell in cells if (found := _LINE_NUMBER.fullmatch(cell))]
    is_whole = len(numbers) == sum(map(bool, cells)) > 0
    return is_whole and numbers[0] <= 1 and all(a < b for a, b in pairwise(numbers))


def _moves_on(segments: list[Piece]) -> bool:
    """Turns follow one another, while clips each start at about zero."""
    steps = [b.start > a.start for a, b in pairwise(segments) if a.start >= 0 and b.start >= 0]
    return sum(steps) >= 0.8 * len(steps)
