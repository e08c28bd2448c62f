"""What the charts share. Users' text enters a chart only as data, never as a field's name."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import altair as alt

INK = "currentColor"  # the page's own text colour, light or dark
PICKED = "picked"  # the selection parameter of charts that answer a click
ROW_HEIGHT = 30
ERROR_SHADES = "#e5820c10", "#e5600ca8"  # of a heatmap, from few errors to many


def picked(*fields: str) -> alt.Parameter:
    """A click selects these fields of a mark."""
    return alt.selection_point(PICKED, fields=list(fields))


def colour_scale(colours: Mapping[str, str]) -> alt.Scale:
    return alt.Scale(domain=list(colours), range=list(colours.values()))


def percent_axis(**options: Any) -> alt.Axis:
    return alt.Axis(format="~%", tickCount=6, **options)


def names_down(field: str, limit: int = 170) -> alt.Y:
    """Labels in the order of the data, none of them skipped."""
    axis = alt.Axis(
        labelLimit=limit, labelOverlap=False, labelFlush=False, ticks=False, domain=False, labelPadding=8, grid=False
    )
    return alt.Y(f"{field}:N", sort=None, title=None, axis=axis)


def names_across(field: str, count: int, *, on_top: bool = False) -> alt.X:
    """Slanted where they would not fit side by side."""
    is_flat = count <= 7
    axis = alt.Axis(
        labelAngle=0 if is_flat else -40,
        labelLimit=max(85, 560 // max(count, 1)) if is_flat else 120,
        labelOverlap=False,
        labelFlush=False,
        ticks=False,
        domain=False,
        labelPadding=6,
        orient="top" if on_top else "bottom",
    )
    return alt.X(f"{field}:N", sort=None, title=None, axis=axis)


def top_legend(**options: Any) -> alt.Legend:
    return alt.Legend(orient="top", title=None, labelLimit=150, **options)


def tip(field: str, title: str | None = None) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:N", title=title or field.capitalize())


def rate_tip(field: str, title: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format=".1%")


def count_tip(field: str, title: str) -> alt.Tooltip:
    return alt.Tooltip(f"{field}:Q", title=title, format=",.0f")
