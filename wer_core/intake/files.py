"""Reads each file once for as long as it is in use."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from propcache.api import cached_property

from wer_core import formats
from wer_core.formats.reading import Lines, Reading, ReadOptions
from wer_core.intake.choices import CONDITIONS, TRANSCRIPT, Choices, chosen
from wer_core.intake.names import parts_of
from wer_core.problems import InputError
from wer_core.wording import listing, plural

UNREADABLE = "Unreadable"  # as `Reading.format`; the cause is its `failure`
_MOST_LISTED = 10  # files that hold no speech


class Upload:
    """A file as it was given, with every reading made of it."""

    def __init__(self, path: str, data: bytes) -> None:
        self.path, self.data, self.parts = path, data, parts_of(path)
        self._readings: dict[ReadOptions, Reading] = {}

    def read(self, options: ReadOptions) -> Reading:
        if options not in self._readings:
            try:
                self._readings[options] = formats.read(self.path, self.data, options)
            except InputError as error:
                self._readings[options] = Reading(UNREADABLE, failure=str(error).removeprefix(f"{self.path}: "))
        return self._readings[options]


# Lets the next intake of a project find the uploads of the last one, by path and the identity of the bytes.
# It keeps nothing alive: the text of an evaluation goes with its last intake.
_IN_USE: WeakValueDictionary[tuple[str, int], Upload] = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class File:
    """An upload as one intake reads and uses it."""

    upload: Upload
    options: ReadOptions
    role: str = TRANSCRIPT

    @property
    def path(self) -> str:
        return self.upload.path

    @property
    def parts(self) -> tuple[str, ...]:
        """The folders, then the name without its extensions."""
        return self.upload.parts

    @cached_property
    def reading(self) -> Reading:
        return self.upload.read(self.options)

    def with_lines(self, lines: Lines) -> File:
        """Plain text, read another way."""
        return (
            self if self.reading.lines in (None, lines) else replace(self, options=replace(self.options, lines=lines))
        )

    def with_channels_merged(self) -> File:
        return replace(self, options=replace(self.options, merge_channels=True)) if self.reading.by_channel else self


def files_of(given: Mapping[str, bytes], choices: Choices) -> list[File]:
    return [File(_upload(path, data), ReadOptions(chosen(choices.encodings, path))) for path, data in given.items()]


def _upload(path: str, data: bytes) -> Upload:
    return _IN_USE.get((path, id(data))) or _IN_USE.setdefault((path, id(data)), Upload(path, data))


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
