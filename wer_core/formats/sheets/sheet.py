"""One sheet's cells as text, whatever kind of workbook they came from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from wer_core import limits
from wer_core.formats import grid
from wer_core.problems import InputError

Place = tuple[int, int]  # row and column, from 0

_FAR = (1000, 100)  # empty rows, and empty columns, that part a stray cell from the table
_MOST_STRAYS = 20
_NUMBER = re.compile(r"-?[\d.]+(?:e[+-]?\d+)?").fullmatch
_ROOM = 2_000_000  # cells of a rectangle that cost little, even if nearly all are empty


@dataclass
class Sheet:
    name: str
    rows: list[list[str]] = field(default_factory=list)
    corner: Place = (0, 0)  # of `rows`
    is_hidden: bool = False
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    strays: list[Place] = field(default_factory=list)
    errors: list[Place] = field(default_factory=list)
    uncomputed: list[Place] = field(default_factory=list)  # formulas whose result the file does not hold

    def fill(self, cells: Mapping[Place, str]) -> None:
        """From the cells that have a value."""
        self.strays = find_strays(self.name, cells)
        if places := cells.keys() - self.strays:
            rows, columns = zip(*places, strict=True)
            top, left = self.corner = min(rows), min(columns)
            width = max(columns) - left + 1
            self.rows = [[""] * width for _ in range(top, max(rows) + 1)]
            for row, column in places:
                self.rows[row - top][column - left] = cells[row, column]

    def at(self, place: Place) -> str:
        row, column = place[0] - self.corner[0], place[1] - self.corner[1]
        return self.rows[row][column] if 0 <= row < len(self.rows) and 0 <= column < len(self.rows[row]) else ""

    def put(self, place: Place, text: str) -> None:
        """In place of a value that is there."""
        if self.at(place):
            self.rows[place[0] - self.corner[0]][place[1] - self.corner[1]] = text

    def columns_of_numbers(self) -> set[int]:
        """Those that hold measurements, such as an SNR. Their numbers keep every digit, and get no unit."""
        sample = self.rows[:: len(self.rows) // 500 + 1]
        filled = Counter(column for row in sample for column, cell in enumerate(row) if cell)
        numbers = Counter(column for row in sample for column, cell in enumerate(row) if _NUMBER(cell))
        return {column + self.corner[1] for column, count in numbers.items() if count >= (filled[column] - 1) / 2}

    def table(self, has_header: bool) -> grid.Table:
        if self.is_hidden:
            return grid.tidy([])._replace(stripped=(f"The hidden sheet “{self.name}”",))
        top, left = self.corner
        for (first, column), (last, _) in self.merged:
            # A cell merged downwards, such as a recording's name beside its vendors, holds for each of its rows.
            if text := self.at((first, column)):
                for row in filter(any, self.rows[first - top + 1 : last - top + 1]):
                    row[column - left] = text
        table = grid.tidy(grid.columns_of(self.rows), has_header)
        strays = self._remark("Cells far from the table", self.strays)
        errors = self._remark("Cells that show an error in place of their text", self.errors)
        uncomputed = self._remark("Formulas with no saved result, read as empty", self.uncomputed)
        notes = [f"{line}. Mend them in the workbook, and save it again." for line in (*errors, *uncomputed)]
        return table._replace(stripped=(*table.stripped, *strays), notes=tuple(notes))

    def _remark(self, what: str, places: list[Place]) -> list[str]:
        listed = ", ".join(f"{address(at)} ({self.at(at)})" if self.at(at) else address(at) for at in places[:10])
        more = f" and {len(places) - 10:,} more" if len(places) > 10 else ""
        return [f"{what}, on the sheet “{self.name}”: {listed}{more}"] if places else []


def find_strays(name: str, places: Collection[Place]) -> list[Place]:
    """The few cells far beyond the rest. A table fills the rectangle around its cells, so one would cost gigabytes."""
    strays: set[Place] = set()
    for axis, far in enumerate(_FAR):
        counts = Counter(place[axis] for place in places)
        beyond = len(places)
        for line, following in pairwise(sorted(counts)):
            beyond -= counts[line]
            if following - line > far and beyond <= min(_MOST_STRAYS, len(places) / 3):
                strays.update(place for place in places if place[axis] > line)
                break
    if kept := [place for place in places if place not in strays]:
        rows, columns = (max(lines) - min(lines) + 1 for lines in zip(*kept, strict=True))
        if columns > limits.COLUMNS or rows * columns > min(limits.CELLS, _ROOM + 50 * len(kept)):
            ends = dict.fromkeys(map(address, (max(kept), max(kept, key=lambda place: place[1]))))
            raise InputError(
                f"its sheet “{name}” reaches to the cell {' and '.join(ends)}, which is too far for one table. "
                "Delete the cells that do not belong to it."
            )
    return sorted(strays)


def address(place: Place) -> str:
    from xlsxwriter.utility import xl_rowcol_to_cell

    return str(xl_rowcol_to_cell(*place))


def general(value: object) -> str:
    """A value that has no number format."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)
