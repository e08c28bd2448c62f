"""A quick impression of whether two texts are the same speech."""

from __future__ import annotations

from collections.abc import Iterable
from statistics import fmean

from rapidfuzz import fuzz, utils

ALIKE = 0.6  # unrelated passages of one language score about 0.4, and a poor transcript about 0.75
OPENING = 500  # characters


def likeness(first: str, second: str) -> float:
    if not first or not second:
        return 0.0
    return fuzz.ratio(first[:OPENING], second[:OPENING], processor=utils.default_process) / 100


def mean_likeness(first: Iterable[str | None], second: Iterable[str | None]) -> float:
    """Over the rows where both have text."""
    return fmean([likeness(a, b) for a, b in zip(first, second, strict=False) if a and b] or [0.0])
