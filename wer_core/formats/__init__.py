"""Bytes to transcripts: one module per family of formats."""

from wer_core.formats.archives import load, unpack
from wer_core.formats.reading import Reading, ReadOptions
from wer_core.formats.registry import read
from wer_core.formats.source import ENCODINGS
from wer_core.formats.spoken import spoken_lines

__all__ = ["ENCODINGS", "ReadOptions", "Reading", "load", "read", "spoken_lines", "unpack"]
