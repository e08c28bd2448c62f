"""A transcript laid out as a table in a document: a row per turn, with its speaker or its time."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Sequence

from wer_core.formats import speakers, stamps, titles
from wer_core.formats.pieces import Piece

_NUMBER = re.compile(r"\d+\.?")
_NAME_AND_TIME = re.compile(rf"(?P<name>[^\d\[(].*?)\s+{stamps.CELL.pattern}:?")
_COLUMN_NAME = re.compile(
    r"#|no\.?|nr\.?|№|line|turn|who|name|(?:start|end)(?: time)?|time(?: ?(?:stamps?|codes?))?|speakers?|text|content"
    r"|transcript(?:ion)?|dialog(?:ue)?|speech|utterance|words|what was said|zeit|sprecher|inhalt|tempo|parlante|testo"
    r"|время|спикер|говорящий|текст|реплика|vaqt|so.zlovchi|matn|时间|说话人|内容|文本",
    re.IGNORECASE,
)


def find(lines: Sequence[str]) -> tuple[dict[int, Piece], list[int]]:
    """The rows that are turns, by index, and those that name the columns. None unless just one column is speech."""
    rows = {index: [cell.strip() for cell in line.split("\t")] for index, line in enumerate(lines) if "\t" in line}
    if len(rows) < 2 or all(titles.is_detail(lines, index) for index in rows):
        return {}, []
    headers = [index for index, row in rows.items() if _is_header(row)]
    turns = {
        index: _turn(row)
        for index, row in rows.items()
        if index > min(headers, default=-1) and index not in headers and not titles.is_field(lines[index])
    }
    found = {index: turn for index, turn in turns.items() if turn}
    names = Counter(turn.speaker for turn in found.values() if turn.speaker)
    is_timed = any(turn.start >= 0 for turn in found.values())
    is_evident = is_timed or (names and (headers or max(names.values()) > 1 or all(map(speakers.is_role, names))))
    if not is_evident or len(found) < 0.9 * len(turns):
        return {}, []
    # A row in which nothing is said comes without its last, empty cell.
    for index in range(min(found), len(lines)):
        turn = found.get(index, Piece(lines[index]))
        if not turn.speaker and turn.text in names:
            found[index] = turn._replace(text="", speaker=turn.text)
    return found, headers


def _is_header(row: list[str]) -> bool:
    return all(_COLUMN_NAME.fullmatch(cell.rstrip(":")) for cell in row if cell)


def _turn(row: list[str]) -> Piece | None:
    """The last cell is the speech, and each before it a number, a time or the one speaker."""
    name, times = "", list[float]()
    for cell in filter(None, row[:-1]):
        if match := stamps.CELL.fullmatch(cell) or _NAME_AND_TIME.fullmatch(cell):
            times += [time for time in stamps.times(match.groupdict("")) if time >= 0]
            cell = match.groupdict("").get("name", "")
        if cell and not _NUMBER.fullmatch(cell):
            cell = cell.rstrip(":：")
            if name or not (speakers.is_name(cell) or speakers.is_party(cell)) or _is_id(cell):
                return None
            name = cell
    start, end, *_ = *times, math.nan, math.nan
    return Piece(row[-1], start, end, name)


def _is_id(cell: str) -> bool:
    """Such as "Call 1", which makes the row a recording."""
    return any(map(str.isdigit, cell)) and not (speakers.is_role(cell) or speakers.is_party(cell))
