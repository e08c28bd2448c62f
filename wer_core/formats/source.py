"""A file on its way to a reader, decoded at most once."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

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

HEAD_CHARACTERS = 65_536


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes
    options: ReadOptions

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @cached_property
    def encoding(self) -> str:
        import chardet

        encoding = (
            self.options.encoding
            or chardet.detect(self.data, include_encodings=ENCODINGS, max_bytes=len(self.data) + 1, compat_names=False)[
                "encoding"
            ]
        )
        if encoding is None:
            raise InputError("it is not text, nor a kind of document that WER Lens reads.")
        return encoding

    @cached_property
    def text(self) -> str:
        """With "\\n" for every line end, and without byte-order marks, which joined files also have inside."""
        text = self.decode("strict").replace("\ufeff", "")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def decode(self, errors: str) -> str:
        try:
            return self.data.decode(self.encoding, errors)
        except (UnicodeError, LookupError) as error:
            raise InputError(f"it cannot be read as {self.encoding} text. Choose another encoding.") from error

    @cached_property
    def head(self) -> list[str]:
        """The first lines that are not blank, trimmed: enough to tell the format by."""
        lines = self.text[:HEAD_CHARACTERS].split("\n", 400)
        whole = lines[:-1] if len(lines) > 400 or (len(self.text) > HEAD_CHARACTERS and len(lines) > 1) else lines
        return [line.strip() for line in whole if line.strip()]
