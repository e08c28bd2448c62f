"""Charts of WER within the groups of a condition."""

from __future__ import annotations

import altair as alt
import numpy as np
import pandas as pd

from wer_core.analysis.conditions.breakdown import breakdown
from wer_core.analysis.vendors.ranking import ranking
from wer_core.render.chart_parts import (
    ERROR_SHADES,
    INK,
    ROW_HEIGHT,
    colour_scale,
    count_tip,
    names_across,
    names_down,
    percent_axis,
    rate_tip,
    tip,
    top_legend,
)
from wer_core.render.figures import colours_of, interval_text
from wer_core.render.theme import VENDOR_COLOURS
from wer_core.results import Results
from wer_core.wording import percent

MOST_BARS, MOST_ROWS = 100, 40
SMALL_MARK = " *"


def fits_bars(results: Results, condition: str) -> bool:
    """Bars are told apart by colour, so each vendor needs its own."""
    return len(results.systems) <= len(VENDOR_COLOURS) and len(breakdown(results, condition).cells) <= MOST_BARS


def condition_chart(results: Results, condition: str) -> alt.LayerChart:
    """A bar per group and vendor, with its interval. Groups too small to trust are pale, starred, and have none."""
    table, vendors = _cells(results, condition), list(ranking(results).index)
    table["strength"] = np.where(table.is_small, 0.5, 1)
    colours = colours_of(results)
    scale = colour_scale({vendor: colours[vendor] for vendor in vendors})
    labels = list(table.label.unique())
    place = {
        "x": names_across("label", len(labels)).scale(domain=labels, paddingInner=0.25 if len(vendors) > 1 else 0.6),
        "xOffset": alt.XOffset("vendor:N", scale=alt.Scale(domain=vendors, paddingInner=0.15)),
    }
    bars = (
        alt.Chart(table)
        .mark_bar(width={"band": 1})
        .encode(
            y=alt.Y("wer:Q", title="Word error rate", axis=percent_axis(), stack=None),
            color=alt.Color("vendor:N", scale=scale, legend=top_legend(columns=4 if len(vendors) > 7 else 7)),
            opacity=alt.Opacity("strength:Q", scale=None),
            tooltip=_tips(),
            **place,
        )
    )
    whiskers = alt.Chart(table[~table.is_small]).mark_rule(color=INK, opacity=0.7, strokeWidth=1.5)
    return alt.LayerChart(layer=[bars, whiskers.encode(y="wer_low:Q", y2="wer_high:Q", **place)], height=360)


def heatmap(results: Results, condition: str, across: str | None = None) -> alt.LayerChart:
    """Groups down, vendors across. With many groups, the largest are shown."""
    table = _cells(results, condition, across)
    largest = table.drop_duplicates("label").nlargest(MOST_ROWS, "words").label
    vendors = list(ranking(results).index)
    table = table[table.label.isin(largest)]
    return _grid(table, names_across("vendor", len(vendors), on_top=True).scale(domain=vendors), "label", len(vendors))


def crossed_chart(results: Results, condition: str, across: str, vendor: str) -> alt.LayerChart:
    """One vendor, with one condition down and the other across."""
    table = _cells(results, condition, across)
    table = table[table.vendor == vendor]
    table["text"] += np.where(table.is_small, SMALL_MARK, "")
    present = set(table.across)
    columns = [name for name in breakdown(results, condition, across).across_order if name in present]
    return _grid(table, names_across("across", len(columns), on_top=True).scale(domain=columns), "group", len(columns))


def _grid(table: pd.DataFrame, x: alt.X, rows: str, columns: int) -> alt.LayerChart:
    base = alt.Chart(table).encode(x=x, y=names_down(rows, limit=260), tooltip=_tips())
    # The scale stops short of outliers, so that one hopeless vendor leaves the others distinguishable.
    first, third = table.wer.quantile([0.25, 0.75]).fillna(0)
    top = max(min(table.wer.max(), third + 1.5 * (third - first)), table.wer.min() + 0.01)
    scale = alt.Scale(domain=[table.wer.min(), top], range=ERROR_SHADES, clamp=True, interpolate="rgb")
    cells = base.mark_rect(cornerRadius=4, width={"band": 0.97}, height={"band": 0.9})
    texts = base.mark_text(color=INK, fontSize=12 if columns <= 14 else 9).encode(text="text:N")
    layers = [cells.encode(color=alt.Color("wer:Q", scale=scale, legend=None)), texts]
    return alt.LayerChart(layer=layers, height=ROW_HEIGHT * table[rows].nunique() + (50 if columns <= 7 else 100))


def _cells(results: Results, condition: str, across: str | None = None) -> pd.DataFrame:
    table = breakdown(results, condition, across).cells.dropna(subset="wer")
    names = table.group + " · " + table.across if across else table.group
    return table.assign(
        label=names + np.where(table.is_small, SMALL_MARK, ""),
        text=[percent(wer) for wer in table.wer],
        interval=interval_text(table),
    )


def _tips() -> list[alt.Tooltip]:
    sizes = count_tip("recordings", "Recordings"), count_tip("words", "Words")
    return [tip("label", "Group"), tip("vendor"), rate_tip("wer", "WER"), tip("interval", "95% interval"), *sizes]
