"""The colours that pages, charts and the report share. Each reads on a light and on a dark background."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle

VENDOR_COLOURS = (
    "#4f6df5",
    "#12a594",
    "#e5820c",
    "#a457d6",
    "#e0457b",
    "#6f9c1f",
    "#2a9fd8",
    "#a8763e",
    "#7b8499",
    "#d9503a",
    "#8b7ff0",
    "#b59a00",
)

# From Okabe and Ito's palette, whose colours stay apart under every common colour blindness.
STEP_COLOURS = {"substitution": "#e69f00", "deletion": "#cc79a7", "insertion": "#3d9bd9"}
NEUTRAL = "#8a90a2"


def vendor_colours(systems: Sequence[str]) -> dict[str, str]:
    """Pass all of `Results.systems`, so that a vendor has the same colour everywhere."""
    return dict(zip(systems, cycle(VENDOR_COLOURS)))
