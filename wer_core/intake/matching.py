"""Matches one side's ids to the reference's, and proposes near matches."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz, process, utils

from wer_core.arrays import Flags, Ints
from wer_core.intake.names import EXTENSIONS

_NEAR = 78
_MOST_PAIRS = 4_000_000


def positions(ids: pd.Index, among: pd.Index) -> Ints:
    """Where each id first occurs, or -1. Pandas would make a Python string of every id, and Arrow does not."""
    return np.array(pc.index_in(arrow(ids), arrow(among)).fill_null(-1), np.int64)


def inverted(rows: Ints, count: int) -> Ints:
    """For each of `count` rows, where `rows` names it, or -1."""
    sources = np.full(count, -1)
    sources[rows[rows >= 0]] = np.flatnonzero(rows >= 0)
    return sources


def are_distinct(ids: pd.Index | pd.Series) -> bool:
    return len(pc.unique(arrow(ids))) == len(ids)


def arrow(texts: pd.Index | pd.Series) -> pa.Array:
    column = pa.array(texts, pa.large_string())
    return column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column


def path_keys(ids: pd.Index) -> pd.Index:
    """Ids that differ only by case, extension or the way that accents are stored get one key."""
    is_ascii = pc.all(pc.string_is_ascii(arrow(ids))).as_py()  # a tenth of the time that normalizing takes
    keys = (ids if is_ascii else ids.str.normalize("NFC")).str.lower()
    return keys.str.replace("\\", "/", regex=False).str.replace(EXTENSIONS.removeprefix("(?i)"), "", regex=True)


def base_keys(ids: pd.Index) -> pd.Index:
    return path_keys(ids).str.replace("^.*/", "", regex=True)


def match(ids: pd.Index, reference: pd.Index, accepted: Mapping[str, str] | None = None) -> Ints:
    """The reference's row for each id, or -1. No row is given twice, and a key that several share matches none."""
    if not accepted and ids.equals(reference):
        return np.arange(len(ids))
    rows = positions(ids, reference)
    if accepted:
        own = ids.get_indexer(pd.Index(list(accepted), dtype="str"))
        wanted = reference.get_indexer(pd.Index(list(accepted.values()), dtype="str"))
        is_open = (own >= 0) & (rows[own] < 0) & ~np.isin(wanted, rows) & ~pd.Index(wanted).duplicated()
        rows[own[is_open]] = wanted[is_open]
    for keys_of in (path_keys, base_keys):
        open_, free = _leftovers(rows, len(reference))
        if not len(open_) or not len(free):
            break
        mine, theirs = keys_of(ids[open_]), keys_of(reference[free])
        is_sole = ~theirs.duplicated(keep=False)
        found = positions(mine, theirs[is_sole])
        is_found = (found >= 0) & ~mine.duplicated(keep=False)
        if keys_of is base_keys:  # "noisy/1" is not "clean/1", though it is "1" and "/data/noisy/1"
            is_found[is_found] = _agree(ids[open_][is_found], reference[free][is_sole][found[is_found]], reference)
        rows[open_[is_found]] = free[is_sole][found[is_found]]
    return rows


def _agree(mine: pd.Index, theirs: pd.Index, reference: pd.Index) -> Flags:
    """Folders may differ where the names alone tell all the reference's recordings apart."""
    if are_distinct(base_keys(reference)):
        return np.ones(len(mine), bool)
    first, second = (path_keys(ids).str.replace("^.*/([^/]*/[^/]*)$", r"\1", regex=True) for ids in (mine, theirs))
    return np.asarray(first == second)


def _leftovers(rows: Ints, count: int) -> tuple[Ints, Ints]:
    """The ids without a match, and the reference's rows without one."""
    return np.flatnonzero(rows < 0), np.flatnonzero(inverted(rows, count) < 0)


def near_matches(ids: pd.Index, reference: pd.Index, rows: Ints) -> dict[str, str]:
    """For ids without a match, the like-named recording that still lacks one, where there is just one."""
    open_, free = _leftovers(rows, len(reference))
    if not len(open_) or not len(free) or len(open_) + len(free) > 200_000:
        return {}
    mine, theirs = ids[open_].tolist(), reference[free].tolist()
    by_skeleton = {_skeleton(name): name for name in theirs}
    found = {name: by_skeleton.pop(key) for name in mine if (key := _skeleton(name)) in by_skeleton}
    mine, theirs = [name for name in mine if name not in found], list(by_skeleton.values())
    if mine and theirs and len(mine) * len(theirs) <= _MOST_PAIRS:
        scores = process.cdist(mine, theirs, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=_NEAR)
        for row, column in enumerate(scores.argmax(axis=1)):
            best = scores[row, column]
            is_sole = (scores[row] == best).sum() == 1 and (scores[:, column] >= best).sum() == 1
            if best and is_sole and _may_be_same(mine[row], theirs[column]):
                found[mine[row]] = theirs[column]
    return found


def _skeleton(name: str) -> tuple[str, ...]:
    """Without separators and leading zeros, which spreadsheets drop."""
    bare = re.sub(EXTENSIONS, "", name).lower()
    return "".join(re.findall(r"[^\W\d_]", bare)), *(digits.lstrip("0") for digits in re.findall(r"\d+", bare))


def _may_be_same(first: str, second: str) -> bool:
    """ "call7" is no misspelling of "call8", though a long number may hold a slip."""
    ours, theirs = set(_skeleton(first)[1:]), set(_skeleton(second)[1:])
    return ours <= theirs or theirs <= ours or min(map(len, ours ^ theirs)) > 4
