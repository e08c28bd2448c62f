"""The parts of file names and ids."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.headers import means, mentions

_AUDIO = AUDIO_SUFFIX.pattern.removesuffix("+$")
# Written for both Python's and Arrow's regular expressions.
EXTENSIONS = (
    r"(?i)(?:\.(?:txt|text|jsonl?|ndjson|srt|vtt|nlp|[ct]sv|xls[xmb]?|ods|parquet|docx?|rtf|pdf|md|xml|stm|ctm|trn|rttm"
    rf"|lab|trans|seglst|norm|wer_tag)|{_AUDIO})+$"
)
SEPARATORS = " _-.,()[]"
_ANY_EXTENSION = re.compile(f"{EXTENSIONS}|{_AUDIO}(?=[._ -])")  # also the inner one of "call1.wav.google"
_WORD = re.compile(r"[^\W_]+")
_FILLER = re.compile(r"(?i)data|dataset|out|raw|json|txt|srt|vtt|ctm|nlp|docx|csv|tsv")
_MOST_WORDS = 24

SURE = 4  # the `reference_rank` of "reference" itself


def parts_of(path: str) -> tuple[str, ...]:
    """The folders, then the name without its extensions."""
    *folders, name = unicodedata.normalize("NFC", path).split("/")
    return *map(str.strip, folders), _ANY_EXTENSION.sub("", name).strip() or name


def stretches(name: str) -> Iterator[tuple[str, str]]:
    """Each run of whole words, and what is left of the name without it."""
    yield name, ""
    words = list(_WORD.finditer(name))[:_MOST_WORDS]
    starts = dict.fromkeys([0, *(word.start() for word in words)])
    stops = {*(word.end() for word in words), *(gap.start() for gap in re.finditer("[ _.-]", name[:200])), len(name)}
    for start in starts:
        for stop in sorted(stop for stop in stops if 0 < stop - start < len(name)):
            rest = filter(None, (name[:start].strip(SEPARATORS), name[stop:].strip(SEPARATORS)))
            yield name[start:stop], "_".join(rest)


def ends(name: str, most: int = 3) -> Iterator[tuple[str, str]]:
    """Each suffix and prefix of up to `most` words, longest first, and the rest of the name."""
    words = list(_WORD.finditer(name))
    for count in range(min(most, len(words) - 1), 0, -1):
        start, stop = words[-count].start(), words[count - 1].end()
        yield name[start:].strip(SEPARATORS), name[:start].rstrip(" _-.,([")
        yield name[:stop].strip(SEPARATORS), name[stop:].lstrip(" _-.,)]")


def is_generic(name: str) -> bool:
    """Whether a name such as "transcripts" or "asr output" fails to say whose text it is."""
    return bool(_FILLER.fullmatch(name)) or means(name, "text", "hypothesis", "system", "recording")


def is_vendor_like(name: str) -> bool:
    return mentions(name, "vendor", "hypothesis", "system")


def is_reference_marker(name: str) -> bool:
    """Whether a name says "reference" and no more, unlike "reference v2" or "manual review"."""
    return mentions(name, "reference") and means(name, "reference", "text", "original")


def reference_rank(name: str) -> int:
    """How surely a name marks the reference, up to SURE. "human" may also be a transcription service under test."""
    if not mentions(name, "reference"):
        return 0
    return (1 if mentions(name, "human") else 3) + is_reference_marker(name)


def trimmed(name: str) -> str:
    """ "google" from "google_transcripts", but "asr_1" as it is."""
    for end, rest in ends(name):
        if means(end, "text", "hypothesis") and re.search(r"[^\W\d_]{3}", rest) and not is_generic(rest):
            return trimmed(rest)
    return name
