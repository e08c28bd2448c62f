"""Files to a paired corpus."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wer_core.corpus import Corpus
from wer_core.formats.reading import AUDIO, REFERENCE
from wer_core.intake import conditions
from wer_core.intake.attachments import attachments_of, audio_of
from wer_core.intake.channels import with_channels_settled
from wer_core.intake.choices import IGNORED, Choices, Remarks
from wer_core.intake.combining import combined
from wer_core.intake.condition_types import typed
from wer_core.intake.file_roles import with_roles
from wer_core.intake.files import UNREADABLE, File, files_of, reading_warnings
from wer_core.intake.matching import match
from wer_core.intake.parts import Part
from wer_core.intake.reference import find_reference
from wer_core.intake.result import Intake
from wer_core.intake.sides import Side, in_reference_order, paired
from wer_core.intake.sorting import Sorting
from wer_core.intake.tables import Table, tables_in
from wer_core.memory import without_collection
from wer_core.problems import InputError
from wer_core.transcript import Transcripts
from wer_core.wording import plural, quoted, quoted_listing

_LINES = {
    "recording": "Each plain text file is read as one recording, whatever its line breaks.",
    "utterances": "Plain text is read as one utterance per line, paired in order.",
    "ids": "Plain text is read as an id and then its words on each line.",
}


def understand(files: Mapping[str, bytes], choices: Mapping[str, Any]) -> Intake:
    """`choices` are the user's corrections, as the JSON form of `Choices`. Bad input is described, not raised."""
    chosen = Choices.of(choices)
    with without_collection():
        read = with_roles(files_of(files, chosen), chosen)
        return with_channels_settled(read, chosen.removed, lambda files: _Pairing(files, chosen).intake())


class _Pairing:
    def __init__(self, read: Sequence[File], choices: Choices) -> None:
        self.choices, self.remarks = choices, Remarks()
        self.tables = tables_in(read, choices, self.remarks)
        self.sorting = Sorting(read, self.tables, choices, self.remarks)
        self.sides = {
            label: Side(label, choices.names.get(label) or label, tuple(dict.fromkeys(part.path for part in parts)))
            for label, parts in self.sorting.sides.items()
        }
        self.proposals: dict[str, Mapping[str, str]] = {}
        self.found = Intake()

    def intake(self) -> Intake:
        try:
            corpus = self._corpus()
            attached = attachments_of(self.sorting, self.sides, self.found.reference, corpus, self.choices)
            audio = audio_of(attached, corpus, self.remarks)
            others = tuple(item for item in attached if item.kind != AUDIO)
            self.found = replace(self.found, corpus=corpus, audio=audio, attachments=others)
        except InputError as error:
            self.found = replace(self.found, problems=(str(error),))
        removed = {path for label, side in self.sides.items() if label in self.choices.removed for path in side.paths}
        used = [file for path, file in self.sorting.files.items() if file.role != IGNORED and path not in removed]
        return replace(
            self.found,
            warnings=tuple(dict.fromkeys([*reading_warnings(used), *self.remarks.warnings])),
            notes=tuple(dict.fromkeys(self.remarks.notes)),
            files=self.sorting.files,
            recordings=self.sorting.recordings,
            tables=tuple(self.tables),
            sides=self.sides,
            proposals={label: near for label, near in self.proposals.items() if near},
        )

    def _corpus(self) -> Corpus:
        labels = [label for label in self.sides if label not in self.choices.removed]
        if not labels:
            raise InputError(self._why_nothing())
        reference, own_parts = self._reference(labels)
        by_name: dict[str, list[str]] = defaultdict(list)
        for label in labels:
            if label != self.found.reference:
                by_name[self.sides[label].name].append(label)
        is_ordered = len(own_parts) == 1 and own_parts[0].is_ordered
        systems, unmatched, stated = {}, {}, [part for part in own_parts if part.conditions is not None]
        for name, members in by_name.items():
            found = (part for label in members for part in self.sorting.named(label))
            parts = [p for part in found if (p := in_reference_order(part, reference, is_ordered, self.remarks))]
            stated += [part for part in parts if part.is_table and part.conditions is not None][:1]
            if parts and (transcripts := self._vendor(name, members, parts, reference)) is not None:
                systems[name] = transcripts
                if extra := self.sides[members[0]].unmatched:
                    unmatched[name] = extra
        if not by_name:
            raise InputError("There is a reference, but no vendor to compare with it. Add a vendor's transcripts.")
        paths = (path for members in by_name.values() for label in members for path in self.sides[label].paths)
        if all(self.sorting.files[path].reading.format == UNREADABLE for path in paths):
            raise InputError("None of the vendors' files can be read.")
        if not systems:
            raise InputError(
                "No vendor has a transcript that pairs with the reference. Recordings pair up by id or file name, "
                f"and the reference's are {quoted_listing(reference.ids, 4)}."
            )
        corpus = Corpus(reference, systems, self._conditions(reference.ids, stated), unmatched)
        return corpus if self.found.reference is None else self._without_blank_lines(corpus)

    def _without_blank_lines(self, corpus: Corpus) -> Corpus:
        """A line that is blank on every side only sets off a paragraph."""
        is_empty = np.asarray(pc.equal(corpus.reference.texts, ""))
        if is_empty.any() and not is_empty.all() and self.found.lines == "utterances":
            blanks = [np.asarray(pc.equal(side.texts.fill_null(""), "")) for side in corpus.systems.values()]
            is_kept = ~(is_empty & np.all(blanks, axis=0))
            corpus, is_empty = corpus.take(np.flatnonzero(is_kept)), is_empty[is_kept]
            for label, side in self.sides.items():
                self.sides[label] = replace(side, recordings=side.recordings and len(is_empty) - side.missing)
        if count := int(is_empty.sum()):
            self.remarks.warnings.append(
                f"The reference is empty for {plural(count, 'recording')}, so a vendor's words there are insertions."
            )
        return corpus

    def _reference(self, labels: Sequence[str]) -> tuple[Transcripts, list[Part]]:
        sorting, label = self.sorting, self.choices.reference
        if label is None or label not in labels:
            if sorting.fact_ids is not None and REFERENCE not in labels:  # documents are judged by facts alone
                named = (name for label in labels for part in sorting.named(label) for name in part.transcripts.ids)
                ids = sorting.fact_ids if len(sorting.fact_ids) else named
                return Transcripts.of(dict.fromkeys(ids, "")), []
            label = find_reference({label: sorting.sides[label] for label in labels}, sorting.files, self.remarks)
        lines = sorting.settle_lines(label)
        self.remarks.notes += [_LINES[lines]] if lines else []
        self.found = replace(self.found, reference=label, lines=lines)
        parts = sorting.named(label)
        reference = combined("The reference", parts, self.remarks)
        if reference.texts.null_count:
            is_read = ~reference.ids.isin(list(reference.failures))  # an empty cell is silence, unlike a failure
            filled = replace(reference, texts=reference.texts.fill_null(""), failures={})
            reference = filled.reindex(reference.ids[is_read])
        if not len(reference):
            raise InputError("The reference holds no transcript that can be read.")
        self.sides[label] = replace(self.sides[label], recordings=len(reference))
        return reference, parts

    def _vendor(self, name: str, labels: list[str], parts: list[Part], reference: Transcripts) -> Transcripts | None:
        """None for one that shares no recording with the reference, whose 100% would mean nothing."""
        own = combined(name, parts, self.remarks)
        if len(own) == 1 < len(reference) and not own.texts[0].as_py() and match(own.ids, reference.ids)[0] < 0:
            # Its one file for the whole set is empty, broken or an error reply.
            own = Transcripts(reference.ids, pa.nulls(len(reference), pa.large_string()))
        side, transcripts = paired(self.sides[labels[0]], own, reference.ids, self.choices.matches.get(labels[0], {}))
        self.sides |= {label: replace(side, label=label, paths=self.sides[label].paths) for label in labels}
        self.proposals[side.label] = side.proposals
        warn = self.remarks.warnings.append
        is_paired = side.recordings or side.failures or not side.unmatched
        if side.unmatched:
            names = quoted_listing(side.unmatched, 4)
            near = next((f" Is {quoted(a)} the same as {quoted(b)}?" for a, b in side.proposals.items()), "")
            outcome = "" if is_paired else f" That is all it has, so {name} is left out."
            warn(f"{name} has {plural(len(side.unmatched), 'transcript')} with no reference: {names}.{outcome}{near}")
        if is_paired and side.missing:
            names = quoted_listing(reference.ids[np.asarray(transcripts.texts.is_null())], 4)
            warn(f"{name} is missing {plural(side.missing, 'recording')}, counted as all deletions: {names}.")
        skipping = [recording for recording, item in reference.details.items() if item.ignored]
        if any((item := transcripts.get(recording)) and item.words is None for recording in skipping):
            warn(f"{name} has no word times, so its insertions are overstated where the reference ignores a passage.")
        return transcripts if is_paired else None

    def _conditions(self, recordings: pd.Index, parts: Sequence[Part]) -> pd.DataFrame:
        frames = [part.conditions for part in parts if part.conditions is not None and len(part.conditions.columns)]
        folders = self.sorting.folders
        if 1 < len(set(folders.values())) < len(folders):
            frames.append(pd.DataFrame({"folder": folders}, dtype="str"))
        known = conditions.merged(frames, recordings)
        tables = [table for table in self.tables if not table.holds_speech]
        joined = [frame for table in tables if (frame := self._joined(table, recordings, known)) is not None]
        return typed(conditions.merged([*joined, known], recordings) if joined else known, self.remarks)

    def _joined(self, table: Table, recordings: pd.Index, known: pd.DataFrame) -> pd.DataFrame | None:
        accepted = self.choices.matches.get(table.name, {})
        frame, self.proposals[table.name] = conditions.joined(table, recordings, known, accepted, self.remarks)
        if frame is None:
            sentences = self.remarks.notes if table.sheet and not self.proposals[table.name] else self.remarks.warnings
            sentences.append(f"{table.name} is left out: it has no transcripts, and no column of the recordings' ids.")
        return frame

    def _why_nothing(self) -> str:
        if self.sides:
            return "Every set of transcripts has been removed."
        if self.tables:
            table = self.tables[0]
            if table.frame.empty:
                return f"{table.name} has a header, but no rows."
            titles = quoted_listing(table.roles, 8)
            return f"No column of {table.name} looks like transcripts: it has {titles}. Say which column is which."
        return "None of the files holds a transcript." if self.sorting.files else "There is nothing to score yet."
