"""Repeated runs of one vendor, known by their names: "Acme run 1", "acme_run2", "Acme #3"."""

from __future__ import annotations

import re
from collections.abc import Sequence

Vendors = dict[str, tuple[str, ...]]  # each vendor's systems

# A bare number is a model's version ("nova-2", "large-v3"), so a run needs a word or a "#".
_RUN = re.compile(
    r"(?P<vendor>.+?)(?:[\W_]+(?:run|rerun|repeat|rep|take|trial|attempt|try|lauf|durchlauf|versuch|prova|"
    r"esecuzione|прогон|запуск|попытка|urinish)[\s_#.-]*|[\s_(]*[#第])\d+次?[)\]]?",
    re.IGNORECASE,
)


def vendors_of(systems: Sequence[str]) -> Vendors:
    """In the order of the systems. One that has no other run keeps its whole name."""
    runs: dict[str, list[tuple[str, str]]] = {}
    for system in systems:
        match = _RUN.fullmatch(system)
        vendor = match["vendor"] if match else system
        runs.setdefault(vendor.casefold(), []).append((vendor, system))
    vendors: Vendors = {}
    for found in runs.values():
        if len(found) > 1 and sum(vendor == system for vendor, system in found) < 2:
            vendors[found[0][0]] = tuple(system for _, system in found)
        else:
            vendors |= {system: (system,) for _, system in found}
    return vendors
