"""Tables with a role for each column."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means
from wer_core.intake.choices import CONDITIONS, IGNORED, TRANSCRIPT, Choices, Remarks, chosen
from wer_core.intake.columns import VENDOR, column_roles
from wer_core.intake.files import File
from wer_core.intake.names import is_generic, is_vendor_like, reference_rank, trimmed
from wer_core.wording import quoted_listing


@dataclass(frozen=True, eq=False)
class Table:
    path: str
    sheet: str  # empty in a file of one table
    frame: pd.DataFrame
    roles: Mapping[str, str]

    @property
    def name(self) -> str:
        return table_name(self.path, self.sheet)

    def titles(self, *roles: str) -> list[str]:
        return [title for title, role in self.roles.items() if role in roles]

    @property
    def holds_speech(self) -> bool:
        return bool(self.titles(REFERENCE, TRANSCRIPT))


def table_name(path: str, sheet: str) -> str:
    return f"{path}, sheet {sheet}" if sheet else path


def tables_in(files: Sequence[File], choices: Choices, remarks: Remarks) -> list[Table]:
    tables: list[Table] = []
    homes = {file.parts[:-1] for file in files if file.reading.sides and file.role == TRANSCRIPT}
    for file in files:
        for sheet, frame in file.reading.tables.items() if file.role in (TRANSCRIPT, CONDITIONS) else ():
            sheet = sheet if len(file.reading.tables) > 1 else ""
            # A table among a side's other files is more likely about them than one of them.
            is_among_files = file.parts[:-1] in homes and file.path not in choices.sides
            names = [sheet] if sheet else file.parts[-1 if is_among_files else -2 :]
            side = chosen(choices.sides, file.path)
            holds_speech = None
            if file.role == CONDITIONS or means(sheet, "conditions", "readme", "remark"):
                holds_speech = False
            elif (side and not is_among_files) or any(is_vendor_like(n) or reference_rank(n) for n in names):
                holds_speech = len(frame.columns) <= 2 or None
            roles = column_roles(frame, choices.columns.get(table_name(file.path, sheet), {}), holds_speech)
            table = Table(file.path, sheet, frame, roles)
            if len(frame) and (empty := [t for t in table.titles(IGNORED) if (frame[t] == "").all()]):
                remarks.notes.append(f"{table.name} has nothing under {quoted_listing(empty)}.")
            is_whole = not side and table.titles(REFERENCE) and any(map(side_of, table.titles(TRANSCRIPT, VENDOR)))
            if is_whole and (twin := next((other for other in tables if other.frame.equals(frame)), None)):
                remarks.notes.append(f"{table.name} repeats {twin.name}, and is left out.")
            else:
                tables.append(table)
    return tables


def side_of(title: str) -> str:
    """The vendor that a header names, if any."""
    return "" if is_generic(title) and not means(title, "system") else trimmed(title)
