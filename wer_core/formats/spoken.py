"""The spoken text of a file, for a person to check."""

from __future__ import annotations

from wer_core.formats.reading import HYPOTHESIS, Reading
from wer_core.problems import InputError


def spoken_lines(reading: Reading) -> list[str]:
    """A line per recording. Of a file with several sides, it is the recognizer's."""
    if reading.failure:
        raise InputError(f"It holds no transcript: {reading.failure}")
    side = reading.sides.get(HYPOTHESIS) or list(reading.sides.values())[-1]
    return [" ".join((text or "").split()) for text in side.texts.to_pylist()]
