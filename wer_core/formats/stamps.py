"""The times that head a transcript's turns, told from times that are spoken."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wer_core.formats import speakers, titles
from wer_core.formats.pieces import Piece
from wer_core.formats.values import clock

_CLOCK = r"\d{1,3}:[0-5]?\d(?::[0-5]?\d)?(?:[.,]\d{1,3})?"
_MOMENT = rf"(?:{_CLOCK}|\d{{1,6}}\.\d{{1,3}}s?)"
_RANGE = rf"(?P<start>{_MOMENT}) *(?:--?>|[-–]) *(?P<end>{_MOMENT})"
_NAME = r"\[?(?P<name>[^\s\d\[(][^\t:\[\]]{0,58}?)\]?"
_TIME = rf"(?P<start>{_CLOCK})"

_INNER = re.compile(rf" ?(?:\[{_CLOCK}\]|#\d\d:\d\d:\d\d-\d#)")  # a time in the midst of speech
_INNER_OR_ROUND = re.compile(rf"{_INNER.pattern}| ?\({_CLOCK}\)")
CELL = re.compile(rf"[\[(]?(?P<start>{_MOMENT})(?: *(?:--?>|[-–]) *(?P<end>{_MOMENT}))?[\])]?")
_ANY = re.compile(r"\d[:.]\d")
_COUNTER = re.compile(r"0\d:\d\d:\d\d")  # nobody writes a spoken time so
_HEAD = 400  # lines


class _Style(NamedTuple):
    pattern: re.Pattern[str]
    is_certain: bool  # speech never looks like this


_STYLES = tuple(
    _Style(re.compile(pattern), is_certain)
    for pattern, is_certain in (
        (rf"[\[(]{_RANGE}[\])]:?\s*(?P<said>.*)", True),
        (rf"[\[(]{_TIME}[\])]:?\s*(?P<said>.*)", True),
        (rf"{_NAME}:? *[\[(]{_TIME}[\])](?::\s*(?P<said>.*))?", False),
        (rf"{_NAME} +[\[(]{_TIME}[\])](?P<unmarked> +)(?P<said>.+)", False),
        (rf"(?:{_NAME}:?(?:\s\s+|\t))?{_TIME}", False),  # Otter, Teams, Google Meet
        (rf"{_NAME}:?(?:\s\s+|\t){_TIME}\s+(?P<said>.+)", False),
        (rf"{_TIME}(?:\s+(?:[-–] )?{_NAME}:?)?", False),  # Word
        (rf"{_NAME}:? {_TIME}", False),
        (rf"{_RANGE}:?(?:\s+(?P<said>.*))?", False),
        (rf"{_TIME}:?\s+(?:[-–] )?(?P<said>.+)", False),
    )
)


def find(lines: Sequence[str], is_export: bool) -> dict[int, Piece]:
    """The lines that start a turn with a time, by index, each with what is said on that line."""
    style = _style(lines[:_HEAD], is_export)
    return _stamps(dict(enumerate(lines)), style) if style else {}


def rows(lines: Sequence[str], headed: dict[int, Piece]) -> tuple[list[Piece], int]:
    """What each line says, without the times in it, and how many times there are in all."""
    found = [headed.get(index) or Piece(line) for index, line in enumerate(lines)]
    count = sum(row.start >= 0 for row in headed.values())
    is_round = bool(headed) and lines[min(headed)].startswith("(")
    for index, row in enumerate(found):
        if is_round or "[" in row.text or "#" in row.text:
            text, inner = (_INNER_OR_ROUND if is_round else _INNER).subn("", row.text)
            found[index], count = row._replace(text=text.strip()), count + inner
    return found, count


def times(found: dict[str, str]) -> tuple[float, float]:
    return clock(found["start"].removesuffix("s")), clock(found.get("end", "").removesuffix("s"))


def _style(head: Sequence[str], is_export: bool) -> _Style | None:
    """The way this file heads its turns. A time can be speech, so the pattern must recur, from the top, in order."""
    timed = {index: line for index, line in enumerate(head) if _ANY.search(line) and not titles.is_field(line)}
    best, most = None, 0
    for style in _STYLES:
        if most == len(timed):
            break
        stamps = _stamps(timed, style)
        if len(stamps) > most and (style.is_certain or is_export or _heads_turns(stamps, style, head)):
            best, most = style, len(stamps)
    return best


def _heads_turns(stamps: dict[int, Piece], style: _Style, head: Sequence[str]) -> bool:
    top, first = next(iter(stamps.items()))
    is_header = (bool(first.speaker) and "  " in head[top].replace("\xa0", " ")) or (
        top == 0 and first.start == 0 and not first.text
    )
    if speakers.is_role(first.speaker) or (is_header and len(head) > top + 1 and titles.may_be_front(head[:top])):
        return True
    if _COUNTER.fullmatch(head[top]) and any(speakers.is_name(speakers.label(line)[0]) for line in head):
        return True
    starts_high = top == 0 or (titles.may_be_front(head[:top]) and (bool(first.speaker) or first.start < 60))
    if "said" in style.pattern.groupindex and not first.speaker:
        recurs = len(stamps) > max(1, len(head) * 0.8) or (len(stamps) > 1 and head[top].count(":") > 1)
    else:
        recurs = 1 < len(stamps) < len(head) or (len(stamps) > 1 and bool(first.text))
    is_labelled = bool(first.speaker and first.text) and len(stamps) > len(head) * 0.8  # such turns may overlap
    return recurs and starts_high and (is_labelled or all(a.start <= b.start for a, b in pairwise(stamps.values())))


def _stamps(lines: dict[int, str], style: _Style) -> dict[int, Piece]:
    stamps: dict[int, Piece] = {}
    previous = Piece("")
    for index, written in lines.items():
        line = written.replace("\xa0", " ")  # Word's no-break space
        match = style.pattern.fullmatch(line) if ":" in line or style.is_certain else None
        if not match or (not stamps and titles.is_field(line)):
            continue
        found = match.groupdict("")
        name, said = found.get("name", "").strip(), written[match.start("said") :] if found.get("said") else ""
        if name and not (line[len(name) :].startswith(("  ", "\t")) or speakers.is_name(name)):
            continue
        if "unmarked" in found and not speakers.is_person(name):  # "Thanks [00:30] for coming"
            continue
        start, end = times(found)
        is_sure = style.is_certain or said or "  " in line or speakers.is_role(name) or _COUNTER.fullmatch(line)
        if not is_sure and ((index - 1 in stamps and not previous.text) or start < previous.start):
            continue  # the paragraph under a header, which happens to be a time
        stamps[index] = previous = Piece(said, start, end, name)
    return stamps
