"""Joins tables of conditions to the recordings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pandas as pd

from wer_core.arrays import Ints
from wer_core.headers import role_of
from wer_core.intake.choices import Remarks
from wer_core.intake.columns import CONDITION, ID
from wer_core.intake.matching import are_distinct, inverted, match, near_matches, positions
from wer_core.intake.tables import Table
from wer_core.wording import plural, quoted_listing


class _Join(NamedTuple):
    title: str  # the table's column of keys
    rows: pd.DataFrame  # one per key
    condition: pd.Series | None  # whose values the keys are, unless they are the recordings' ids
    keys: pd.Index
    found: Ints  # the place of each row among the keys, or -1

    @property
    def size(self) -> int:
        return int((self.found >= 0).sum())


def joined(
    table: Table, recordings: pd.Index, known: pd.DataFrame, accepted: Mapping[str, str], remarks: Remarks
) -> tuple[pd.DataFrame | None, dict[str, str]]:
    """A table's conditions by recording, and near matches for the rows that found none.

    The table may also describe calls or speakers that are among the `known` conditions.
    """
    join = _best_join(table, recordings, known, accepted)
    if join is None:
        return None, {}
    title, rows, condition, keys, found = join
    proposals = near_matches(pd.Index(rows[title]), keys, found)
    if not join.size:
        return None, proposals
    cells = table.frame[title]
    if len(rows) < len(cells) and (repeats := cells[cells.duplicated() & (cells != "")]).size:
        names = quoted_listing(repeats.unique())
        remarks.warnings.append(f"{table.name} has a duplicate id: {names}. The first row of each is used.")
    if join.size < len(keys):
        remarks.notes.append(f"{table.name} has no row for {plural(len(keys) - join.size, 'recording')}.")
    kept = [name for name in table.titles(ID, CONDITION) if name != title]
    sources = inverted(found, len(keys) + 1)  # the last is for recordings without a key
    sources = sources[:-1] if condition is None else sources[positions(pd.Index(condition), keys)]
    return _taken(rows[kept], sources, recordings), proposals


def _best_join(table: Table, recordings: pd.Index, known: pd.DataFrame, accepted: Mapping[str, str]) -> _Join | None:
    """The pair of columns that matches the most rows. The search ends at one that matches over half."""
    frame, best = table.frame, None
    for title in dict.fromkeys([*table.titles(ID), *table.titles(CONDITION)[:8]]):
        rows = frame[frame[title] != ""]
        rows = rows if are_distinct(rows[title]) else rows.drop_duplicates(title)
        if title not in table.titles(ID) and len(rows) < len(frame) * 0.9:
            continue
        names = [name for name in known.columns if role_of(name) in ("id", "recording", "speaker") or name == title]
        for condition in [None, *(known[name] for name in names)]:
            keys = recordings if condition is None else pd.Index(condition.dropna().unique())
            join = _Join(title, rows, condition, keys, match(pd.Index(rows[title]), keys, accepted))
            if best is None or join.size > best.size:
                best = join
        if best and best.size * 2 > min(len(rows), len(recordings)):
            break
    return best


def _taken(frame: pd.DataFrame, rows: Ints, index: pd.Index) -> pd.DataFrame:
    return pd.DataFrame({title: frame[title].array.take(rows, allow_fill=True) for title in frame}, index)


def merged(frames: Sequence[pd.DataFrame], recordings: pd.Index) -> pd.DataFrame:
    """Columns of one name, in any case, become one; the first value of each recording holds."""
    columns: dict[str, pd.Series] = {}
    titles: dict[str, str] = {}
    for frame in frames:
        frame = (
            frame if frame.index.equals(recordings) else _taken(frame, positions(recordings, frame.index), recordings)
        )
        for name in frame:
            title, cells = titles.setdefault(str(name).lower(), str(name)), frame[name].replace("", None)
            columns[title] = columns[title].fillna(cells) if title in columns else cells
    return pd.DataFrame(columns, index=recordings)
