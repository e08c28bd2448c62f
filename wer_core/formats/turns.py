"""Text with speaker labels and timestamps, as Otter, Word, Teams and transcribers write it."""

from __future__ import annotations

import math
import re
from itertools import pairwise
from typing import NamedTuple

from wer_core.formats import speakers
from wer_core.formats.pieces import Piece, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import clock

_CLOCK = r"\d{1,3}:[0-5]?\d(?::[0-5]?\d)?(?:[.,]\d{1,3})?"
_MOMENT = rf"(?:{_CLOCK}|\d{{1,6}}\.\d{{1,3}}s?)"
_RANGE = rf"(?P<start>{_MOMENT}) *(?:--?>|[-–]) *(?P<end>{_MOMENT})"
_NAME = r"\[?(?P<name>[^\s\d\[(][^\t:\[\]]{0,58}?)\]?"
_TIME = rf"(?P<start>{_CLOCK})"


class _Style(NamedTuple):
    pattern: re.Pattern[str]
    is_certain: bool  # speech never looks like this


_STYLES = tuple(
    _Style(re.compile(pattern), is_certain)
    for pattern, is_certain in (
        (rf"[\[(]{_RANGE}[\])]:?\s*(?P<said>.*)", True),
        (rf"[\[(]{_TIME}[\])]:?\s*(?P<said>.*)", True),
        (rf"{_NAME}:? *[\[(]{_TIME}[\])](?::\s*(?P<said>.*))?", False),
        (rf"(?:{_NAME}:?(?:\s\s+|\t))?{_TIME}", False),  # Otter, Teams
        (rf"{_NAME}:?(?:\s\s+|\t){_TIME}\s+(?P<said>.+)", False),
        (rf"{_TIME}(?:\s+{_NAME}:?)?", False),  # Word
        (rf"{_NAME}:? {_TIME}", False),
        (rf"{_RANGE}:?(?:\s+(?P<said>.*))?", False),
        (rf"{_TIME}:?\s+(?:[-–] )?(?P<said>.+)", False),
    )
)
_INNER_STAMP = re.compile(rf" ?(?:\[{_CLOCK}\]|#\d\d:\d\d:\d\d-\d#)")
_NOTICE = re.compile(r"Transcribed by https?://otter\.ai/?|.{1,60} (?:started|stopped) transcription\.?")
_FRONT_MATTER = re.compile(
    r"Audio file|Transcript|SUMMARY KEYWORDS|SPEAKERS|Audiodatei|Transkript|.* started transcription"
)
_FRONT_LINES = 15


def read(source: Source) -> Reading | None:
    if source.options.lines in ("utterances", "ids") or source.options.as_written or not source.head:
        return None
    is_export = "otter.ai" in source.text[-200:] or _front_matter(source.head, None) > 0
    is_export |= any(map(_NOTICE.fullmatch, source.head[1:_FRONT_LINES]))
    style = _style(source.head, is_export)
    is_labelled = any(name for name, _ in _labelled(source.head))
    if not (style or is_labelled or is_export or _INNER_STAMP.search("\n".join(source.head))):
        return None
    lines = [line.strip() for line in source.text.split("\n") if line.strip()]
    stamps = _stamps(lines, style) if style else {}
    front = _front_matter(lines, min(stamps, default=None))
    notices = [line for line in lines[front:] if _NOTICE.fullmatch(line)]
    rows = [
        stamps.get(index, Piece(line))
        for index, line in enumerate(lines)
        if index >= front and not _NOTICE.fullmatch(line)
    ]
    turns = _turns([row._replace(text=_INNER_STAMP.sub("", row.text).strip()) for row in rows])
    stripped = [f"Above the transcript: {' / '.join(lines[:front])[:200]}"] if front else []
    if names := list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker)):
        stripped.append(f"Speaker labels: {', '.join(names[:10])}")
    if count := len(stamps) + sum(len(_INNER_STAMP.findall(row.text)) for row in rows):
        stripped.append(f"Timestamps: {count:,}")
    stripped += [f"A notice: {line}" for line in notices[:3]]
    return Reading(
        "Text with speakers or times", speech(transcript(turns)), lines="recording", stripped=tuple(stripped)
    )


def _style(head: list[str], is_export: bool) -> _Style | None:
    """The way this file heads its turns. A time can be speech, so the pattern must recur, from the top, in order."""
    best, most = None, 0
    for style in _STYLES:
        stamps = _stamps(head, style)
        if len(stamps) <= most:
            continue
        top, first = next(iter(stamps.items()))
        is_evident = style.is_certain or is_export or speakers.is_role(first.speaker)
        is_evident |= top == 0 and bool(first.speaker) and "  " in head[0] and len(head) > 1
        in_order = all(a.start <= b.start for a, b in pairwise(stamps.values()))
        if "said" in style.pattern.groupindex and not first.speaker:
            recurs = len(stamps) > max(1, len(head) * 0.8) or (len(stamps) > 1 and head[top].count(":") > 1)
        else:
            recurs = 1 < len(stamps) < len(head) or (len(stamps) > 1 and bool(first.text))
        starts_high = _front_matter(head, top) == top and (top == 0 or bool(first.speaker) or first.start < 60)
        if is_evident or (recurs and in_order and starts_high):
            best, most = style, len(stamps)
    return best


def _stamps(lines: list[str], style: _Style) -> dict[int, Piece]:
    """The lines that start a turn, by index, each with what is said on that line."""
    stamps: dict[int, Piece] = {}
    previous = Piece("")
    for index, line in enumerate(lines):
        match = style.pattern.fullmatch(line) if ":" in line or style.is_certain else None
        if not match:
            continue
        found = match.groupdict("")
        name, said = found.get("name", "").strip(), found.get("said", "")
        if name and not (speakers.is_name(name) or line[len(name) :].startswith(("  ", "\t"))):
            continue
        start, end = (clock(found.get(key, "").removesuffix("s")) for key in ("start", "end"))
        is_doubtful = not (style.is_certain or speakers.is_role(name) or "  " in line or said)
        if is_doubtful and ((index - 1 in stamps and not previous.text) or start < previous.start):
            continue  # the paragraph under a header, which happens to be a time
        stamps[index] = previous = Piece(said, start, end, name)
    return stamps


def _front_matter(lines: list[str], first_stamp: int | None) -> int:
    """How many lines at the top are a title, a date and the like."""
    top = lines[:first_stamp] if first_stamp is not None else lines[:_FRONT_LINES]
    marked = [index for index, line in enumerate(top[:_FRONT_LINES]) if _FRONT_MATTER.fullmatch(line)]
    if first_stamp is None:
        return marked[-1] + 1 if marked and (len(marked) > 1 or top[0] == "Transcript") else 0
    is_title = all(len(line.split()) <= 12 and not line.endswith((".", "?", "!", "。")) for line in top)
    return first_stamp if first_stamp <= _FRONT_LINES and (marked or (is_title and first_stamp <= 5)) else 0


def _labelled(lines: list[str], is_timed: bool = False) -> list[tuple[str, str]]:
    """A numbered speaker on a line of its own needs no colon."""
    return speakers.split_labels(
        [f"{line}:" if line[-1:].isdigit() and speakers.is_role(line) else line for line in lines], is_timed
    )


def _turns(rows: list[Piece]) -> list[Piece]:
    """A turn runs from a timestamp or a label to the next."""
    if not any(row.speaker for row in rows):
        spoken = [index for index, row in enumerate(rows) if row.text]
        labelled = _labelled([rows[index].text for index in spoken], any(row.start >= 0 for row in rows))
        for index, (name, said) in zip(spoken, labelled, strict=True):
            rows[index] = rows[index]._replace(text=said, speaker=name)
    heads: list[Piece] = []
    texts: list[list[str]] = []
    for row in rows:
        if heads and not texts[-1] and math.isnan(row.start):
            heads[-1] = heads[-1]._replace(speaker=row.speaker or heads[-1].speaker)
        elif not heads or row.speaker or not math.isnan(row.start):
            heads.append(row._replace(speaker=row.speaker or (heads[-1].speaker if heads else "")))
            texts.append([])
        texts[-1] += [row.text] if row.text else []
    return [head._replace(text="\n".join(lines)) for head, lines in zip(heads, texts, strict=True)]
