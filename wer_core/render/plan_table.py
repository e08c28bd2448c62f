"""The plan in plain words, as the Upload page, the command line and the report show it."""

from __future__ import annotations

from collections import defaultdict

import pandas as pd

from wer_core.formats.reading import REFERENCE
from wer_core.intake import Intake
from wer_core.intake.plan import CONDITIONS, LEFT_OUT, TRANSCRIPT, Key
from wer_core.wording import listing, quoted

TITLES = {
    "file": "File",
    "sheet": "Sheet",
    "column": "Column",
    "role": "Used as",
    "side": "Whose",
    "recording": "Recording",
    "reason": "Why",
    "format": "Format",
    "stripped": "Not scored in it",
}
_MOST_SENTENCES = 12


def plan_table(found: Intake) -> pd.DataFrame:
    """A row per file, sheet and column, in the order of `found.rows`."""
    has_columns = {key.home for key in found.rows if key.column} | {Key(key.path) for key in found.rows if key.sheet}
    conditions = {table.key for table in found.tables if not table.titles(REFERENCE, TRANSCRIPT)}
    rows = []
    for key, row in found.rows.items():
        reading, role, reason = found.readings[key.path], row.role, row.reason
        label = REFERENCE if role == REFERENCE and not row.side else row.side
        label = label or (found.rows[key.home].side if role == TRANSCRIPT else "")
        if key in has_columns and role == TRANSCRIPT:
            role, label = CONDITIONS if key in conditions else "table", ""
            reason = reason or "See its sheets."
        elif role in (TRANSCRIPT, REFERENCE) and label:
            role = REFERENCE if label == found.reference else TRANSCRIPT
        side = found.sides[label].name if label in found.sides else label
        about = (reading.format, "; ".join(reading.stripped)) if key == (key.path, "", "") else ("", "")
        rows.append((*key, role, side, row.recording, reason or "It is not settled yet.", *about))
    return pd.DataFrame(rows, columns=list(TITLES), dtype="str")


def plan_summary(found: Intake) -> pd.DataFrame:
    """For print: the plan with the rows of one use and reason put together."""
    table = plan_table(found).assign(what=[quoted(key.column) if key.column else str(key) for key in found.rows])
    names = table.groupby(["role", "side", "reason"], sort=False)["what"].agg(lambda own: listing(own.unique(), 3))
    return names.reset_index()[["what", "role", "side", "reason"]].rename(columns={"what": "File or column", **TITLES})


def left_out_sentences(found: Intake) -> list[str]:
    """What is left out, a sentence per reason, except where a warning names it already."""
    names: dict[str, list[str]] = defaultdict(list)
    warned = " ".join(found.warnings)
    for key, row in found.rows.items():
        if row.role == LEFT_OUT and not (f"{key} is left out" in warned or f"{key} cannot be read" in warned):
            is_whole_table = key.column and row.reason.startswith("Replaced")
            names[row.reason].append(
                f"the column {quoted(key.column)}" if key.column and not is_whole_table else str(key)
            )
    sentences = [f"Left out: {listing(dict.fromkeys(own), 4)}. {reason}" for reason, own in names.items()]
    if more := sum(map(len, list(names.values())[_MOST_SENTENCES:])):
        sentences[_MOST_SENTENCES:] = [f"Left out: {more:,} more, as “Files as read” on the page and --json show."]
    return sentences
