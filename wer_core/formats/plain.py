"""Plain text."""

from __future__ import annotations

from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source


def read(source: Source) -> Reading:
    if source.options.lines == "utterances":
        lines = source.text.rstrip().split("\n")
        numbered = {str(number): line.strip() for number, line in enumerate(lines, 1)}
        return Reading("Plain text", speech(numbered), lines="utterances", ordered=True)
    return Reading("Plain text", speech(source.text.strip()), lines="recording")
