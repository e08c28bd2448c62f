"""Follows the plan: one transcript per side and recording, and an account of all that does not pair."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from posixpath import splitext
from statistics import median

import numpy as np
import pandas as pd
import pyarrow as pa
from rapidfuzz import utils

from wer_core.arrays import Ints
from wer_core.formats.reading import REFERENCE
from wer_core.intake.datasets import SOLE_RECORDING
from wer_core.intake.files import UNREADABLE, Draft
from wer_core.intake.names import ALIKE, are_distinct, likeness, match, mean_likeness, near_matches, positions
from wer_core.intake.parts import Part, ids_by_text
from wer_core.intake.plan import Plan, Question
from wer_core.transcript import Transcript, Transcripts, text_column
from wer_core.wording import plural, quoted, quoted_listing

_FORMATS = "formats"


@dataclass(frozen=True, eq=False)
class Side:
    """The reference or one vendor, as it was found."""

    label: str  # what the plan calls it
    name: str
    paths: tuple[str, ...]
    recordings: int = 0  # that it has a transcript for; of a vendor, only those with a reference
    missing: int = 0
    failures: Mapping[str, str] = field(default_factory=dict)  # by recording, where the cause is known
    unmatched: tuple[str, ...] = ()
    proposals: Mapping[str, str] = field(default_factory=dict)  # near matches: its id to the reference's


class Stack:
    """All that one side's parts hold, end to end, under the ids that the plan gives them."""

    def __init__(self, draft: Draft, parts: Sequence[Part]) -> None:
        self.draft, self.parts = draft, parts
        columns = []
        for is_single, run in groupby(parts, lambda part: part.is_single):
            if is_single:
                columns.append(pd.Index([self._recording(part) for part in run], dtype="str"))
            else:
                columns += [part.transcripts.ids for part in run]
        self.ids: pd.Index = columns[0].append(columns[1:]) if len(columns) > 1 else columns[0]
        self.texts = parts[0].transcripts.texts
        self.texts = pa.concat_arrays([part.transcripts.texts for part in parts]) if parts[1:] else self.texts
        self.sizes = [len(part.transcripts.texts) for part in parts]
        self.owners = np.arange(len(parts)).repeat(self.sizes)
        self.uploads = np.array([draft.upload_of(part.key) for part in parts])[self.owners]

    def _recording(self, part: Part) -> str:
        recording = self.draft.rows[part.key.home].recording.removesuffix("/")
        if recording and self.draft.readings[part.key.path].lines != "ids":
            return recording
        stem = self.draft.files[part.key.path].parts[-1]
        return str(part.transcripts.ids[0]) or recording or (stem if self.parts[1:] else SOLE_RECORDING)

    def by_upload(self) -> list[tuple[Ints, pd.Index]]:
        """Each upload's entries, and their distinct ids."""
        groups = [np.flatnonzero(self.uploads == upload) for upload in np.unique(self.uploads)]
        columns = [self.ids if len(groups) == 1 else self.ids[entries] for entries in groups]
        return [
            (entries, ids if not self.parts[1:] or are_distinct(ids) else ids.unique())
            for entries, ids in zip(groups, columns, strict=True)
        ]

    def spread(self, entries: Ints, distinct: pd.Index, rows: Ints) -> Ints:
        """The rows of the distinct ids, for each of these entries."""
        return rows if len(distinct) == len(entries) else rows[positions(self.ids[entries], distinct)]

    def likenesses(self, pairs: Mapping[str, str], ids: pd.Index, texts: pa.Array) -> list[float]:
        ours = self.texts.take(positions(pd.Index(list(pairs), dtype="str"), self.ids)).to_pylist()
        theirs = texts.take(positions(pd.Index(list(pairs.values()), dtype="str"), ids)).to_pylist()
        return [likeness(a, b) if a and b else ALIKE for a, b in zip(ours, theirs, strict=True)]

    def transcripts(self, name: str, targets: Ints, ids: pd.Index) -> tuple[Transcripts, Ints]:
        """A transcript for each of `ids`, and the entry that gave it. `targets` has each entry's row there, or -1."""
        sources = np.full(len(ids), -1)
        order = np.flatnonzero(targets >= 0)
        if len(self.parts) > 1 and len(order) and np.bincount(targets[order]).max() > 1:
            order = self._ranked(name, order, targets)
        sources[targets[order]] = order  # the last of each row stays
        self._account(targets, sources)
        if len(self.parts) == 1 and self.parts[0].transcripts.ids is ids:
            return self.parts[0].transcripts, sources
        is_in_place = len(sources) == len(targets) and np.array_equal(sources, np.arange(len(ids)))
        texts = self.texts if is_in_place else self.texts.take(pa.array(sources, mask=sources < 0))
        details: dict[str, Transcript] = {}
        failures: dict[str, str] = {}
        names: list[str] = []
        start = 0
        for part, size in zip(self.parts, self.sizes, strict=True):
            own = part.transcripts
            if own.details or own.failures:
                names = names or ids.tolist()
                for entry, key in enumerate(own.ids.tolist(), start):
                    if targets[entry] >= 0 and sources[targets[entry]] == entry:
                        details |= {names[targets[entry]]: own.details[key]} if key in own.details else {}
                        failures |= {names[targets[entry]]: own.failures[key]} if key in own.failures else {}
            start += size
        return Transcripts(ids, texts, details, failures), sources

    def _ranked(self, name: str, entries: Ints, targets: Ints) -> Ints:
        """From the weakest to the one that counts: a later upload's, then the one with the most detail."""
        formats = [self.draft.readings[part.key.path].format for part in self.parts]
        is_read = (np.array(formats) != UNREADABLE)[self.owners][entries]
        is_present = np.asarray(self.texts.is_valid())[entries]
        detail = np.array([_detail(part.transcripts) for part in self.parts])[self.owners][entries]
        is_first = self.draft.plan.answers.get(f"twice {name}") != "last"
        keys = (-entries if is_first else entries, detail * is_first, is_present, self.uploads[entries], is_read)
        order = entries[np.lexsort(keys)]
        winners = np.zeros(targets.max() + 1, np.int64)
        winners[targets[order]] = order
        rivals = winners[targets[entries]]
        is_rival = (rivals != entries) & (self.uploads[rivals] == self.uploads[entries]) & is_present
        self._ask_twice(name, entries[is_rival], rivals[is_rival])
        return order

    def _ask_twice(self, name: str, losers: Ints, winners: Ints) -> None:
        """One upload has two transcripts for a recording. The same words, as in several formats, need no question."""
        ours, theirs = (pd.Series(self.texts.take(entries), dtype="str") for entries in (losers, winners))
        unequal = np.flatnonzero((ours != theirs) & (ours != ""))[:1000]
        for at in unequal:
            first, second = (self.parts[self.owners[entries[at]]].key for entries in (winners, losers))
            is_other_format = splitext(first.path)[1] != splitext(second.path)[1]
            words = [utils.default_process(texts[at]).split() for texts in (ours, theirs)]
            if words[0] == words[1] or (is_other_format and likeness(ours[at], theirs[at]) > 0.97):
                continue
            text = f"{name} has two different transcripts of {quoted(self.ids[losers[at]])}: {first} and {second}."
            if f"twice {name}" in self.draft.plan.answers:
                self.draft.note(f"{text} Of each such pair, the one like the former is used.")
                return
            raise self._twice(name, text, {"first": f"Use {first}", "last": f"Use {second}"}, is_other_format)

    def _twice(self, name: str, text: str, options: dict[str, str], is_other_format: bool) -> Question:
        def apply(plan: Plan, answer: str) -> Plan:
            if answer != _FORMATS:
                return plan.with_answer(f"twice {name}", answer)
            for ending in {splitext(part.key.path)[1] for part in self.parts}:
                keys = [part.key.home for part in self.parts if part.key.path.endswith(ending)]
                plan = plan.with_rows(keys, side=f"{name} {ending.lstrip('.')}")
            return plan

        options |= {_FORMATS: "Each format is a vendor of its own"} if is_other_format else {}
        return Question("twice", "Which transcript counts?", text, options, apply)

    def _account(self, targets: Ints, sources: Ints) -> None:
        """Gives the reason for each part of which nothing is used."""
        used = np.bincount(self.owners[sources[sources >= 0]], minlength=len(self.parts))
        starts = np.cumsum([0, *self.sizes])
        for index in np.flatnonzero(used == 0).tolist():
            key, rows = self.parts[index].key, targets[starts[index] : starts[index + 1]]
            if not (rows >= 0).any():
                self.draft.unused.setdefault(key, "No reference has its recording.")
                continue
            other = self.parts[self.owners[sources[rows[rows >= 0][0]]]].key
            if self.draft.upload_of(other) > self.draft.upload_of(key):
                self.draft.replace(key, other)
            elif not (key.column and self.parts[index].side == REFERENCE):  # each vendor's table may repeat it
                self.draft.unused[key] = f"{other} holds the same recording, and is used in its place."


def _detail(transcripts: Transcripts) -> int:
    first = next(iter(transcripts.details.values()), None)
    return 0 if first is None else 2 * (first.words is not None) + (first.segments is not None)


def named(draft: Draft, sides: Mapping[str, Sequence[Part]]) -> dict[str, list[Part]]:
    """Each side's parts. Those of several recordings get the ids that the plan gives them."""
    renumbered = _by_reference_text(draft, sides)

    def with_id(part: Part, is_split: bool) -> Part:
        recording = draft.rows[part.key.home].recording
        if part.is_single:
            return part
        if (ids := renumbered.get(part.key.path + part.key.sheet)) is not None:
            part = part.with_ids(pd.Index(ids.reindex(part.transcripts.ids)).rename(None))
        if recording.endswith("/"):
            return part.with_ids(recording + part.transcripts.ids)
        if recording and part.is_ordered and part.is_table:  # other sides will have cut its turns elsewhere
            return part.joined()
        if recording and part.is_ordered and is_split:
            return part.with_ids(f"{recording}/" + part.transcripts.ids)
        return part

    return {label: [with_id(part, len(parts) > 1) for part in parts] for label, parts in sides.items()}


def _by_reference_text(draft: Draft, sides: Mapping[str, Sequence[Part]]) -> dict[str, pd.Series]:
    """Tables of one set that have a reference but no ids: each one's row numbers, to the ids of the first."""
    by_set: dict[str, list[Part]] = defaultdict(list)
    for part in sides.get(REFERENCE, ()):
        if part.is_table:
            by_set[draft.rows[part.key.home].dataset].append(part)
    found = {}
    for parts in by_set.values():
        first, *others = sorted(parts, key=lambda part: part.is_ordered)
        others = [part for part in others if part.is_ordered and part.key.column]
        columns = [pd.Series(part.transcripts.texts, dtype="str").fillna("") for part in (first, *others)]
        numbers = ids_by_text(columns) if others else []
        for part, own in zip(others, numbers[1:], strict=True):
            ids = pd.Series(first.transcripts.ids, numbers[0]).reindex(own).fillna(own.to_series())
            found[part.key.path + part.key.sheet] = ids.set_axis(part.transcripts.ids)
    return found


def reference_of(draft: Draft, parts: Sequence[Part]) -> tuple[Transcripts, pd.Series]:
    """With each recording's test set. One whose reference cannot be read is not scored."""
    stack = Stack(draft, parts)
    names = np.array([draft.rows[part.key.home].dataset for part in parts], object)
    datasets = names[stack.owners]
    (entries, ids), *later = stack.by_upload()
    targets = np.full(len(stack.ids), -1)
    targets[entries] = stack.spread(entries, ids, np.arange(len(ids)))
    for entries, own in later:
        firsts = positions(ids, stack.ids)
        rows = _with_alike(stack, own, ids, stack.texts.take(firsts), match(own, ids))
        is_other_set = datasets[firsts[rows]] != datasets[entries[positions(own, stack.ids[entries])]]
        rows[is_other_set & (ids[rows] != own)] = -1
        new = np.flatnonzero(rows < 0)
        rows[new], ids = len(ids) + np.arange(len(new)), ids.append(own[new])
        targets[entries] = stack.spread(entries, own, rows)
    reference, sources = stack.transcripts("The reference", targets, ids)
    sets = pd.Series(datasets[sources], ids, "str") if len(set(names) - {""}) > 1 else pd.Series(dtype="str")
    if reference.failures:
        text = f"The reference cannot be read for {quoted_listing(reference.failures, 4)}, which is not scored."
        draft.warn(text, fails_gate=True)
    if reference.texts.null_count:  # an empty cell is silence, unlike a failure
        filled = replace(reference, texts=reference.texts.fill_null(""), failures={})
        reference = filled.reindex(ids[~ids.isin(list(reference.failures))])
    return reference, sets


def _with_alike(stack: Stack, own: pd.Index, ids: pd.Index, texts: pa.Array, rows: Ints) -> Ints:
    """A later file whose name is near a recording's, and whose text is too, is that recording."""
    near = near_matches(own, ids, rows)
    alike = zip(near.items(), stack.likenesses(near, ids, texts), strict=True)
    return match(own, ids, {name: other for (name, other), score in alike if score >= ALIKE + 0.15}) if near else rows


def paired(
    draft: Draft, side: Side, parts: Sequence[Part], reference: Transcripts, is_ordered: bool
) -> tuple[Side, Transcripts | None]:
    """A vendor's transcripts in the reference's order. None for one that shares no recording with the reference."""
    parts = [found for part in parts if (found := _in_order(draft, part, reference, is_ordered, len(parts) == 1))]
    if not parts:
        return side, None
    stack, ids, accepted = Stack(draft, parts), reference.ids, draft.plan.matches.get(side.label, {})
    targets = np.full(len(stack.ids), -1)
    proposals: dict[str, str] = {}
    for count, (entries, own) in enumerate(stack.by_upload()):
        rows = match(own, ids, accepted)
        if count:
            rows = np.where(rows < 0, _with_alike(stack, own, ids, reference.texts, rows), rows)
        near = near_matches(own, ids, rows)
        if near and rows.max() < 0 and _is_respelled(stack, near, reference):
            first, other = next(iter(near.items()))
            draft.note(f"{side.name} spells the names otherwise: {quoted(first)} is {quoted(other)}, and so on.")
            rows = match(own, ids, {name: other for name, other in near.items() if _bare(name) == _bare(other)})
            near = near_matches(own, ids, rows)
        proposals |= near
        targets[entries] = stack.spread(entries, own, rows)
    if len(targets) == 1 < len(ids) and targets[0] < 0 and not stack.texts[0].as_py():
        # Its one file for the whole set is empty, broken or an error reply.
        return replace(side, missing=len(ids)), Transcripts(ids, pa.nulls(len(ids), pa.large_string()))
    transcripts, _ = stack.transcripts(side.name, targets, ids)
    missing = transcripts.texts.null_count
    unmatched = tuple(stack.ids[(targets < 0) & np.asarray(stack.texts.is_valid())].unique())
    side = replace(side, recordings=len(ids) - missing, missing=missing, failures=transcripts.failures)
    is_paired = side.recordings or side.failures or not unmatched
    return replace(side, unmatched=unmatched, proposals=proposals), transcripts if is_paired else None


def _bare(name: str) -> list[str]:
    """Its letters and numbers, without what separates them."""
    letters = "".join(filter(str.isalpha, name.lower()))
    return [letters, *"".join(c if c.isdigit() else " " for c in name).split()]


def _is_respelled(stack: Stack, near: Mapping[str, str], reference: Transcripts) -> bool:
    """Whether a side writes "call_01" wherever the reference has "Call 01", and the texts bear that out."""
    pairs = dict([pair for pair in near.items() if _bare(pair[0]) == _bare(pair[1])][:100])
    return bool(pairs) and median(stack.likenesses(pairs, reference.ids, reference.texts)) >= ALIKE


def every_position(ids: pd.Index) -> pd.Index:
    """Of a side without ids, whose rows that were left out keep their places."""
    return pd.RangeIndex(1, int(ids[-1]) + 1).astype("str") if len(ids) and int(ids[-1]) > len(ids) else ids


def _in_order(draft: Draft, part: Part, reference: Transcripts, is_ordered: bool, is_alone: bool) -> Part | None:
    """Pairs by position where one of the two has no ids. None if the rows do not line up."""
    own = part.transcripts
    if part.is_single:
        is_sole = is_alone and len(reference) == 1 and reference.ids[0] == SOLE_RECORDING
        return replace(part.with_ids(reference.ids), is_table=True) if is_sole else part
    if part.side and len(own) == len(reference) == 1:
        return part.with_ids(reference.ids)
    if part.is_ordered and part.is_table and len(reference) == 1 < len(own) and not is_ordered:
        draft.note(f"The rows of {part.key.path} are joined, as the reference is one recording.")
        return replace(part.joined().with_ids(reference.ids), is_table=True)
    if not part.is_ordered and (not is_ordered or (match(own.ids, reference.ids) >= 0).any()):
        return part
    if part.is_ordered and is_ordered and own.ids.equals(reference.ids):
        return part
    reference = reference.reindex(every_position(reference.ids)) if is_ordered else reference
    rows = own.ids.astype(int).to_numpy() - 1 if part.is_ordered else np.arange(len(own))
    is_all_blank = part.blank_ending > 0 and not own.texts[-1].as_py()
    # With fewer rows, one that is left out would shift all that follow, so the last ones must still agree.
    is_in_step = (len(rows) > 0 and rows.max() < len(reference)) and (
        len(own) == len(reference)
        or is_all_blank
        or mean_likeness(own.texts[-5:].to_pylist(), reference.texts.take(rows[-5:]).to_pylist()) >= ALIKE
    )
    if not is_in_step:
        reason = (
            f"It has {plural(len(own), 'line')} and the reference has {len(reference):,}, and without ids on both "
            "sides they can only be paired in order."
        )
        draft.unused[part.key] = reason
        draft.warn(f"{part.key.path} is left out. {reason}", fails_gate=True)
        return None
    if not (part.is_ordered and is_ordered):
        draft.note(f"{part.key.path} is paired with the reference in order, as one of the two has no ids.")
    if part.blank_ending:
        ids = reference.ids[: len(own) + part.blank_ending]
        texts = pa.concat_arrays([own.texts, text_column([""] * (len(ids) - len(own)))])
        return replace(part, transcripts=Transcripts(ids, texts), is_table=True)
    return replace(part.with_ids(reference.ids[rows]), is_table=True)
