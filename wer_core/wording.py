"""Numbers and lists as they are written in sentences."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from itertools import islice


def percent(fraction: float | None, digits: int = 1) -> str:
    return "n/a" if fraction is None or math.isnan(fraction) else f"{fraction:,.{digits}%}"


def plural(count: int, noun: str, many: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listing(names: Collection[str], most: int = 5, spell: Callable[[str], str] = str) -> str:
    """As in "a, b and c", or "a, b and 7 more"."""
    shown = [spell(name) for name in islice(names, most)]
    if len(names) > most:
        shown[-1] = f"{len(names) - most + 1:,} more"
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted(name: str) -> str:
    return f"“{name if len(name) <= 80 else name[:79] + '…'}”"


def quoted_listing(names: Collection[str], most: int = 5) -> str:
    return listing(names, most, quoted)


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
