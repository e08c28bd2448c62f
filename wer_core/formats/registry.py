"""Which reader a file goes to."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from wer_core import limits
from wer_core.formats import (
    audacity,
    delimited,
    documents,
    elan,
    fairseq,
    json_files,
    nist_files,
    others,
    parquet,
    plain,
    praat,
    rev_nlp,
    structured,
    subtitles,
    talkbank,
    turns,
    workbooks,
)
from wer_core.formats.archives import document_parts, naming
from wer_core.formats.layout import MARKDOWN_SUFFIXES
from wer_core.formats.reading import Reading, ReadOptions, first_reading
from wer_core.formats.source import Source
from wer_core.formats.vendors.whisper import repair_cpp
from wer_core.memory import without_collection
from wer_core.problems import InputError

# A reader returns None for a file that is not its own. The first to answer wins, and plain text takes the rest.
Reader = Callable[[Source], Reading | None]

BINARY_READERS: tuple[Reader, ...] = (
    others.read_binary,
    parquet.read,
    workbooks.read,
)
TEXT_READERS: tuple[Reader, ...] = (
    rev_nlp.read,
    others.read_error_page,
    json_files.read,
    subtitles.read,
    praat.read,
    elan.read,
    talkbank.read,
    audacity.read,
    delimited.read,
    nist_files.read_rttm,
    nist_files.read_ctm,
    nist_files.read_stm,
    fairseq.read,
    nist_files.read_trn,
    structured.refuse,
    turns.read,
)

_AS_FOUND = ReadOptions()
_PACKED = (".docx", ".odt", ".xlsx", ".xlsm", ".ods", ".parquet")


def read(name: str, data: bytes, options: ReadOptions = _AS_FOUND) -> Reading:
    """Recognize a file by its content and read it. An InputError names the file and the cause."""
    with naming(name), without_collection():
        limits.check_size(len(data), limits.UPLOAD_BYTES)
        source = Source(name, repair_cpp(data), options)
        reading = first_reading(BINARY_READERS, source) or _document(source) or _text(source)
        for side in reading.sides.values():
            _check_words(side.texts)
        for table in reading.tables.values():
            for _, column in table.items():
                _check_words(pa.array(column))
        return reading


def _document(source: Source) -> Reading | None:
    parts = document_parts(source.data)
    if document := documents.open_document(source.data, parts):
        options = replace(source.options, encoding="utf-8")
        inner = Source("", document.text.encode(), options, is_document=True, headings=document.headings)
        reading = _text(inner)
        reading = (turns.read_table(inner, reading) if reading.lines is None else None) or reading
        return replace(reading, format=f"{document.kind} ({reading.format})", encoding=None)
    if parts or source.suffix in _PACKED:
        raise InputError("it is empty or damaged, or not a kind of document that WER Lens reads.")
    return None


def _text(source: Source) -> Reading:
    options = source.options
    if options.as_written and source.suffix in ("", ".txt", ".text", *MARKDOWN_SUFFIXES):
        reading = plain.read(replace(source, options=replace(options, lines=options.lines or "recording")))
    else:
        readers = (turns.read_table, *TEXT_READERS) if source.suffix in MARKDOWN_SUFFIXES else TEXT_READERS
        reading = first_reading(readers, source) or plain.read(source)
    return replace(reading, encoding=source.encoding)


def _check_words(texts: pa.Array) -> None:
    if texts.nbytes > 2 * limits.RECORDING_WORDS:
        for text in texts.filter(pc.greater(pc.binary_length(texts), 2 * limits.RECORDING_WORDS)):
            if len(text.as_py().split(None, limits.RECORDING_WORDS)) > limits.RECORDING_WORDS:
                raise InputError(f"a recording in it has more than {limits.RECORDING_WORDS:,} words, the limit.")
