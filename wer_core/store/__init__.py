"""Saved evaluations: a private folder that is written as the user works, and one file to hand to others."""

from wer_core.store.autosave import Autosave
from wer_core.store.bundle import SUFFIX, dumps, file_name, is_saved_file, loads, read
from wer_core.store.folder import ConflictError, Entry, Saved, Store

__all__ = [
    "SUFFIX",
    "Autosave",
    "ConflictError",
    "Entry",
    "Saved",
    "Store",
    "dumps",
    "file_name",
    "is_saved_file",
    "loads",
    "read",
]
