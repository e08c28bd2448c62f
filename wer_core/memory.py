"""When the garbage collector runs, and when freed memory goes back to the system."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import pyarrow as pa

_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None  # only glibc needs it


@contextmanager
def without_collection() -> Iterator[None]:
    """For work that keeps many small objects, which the collector would go through again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def release_memory() -> None:
    """After large work. Arrow and each thread keep what they have freed, which the others cannot use."""
    pa.default_memory_pool().release_unused()
    if _TRIM:
        _TRIM(0)
