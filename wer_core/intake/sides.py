"""Gathers parts into sides, finds the reference among them, and pairs the others with it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from wer_core.arrays import Ints
from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions
from wer_core.intake.choices import Remarks
from wer_core.intake.files import File
from wer_core.intake.likeness import ALIKE, likeness, mean_likeness
from wer_core.intake.matching import are_distinct, match, near_matches, positions
from wer_core.intake.names import is_vendor_like
from wer_core.intake.parts import Part, moved
from wer_core.problems import InputError
from wer_core.transcript import Transcript, Transcripts
from wer_core.wording import plural, quoted, quoted_listing

_TYPED_BY_PEOPLE = (".txt", ".docx", ".stm", ".nlp")
_MADE_BY_MACHINES = (".json", ".jsonl", ".ctm")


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


def find_reference(sides: Mapping[str, Sequence[Part]], files: Mapping[str, File], remarks: Remarks) -> str:
    if REFERENCE in sides:
        if rivals := [label for label in sides if label != REFERENCE and mentions(label, "reference")]:
            remarks.warnings.append(f"Scored as a vendor, though named like a reference: {quoted_listing(rivals)}.")
        return REFERENCE

    def is_all(label: str, endings: tuple[str, ...]) -> bool:
        return all(part.path.lower().endswith(endings) for part in sides[label])

    def is_unmarked(label: str) -> bool:
        """Named after its format, as no folder or affix marks it."""
        reading = files[sides[label][0].path].reading
        return label == reading.format and (reading.lines is not None or is_all(label, _TYPED_BY_PEOPLE))

    human = [label for label in sides if not is_vendor_like(label) and not is_all(label, _MADE_BY_MACHINES)]
    others_are_machines = all(is_all(label, _MADE_BY_MACHINES) for label in sides if label not in human)
    signs = (
        [label for label in sides if mentions(label, "reference")],
        [label for label in sides if any(REFERENCE in files[part.path].reading.sides for part in sides[label])],
        [label for label in human if mentions(label, "original", "conditions")],
        [label for label in sides if is_unmarked(label) or (label in human and means(label, "text"))],
        [label for label in human if len(human) == 1 and others_are_machines and is_all(label, _TYPED_BY_PEOPLE)],
    )
    candidates = next(filter(None, signs), [])
    if len(candidates) == 1 and len(sides) > 1:
        remarks.notes.append(f"Nothing is named “reference”, so {quoted(candidates[0])} is taken to be it.")
        return candidates[0]
    names = quoted_listing(candidates if len(candidates) > 1 else sides, 8)
    if len(sides) == 1:
        raise InputError(
            f"There is only one set of transcripts, {names}. Add the reference or a vendor to compare with."
        )
    raise InputError(
        f"It is not clear which is the reference: {names}. Choose it, or name its folder, file or column “reference”."
    )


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
        _report_duplicates(name, ids, texts, rows, [part.path for part in parts], owners, remarks)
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
    name: str,
    ids: pd.Index,
    texts: pa.Array,
    rows: Ints,
    paths: Sequence[str],
    owners: Ints,
    remarks: Remarks,
) -> None:
    """Copies with the same words, such as one result in several formats, need no warning."""
    used = rows[positions(ids, ids[rows])]
    column = pd.Series(texts, dtype="str")
    differing = np.flatnonzero((column != column.take(used).to_numpy()) & column.notna() & (column != ""))
    differing = np.array([row for row in differing[:1000] if column[row].split() != str(column[used[row]]).split()])
    if len(differing):
        row = differing[0]
        is_same_speech = likeness(column[row], str(column[used[row]])) > 0.97
        is_other_format = paths[owners[row]].rpartition(".")[2] != paths[owners[used[row]]].rpartition(".")[2]
        names = quoted_listing(ids[differing].unique())
        (remarks.notes if is_same_speech and is_other_format else remarks.warnings).append(
            f"{name} has a duplicate id, with differing text: {names}"
            f". For {quoted(ids[row])}, {paths[owners[used[row]]]} is used and {paths[owners[row]]} is not."
        )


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
    # With fewer rows, one that is left out would shift all that follow, so the last ones must still agree.
    is_in_step = is_inside and (
        len(own) == len(reference)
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
