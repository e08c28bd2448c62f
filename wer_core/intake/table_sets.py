"""Several sheets or tables to parts, which may add vendors or add recordings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from wer_core.headers import mentions
from wer_core.intake.choices import TRANSCRIPT, Remarks
from wer_core.intake.columns import REFERENCE
from wer_core.intake.matching import are_distinct, positions
from wer_core.intake.names import parts_of
from wer_core.intake.parts import Part
from wer_core.intake.table_parts import ids_by_text, parts_of_table
from wer_core.intake.tables import Table


def parts_of_tables(tables: Sequence[Table], remarks: Remarks) -> list[Part]:
    groups = [(table, parts_of_table(table, remarks)) for table in tables if table.holds_speech]
    whole = [(table, parts) for table, parts in groups if len(parts) > 1 and parts[0].side == REFERENCE]
    if len(groups) == len(whole) == 1 and not any(mentions(name, "vendor") for name in parts_of(whole[0][0].path)):
        table, parts = whole[0]  # with no other table to tell it from, a vendor goes by its header
        return [replace(part, side=part.side or table.titles(TRANSCRIPT)[0]) for part in parts]
    rest = [part for group in groups if group not in whole for part in group[1]]
    return [*(_side_by_side(whole) if len(whole) > 1 else whole[0][1] if whole else []), *rest]


def _side_by_side(groups: Sequence[tuple[Table, list[Part]]]) -> list[Part]:
    """Tables that each have a reference hold either more vendors for the same recordings, or more recordings."""
    sets: list[list[tuple[Table, list[Part]]]] = []
    for table, parts in groups:
        same = next((known for known in sets if _adds_vendors(parts, known)), None)
        sets += [] if same else [[(table, parts)]]
        if same:
            same.append((table, parts))
    firsts = [known[0][1][0].transcripts.ids for known in sets]
    clash = len(sets) > 1 and not are_distinct(firsts[0].append(firsts[1:]))
    scopes = [known[0][0].sheet or parts_of(known[0][0].path)[-1] for known in sets]
    scopes = scopes if len(set(scopes)) == len(scopes) else [known[0][0].name for known in sets]
    result = []
    for scope, known in zip(scopes, sets, strict=True):
        members = [parts for _, parts in known]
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


def _adds_vendors(parts: list[Part], known: Sequence[tuple[Table, list[Part]]]) -> bool:
    taken = {part.side for _, others in known for part in others} - {REFERENCE, ""}
    if any(part.side in taken for part in parts):
        return False
    first, reference = known[0][1][0], parts[0]
    if (positions(pd.Index(_texts(reference)), pd.Index(_texts(first))) >= 0).mean() >= 0.5:
        return True
    has_names = not reference.is_ordered and all(part.side for part in parts)
    return has_names and bool((positions(reference.transcripts.ids, first.transcripts.ids) >= 0).mean() >= 0.5)
