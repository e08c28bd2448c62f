"""Which reader a file goes to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from wer_core import limits
from wer_core.formats import delimited, plain, rev_nlp, workbooks
from wer_core.formats.archives import naming
from wer_core.formats.reading import Reading, ReadOptions
from wer_core.formats.source import Source

# A reader returns None for a file that is not its own. The first to answer wins.
Reader = Callable[[Source], Reading | None]

BINARY_READERS: tuple[Reader, ...] = (workbooks.read,)
TEXT_READERS: tuple[Reader, ...] = (
    rev_nlp.read,
    delimited.read,
)


def read(name: str, data: bytes, options: ReadOptions = ReadOptions()) -> Reading:  # noqa: B008
    """Recognize a file by its content and read it. An InputError names the file and the cause."""
    with naming(name):
        limits.check_size(len(data), limits.UPLOAD_BYTES)
        source = Source(name, data, options)
        return _first(BINARY_READERS, source) or replace(
            _first(TEXT_READERS, source) or plain.read(source), encoding=source.encoding
        )


def _first(readers: tuple[Reader, ...], source: Source) -> Reading | None:
    return next(filter(None, (reader(source) for reader in readers)), None)
