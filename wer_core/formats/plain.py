"""Plain text: one wrapped recording, an utterance per line, or Kaldi's id and words per line."""

from __future__ import annotations

import re
from itertools import pairwise

from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import AUDIO_SUFFIX, by_id

_ID = re.compile(r"(?=.*[\d_])[^\W][\w./\\@+-]*(?<![./-])")
_SPOKEN_NUMBER = re.compile(r"[\d.]+(?:st|nd|rd|th|s|-[^\W\d]+)?")
# "B12", "A1c" or "COVID-19". An id has a longer or padded number, or else a word in lower case.
_SPOKEN_CODE = re.compile(
    r"(?:[a-z]|[A-Z][A-Za-z]{0,3}|[A-Z]{5}|\d[A-Z]?)-?[1-9]\d?(?:[A-Za-z]{1,2}\d?)?|\d[A-Za-z]{1,3}"
)


def read(source: Source) -> Reading:
    lines = source.options.lines or ("ids" if _has_ids(source) else "recording")
    if lines == "utterances":
        # A blank line keeps its place: it is what a recognizer writes for a clip in which it heard nothing.
        text = source.text.rstrip()
        numbered = {str(number): line.strip() for number, line in enumerate(text.split("\n"), 1)}
        blank_ending = max(source.text.count("\n", len(text)) - 1, 0)
        return Reading("Plain text", speech(numbered), lines=lines, ordered=True, blank_ending=blank_ending)
    if lines == "ids":
        rows = filter(None, (line.split(None, 1) for line in source.text.split("\n")))
        return Reading("Kaldi text", speech(by_id((row[0], "".join(row[1:]).strip()) for row in rows)), lines=lines)
    return Reading("Plain text", speech(source.text.strip()), lines=lines)


def _has_ids(source: Source) -> bool:
    """Nothing marks an id, so this takes the first tokens for ids only where they cannot well be speech."""
    firsts = [line.split(None, 1)[0] for line in source.head]
    name = source.base_name.lower()
    is_named_so = name.endswith(".trans.txt") or re.fullmatch(r"text(?:[_-]\w+)?", name) is not None
    if not firsts or len(set(firsts)) < len(firsts) * 2 / 3:
        return False
    if all(
        (_ID.fullmatch(first) and not _SPOKEN_NUMBER.fullmatch(first)) or AUDIO_SUFFIX.search(first) for first in firsts
    ):
        if all(map(_SPOKEN_CODE.fullmatch, firsts)) and not is_named_so:
            return len(firsts) > 1 and _count_from_one(firsts)
        return len(firsts) > 1 or is_named_so or re.search(r"_|\d-\d+-\d|^utt", firsts[0]) is not None
    if len(set(firsts)) < len(firsts) or len(firsts) < 2 or all(len(line.split()) == 1 for line in source.head):
        return False
    if is_named_so or all(
        line[len(first) :][:1] in ("\t", "") for first, line in zip(firsts, source.head, strict=True)
    ):
        return True
    if all(first.isdecimal() and len(first) < 20 for first in firsts):
        is_padded = len(set(map(len, firsts))) == 1 and (min(firsts).startswith("0") or len(firsts[0]) > 4)
        return is_padded or (len(firsts) > 2 and sorted(map(int, firsts)) == list(range(1, len(firsts) + 1)))
    return len(firsts) > 2 and all(len(a + b) == 2 and ord(b) - ord(a) == 1 for a, b in pairwise(sorted(firsts)))


def _count_from_one(codes: list[str]) -> bool:
    """As "S1", "S2" and "S3" do, in any order."""
    prefix = codes[0].rstrip("0123456789")
    return set(codes) == {f"{prefix}{number}" for number in range(1, len(codes) + 1)}
