"""Gives every part of every file its side and its recordings' ids."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from posixpath import splitext

import pandas as pd

from wer_core.formats.reading import AUDIO, REFERENCE, Lines
from wer_core.headers import means, mentions, role_of
from wer_core.intake.anchors import Entry
from wer_core.intake.choices import CONDITIONS, FACTS, IGNORED, TRANSCRIPT, Choices, Remarks, chosen
from wer_core.intake.files import UNREADABLE, File
from wer_core.intake.layout import Place, lay_out
from wer_core.intake.likeness import OPENING
from wer_core.intake.lines import decide_lines
from wer_core.intake.names import is_generic, is_vendor_like
from wer_core.intake.parts import Part, parts_in
from wer_core.intake.table_sets import parts_of_tables
from wer_core.intake.tables import Table
from wer_core.wording import quoted

_LINE_END = re.compile(rb"[\r\n]")


class Sorting:
    def __init__(self, files: Sequence[File], tables: Sequence[Table], choices: Choices, remarks: Remarks) -> None:
        self.files = {file.path: file for file in files}
        self._choices, self._remarks = choices, remarks
        given: dict[str | None, list[Table]] = defaultdict(list)
        for table in tables:
            given[chosen(choices.sides, table.path)].append(table)
        parts = [part for group in given.values() for part in parts_of_tables(group, remarks)]
        parts += [part for file in files if file.role == TRANSCRIPT for part in parts_in(file)]
        parts = _as_chosen(parts, choices.sides)
        stated = [part.transcripts.ids for part in parts if part.side == REFERENCE and not part.is_single]
        self.fact_ids = _fact_ids(files)
        entries = {part: self._entry(part) for part in parts if not part.side or part.is_single}
        companions = {
            file.path: Entry(file.parts, side=chosen(choices.sides, file.path))
            for file in files
            if file.role not in (TRANSCRIPT, CONDITIONS, IGNORED)
        }
        if not stated and self.fact_ids is not None and len(self.fact_ids):
            stated = [] if any(mentions(path, "reference") for path in self.files) else [self.fact_ids]
        layout = lay_out(list(entries.values()), stated, list(companions.values()))
        placed = layout.place_companions()
        self.companions: Mapping[str, Place] = {path: placed[entry] for path, entry in companions.items()}
        self.folders = {item.id: "/".join(item.folders) for item in layout.recordings.values() if item.folders}
        self.recordings: dict[str, str] = {}
        sides: dict[str, list[Part]] = defaultdict(list)
        for part in parts:
            place = layout.places[entries[part]] if part in entries else Place(part.side, None)
            if place.recording is not None:
                self.recordings[part.path] = choices.recordings.get(part.path, place.recording)
            if place.side:
                sides[place.side].append(part)
            elif not self.files[part.path].reading.failure:
                remarks.warnings.append(f"{part.path} is left out: its name matches no recording and no vendor.")
        self.sides = {label: own for label, own in sides.items() if not self._is_junk(label, own)}

    def named(self, label: str) -> list[Part]:
        """A side's parts, with the ids that their paths give them."""
        parts = []
        is_split = sum(part.is_ordered for part in self.sides[label]) > 1
        names = [self.recordings.get(part.path) or self.files[part.path].parts[-1] for part in self.sides[label]]
        ids = pd.Index(names, dtype="str")
        for row, (part, recording) in enumerate(zip(self.sides[label], names, strict=True)):
            if part.is_single:
                part = part.with_ids(ids[row : row + 1])
            elif part.is_ordered and is_split and part.is_table and not part.sheet and not part.side:
                part = part.joined(recording)  # a table per recording, whose rows other sides will have cut elsewhere
            elif part.is_ordered and is_split:
                part = part.with_ids(f"{part.sheet or recording}/" + part.transcripts.ids)
            parts.append(part)
        return parts

    def settle_lines(self, reference: str) -> Lines | None:
        """Reads plain text again as the user or the other side suggests. Says how, if there is a choice."""
        by_side = {label: [self.files[part.path] for part in parts] for label, parts in self.sides.items()}
        plain = [file for files in by_side.values() for file in files if file.reading.lines]
        if not plain or self.fact_ids is not None:
            return None
        ours = by_side[reference]
        vendors = [files[0] for label, files in by_side.items() if label != reference and len(files) == 1]
        vendors = [file for file in vendors if not file.reading.failure]
        decided: Mapping[str, Lines] = {}
        if self._choices.lines:
            decided = dict.fromkeys((file.path for file in plain), self._choices.lines)
        elif len(ours) == 1 and ours[0].reading.lines:
            decided = decide_lines(ours[0], vendors, []) if vendors else {}
            if "utterances" in decided.values() and sum(file.role == AUDIO for file in self.files.values()) == 1:
                decided = {}  # one audio file is one recording
        elif any(file.reading.lines == "recording" for file in vendors) and not ours[0].reading.by_channel:
            ids = pd.Index([], dtype="str").append([part.transcripts.ids for part in self.named(reference)])
            loose = [file for file in vendors if self.recordings.get(file.path) not in ids]
            decided = decide_lines(None, loose, ids.tolist() if loose else [])
        self.files |= {path: self.files[path].with_lines(lines) for path, lines in decided.items()}
        for parts in self.sides.values():
            parts[:] = [self._read_again(part) if part.path in decided else part for part in parts]
        several = (file for file in plain if _LINE_END.search(file.upload.data.strip()))
        used = Counter(self.files[file.path].reading.lines for file in several)
        return self._choices.lines or max(used, key=used.__getitem__, default=None)

    def _read_again(self, part: Part) -> Part:
        file = self.files[part.path]
        (again,) = parts_in(file)
        if file.reading.lines == "ids" and again.is_single:
            self.recordings[part.path] = again.transcripts.ids[0]
        return replace(again, side=part.side)

    def _entry(self, part: Part) -> Entry:
        transcripts, parts = part.transcripts, self.files[part.path].parts
        first = [text[:OPENING] for text in transcripts.texts[:20].to_pylist() if text]
        return Entry(
            (*parts, part.sheet) if part.sheet else parts,
            splitext(part.path)[1].lower(),
            self.files[part.path].reading.format,
            " ".join(first),
            transcripts.ids[0] if part.is_single else "",
            None if part.is_single else transcripts.ids,
            part.side or None,
        )

    def _is_junk(self, label: str, parts: Sequence[Part]) -> bool:
        """Stray files that cannot be read are no vendor, and nor are the notes kept with each recording."""
        if label == REFERENCE or is_vendor_like(label) or any(part.side for part in parts):
            return False
        if self.fact_ids is None and len(parts) > 1 and means(label, "remark", "conditions"):
            self._remarks.notes.append(f"The files called {quoted(label)} are left out, as they seem to be no speech.")
            return True
        return all(self.files[part.path].reading.format == UNREADABLE for part in parts)


def _as_chosen(parts: Sequence[Part], sides: Mapping[str, str]) -> list[Part]:
    """A file that the user gave to one side keeps only that side's column."""
    by_path: dict[str, list[Part]] = defaultdict(list)
    for part in parts:
        by_path[part.path].append(part)
    is_replaced = any(side == REFERENCE and folder not in by_path for folder, side in sides.items())
    result = []
    for path, own in by_path.items():
        side = chosen(sides, path)
        if side is None:
            result += [part for part in own if part.side != REFERENCE or not is_replaced]
            continue
        references = [part for part in own if part.side == REFERENCE]
        vendors = [part for part in own if part.side != REFERENCE]
        if side == REFERENCE:
            kept = references or [part for part in vendors if is_generic(part.side)] or vendors
        else:
            kept = [part for part in vendors if part.side.lower() == side.lower()] or vendors or references
            result += references if vendors and REFERENCE not in sides.values() else []
        is_several = len({part.side for part in kept}) > 1
        result += [replace(part, side=f"{side} {part.side}" if is_several else side) for part in kept]
    return result


def _fact_ids(files: Sequence[File]) -> pd.Index | None:
    """The recordings that tables of facts name, or None without such a table."""
    frames = [frame for file in files if file.role == FACTS for frame in file.reading.tables.values()]
    columns = []
    for frame in frames:
        titles = [t for t in frame.columns if mentions(t, "recording", "id") and not mentions(t, "fact", "speaker")]
        if titles:
            columns.append(
                frame[min(titles, key=lambda t: (role_of(t) == "id" and frame[t].is_unique, frame[t].nunique()))]
            )
    ids = pd.Index(pd.concat(columns).unique() if columns else [], dtype="str")
    return ids[ids != ""] if frames else None
