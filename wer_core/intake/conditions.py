"""Joins tables of conditions to the recordings, and turns their text into numbers where it can."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.arrays import Ints
from wer_core.corpus import LANGUAGE_HEADERS
from wer_core.formats.values import clock
from wer_core.headers import means, role_of
from wer_core.intake.files import Draft
from wer_core.intake.names import are_distinct, inverted, match, near_matches, positions, unversioned
from wer_core.intake.parts import Table
from wer_core.intake.plan import CONDITION, ID
from wer_core.wording import plural, quoted, quoted_listing

_BLANKS = r"(?i)[-–—?]*|n/?a|nan|null|none|н/д|k\.a\.|#[\w/]+[!?]?"  # the last is a spreadsheet's error
_GAPS = "[ \u00a0\u202f'’]"
_POINT = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?"
_COMMA = r"[-+]?(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?"


class _Join(NamedTuple):
    title: str  # the table's column of keys
    rows: pd.DataFrame  # one per key
    condition: pd.Series | None  # whose values the keys are, unless they are the recordings' ids
    keys: pd.Index
    found: Ints  # the place of each row among the keys, or -1

    @property
    def size(self) -> int:
        return int((self.found >= 0).sum())


def conditions_of(
    draft: Draft, tables: Sequence[Table], stated: Sequence[tuple[int, pd.DataFrame]], recordings: pd.Index
) -> tuple[pd.DataFrame, dict[str, dict[str, str]]]:
    """The conditions, and each table's near matches. `stated` come with the transcripts, each with its upload.

    A later upload's value holds. A later version of a table, for the same recordings, takes the place of all of it.
    """
    frames = sorted(stated, key=lambda pair: -pair[0])
    known = _merged([frame for _, frame in frames], recordings)
    found: dict[Table, pd.DataFrame] = {}
    proposals = {}
    for table in sorted(tables, key=lambda table: -draft.upload_of(table.key)):
        frame, proposals[str(table.key)] = _joined(draft, table, recordings, known)
        if frame is None:
            draft.unused[table.key] = "It has no transcripts, and no column of the recordings' ids."
            say = draft.note if table.key.sheet and not proposals[str(table.key)] else draft.warn
            say(f"{table.key} is left out: it has no transcripts, and no column of the recordings' ids.")
        elif newer := next((other for other, own in found.items() if _replaces(draft, other, own, table, frame)), None):
            draft.replace(table.key, newer.key)
        else:
            found[table] = frame
    if found:
        frames = [(draft.upload_of(table.key), frame) for table, frame in found.items()] + frames
        known = _merged([frame for _, frame in sorted(frames, key=lambda pair: -pair[0])], recordings)
        if absent := int(np.logical_and.reduce([frame.isna().all(axis=1) for frame in found.values()]).sum()):
            draft.note(f"The conditions have no row for {plural(absent, 'recording')}.")
    return _typed_columns(known, draft), proposals


def _replaces(draft: Draft, newer: Table, own: pd.DataFrame, older: Table, theirs: pd.DataFrame) -> bool:
    names = [(unversioned(draft.files[table.key.path].parts[-1]), table.key.sheet) for table in (newer, older)]
    is_alike = names[0] == names[1] or set(theirs.columns.str.lower()) <= set(own.columns.str.lower())
    covers = (own.notna().any(axis=1) | ~theirs.notna().any(axis=1)).all()
    return draft.upload_of(newer.key) > draft.upload_of(older.key) and is_alike and bool(covers)


def _joined(
    draft: Draft, table: Table, recordings: pd.Index, known: pd.DataFrame
) -> tuple[pd.DataFrame | None, dict[str, str]]:
    """A table's conditions by recording, and near matches for the rows that found none.

    The table may also describe calls or speakers that are among the `known` conditions.
    """
    row = draft.rows[table.key]
    own = recordings[recordings.str.startswith(row.recording)] if row.recording else recordings
    frame = table.frame.drop(list(row.skipped), errors="ignore") if row.skipped else table.frame
    accepted = draft.plan.matches.get(str(table.key), {})
    join = _best_join(table, frame, own, known if own is recordings else known.loc[own], accepted)
    if join is None:
        return None, {}
    title, rows, condition, keys, found = join
    proposals = near_matches(pd.Index(rows[title]), keys, found)
    if not join.size:
        return None, proposals
    cells = frame[title]
    if len(rows) < len(cells) and (repeats := cells[cells.duplicated() & (cells != "")]).size:
        draft.warn(f"{table.key} has a duplicate id: {quoted_listing(repeats.unique())}. The first of each is used.")
    if join.size < len(rows):
        draft.note(f"{table.key}: no recording is called {quoted_listing(rows[title][found < 0], 4)}.")
    kept = [name for name in table.titles(ID, CONDITION) if name != title]
    sources = inverted(found, len(keys) + 1)  # the last is for recordings without a key
    sources = sources[:-1] if condition is None else sources[positions(pd.Index(condition), keys)]
    result = _taken(rows[kept], sources, own)
    return result if own is recordings else result.reindex(recordings), proposals


def _best_join(
    table: Table, frame: pd.DataFrame, recordings: pd.Index, known: pd.DataFrame, accepted: Mapping[str, str]
) -> _Join | None:
    """The pair of columns that matches the most rows. The search ends at one that matches over half."""
    best = None
    for title in dict.fromkeys([*table.titles(ID), *table.titles(CONDITION)[:8]]):
        rows = frame if (is_filled := frame[title] != "").all() else frame[is_filled]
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


def _merged(frames: Sequence[pd.DataFrame], recordings: pd.Index) -> pd.DataFrame:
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


def _typed_columns(conditions: pd.DataFrame, draft: Draft) -> pd.DataFrame:
    columns = {str(title): _typed(str(title), conditions[title], draft) for title in conditions}
    if not any(title.casefold() in LANGUAGE_HEADERS for title in columns):
        stated = next(
            (t for t in columns if role_of(t) == "language" and means(t, "language", "recording", "name")), ""
        )
        columns = {"language" if title == stated else title: cells for title, cells in columns.items()}
    return pd.DataFrame({title: cells for title, cells in columns.items() if cells.notna().any()}, conditions.index)


def _typed(title: str, cells: pd.Series, draft: Draft) -> pd.Series:
    codes, distinct = pd.factorize(cells)
    values = pd.Series(distinct, dtype="str")
    result = _numbers(title, values, draft)
    if result is None and len(values) <= 1000:  # "Noisy" and "noisy" are one group
        values = values.groupby(values.str.normalize("NFKC").str.lower()).transform("first")
    result = values if result is None else result
    return pd.Series(result.array.take(codes, allow_fill=True), cells.index)


def _numbers(title: str, values: pd.Series, draft: Draft) -> pd.Series | None:
    """None unless every value is a number. Ids, and numbers with leading zeros, are text."""
    is_wordy = sum(bool(re.search(r"[^\W\d]{5}", value)) for value in values.head(20)) > 2
    if is_wordy or re.search(r"(?i)(?:\b|_)id$", title):
        return None
    cells = values.mask(values.str.fullmatch(_BLANKS)).str.normalize("NFKC").str.replace("−", "-")
    cells = cells.str.replace(rf"(\d){_GAPS}(\d\d\d)", r"\1\2", regex=True)
    filled = cells.dropna()
    if filled.empty or (role_of(title) == "duration" and filled.str.fullmatch(r"\d+(?::\d\d){1,2}(?:[.,]\d+)?").all()):
        return None if filled.empty else cells.map(clock, na_action="ignore").astype(float)
    if filled.str.contains(r"^0\d|^\+?\d{15}").any():
        return None
    with_points, with_commas = filled.str.fullmatch(_POINT), filled.str.fullmatch(_COMMA)
    if with_points.all() and with_commas.all() and filled.str.contains(",").any():
        example = filled[filled.str.contains(",")].iloc[0]
        draft.warn(
            f"The condition {quoted(title)} is kept as text: in {quoted(example)}, the comma may mark decimals or "
            "thousands. Write it with a decimal point or without separators."
        )
        return None
    if with_points.all():
        cells = cells.str.replace(",", "")
    elif with_commas.all():
        cells = cells.str.replace(".", "").str.replace(",", ".")
    elif filled.str.fullmatch(r"[-+]?\d+(?:[.,]\d+)?").all():  # a workbook with both typed and stored numbers
        cells = cells.str.replace(",", ".")
    else:
        if len(odd := filled[~with_points & ~with_commas]) and len(odd) * 3 <= len(filled) - len(odd):
            draft.warn(f"The condition {quoted(title)} is kept as text: {quoted(odd.iloc[0])} is no number.")
        return None
    numbers = cells.astype(float)
    is_whole = numbers.notna().all() and (numbers % 1 == 0).all() and numbers.abs().max() < 2**53
    return numbers.astype(np.int64) if is_whole else numbers
