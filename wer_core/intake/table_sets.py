"""Several sheets or tables to parts, which may add vendors or add recordings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import mentions
from wer_core.intake.choices import TRANSCRIPT, Remarks
from wer_core.intake.matching import are_distinct, positions
from wer_core.intake.names import parts_of
from wer_core.intake.parts import Part
from wer_core.intake.table_parts import ids_by_text, parts_of_table
from wer_core.intake.tables import Table


class _Split(NamedTuple):
    """A table and its parts, of which the first is the reference if there is one."""

    table: Table
    parts: list[Part]

    @property
    def has_both_sides(self) -> bool:
        return len(self.parts) > 1 and self.parts[0].side == REFERENCE


def parts_of_tables(tables: Sequence[Table], remarks: Remarks) -> list[Part]:
    splits = [_Split(table, parts_of_table(table, remarks)) for table in tables if table.holds_speech]
    whole = [split for split in splits if split.has_both_sides]
    rest = [part for split in splits if not split.has_both_sides for part in split.parts]
    if len(whole) != 1:
        return [*_side_by_side(whole), *rest]
    ((table, parts),) = whole
    if len(splits) == 1 and not any(mentions(name, "vendor") for name in parts_of(table.path)):
        # With no other table to tell it from, a vendor goes by its header.
        return [replace(part, side=part.side or table.titles(TRANSCRIPT)[0]) for part in parts]
    return [*parts, *rest]


def _side_by_side(splits: Sequence[_Split]) -> list[Part]:
    """Tables that each have a reference hold either more vendors for the same recordings, or more recordings."""
    sets: list[list[_Split]] = []  # the tables of each set of recordings
    for split in splits:
        if same := next((known for known in sets if _adds_vendors(split.parts, known)), None):
            same.append(split)
        else:
            sets.append([split])
    firsts = [known[0] for known in sets]
    references = [first.parts[0].transcripts.ids for first in firsts]
    clash = len(sets) > 1 and not are_distinct(references[0].append(references[1:]))
    scopes = [first.table.sheet or parts_of(first.table.path)[-1] for first in firsts]
    scopes = scopes if len(set(scopes)) == len(scopes) else [first.table.name for first in firsts]
    result = []
    for scope, known in zip(scopes, sets, strict=True):
        members = [split.parts for split in known]
        if any(parts[0].is_ordered for parts in members):
            ids = ids_by_text([_texts(parts[0]) for parts in members])
            members = [_renumbered(parts, index) for parts, index in zip(members, ids, strict=True)]
        for part in (part for parts in members for part in parts):
            part = part.with_ids(scope + "/" + part.transcripts.ids) if clash else part
            if len(sets) > 1 and part.conditions is not None:
                part = replace(part, conditions=part.conditions.assign(**{"sheet" if part.sheet else "table": scope}))
            result.append(part)
    return result


def _renumbered(parts: list[Part], ids: pd.Index) -> list[Part]:
    rows = parts[0].transcripts.ids
    return [part.with_ids(ids[positions(part.transcripts.ids, rows)]) for part in parts]


def _texts(part: Part) -> pd.Series:
    return pd.Series(part.transcripts.texts, dtype="str")


def _adds_vendors(parts: list[Part], known: Sequence[_Split]) -> bool:
    taken = {part.side for split in known for part in split.parts} - {REFERENCE, ""}
    if any(part.side in taken for part in parts):
        return False
    first, reference = known[0].parts[0], parts[0]
    if (positions(pd.Index(_texts(reference)), pd.Index(_texts(first))) >= 0).mean() >= 0.5:
        return True
    has_names = not reference.is_ordered and all(part.side for part in parts)
    return has_names and bool((positions(reference.transcripts.ids, first.transcripts.ids) >= 0).mean() >= 0.5)
