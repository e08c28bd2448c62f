"""Files and tables to parts: one side's transcripts, as one file or one column holds them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import HYPOTHESIS, REFERENCE, SPEECH, UNNAMED, UNNAMED_IDS
from wer_core.formats.values import clock
from wer_core.headers import means, mentions, role_of
from wer_core.intake.columns import NUMBER, column_rows
from wer_core.intake.files import OUTRANKED, Draft
from wer_core.intake.names import (
    ALIKE,
    are_distinct,
    arrow,
    is_generic,
    is_vendor_like,
    likeness,
    positions,
    reference_rank,
    trimmed,
    unversioned,
)
from wer_core.intake.plan import CHOSEN, CONDITION, CONDITIONS, ID, LEFT_OUT, TRANSCRIPT, VENDOR, Key
from wer_core.transcript import Transcripts, text_column
from wer_core.wording import plural, quoted, quoted_listing

_CELL_ERRORS = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NULL!", "#NUM!", "#NV", "#N/D", "#Н/Д"]
_LAST_ROWS = 20  # in which totals and notes are looked for


@dataclass(frozen=True, eq=False)
class Part:
    key: Key
    transcripts: Transcripts
    side: str = ""  # empty where only the path can say
    is_ordered: bool = False  # the ids are only positions
    is_table: bool = False
    conditions: pd.DataFrame | None = None  # all text, by this part's ids
    blank_ending: int = 0  # as in `Reading`

    @property
    def is_single(self) -> bool:
        """Whether this is a file of one recording, which the file's name may identify."""
        return not self.is_table and not self.is_ordered and len(self.transcripts.texts) == 1

    def with_ids(self, ids: pd.Index) -> Part:
        old = self.transcripts
        new = dict(zip(old.ids.tolist(), ids.tolist(), strict=True)) if old.details or old.failures else {}
        details, failures = {new[k]: v for k, v in old.details.items()}, {new[k]: v for k, v in old.failures.items()}
        conditions = None if self.conditions is None else self.conditions.reindex(old.ids).set_axis(ids)
        transcripts = Transcripts(ids, old.texts, details, failures)
        return replace(self, transcripts=transcripts, conditions=conditions, is_ordered=False)

    def joined(self) -> Part:
        """All the rows as one recording."""
        text = "\n".join(filter(None, self.transcripts.texts.to_pylist()))
        return Part(self.key, Transcripts.of({UNNAMED: text}, UNNAMED_IDS), self.side)


@dataclass(frozen=True, eq=False)
class Table:
    key: Key
    frame: pd.DataFrame  # with the rows that are left out too
    roles: Mapping[str, str]

    def titles(self, *roles: str) -> list[str]:
        return [title for title, role in self.roles.items() if role in roles]

    def labels(self, rows: Sequence[int]) -> list[str]:
        """What a person would call these rows: by their ids, or else by their first cells."""
        cells = self.frame[[*self.titles(ID), *self.roles]].iloc[list(rows)]
        return [next(filter(None, row), "") for row in cells.to_numpy().tolist()]

    def rows_called(self, name: str) -> list[int]:
        first = [*self.titles(ID), *self.roles][0]
        return np.flatnonzero(self.frame[first] == name).tolist()


def tables_in(draft: Draft) -> list[Table]:
    """Each table with a role for each column."""
    tables: list[Table] = []
    homes = {draft.files[path].parts[:-1] for path in draft.having(TRANSCRIPT) if draft.readings[path].sides}
    for path in draft.having(TRANSCRIPT, CONDITIONS):
        sheets, names, given = draft.readings[path].tables, draft.files[path].parts, draft.rows[Key(path)]
        for sheet, frame in sheets.items():
            key = Key(path, sheet if len(sheets) > 1 else "")
            row = draft.fill(key, role=given.role, side=given.side)
            if row.role == LEFT_OUT or row.replaced_by:
                continue
            # A table among a side's other files is more likely about them than one of them.
            is_among_files = names[:-1] in homes
            telling = [key.sheet] if key.sheet else names[-1 if is_among_files else -2 :]
            holds_speech = None
            if row.role == CONDITIONS or means(key.sheet, "conditions", "readme", "remark"):
                holds_speech = False
            elif (given.side and not is_among_files) or any(is_vendor_like(n) or reference_rank(n) for n in telling):
                holds_speech = len(frame.columns) <= 2 or None
            keys = {str(title): key._replace(column=str(title)) for title in frame}
            if not any(own in draft.rows for own in keys.values()):
                _inherit(draft, Table(key, frame, {}), tables)
            roles = {title: draft.rows[own].role for title, own in keys.items() if own in draft.rows}
            if len(roles) < len(keys):
                draft.rows |= {keys[title]: row for title, row in column_rows(frame, roles, holds_speech).items()}
            tables.append(Table(key, frame, {title: draft.rows[own].role for title, own in keys.items()}))
    return tables


def _inherit(draft: Draft, new: Table, tables: Sequence[Table]) -> None:
    """What the user said of a table's columns and rows holds for a later version of it."""

    def name(table: Table) -> tuple[str, str]:
        return unversioned(draft.files[table.key.path].parts[-1]), table.key.sheet

    earlier = (old for old in reversed(tables) if draft.upload_of(old.key) < draft.upload_of(new.key))
    if old := next((old for old in earlier if name(old) == name(new)), None):
        for title in old.roles.keys() & set(new.frame.columns):
            if (row := draft.rows[old.key._replace(column=title)]).reason == CHOSEN:
                draft.rows[new.key._replace(column=title)] = row
        first = [*old.titles(ID), *old.roles][0]
        if (skipped := draft.rows[old.key].skipped) and first in new.frame:
            cells = set(old.frame[first].iloc[list(skipped)]) - {""}
            draft.inherited[new.key] = np.flatnonzero(new.frame[first].isin(cells)).tolist()


def parts_of_file(draft: Draft, path: str) -> list[Part]:
    """Of a file that is no table. One that holds no speech gives a missing transcript, with the cause."""
    reading = draft.readings[path]
    if reading.failure:
        return [Part(Key(path), Transcripts(UNNAMED_IDS, text_column([None]), failures={UNNAMED: reading.failure}))]
    is_table, parts = len(reading.sides) > 1, []
    for side, transcripts in reading.sides.items():
        # A file with a reference alone may be a vendor's output that was saved in a data set's format.
        label = "" if side in (SPEECH, HYPOTHESIS) or (side == REFERENCE and not is_table) else side
        key = Key(path, "", side * is_table)
        parts.append(Part(key, transcripts, label, reading.ordered, is_table, reading.conditions, reading.blank_ending))
    return _as_planned(draft, parts) if is_table else parts


def parts_of_table(draft: Draft, table: Table) -> list[Part]:
    """The reference, if there is one, comes first."""
    references, transcripts = table.titles(REFERENCE)[:1], table.titles(TRANSCRIPT)
    if not references + transcripts:
        return []
    frame, conditions = _data_rows(draft, table), table.titles(CONDITION)

    def part(rows: pd.DataFrame, title: str, side: str, with_conditions: bool, name: str = "") -> Part:
        texts, failures = arrow(rows[title]), {}
        if pc.any(pc.starts_with(texts, "#")).as_py():  # far quicker than looking up every text
            errors = rows[title][rows[title].isin(_CELL_ERRORS)]
            failures = {str(name): f"Its cell shows {text}." for name, text in errors.items()}
        is_missing = rows.index.isin(list(failures)) if failures else np.zeros(len(rows), bool)
        if side != REFERENCE:  # an empty cell is a missing transcript, unless nothing was said
            is_said = (rows[references[0]] != "").to_numpy() if references else True
            is_missing |= (rows[title] == "").to_numpy() & is_said
        column = Transcripts(
            rows.index, pc.if_else(is_missing, None, texts) if is_missing.any() else texts, {}, failures
        )
        kept = rows[conditions] if with_conditions else None
        return Part(table.key._replace(column=name or title), column, side, not table.titles(ID), True, kept)

    if table.titles(VENDOR) and transcripts:
        by_vendor, conditions = _by_vendor(draft, table, frame)
        title = transcripts[0]
        parts = [part(rows, title, side, not references, f"{title} of {side}") for side, rows in by_vendor.items()]
        if references and by_vendor:
            parts.append(part(_first_of_each(draft, table, by_vendor), references[0], REFERENCE, True))
        return _as_planned(draft, sorted(parts, key=lambda part: part.side != REFERENCE))
    sides = [_side_of(title) for title in transcripts]
    if len(transcripts) > 1:
        sides = [side if side and sides.count(side) == 1 else t for side, t in zip(sides, transcripts, strict=True)]
    elif transcripts and not references and not mentions(transcripts[0], "vendor"):
        sides = [""]  # a lone column is named by its file, unless its header names a vendor
    labelled = [*((title, REFERENCE) for title in references), *zip(transcripts, sides, strict=True)]
    if len(labelled) == 1 and (joined := _joined_segments(table, frame, labelled[0][0])):
        ((title, side),) = labelled
        return _as_planned(draft, [Part(table.key._replace(column=title), joined, side, is_table=True)])
    frame, is_grouped = _with_ids(draft, table, frame)
    conditions = [*table.titles(ID), *conditions] if is_grouped else conditions
    return _as_planned(draft, [part(frame, title, side, not index) for index, (title, side) in enumerate(labelled)])


def _side_of(title: str) -> str:
    """The vendor that a header names, if any."""
    return "" if is_generic(title) and not means(title, "system") else trimmed(title)


def _as_planned(draft: Draft, parts: list[Part]) -> list[Part]:
    """The parts of one table, each with a row in the plan. A table given to one side keeps only that side's."""
    for part in parts:
        draft.fill(part.key, role=REFERENCE if part.side == REFERENCE else TRANSCRIPT, reason="The file says so.")
    if parts and not (home := draft.rows[parts[0].key.home]).reason:
        references = [part for part in parts if part.side == REFERENCE]
        vendors = [part for part in parts if part.side != REFERENCE]
        if home.side == REFERENCE:
            kept = references or [part for part in vendors if not part.side or is_generic(part.side)] or vendors
        else:
            kept = [part for part in vendors if part.side.lower() == home.side.lower()] or vendors or references
        for part in parts:
            if home.side and part in kept:
                draft.fill(part.key, side=f"{home.side} {part.side}" if len(kept) > 1 else home.side)
            elif part in references and draft.is_reference_given:
                draft.leave_out(part.key, OUTRANKED)
            elif home.side and part not in references:
                draft.leave_out(part.key, f"The file was given as {quoted(home.side)} alone.")
    rows = [draft.fill(part.key, side=part.side) if part.side != REFERENCE else draft.rows[part.key] for part in parts]
    return [
        replace(part, side=row.side or part.side) for part, row in zip(parts, rows, strict=True) if row.role != LEFT_OUT
    ]


def _data_rows(draft: Draft, table: Table) -> pd.DataFrame:
    """Without the rows that the plan skips, and without repeats of the header and rows that hold nothing to score."""
    frame, titles = table.frame, table.titles(REFERENCE, TRANSCRIPT, ID)
    if (skipped := draft.rows[table.key].skipped) is None:
        footers, doubtful = _footers(table)
        skipped = sorted({*footers, *doubtful, *draft.inherited.get(table.key, ())})
        draft.rows[table.key] = draft.rows[table.key]._replace(skipped=skipped)
        if doubtful := [row for row in doubtful if row not in draft.inherited.get(table.key, ())]:
            names = quoted_listing(table.labels(doubtful))
            draft.fill(table.key, doubt=f"{table.key}: {names} at the end is taken for a note, and is not scored.")
    if len(titles) > 1:  # else nothing tells them from data
        is_header = np.logical_and.reduce([frame[title] == title for title in titles])
        is_blank = np.logical_and.reduce([frame[title] == "" for title in titles])
        if count := int(is_blank.sum()):
            draft.note(f"{table.key}: {plural(count, 'row')} with no id and no transcript left out.")
        frame = frame[~(is_header | is_blank)] if count or is_header.any() else frame
    # Numbered before any is skipped, so that the others keep their places.
    frame = frame.assign(**{"": np.arange(1, len(frame) + 1)})
    if skipped := [row for row in skipped if row in frame.index]:
        draft.note(f"{table.key}: {plural(len(skipped), 'row')} left out, {quoted_listing(table.labels(skipped), 6)}.")
    return frame.drop(skipped) if skipped else frame


def _footers(table: Table) -> tuple[list[int], list[int]]:
    """Totals and notes, labelled unlike the recordings: those with no text to compare, and those with some."""
    speech, ids = table.titles(REFERENCE, TRANSCRIPT), table.titles(ID)
    frame = table.frame
    sparse = np.flatnonzero(frame[speech[0]] == "")[:1000].tolist()  # subtotals can be anywhere
    last = range(max(len(frame) - _LAST_ROWS, 1), len(frame))
    rows = sorted({*sparse, *last})
    head = frame.iloc[:3]
    has_words = not all(NUMBER.fullmatch(cell) for cell in head[speech].to_numpy().ravel() if cell)
    are_numbered = bool(ids) and all(re.search(r"\d", cell) for cell in head[ids[0]])
    found, unlike = [], set()
    for row, label, cells in zip(rows, table.labels(rows), frame[speech].iloc[rows].to_numpy().tolist(), strict=True):
        figures = [cell for cell in cells if has_words and NUMBER.fullmatch(cell.replace(" ", ""))]
        texts = sum(bool(cell) and cell not in _CELL_ERRORS for cell in cells) - len(figures)
        caption, colon, _ = label.partition(":")
        is_captioned = means(caption, "total", "remark", "result") and bool(ids or colon or figures)
        if len(speech) > 1 and texts <= 1:
            is_odd = are_numbered and row in last and not re.search(r"\d", caption) and not table.titles(VENDOR)
            is_sum = not cells[0] and bool(figures) and (mentions(label, "total", "result") or label in figures)
            is_captioned |= is_odd or is_sum or (not texts and len(label.split()) > 3)
        elif len(speech) > 1:
            is_odd = (are_numbered and not re.search(r"\d", label)) or bool(ids and is_captioned)
            if is_odd and not table.titles(VENDOR) and max(likeness(cells[0], cell) for cell in cells[1:]) < ALIKE:
                unlike.add(row)
            continue
        elif not (are_numbered or colon or not texts):
            continue
        found += [row] * is_captioned
    ending = takewhile(lambda row: row in unlike or row in found, reversed(last))
    return found, sorted(unlike.intersection(ending))


def _first_of_each(draft: Draft, table: Table, by_vendor: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """A row per recording, for its reference. That may be filled in for only one of the vendors."""
    first, *others = (frame[table.titles(REFERENCE, CONDITION)] for frame in by_vendor.values())
    if all(first.equals(other) for other in others):
        return first
    rows: pd.DataFrame = pd.concat([first, *others])
    texts, firsts = rows[table.titles(REFERENCE)[0]], positions(rows.index, rows.index)
    is_filled = (texts != "").to_numpy()
    filled = np.flatnonzero(is_filled)[::-1]
    used = np.arange(len(rows))
    used[firsts[filled]] = filled
    if (differing := is_filled & (texts.array != texts.array.take(used[firsts]))).any():
        names = quoted_listing(rows.index[differing].unique())
        draft.warn(f"{table.key} has differing references for {names}. The first of each is used.")
    return rows.take(used[firsts == np.arange(len(rows))])


def _by_vendor(draft: Draft, table: Table, frame: pd.DataFrame) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """Each vendor's rows, and the conditions that are the same for all vendors."""
    (vendor, *_), keys = table.titles(VENDOR), table.titles(ID) or table.titles(REFERENCE)
    # A merged cell names its recording or vendor once for several rows.
    gappy = [title for title in (vendor, *keys) if (frame[title] == "").any()]
    frame = frame.assign(**{title: frame[title].replace("", None).ffill().fillna("") for title in gappy})
    # However a name is typed, it goes by its usual spelling.
    codes, typed = pd.factorize(frame[vendor])
    plain = [unicodedata.normalize("NFKC", name).casefold().rstrip(".") for name in typed]
    usual = {plain[at]: typed[at] or "no name" for at in np.argsort(-np.bincount(codes), kind="stable")[::-1]}
    labels = pd.Series(pd.array([usual[name] for name in plain], "str").take(codes), frame.index)
    conditions = table.titles(CONDITION)
    if runs := [title for title in conditions if means(title, "run", "id") and mentions(title, "run")]:
        labels = labels + " run " + frame[runs[0]]
    by_vendor = {}
    for name, rows in frame.groupby(labels, sort=False):
        side = REFERENCE if reference_rank(str(name)) > 1 and not table.titles(REFERENCE) else str(name)
        side = str(name) if side in by_vendor else side
        by_vendor[side] = _with_ids(draft, table, rows.assign(**{"": np.arange(1, len(rows) + 1)}))[0]
    if not by_vendor:
        return {}, []
    if keys and not table.titles(ID):
        ids = ids_by_text([rows[keys[0]] for rows in by_vendor.values()])
        by_vendor = {side: by_vendor[side].set_axis(own) for side, own in zip(by_vendor, ids, strict=True)}
    sample = pd.concat(rows.head(200) for rows in by_vendor.values())
    shared = [t for t in conditions if sample[t].replace("", None).groupby(level=0).nunique().max() <= 1]
    for title in set(conditions) - set(shared):
        draft.unused[table.key._replace(column=title)] = "It differs between the vendors, so it describes no recording."
    return by_vendor, shared


def ids_by_text(references: Sequence[pd.Series]) -> list[pd.Index]:
    """Rows without ids are the same recording where they have the same reference."""
    keys = [texts + "\n" + texts.groupby(texts).cumcount().astype("str") for texts in references]
    known = pd.Index(pd.concat(keys).unique())
    return [pd.Index(positions(pd.Index(key), known) + 1).astype("str") for key in keys]


def _with_ids(draft: Draft, table: Table, frame: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    """Indexed by distinct ids, and whether the id column turned out to name groups of rows."""
    if not table.titles(ID):
        return frame.set_axis(pd.Index(frame[""]).astype("str").rename(None)), False
    ids = frame[table.titles(ID)[0]]
    if (blank := ids == "").any():
        ids = ids.mask(blank, "row " + (frame.index + 1).astype("str").to_series(index=frame.index))
    if are_distinct(ids):
        return frame.set_axis(pd.Index(ids).rename(None)), False
    is_repeat = ids.duplicated()
    marks = [t for t in table.titles(CONDITION) if role_of(t) in ("segment", "channel", "start", "speaker")]
    is_copy = frame[table.titles(ID, REFERENCE, TRANSCRIPT)].duplicated() & is_repeat
    is_doubled = frame.drop(columns="").duplicated().equals(is_repeat)
    if not is_doubled and ((marks and is_repeat.mean() > 0.25) or is_repeat.sum() >= max(3, len(ids) / 2)):
        numbers = (ids.groupby(ids).cumcount() + 1).astype("str")
        for title in table.titles(CONDITION, ID):
            if mentions(title, "segment", "channel") and not frame.duplicated([*table.titles(ID), title]).any():
                numbers = frame[title]
        draft.note(f"{table.key}: several rows share an id, so each is scored as one utterance of it.")
        return frame.set_axis(pd.Index(ids + " #" + numbers).rename(None)), True
    outcome = "Exact repeats are counted once." if is_copy.equals(is_repeat) else "Later rows got “(2)”, “(3)” added."
    draft.warn(f"{table.key} has a duplicate id: {quoted_listing(ids[is_repeat].unique())}. {outcome}")
    frame, ids = frame[~is_copy], ids[~is_copy]
    while (is_repeat := ids.duplicated()).any():
        ids = ids.mask(is_repeat, ids + " (" + (ids.groupby(ids).cumcount() + 1).astype("str") + ")")
    return frame.set_axis(pd.Index(ids).rename(None)), False


def _joined_segments(table: Table, frame: pd.DataFrame, title: str) -> Transcripts | None:
    """One side's timed rows, joined by recording, since another side will have cut them elsewhere."""
    details = {role_of(name): name for name in reversed(table.titles(CONDITION))}
    if not table.titles(ID) or "start" not in details or are_distinct(frame[table.titles(ID)[0]]):
        return None
    columns = (frame[details[role]] if role in details else [""] * len(frame) for role in ("start", "end", "speaker"))
    phrases: dict[str, list[Piece]] = {}
    for name, text, start, end, speaker in zip(frame[table.titles(ID)[0]], frame[title], *columns, strict=True):
        phrases.setdefault(name, []).append(Piece(text, clock(start), clock(end), speaker))
    return Transcripts.of({name: transcript(in_time_order(pieces)) for name, pieces in phrases.items()})
