"""Puts the parts of one side end to end, with one transcript per recording."""

from __future__ import annotations

from collections.abc import Sequence
from posixpath import splitext

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from wer_core.arrays import Ints
from wer_core.intake.choices import Remarks
from wer_core.intake.likeness import likeness
from wer_core.intake.matching import are_distinct, positions
from wer_core.intake.parts import Part
from wer_core.transcript import Transcript, Transcripts
from wer_core.wording import quoted, quoted_listing


def combined(name: str, parts: Sequence[Part], remarks: Remarks) -> Transcripts:
    """Of several transcripts for one recording, the one with the most detail counts."""
    if len(parts) == 1:
        return parts[0].transcripts
    ids = parts[0].transcripts.ids.append([part.transcripts.ids for part in parts[1:]])
    texts = pa.concat_arrays([part.transcripts.texts for part in parts])
    owners = np.arange(len(parts)).repeat([len(part.transcripts) for part in parts])
    rows = np.arange(len(ids))
    if not are_distinct(ids):
        merits = np.array([_detail(part.transcripts) for part in parts])[owners] - 9 * np.asarray(texts.is_null())
        ranked = np.argsort(-merits, kind="stable")
        rows = np.sort(ranked[~ids[ranked].duplicated()])
        _report_duplicates(name, ids, texts, rows, np.array([part.path for part in parts], object)[owners], remarks)
    kept, kept_owners = ids[rows], owners[rows]
    owner_of = dict(zip(kept, kept_owners, strict=True)) if any(_has_objects(part) for part in parts) else {}
    details: dict[str, Transcript] = {}
    failures: dict[str, str] = {}
    for index, part in enumerate(parts):
        details |= {key: item for key, item in part.transcripts.details.items() if owner_of[key] == index}
        failures |= {key: cause for key, cause in part.transcripts.failures.items() if owner_of[key] == index}
    return Transcripts(kept, texts if len(rows) == len(ids) else texts.take(rows), details, failures)


def _has_objects(part: Part) -> bool:
    return bool(part.transcripts.details or part.transcripts.failures)


def _detail(transcripts: Transcripts) -> int:
    first = next(iter(transcripts.details.values()), None)
    return 0 if first is None else 2 * (first.words is not None) + (first.segments is not None)


def _report_duplicates(
    name: str, ids: pd.Index, texts: pa.Array, kept: Ints, paths: NDArray[np.object_], remarks: Remarks
) -> None:
    """Copies with the same words, such as one result in several formats, need no warning."""
    used = kept[positions(ids, ids[kept])]  # for each row, the one that counts in its place
    column = pd.Series(texts, dtype="str")
    unequal = np.flatnonzero((column != column.take(used).to_numpy()) & column.notna() & (column != ""))
    differing = [row for row in unequal[:1000] if column[row].split() != str(column[used[row]]).split()]
    if differing:
        row, other = differing[0], used[differing[0]]
        is_same_speech = likeness(column[row], str(column[other])) > 0.97
        is_other_format = splitext(paths[row])[1] != splitext(paths[other])[1]
        (remarks.notes if is_same_speech and is_other_format else remarks.warnings).append(
            f"{name} has a duplicate id, with differing text: {quoted_listing(ids[differing].unique())}. "
            f"For {quoted(ids[row])}, {paths[other]} is used and {paths[row]} is not."
        )
