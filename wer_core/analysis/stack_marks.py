"""What the analyses say of a stacked recording's cells."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from wer_core.analysis.stack import Stack
from wer_core.arrays import Flags, Ints
from wer_core.levenshtein import Step


def marks(grid: Stack) -> dict[str, Callable[[], Flags]]:
    """By kind of error, a function that flags it per vendor (rows) and column."""
    kinds = np.array([lane.kind for lane in grid.vendors])
    return {step.name.capitalize(): partial(np.equal, kinds, step) for step in Step if step}


def remarks(grid: Stack, columns: Ints) -> dict[str, dict[int, str]]:
    return {}
