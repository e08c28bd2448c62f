"""The spoken text of a file, for a person to check."""

from __future__ import annotations

import pandas as pd

from wer_core import headers
from wer_core.formats.reading import HYPOTHESIS, REFERENCE, SPEAKER_TIMES, Reading
from wer_core.problems import InputError


def spoken_lines(reading: Reading) -> list[str]:
    """A line per recording. Where a file has several sides, it is the first recognizer's text."""
    if reading.failure:
        raise InputError(reading.failure)
    if reading.companion:
        words = ", but no words" if reading.companion == SPEAKER_TIMES else ""
        raise InputError(f"It is not a transcript: it holds {reading.companion}{words}.")
    if reading.sides:
        name = HYPOTHESIS if HYPOTHESIS in reading.sides else max(reading.sides, key=lambda side: side != REFERENCE)
        texts = reading.sides[name].texts.to_pylist()
    else:
        texts = [text for table in reading.tables.values() for text in _speech_column(table)]
    return [" ".join((text or "").split()) for text in texts]


def _speech_column(table: pd.DataFrame) -> list[str]:
    roles = {str(name): headers.role_of(str(name)) for name in table.columns}
    for wanted in (("hypothesis", "vendor"), ("text",), ("reference", "original")):
        for name, role in roles.items():
            if role in wanted:
                return table[name].tolist()
    words = {name: len(" ".join(table[name].head(100)).split()) for name in reversed(roles)}
    return table[max(words, key=words.__getitem__)].tolist()
