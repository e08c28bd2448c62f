"""The role of each column of a table and the reason for it, from its header and a sample of its cells."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

import pandas as pd
import regex
from propcache.api import cached_property

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions, role_of
from wer_core.intake.names import (
    ALIKE,
    EXTENSIONS,
    are_distinct,
    is_generic,
    is_vendor_like,
    mean_likeness,
    reference_rank,
)
from wer_core.intake.plan import CONDITION, ID, LEFT_OUT, TRANSCRIPT, VENDOR, Row
from wer_core.rules import UNSPACED
from wer_core.wording import quoted

NUMBER = re.compile(r"[-+]?[\d.,:%]+")

_SPEECH_HEADERS = ("reference", "original", "text", "hypothesis", "vendor")
_ID_HEADERS = ("id", "recording", "segment")
_FIGURE_HEADERS = ("measure", "duration", "start", "end")
_SAMPLE = 300
_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")


class _Column:
    def __init__(self, title: str, cells: pd.Series, sample: list[str]) -> None:
        self.title, self.cells, self.sample = title, cells, sample
        self.filled = [cell for cell in sample if cell]
        count = len(self.filled) or 1
        self.words = sum(len(_WORD.findall(cell[:2000])) for cell in self.filled) / count
        self.variety = len(set(self.filled)) / count
        self.is_numeric = sum(bool(NUMBER.fullmatch(cell)) for cell in self.filled) > 0.8 * count
        self.has_files = sum(bool(re.search(EXTENSIONS, cell[-20:])) for cell in self.filled) > 0.8 * count
        self.header = "id" if title in ("#", "№") else role_of(title)
        if self.header in (*_FIGURE_HEADERS, "language") and self.words >= 3:
            # Over sentences, "low latency" is part of a name.
            self.header = next((role for role in _SPEECH_HEADERS if mentions(title, role)), None)

    @cached_property
    def is_unique(self) -> bool:
        return self.variety == 1 and are_distinct(self.cells[self.cells != ""])

    @property
    def is_counter(self) -> bool:
        return self.cells.head(20).tolist() == [str(row + 1) for row in range(min(20, len(self.cells)))]


def column_rows(table: pd.DataFrame, given: Mapping[str, str], holds_speech: bool | None) -> dict[str, Row]:
    """For the columns whose roles are not `given`. `holds_speech` is what the table's name says of it, if anything."""
    sample = table.iloc[:: max(1, len(table) // _SAMPLE)]
    columns = [_Column(str(title), table[title], sample[title].tolist()) for title in table]
    rows = {title: Row(role) for title, role in given.items()}

    def having(*roles: str) -> list[_Column]:
        return [column for column in columns if column.title in rows and rows[column.title].role in roles]

    def free() -> list[_Column]:
        return [column for column in columns if column.title not in rows]

    if holds_speech is not False and (model := _model(having(REFERENCE, TRANSCRIPT), free(), bool(holds_speech))):
        # Clips are often named after what is said in them, so a column of ids can read just like the reference.
        is_settled = bool(holds_speech) or model.header in ("reference", "original", "text")
        rows |= {c.title: row for c in free() if (row := _speech(c, model, is_settled))}
        guessed = [column for column in having(TRANSCRIPT) if column.title not in given]
        if not having(REFERENCE) and (reference := _reference(guessed)):
            is_plain = means(reference.title, "reference", "original", "text") or len(guessed) == 1
            is_plain |= not any(column.header in ("original", "text") for column in guessed if column is not reference)
            doubt = f"The column {quoted(reference.title)} is taken to be the reference, going by its header."
            rows[reference.title] = Row(REFERENCE, reason="Its header singles it out.", doubt=doubt * (not is_plain))
    speech, transcripts = having(REFERENCE, TRANSCRIPT), having(TRANSCRIPT)
    is_long = not having(VENDOR) and len(transcripts) == 1 and not mentions(transcripts[0].title, "vendor")
    if is_long and (vendor := _vendor(free(), speech)):
        rows[vendor.title] = Row(VENDOR, reason="It says whose transcript each row is.")
    is_whole = bool(having(REFERENCE) and transcripts)
    if not having(ID) and (identifier := _identifier(free(), columns[0], bool(having(VENDOR)), is_whole)):
        rows[identifier.title] = Row(ID, reason="It names the recordings.")
    rows |= {column.title: _other(column, bool(speech)) for column in free()}
    return {column.title: rows[column.title] for column in columns if column.title not in given}


def _model(given: Sequence[_Column], columns: Sequence[_Column], is_expected: bool) -> _Column | None:
    """One column that surely holds speech, for the others to be compared with."""
    columns = [column for column in columns if not column.has_files]
    named = [column for column in columns if column.header in _SPEECH_HEADERS and column.filled]
    if any(column.words >= 4 for column in named):  # then a "Reference" of single words is a ticket number
        named = [column for column in named if column.header != "reference" or column.words > 1.2]
    plainly = [column for column in named if means(column.title, *_SPEECH_HEADERS)]
    sure = [c for c in named if not c.is_numeric and (c.words >= 2 or c in plainly or is_expected)]
    # Digits may be speech too.
    sure += [c for c in plainly if c.is_numeric and (is_expected or (c.header == "reference" and len(columns) > 2))]
    unnamed = [c for c in columns if c.header in (None, "system", "recording") and not c.is_numeric]
    wordy = [c for c in unnamed if c.words >= (1 if is_expected else 3) and c.variety > 0.5]
    if not (given or sure or is_expected):
        # Among other facts about recordings, a lone column of prose is one more of them.
        others = [c for c in columns[1:] if c not in wordy and c.header not in (*_FIGURE_HEADERS, *_ID_HEADERS)]
        paired = [a for a in wordy if any(mean_likeness(a.sample, b.sample) >= ALIKE for b in wordy if a is not b)]
        wordy = paired or ([] if others else wordy)
    return max(
        [*given, *sure] or wordy,
        key=lambda c: (c.header == "reference" and c in (*plainly, *given), c in plainly, c.words),
        default=None,
    )


def _speech(column: _Column, model: _Column, is_settled: bool) -> Row | None:
    """What the cells say counts for more than what the header says. Prose that may be a vendor's is flagged."""
    is_named, title = column.header in _SPEECH_HEADERS, quoted(column.title)
    if column is model or (not column.filled and column.header == "vendor"):
        return Row(TRANSCRIPT, reason="Its header or its length shows it to be speech.")
    is_id = means(column.title, *_ID_HEADERS, "name") and (is_settled or mentions(column.title, "id", "file"))
    is_ticket = column.header == "reference" and column.words <= 1.2 and model.words >= 4
    if not column.filled or column.has_files or is_id or is_ticket or (column.is_numeric and not model.is_numeric):
        return None
    is_open = is_named or column.header in (None, "system")
    alike = mean_likeness(column.sample, model.sample)
    if alike >= ALIKE and (is_open or column.words >= 2 or (mentions(column.title, "vendor") and not model.is_numeric)):
        doubt = f"The column {title} is headed like remarks, but reads like a transcript, so it is scored as a vendor."
        reason = f"Its text is like that of {quoted(model.title)}."
        return Row(TRANSCRIPT, reason=reason, doubt=doubt * (column.header == "remark"))
    # A recognizer may be very bad, or write another script.
    is_comparable = column.words >= model.words / 3 and column.variety >= model.variety / 2
    if is_named:
        is_plain = means(column.title, "hypothesis", "text") and column.variety >= model.variety * 0.9
        is_speech = is_comparable or is_plain or means(column.title, "vendor", "reference")
        return Row(TRANSCRIPT, reason="Its header names a transcript.") if is_speech else None
    if not (is_open and is_comparable and column.words >= max(1.5, model.words * 0.6)):
        return None
    if alike - mean_likeness(column.sample[1:], model.sample) >= 0.1 or _is_latin(column) != _is_latin(model):
        return Row(TRANSCRIPT, reason=f"Its text follows that of {quoted(model.title)}, row by row.")
    doubt = f"The column {title} is not scored, as its text is unlike that of {quoted(model.title)}. Is it a vendor's?"
    return Row(CONDITION, reason="It holds prose that is unlike the transcripts.", doubt=doubt * (column.words >= 3))


def _is_latin(column: _Column) -> bool:
    letters = regex.findall(r"\p{L}", " ".join(column.filled[:20])[:5000])
    return sum(letter < "\u0250" for letter in letters) * 2 > len(letters)


def _reference(speech: Sequence[_Column]) -> _Column | None:
    """The one column that the headers single out."""
    if named := [column for column in speech if column.header == "reference"]:
        best = max(reference_rank(column.title) for column in named)
        candidates = [column for column in named if reference_rank(column.title) == best]
    else:
        rivals = speech if len(speech) > 1 else []  # a lone "text" may be anybody's
        candidates = [c for c in rivals if c.header == "original"] or [c for c in rivals if c.header == "text"]
        if len(candidates) > 1:
            candidates = [column for column in candidates if is_generic(column.title)]
    return candidates[0] if len(candidates) == 1 else None


def _vendor(columns: Sequence[_Column], speech: Sequence[_Column]) -> _Column | None:
    """A column that says whose transcript each row is."""
    columns = [column for column in columns if column.filled]
    keys = [column for column in columns if column.header in _ID_HEADERS and not column.is_counter]
    keys = keys or [column for column in (*speech, *columns[:1]) if column.header in ("reference", "original", None)]
    has_repeats = bool(keys) and not keys[0].is_unique
    for column in sorted(columns, key=lambda column: column.header != "system"):
        if column.is_numeric or column.has_files or column.header in ("id", "recording", "speaker", "remark"):
            continue
        if len(set(column.filled)) > 200 or len(values := column.cells.unique()) > 200:
            continue
        is_named = means(column.title, "system", "hypothesis", "name") and not means(column.title, "name")
        known = sum(mentions(value, "vendor", "reference") for value in values)
        if (is_named and (has_repeats or known or len(values) == 1)) or (known * 2 >= len(values) and has_repeats):
            return column
    return None


def _identifier(columns: Sequence[_Column], first: _Column, is_long: bool, is_whole: bool) -> _Column | None:
    """By its header or its file names, or else the first column. In a long table, ids recur for each vendor."""
    named = [
        column
        for column in columns
        if column.filled
        and (
            column.has_files
            or (column.header in _ID_HEADERS and means(column.title, *_ID_HEADERS, "name"))
            or (column.header in ("id", "recording") and column.is_unique and not is_vendor_like(column.title))
        )
    ]
    is_label = first.header is None or means(first.title, "name") or first.title in ("#", "№")
    if not named and first in columns and first.filled and is_label and (first.is_unique or is_long):
        is_measured = first.is_numeric and not all(cell.isdecimal() for cell in first.filled)
        # A table that holds both sides needs no ids, so a few distinct words, such as "low" and "high", are none.
        is_wordy = len(first.filled) < 20 and not any(re.search(r"\d", cell) for cell in first.filled)
        return None if is_measured or (is_whole and is_wordy and not is_long) else first
    return max(
        named,
        key=lambda c: (
            c.is_unique != is_long,
            not c.is_counter,
            c.header != "segment",
            c.variety > 0.1,
            c.has_files,
            c.header == "id",
        ),
        default=None,
    )


def _other(column: _Column, has_speech: bool) -> Row:
    if not column.cells.ne("").any():
        return Row(LEFT_OUT, reason="It is empty.")
    if column.header == "measure" and mentions(column.title, "vendor", "hypothesis", *["result"] * has_speech):
        return Row(LEFT_OUT, reason="It holds figures about a transcript, not about the recording.")
    if column.header == "id" and column.is_counter:
        return Row(LEFT_OUT, reason="It only numbers the rows.")
    return Row(CONDITION, reason="It describes the recordings.")
