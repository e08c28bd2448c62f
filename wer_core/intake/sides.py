"""Pairs a vendor's transcripts with the reference's, and accounts for those that do not pair."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from wer_core.intake.choices import Remarks
from wer_core.intake.likeness import ALIKE, mean_likeness
from wer_core.intake.matching import match, near_matches
from wer_core.intake.parts import Part, moved
from wer_core.transcript import Transcripts
from wer_core.wording import plural


@dataclass(frozen=True, eq=False)
class Side:
    """The reference or one vendor, as it was found."""

    label: str  # what choices call it
    name: str
    paths: tuple[str, ...]
    recordings: int = 0  # that it has a transcript for; of a vendor, only those with a reference
    missing: int = 0
    failures: Mapping[str, str] = field(default_factory=dict)  # by recording, where the cause is known
    unmatched: tuple[str, ...] = ()
    proposals: Mapping[str, str] = field(default_factory=dict)  # near matches: its id to the reference's


def in_reference_order(part: Part, reference: Transcripts, is_ordered: bool, remarks: Remarks) -> Part | None:
    """Pairs by position where one of the two has no ids. None if the rows do not line up."""
    own = part.transcripts
    if part.side and len(own) == len(reference) == 1:
        return part.with_ids(reference.ids)
    if part.is_ordered and part.is_table and len(reference) == 1 < len(own):
        remarks.notes.append(f"The rows of {part.path} are joined, as the reference is one recording.")
        return part.joined(reference.ids[0])
    if not part.is_ordered and (not is_ordered or part.is_single or (match(own.ids, reference.ids) >= 0).any()):
        return part
    if part.is_ordered and is_ordered and own.ids.equals(reference.ids):
        return part
    rows = own.ids.astype(int).to_numpy() - 1 if part.is_ordered else np.arange(len(own))
    is_inside = len(rows) > 0 and rows.max() < len(reference)
    is_all_blank = part.blank_ending > 0 and not own.texts[-1].as_py()
    # With fewer rows, one that is left out would shift all that follow, so the last ones must still agree.
    is_in_step = is_inside and (
        len(own) == len(reference)
        or is_all_blank
        or mean_likeness(own.texts[-5:].to_pylist(), reference.texts.take(rows[-5:]).to_pylist()) >= ALIKE
    )
    if not is_in_step:
        remarks.warnings.append(
            f"{part.path} is left out: it has {plural(len(own), 'line')} and the reference has {len(reference):,}, "
            "and without ids on both sides they can only be paired in order."
        )
        return None
    if not (part.is_ordered and is_ordered):
        remarks.notes.append(f"{part.path} is paired with the reference in order, as one of the two has no ids.")
    if part.blank_ending:
        return part.filled_to(reference.ids[: len(own) + part.blank_ending])
    return part.with_ids(reference.ids[rows])


def paired(
    side: Side, transcripts: Transcripts, recordings: pd.Index, accepted: Mapping[str, str]
) -> tuple[Side, Transcripts]:
    """A vendor's transcripts in the reference's order, and the account of what did not match."""
    ids, unread = transcripts.ids, transcripts.failures
    rows = match(ids, recordings, accepted)
    if not ids.equals(recordings):
        transcripts = moved(transcripts, rows, recordings)
    missing = transcripts.texts.null_count
    return replace(
        side,
        recordings=len(recordings) - missing,
        missing=missing,
        failures=transcripts.failures,
        unmatched=tuple(name for name in ids[rows < 0].tolist() if name not in unread),
        proposals=near_matches(ids, recordings, rows),
    ), transcripts
