"""Charts that compare the vendors over all recordings."""

from __future__ import annotations

import altair as alt
import numpy as np
import pandas as pd

from wer_core.analysis.vendors.costs import BANDS, has_bands
from wer_core.analysis.vendors.head_to_head import paired_recordings, points_to_draw
from wer_core.analysis.vendors.ranking import KINDS, ranking
from wer_core.analysis.vendors.verdict import duel_of
from wer_core.render.chart_parts import (
    INK,
    ROW_HEIGHT,
    count_tip,
    names_across,
    names_down,
    percent_axis,
    picked,
    rate_tip,
    tip,
    top_legend,
)
from wer_core.render.figures import colours_of, interval_text, p_value_text, signed_points
from wer_core.render.theme import NEUTRAL, STEP_COLOURS
from wer_core.results import Results
from wer_core.statistics.tables import matchups
from wer_core.wording import percent

_BAND_TINTS = ["#12a59433", "#12a59418", "#8a90a214", "#e5820c18", "#d9503a12"]
_OUTCOMES = {"better": "#3d9bd9", "too close to call": NEUTRAL, "worse": "#e69f00"}


def interval_chart(results: Results, target: float | None = None) -> alt.LayerChart:
    """Each vendor's WER and its interval, against the target or else the bands for English."""
    table = ranking(results).dropna(subset="wer").reset_index()
    end = 1.05 * np.nanmax([*table.wer, *table.wer_high, target or 0, 0.01])
    table = table[["vendor", "wer", "wer_low", "wer_high"]].assign(
        interval=interval_text(table),
        colour=table.vendor.map(colours_of(results)),
    )
    base = alt.Chart(table).encode(
        y=names_down("vendor"),
        color=alt.Color("colour:N", scale=None),
        tooltip=[tip("vendor"), rate_tip("wer", "WER"), tip("interval", "95% interval")],
    )
    x = alt.X(
        "wer:Q", title="Word error rate", axis=percent_axis(grid=False), scale=alt.Scale(domain=[0, end], nice=False)
    )
    layers = [
        base.mark_point(filled=True, size=130, opacity=1).encode(x=x),
        base.mark_rule(strokeWidth=5, strokeCap="round", opacity=0.45).encode(x="wer_low:Q", x2="wer_high:Q"),
    ]
    guides = _target_line(target) if target is not None else _bands(end) if has_bands(results) else []
    return alt.LayerChart(layer=[*guides, *layers], height=_height(len(table)))


def error_kinds_chart(results: Results) -> alt.LayerChart:
    """Each vendor's WER as substitutions, deletions and insertions."""
    table = ranking(results).dropna(subset="wer").reset_index()
    parts = table.melt(["vendor", "reference_words"], KINDS, "kind", "count")
    parts = parts.assign(rate=parts["count"] / parts.reference_words, order=parts.kind.map(KINDS.index))
    scale = alt.Scale(domain=KINDS, range=list(STEP_COLOURS.values()))
    bars = (
        alt.Chart(parts)
        .mark_bar(height={"band": 0.65})
        .encode(
            y=names_down("vendor"),
            x=alt.X("rate:Q", title="Share of the reference's words", axis=percent_axis()),
            color=alt.Color("kind:N", scale=scale, legend=top_legend()),
            order="order:Q",
            tooltip=[tip("vendor"), tip("kind"), count_tip("count", "Count"), rate_tip("rate", "Rate")],
        )
    )
    return alt.LayerChart(layer=[bars], height=_height(len(table)))


def pairwise_chart(results: Results) -> alt.LayerChart:
    """The row's WER minus the column's, in points. A click selects `a` and `b`."""
    order = list(ranking(results).index)
    pairs = matchups(results, by_vendor=True).dropna(subset="difference")
    table = pairs[["a", "b"]].assign(
        outcome=np.select([~pairs.significant, pairs.difference < 0], ["too close to call", "better"], "worse"),
        label=list(map(signed_points, pairs.difference)),
        sentence=list(map(duel_of, pairs.itertuples())),
        p=list(map(p_value_text, pairs.p_value)),
    )
    base = alt.Chart(table).encode(
        y=names_down("a").scale(domain=order),
        x=names_across("b", len(order), on_top=True).scale(domain=order),
        tooltip=[tip("sentence", "Result"), tip("p", "p-value")],
    )
    tints = [colour + ("22" if colour == NEUTRAL else "77") for colour in _OUTCOMES.values()]
    legend = alt.Legend(orient="bottom", title="The row's vendor is", symbolType="square", symbolSize=200)
    cells = base.mark_rect(cornerRadius=4, cursor="pointer", width={"band": 0.95}, height={"band": 0.9}).encode(
        color=alt.Color("outcome:N", scale=alt.Scale(domain=list(_OUTCOMES), range=tints), legend=legend)
    )
    labels = base.mark_text(color=INK, cursor="pointer", fontSize=12 if len(order) <= 15 else 9).encode(text="label:N")
    return alt.LayerChart(layer=[cells.add_params(picked("a", "b")), labels], height=_height(len(order)))


def scatter_chart(results: Results, a: str, b: str) -> alt.LayerChart:
    """A dot per recording, in the colour of the system that did better. A click selects its `recording`."""
    table = points_to_draw(paired_recordings(results, a, b)).rename_axis("recording").reset_index()
    colours = colours_of(results)
    table["colour"] = np.select([table.gap < 0, table.gap > 0], [colours[a], colours[b]], NEUTRAL)
    table["length"] = np.where(table.is_volatile, "very short, so volatile", "usual")
    end = 1.08 * max(table.a.max(), table.b.max(), 0.01)
    scale = alt.Scale(domain=[0, end])
    shapes = alt.Scale(domain=["usual", "very short, so volatile"], range=["circle", "triangle-up"])
    legend = (
        top_legend(values=["very short, so volatile"], symbolFillColor=NEUTRAL) if table.is_volatile.any() else None
    )
    dots = (
        alt.Chart(table)
        .mark_point(filled=True, cursor="pointer", size=130 if len(table) < 50 else 55, opacity=0.75)
        .encode(
            x=alt.X("a:Q", title=f"WER of {a}", scale=scale, axis=percent_axis(titleLimit=400)),
            y=alt.Y("b:Q", title=f"WER of {b}", scale=scale, axis=percent_axis(titleLimit=300)),
            color=alt.Color("colour:N", scale=None),
            shape=alt.Shape("length:N", scale=shapes, legend=legend),
            tooltip=[tip("recording"), rate_tip("a", "WER, across"), rate_tip("b", "WER, up"), tip("words")],
        )
        .add_params(picked("recording"))
    )
    diagonal = alt.Chart(pd.DataFrame({"a": [0, end], "b": [0, end]})).mark_line(color=NEUTRAL, strokeDash=[4, 4])
    return alt.LayerChart(layer=[diagonal.encode(x="a:Q", y="b:Q"), dots], height=400)


def cost_chart(results: Results, offers: pd.DataFrame) -> alt.LayerChart:
    """Price against WER, for the vendors of `analysis.vendors.costs.offers` that have a price."""
    table = offers.dropna(subset=["price", "wer"]).reset_index()
    table = table.assign(colour=table.vendor.map(colours_of(results)), interval=interval_text(table))
    prices = alt.Scale(domain=[0, 1.25 * table.price.max() or 1])
    base = alt.Chart(table).encode(
        x=alt.X("price:Q", title="Price per hour of audio", scale=prices, axis=alt.Axis(tickCount=6)),
        tooltip=[tip("vendor"), tip("price"), rate_tip("wer", "WER"), tip("interval", "95% interval")],
    )
    y, colour = alt.Y("wer:Q", title="Word error rate", axis=percent_axis()), alt.Color("colour:N", scale=None)
    layers = [
        base.mark_point(filled=True, size=150, opacity=1).encode(y=y, color=colour),
        base.mark_rule(strokeWidth=3, opacity=0.4).encode(y="wer_low:Q", y2="wer_high:Q", color=colour),
        base.mark_text(align="left", dx=11, color=INK, limit=150, fontSize=12).encode(y=y, text="vendor:N"),
    ]
    return alt.LayerChart(layer=layers, height=340)


def _bands(end: float) -> list[alt.Chart]:
    stops = np.minimum(list(BANDS.values()), end)
    table = pd.DataFrame({"band": list(BANDS), "start": [0, *stops[:-1]], "stop": stops})
    scale, legend = alt.Scale(domain=list(BANDS), range=_BAND_TINTS), top_legend(symbolType="square", symbolSize=160)
    shades = alt.Chart(table[table.start < end]).mark_rect(aria=False)
    return [shades.encode(x="start:Q", x2="stop:Q", fill=alt.Fill("band:N", scale=scale, legend=legend))]


def _target_line(target: float) -> list[alt.Chart]:
    base = alt.Chart(pd.DataFrame({"target": [target], "label": f"your target, {percent(target)}"})).encode(
        x="target:Q"
    )
    label = base.mark_text(color=INK, baseline="bottom", dy=-5, fontSize=11).encode(y=alt.value(0), text="label:N")
    return [base.mark_rule(color=INK, strokeDash=[4, 4]), label]


def _height(rows: int) -> int:
    return (ROW_HEIGHT if rows <= 12 else 22) * rows + 150
