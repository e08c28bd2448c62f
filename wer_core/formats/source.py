"""A file on its way to a reader, decoded at most once."""

from __future__ import annotations

import io
import re
from dataclasses import dataclass
from posixpath import basename, splitext

from propcache.api import cached_property

from wer_core.formats.reading import ReadOptions
from wer_core.problems import InputError

# The detector chooses among these alone: left free, it misreads short files as rare code pages.
ENCODINGS = {
    "ascii": "ASCII",
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte-order mark",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252 (Western)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "gb18030": "GBK (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
}

_CONTROL_CODE = re.compile(r"\x1b\[[\d;]*m|[\0\x1a]")  # a terminal's colours, padding, and DOS's end of file
_HEAD_CHARACTERS, _HEAD_LINES = 16_384, 400


def detect_encoding(data: bytes) -> str | None:
    """One of `ENCODINGS`, or None for bytes that are not text."""
    import chardet

    # The library takes a terminal's colours, DOS's end of file and CHAT's time marks for signs of binary data.
    data = data.replace(b"\x1b", b" ").replace(b"\x1a", b" ").replace(b"\x15", b" ")
    return chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1, compat_names=False)["encoding"]


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes
    options: ReadOptions
    is_document: bool = False  # the text of a word processor's file, a line per paragraph
    headings: frozenset[int] = frozenset()  # the lines, from 0, that it styles as a title or a heading

    @property
    def base_name(self) -> str:
        return basename(self.name)

    @cached_property
    def suffix(self) -> str:
        return splitext(self.name)[1].lower()

    @cached_property
    def encoding(self) -> str:
        if (encoding := self.options.encoding or detect_encoding(self.data)) is None:
            raise InputError("it is not text, nor a kind of document that WER Lens reads.")
        return encoding

    @cached_property
    def text(self) -> str:
        """With "\\n" for every line end, and without byte-order marks, which joined files also have inside."""
        try:
            text = self.data.decode(self.encoding).replace("\ufeff", "")
        except (UnicodeError, LookupError) as error:
            raise InputError(f"it cannot be read as {self.encoding} text. Choose another encoding.") from error
        text = io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)
        if text.startswith("```") and text.rstrip().endswith("\n```"):  # copied from a chat
            text = text.rstrip().removesuffix("```").partition("\n")[2]
        return _CONTROL_CODE.sub("", text) if "\x1b" in text or "\0" in text or "\x1a" in text else text

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, trimmed: enough to tell the format by."""
        end = self.text.find("\n", _HEAD_CHARACTERS)
        lines = self.text[: end if end >= 0 else None].split("\n", _HEAD_LINES)[:_HEAD_LINES]
        return [line.strip() for line in lines if line.strip()]
