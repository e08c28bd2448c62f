"""Reads each file once, and decides what it is for."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from threading import Lock

from cachetools import LRUCache, cached

from wer_core import formats
from wer_core.formats.reading import AUDIO, Lines, Reading, ReadOptions
from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.headers import means, mentions, role_of
from wer_core.intake.choices import CHECKLIST, CONDITIONS, FACTS, IGNORED, TERMS, TRANSCRIPT, Choices, chosen
from wer_core.intake.names import parts_of, stretches
from wer_core.problems import InputError
from wer_core.wording import listing, plural

UNREADABLE = "Unreadable"  # as `Reading.format`; the cause is its `failure`
_CACHE_BYTES = 256 << 20
_MOST_LISTED = 10  # files that hold no speech


@dataclass(frozen=True, eq=False)
class File:
    path: str
    data: bytes
    options: ReadOptions
    reading: Reading
    role: str = TRANSCRIPT

    def with_lines(self, lines: Lines) -> File:
        """Plain text, read another way."""
        if self.reading.lines in (None, lines):
            return self
        return replace(self, reading=_read(self.path, self.data, replace(self.options, lines=lines)).reading)


def read_files(files: Mapping[str, bytes], choices: Choices) -> list[File]:
    read = [_read(path, data, ReadOptions(chosen(choices.encodings, path))) for path, data in files.items()]
    stems = Counter(parts_of(path)[-1].lower() for path in files)
    has_reference = any(mentions(part, "reference") for path in files for part in parts_of(path))
    sizes = Counter(chosen(choices.sides, path) for path in files)

    def role(file: File) -> str:
        side = chosen(choices.sides, file.path)
        is_given = file.path in choices.sides or (side and sizes[side] == 1)
        return file.reading.companion or (TRANSCRIPT if is_given else _role(file, stems, has_reference))

    return [replace(file, role=chosen(choices.roles, file.path) or role(file)) for file in read]


def reading_warnings(files: Sequence[File]) -> Iterator[str]:
    failed = [file for file in files if file.reading.failure]
    for file in failed[:_MOST_LISTED]:
        state = "cannot be read" if file.reading.format == UNREADABLE else "holds no transcript"
        yield f"{file.path} {state}: {file.reading.failure}"
    if len(failed) > _MOST_LISTED:
        yield f"{plural(len(failed) - _MOST_LISTED, 'more file')} cannot be read or hold no transcript."
    for file in files:
        if file.role == CONDITIONS and not file.reading.tables and not file.reading.failure:
            yield f"{file.path} gives no conditions, as it is not a table with ids and at least one more column."
    guessed: dict[str, list[str]] = {}
    for file in files:
        encoding = file.reading.encoding
        if encoding and not file.options.encoding and not encoding.startswith(("ascii", "utf")):
            guessed.setdefault(formats.ENCODINGS[encoding], []).append(file.path)
    for name, paths in guessed.items():
        yield (
            f"The encoding of {listing(paths, 4)} was guessed to be {name}. If letters look wrong, choose another "
            "encoding, or save as UTF-8."
        )


@cached(LRUCache(_CACHE_BYTES, getsizeof=lambda file: len(file.data) + 1000), lock=Lock())
def _read_transcript(path: str, data: bytes, options: ReadOptions) -> File:
    try:
        return File(path, data, options, formats.read(path, data, options))
    except InputError as error:
        return File(path, data, options, Reading(UNREADABLE, failure=str(error).removeprefix(f"{path}: ")))


def _read(path: str, data: bytes, options: ReadOptions) -> File:
    if AUDIO_SUFFIX.search(path):  # kept out of the cache, which it would fill
        return File(path, data, options, Reading("Audio", companion=AUDIO))
    return _read_transcript(path, data, options)


def _role(file: File, stems: Counter[str], has_reference: bool) -> str:
    reading = file.reading
    titles = [str(title) for table in reading.tables.values() for title in table]
    *folders, stem = parts_of(file.path)
    if titles and (role := _table_role(titles, stem, has_reference)):
        return role
    if means(stem, "readme"):
        return IGNORED
    is_list = folders and means(folders[-1], "term") and len(stems) > 1
    if (is_list or _stands_alone(stem, "term", stems)) and _is_list(file):
        return TERMS
    return IGNORED if reading.sides and means(stem, "remark") and _stands_alone(stem, "remark", stems) else TRANSCRIPT


def _table_role(titles: list[str], stem: str, has_reference: bool) -> str | None:
    roles = [role_of(title) for title in titles]
    if any(means(title, "fact", "text", "name") and mentions(title, "fact") for title in titles):
        return None if "vendor" in roles else FACTS
    if any(role in ("reference", "vendor", "hypothesis") for role in roles):
        return None
    if mentions(stem, "conditions"):  # a data set's metadata.csv may also be all there is of the reference
        return CONDITIONS if has_reference or not any(map(_names_speech, titles)) else None
    if "text" in roles:
        return None
    if "term" in roles and (mentions(stem, "term") or not {"id", "recording"} & set(roles)):
        return TERMS
    return FACTS if "fact" in roles else CHECKLIST if "instruction" in roles else None


def _names_speech(title: str) -> bool:
    return means(title, "reference", "text", "hypothesis", "vendor")


def _stands_alone(stem: str, word: str, stems: Counter[str]) -> bool:
    """Whether the name has this meaning, and is not that of a recording, which other files would share."""
    if not mentions(stem, word) or mentions(stem, "reference", "vendor", "hypothesis") or stems[stem.lower()] > 1:
        return False
    return not any(stem.lower() == part for other in stems for part, rest in stretches(other) if rest)


def _is_list(file: File) -> bool:
    if file.reading.tables:
        return not any(_names_speech(str(title)) for table in file.reading.tables.values() for title in table)
    head = file.data[:4000]
    return file.reading.lines is not None and head.count(b" ") <= 4 * (head.count(b"\n") + head.count(b",") + 1)
