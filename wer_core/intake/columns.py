"""The role of each column of a table, from its header and a sample of its cells."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd
import regex
from propcache.api import cached_property

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions, role_of
from wer_core.intake.choices import IGNORED, TRANSCRIPT
from wer_core.intake.likeness import ALIKE, mean_likeness
from wer_core.intake.matching import are_distinct
from wer_core.intake.names import EXTENSIONS, is_generic, is_vendor_like, reference_rank
from wer_core.rules import UNSPACED

# A column's role is one of these, REFERENCE, TRANSCRIPT or IGNORED.
ID, VENDOR, CONDITION = "id", "vendor", "condition"

_SPEECH_HEADERS = ("reference", "original", "text", "hypothesis", "vendor")
_ID_HEADERS = ("id", "recording", "segment")
_SAMPLE = 300
_WORD = regex.compile(rf"[{UNSPACED}]{{1,2}}|[^\s{UNSPACED}]+")
_NUMBER = re.compile(r"[-+]?[\d.,:%]+")


@dataclass(eq=False)
class _Column:
    title: str
    cells: pd.Series
    sample: list[str]

    def __post_init__(self) -> None:
        self.header = role_of(self.title)
        self.filled = [cell for cell in self.sample if cell]
        count = len(self.filled) or 1
        self.words = sum(len(_WORD.findall(cell[:2000])) for cell in self.filled) / count
        self.variety = len(set(self.filled)) / count
        self.is_numeric = sum(bool(_NUMBER.fullmatch(cell)) for cell in self.filled) > 0.8 * count
        self.has_files = sum(bool(re.search(EXTENSIONS, cell[-20:])) for cell in self.filled) > 0.8 * count

    @cached_property
    def is_unique(self) -> bool:
        return self.variety == 1 and are_distinct(self.cells[self.cells != ""])

    @property
    def is_counter(self) -> bool:
        return self.cells.head(20).tolist() == [str(row + 1) for row in range(min(20, len(self.cells)))]


def column_roles(table: pd.DataFrame, chosen: Mapping[str, str], holds_speech: bool | None) -> dict[str, str]:
    """`holds_speech` is what the file's name or the user says of the table, if anything."""
    sample = table.iloc[:: max(1, len(table) // _SAMPLE)]
    every = [_Column(str(title), table[title], sample[title].tolist()) for title in table]
    roles = {title: role for title, role in chosen.items() if title in table}
    speech = [] if holds_speech is False else _speech(every, roles, bool(holds_speech))
    speech = _without_ids(speech, roles, bool(holds_speech))
    if REFERENCE not in roles.values() and (reference := _reference([c for c in speech if c.title not in roles])):
        roles[reference.title] = REFERENCE
    roles = {column.title: TRANSCRIPT for column in speech} | roles

    def free() -> list[_Column]:
        return [column for column in every if column.title not in roles and column.filled]

    vendor = None
    transcripts = [title for title, role in roles.items() if role == TRANSCRIPT]
    if VENDOR not in roles.values() and len(transcripts) == 1 and not mentions(transcripts[0], "vendor"):
        vendor = _vendor(free(), speech)
        roles |= {vendor.title: VENDOR} if vendor else {}
    if ID not in roles.values() and (identifier := _identifier(free(), every[0], roles)):
        roles[identifier.title] = ID
    return {
        column.title: roles.get(column.title, CONDITION if _is_condition(column, bool(speech)) else IGNORED)
        for column in every
    }


def _speech(columns: Sequence[_Column], roles: Mapping[str, str], is_expected: bool) -> list[_Column]:
    given = [column for column in columns if roles.get(column.title) in (REFERENCE, TRANSCRIPT)]
    open_ = [column for column in columns if column.title not in roles and not column.has_files]
    named = [column for column in open_ if column.header in _SPEECH_HEADERS and column.filled]
    if any(column.words >= 4 for column in named):  # then a "Reference" of single words is a ticket number
        named = [column for column in named if column.header != "reference" or column.words > 1.2]
        open_ = [column for column in open_ if column.header != "reference" or column in named]
    plainly = [column for column in named if means(column.title, *_SPEECH_HEADERS)]
    sure = [c for c in named if not c.is_numeric and (c.words >= 2 or c in plainly or is_expected)]
    # Digits may be speech too.
    sure += [c for c in plainly if c.is_numeric and (is_expected or (c.header == "reference" and len(open_) > 2))]
    unnamed = [c for c in open_ if c.header in (None, "system", "recording") and not c.is_numeric]
    wordy = [c for c in unnamed if c.words >= (1 if is_expected else 3) and c.variety > 0.5]
    if not given and not sure:
        # Among other facts about recordings, a lone column of prose is one more of them.
        others = [c for c in open_[1:] if c not in wordy and c.header not in ("measure", "duration", *_ID_HEADERS)]
        is_pair = any(mean_likeness(a.sample, b.sample) >= ALIKE for a in wordy for b in wordy if a is not b)
        if not wordy or (others and not is_pair and not is_expected):
            return []
    model = max(given or sure or wordy, key=lambda c: (c.header == "reference" and c in plainly, c in plainly, c.words))
    found: list[_Column] = []
    for before, column in zip([None, *columns], columns, strict=False):
        if column is model or column in given or (column in open_ and _is_speech(column, model, before in found)):
            found.append(column)
    return found


def _without_ids(speech: list[_Column], roles: Mapping[str, str], is_expected: bool) -> list[_Column]:
    """Clips are often named after what is said in them, so a column of ids can read just like the reference.

    Under "utterance" or "recording" it may also be the reference, unless another column or the table's name says more.
    """
    ids = [column for column in speech if column.title not in roles and means(column.title, *_ID_HEADERS, "name")]
    others = [column for column in speech if column not in ids]
    is_settled = is_expected or REFERENCE in roles.values() or _reference(speech) is not None
    return [c for c in speech if c in others or not (is_settled or mentions(c.title, "file"))] if others else speech


def _is_speech(column: _Column, model: _Column, follows_speech: bool) -> bool:
    """`model` is a column that surely is."""
    if not column.filled:
        return column.header == "vendor"
    is_id = column.header == "id" and means(column.title, *_ID_HEADERS)  # "call id", however its cells read
    if column.header == "measure" or is_id:
        return False
    if column.is_numeric and not model.is_numeric:
        return False
    is_named = column.header in _SPEECH_HEADERS
    if mean_likeness(column.sample, model.sample) >= ALIKE and (is_named or follows_speech or not model.is_numeric):
        return is_named or column.header in (None, "system") or (column.words >= 2 and column.header != "remark")
    # A recognizer may be very bad, or write another script.
    is_comparable = column.words >= model.words / 3 and column.variety >= model.variety / 2
    if is_named:
        is_plain = means(column.title, "hypothesis", "text") and column.variety >= model.variety * 0.9
        return is_comparable or is_plain or means(column.title, "vendor", "reference")
    return (
        column.header in (None, "system")
        and is_comparable
        and max(1.5 if follows_speech else 3, model.words * 0.6) <= column.words
    )


def _reference(speech: Sequence[_Column]) -> _Column | None:
    """The one column that the headers single out."""
    named = [column for column in speech if column.header == "reference"]
    if named:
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


def _identifier(columns: Sequence[_Column], first: _Column, roles: Mapping[str, str]) -> _Column | None:
    is_long, is_whole = VENDOR in roles.values(), {REFERENCE, TRANSCRIPT} <= set(roles.values())
    named = [
        column
        for column in columns
        if column.has_files
        or (column.header in _ID_HEADERS and means(column.title, *_ID_HEADERS, "name"))
        or (column.header in ("id", "recording") and column.is_unique and not is_vendor_like(column.title))
    ]
    is_label = first.header is None or means(first.title, "name")
    if not named and first in columns and is_label and (first.is_unique or is_long):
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


def _is_condition(column: _Column, has_speech: bool) -> bool:
    """Not a figure about one vendor, such as "google_wer", nor the rows' numbers."""
    is_result = column.header == "measure" and mentions(column.title, "vendor", "hypothesis", *["result"] * has_speech)
    return bool(column.cells.ne("").any()) and not is_result and not (column.header == "id" and column.is_counter)
