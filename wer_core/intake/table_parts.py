"""One table to parts: a column per vendor, or a vendor column."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import REFERENCE
from wer_core.formats.values import clock
from wer_core.headers import means, mentions, role_of
from wer_core.intake.choices import TRANSCRIPT, Remarks
from wer_core.intake.columns import CONDITION, ID, VENDOR
from wer_core.intake.matching import are_distinct, arrow, positions
from wer_core.intake.names import reference_rank
from wer_core.intake.parts import Part
from wer_core.intake.tables import Table, side_of
from wer_core.transcript import Transcripts
from wer_core.wording import quoted_listing

_SPREADSHEET_ERRORS = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#NV", "#N/D", "#Н/Д"]


def parts_of_table(table: Table, remarks: Remarks) -> list[Part]:
    """The reference, if there is one, comes first."""
    references, transcripts = table.titles(REFERENCE)[:1], table.titles(TRANSCRIPT)
    frame = _data_rows(table.frame, references + transcripts, table.titles(ID))
    conditions = table.titles(CONDITION)

    def part(rows: pd.DataFrame, title: str, side: str, with_conditions: bool) -> Part:
        texts = rows[title]
        if side != REFERENCE:  # an empty cell is a missing transcript, unless nothing was said
            is_missing = (texts == "") & (rows[references[0]] != "" if references else True)
            is_missing |= texts.isin(_SPREADSHEET_ERRORS)
            texts = texts.mask(is_missing) if is_missing.any() else texts
        kept = rows[conditions] if with_conditions else None
        return Part(
            table.path, Transcripts(rows.index, arrow(texts)), side, table.sheet, not table.titles(ID), True, kept
        )

    if table.titles(VENDOR) and transcripts:
        by_vendor, conditions = _by_vendor(table, frame, remarks)
        parts = [part(rows, transcripts[0], side, not references) for side, rows in by_vendor.items()]
        if references:
            parts.append(part(_first_of_each(table, by_vendor, remarks), references[0], REFERENCE, True))
        return sorted(parts, key=lambda part: part.side != REFERENCE)
    if len(references + transcripts) == 1 and (joined := _joined_segments(table, frame, *references, *transcripts)):
        return [Part(table.path, joined, REFERENCE if references else "", table.sheet, is_table=True)]
    frame, is_grouped = _with_ids(table, frame, remarks)
    conditions = [*table.titles(ID), *conditions] if is_grouped else conditions
    # A lone column is named by its file, unless its header names a vendor.
    sides = [side_of(title) for title in transcripts]
    if len(transcripts) > 1:
        sides = [
            side if side and sides.count(side) == 1 else title for side, title in zip(sides, transcripts, strict=True)
        ]
    elif transcripts and not references and not mentions(transcripts[0], "vendor"):
        sides = [""]
    labelled = [*((title, REFERENCE) for title in references), *zip(transcripts, sides, strict=True)]
    return [part(frame, title, side, index == 0) for index, (title, side) in enumerate(labelled)]


def _first_of_each(table: Table, by_vendor: Mapping[str, pd.DataFrame], remarks: Remarks) -> pd.DataFrame:
    """A row per recording, for its reference. That may be filled in for only one of the vendors."""
    rows: pd.DataFrame = pd.concat(frame[table.titles(REFERENCE, CONDITION)] for frame in by_vendor.values())
    texts, firsts = rows[table.titles(REFERENCE)[0]], positions(rows.index, rows.index)
    is_filled = (texts != "").to_numpy()
    filled = np.flatnonzero(is_filled)[::-1]
    used = np.arange(len(rows))
    used[firsts[filled]] = filled
    if (differing := is_filled & (texts.array != texts.array.take(used[firsts]))).any():
        names = quoted_listing(rows.index[differing].unique())
        remarks.warnings.append(f"{table.name} has differing references for {names}. The first of each is used.")
    return rows.take(used[firsts == np.arange(len(rows))])


def _data_rows(frame: pd.DataFrame, speech: list[str], ids: list[str]) -> pd.DataFrame:
    """Without repeats of the header, and without headings and totals, which have no speech."""
    if len(speech + ids) < 2:  # nothing tells them from data
        return frame
    is_header = pd.concat([frame[title] == title for title in speech + ids], axis=1).all(axis=1)
    is_blank = (frame[speech] == "").all(axis=1)
    if ids and is_blank.any():
        labels = frame[ids[0]][is_blank]
        is_blank[is_blank] = labels.isin([label for label in labels.tail(5) if mentions(label, "total")] + [""])
    unwanted = is_header | is_blank
    return frame[~unwanted] if unwanted.any() else frame


def _by_vendor(table: Table, frame: pd.DataFrame, remarks: Remarks) -> tuple[dict[str, pd.DataFrame], list[str]]:
    """Each vendor's rows, and the conditions that are the same for all vendors."""
    (vendor, *_), keys = table.titles(VENDOR), table.titles(ID) or table.titles(REFERENCE)
    # A merged cell names its recording or vendor once for several rows.
    frame = frame.assign(**{title: frame[title].replace("", None).ffill().fillna("") for title in [vendor, *keys]})
    spellings = {str(name).lower(): name for name in reversed(frame[vendor].unique())}
    labels = frame[vendor].str.lower().map(spellings).fillna(frame[vendor])
    conditions = table.titles(CONDITION)
    if runs := [title for title in conditions if means(title, "run", "id") and mentions(title, "run")]:
        labels = labels + " run " + frame[runs[0]]
    by_vendor = {}
    for name, rows in frame.groupby(labels, sort=False):
        side = REFERENCE if reference_rank(str(name)) > 1 and not table.titles(REFERENCE) else str(name)
        side = str(name) if side in by_vendor else side
        by_vendor[side] = _with_ids(table, rows, remarks)[0]
    if keys and not table.titles(ID):
        ids = ids_by_text([rows[keys[0]] for rows in by_vendor.values()])
        by_vendor = {side: by_vendor[side].set_axis(own) for side, own in zip(by_vendor, ids, strict=True)}
    sample = pd.concat(rows.head(200) for rows in by_vendor.values())
    shared = [t for t in conditions if sample[t].replace("", None).groupby(level=0).nunique().max() <= 1]
    return by_vendor, shared


def ids_by_text(references: Sequence[pd.Series]) -> list[pd.Index]:
    """Rows without ids are the same recording where they have the same reference."""
    keys = [texts + "\n" + texts.groupby(texts).cumcount().astype("str") for texts in references]
    known = pd.Index(pd.concat(keys).unique())
    return [pd.Index(positions(pd.Index(key), known) + 1).astype("str") for key in keys]


def _with_ids(table: Table, frame: pd.DataFrame, remarks: Remarks) -> tuple[pd.DataFrame, bool]:
    """Indexed by distinct ids, and whether the id column turned out to name groups of rows."""
    if not table.titles(ID):
        return frame.set_axis(pd.RangeIndex(1, len(frame) + 1).astype("str")), False
    ids = frame[table.titles(ID)[0]]
    if (blank := ids == "").any():
        ids = ids.mask(blank, "row " + (frame.index + 1).astype("str").to_series(index=frame.index))
    if are_distinct(ids):
        return frame.set_axis(pd.Index(ids).rename(None)), False
    is_repeat = ids.duplicated()
    marks = [title for title in table.titles(CONDITION) if role_of(title) in ("segment", "start", "speaker")]
    if (marks and is_repeat.mean() > 0.25) or is_repeat.sum() >= max(3, len(ids) / 2):
        numbers = (ids.groupby(ids).cumcount() + 1).astype("str")
        for title in table.titles(CONDITION, ID):
            if mentions(title, "segment") and not frame.duplicated([*table.titles(ID), title]).any():
                numbers = frame[title]
        remarks.notes.append(f"{table.name}: several rows share an id, so each is scored as one utterance of it.")
        return frame.set_axis(pd.Index(ids + " #" + numbers).rename(None)), True
    names = quoted_listing(ids[is_repeat].unique())
    is_copy = frame[table.titles(ID, REFERENCE, TRANSCRIPT)].duplicated() & is_repeat
    outcome = "Exact repeats are counted once." if is_copy.equals(is_repeat) else "Later rows got “(2)”, “(3)” added."
    remarks.warnings.append(f"{table.name} has a duplicate id: {names}. {outcome}")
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
