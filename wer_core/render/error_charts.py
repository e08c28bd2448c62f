"""Charts of what goes wrong. A click selects the `system` and `key` of a mark in the parameter `picked`."""

from __future__ import annotations

from collections.abc import Sequence

import altair as alt
import pandas as pd

from wer_core.analysis.errors.kinds import kind_counts
from wer_core.analysis.errors.punctuation import punctuation_scores
from wer_core.analysis.errors.runs import run_shares
from wer_core.analysis.errors.shared import sharing_counts
from wer_core.analysis.key_words.critical import CRITICAL_TITLES
from wer_core.analysis.key_words.safety import critical_counts
from wer_core.analysis.semantic import semantic_distances
from wer_core.render.chart_parts import (
    ERROR_SHADES,
    INK,
    ROW_HEIGHT,
    colour_scale,
    count_tip,
    names_down,
    percent_axis,
    picked,
    rate_tip,
    tip,
    top_legend,
)
from wer_core.render.theme import vendor_colours
from wer_core.results import Results
from wer_core.wording import percent

MOST_POINTS = 3000
_GOOD_SHADES = "#12a5940c", "#12a594a0"


def critical_chart(results: Results) -> alt.LayerChart:
    """Critical errors per 1,000 words, safest first."""
    counts = critical_counts(results).sort_values("critical", kind="stable").reset_index()
    colours, rates = vendor_colours(results.systems), counts["per_1000"].fillna(0)
    table = pd.DataFrame({"system": counts["system"], "key": "", "rate": rates, "count": counts["critical"]})
    table = table.assign(colour=table["system"].map(colours), text=rates.map("{:.1f}".format))
    base = alt.Chart(table).encode(
        x=alt.X(
            "rate:Q",
            title="Critical errors per 1,000 words",
            axis=alt.Axis(tickCount=5),
            scale=alt.Scale(domain=[0, rates.max() * 1.18 or 1]),
        ),
        y=names_down("system"),
        tooltip=[tip("system", "Vendor"), tip("text", "Per 1,000 words"), count_tip("count", "Critical errors")],
    )
    bars = base.mark_bar(cornerRadiusEnd=3, cursor="pointer").encode(color=alt.Color("colour:N", scale=None))
    labels = base.mark_text(align="left", dx=6, color=INK, fontWeight=600).encode(text="text:N")
    return alt.LayerChart(layer=[bars.add_params(picked("system", "key")), labels], height=ROW_HEIGHT * len(table) + 65)


def critical_kinds_chart(results: Results) -> alt.LayerChart:
    counts = critical_counts(results).sort_values("critical", kind="stable")[list(CRITICAL_TITLES)]
    table = _long(counts)
    return _grid(table.assign(title=table["key"].map(CRITICAL_TITLES), text=table["count"].map("{:,}".format)))


def runs_chart(results: Results) -> alt.LayerChart:
    """Each kind of run as a share of each system's errors."""
    shares = run_shares(results)
    texts = [f"{percent(row.share)} ({row.runs:,})" if row.runs else "none" for _, row in shares.iterrows()]
    table = shares.rename(columns={"kind": "key", "errors": "count"})
    return _grid(table.assign(title=table["key"].str.capitalize(), text=texts, heat=table["share"] / 0.2))


def punctuation_chart(results: Results, measure: str) -> alt.LayerChart:
    """`measure` is "precision", "recall" or "f1". Higher is better, so the shade is another than that of errors."""
    scores = punctuation_scores(results)
    scores = scores.iloc[(-scores.groupby("system")["f1"].transform("mean").fillna(-1)).argsort(kind="stable")]
    texts = scores[measure].map(percent).where(scores["is_provided"], "not provided")
    wrong = (scores["expected"] + scores["written"] - 2 * scores["right"]).where(scores["is_provided"], 0)
    table = scores[["system"]].assign(key=scores["mark"], title=scores["mark"], text=texts, count=wrong)
    return _grid(table.assign(heat=scores[measure].fillna(0)), _GOOD_SHADES)


def kinds_chart(results: Results) -> alt.LayerChart:
    colours = "#a9b0c2", "#7fc8bc", "#f0c36d", "#e8894a", "#d9a0c0", "#85bce6"
    return _shares(results, kind_counts(results), colours)


def sharing_chart(results: Results) -> alt.LayerChart:
    return _shares(results, sharing_counts(results), ("#e8894a", "#f0c36d", "#a9b0c2"))


def semantic_chart(results: Results, most: int | None) -> alt.Chart:
    """A point per system and passage. Its `key` is its row in `semantic_distances`."""
    colours, distances = vendor_colours(results.systems), semantic_distances(results, most)
    table = distances.assign(key=range(len(distances)), wer=distances["wer"].clip(upper=1.5))
    table = table.assign(check=(table["critical"] > 0).map({True: "Has a critical error", False: "Has none"}))
    table = table[table["wer"] > 0][["system", "key", "wer", "distance", "check", "reference", "hypothesis"]]
    table = table.sample(min(len(table), MOST_POINTS), random_state=0)
    shapes = alt.Scale(domain=["Has a critical error", "Has none"], range=["triangle-up", "circle"])
    points = alt.Chart(table, height=420).mark_point(filled=True, size=70, opacity=0.65, cursor="pointer")
    chart: alt.Chart = points.encode(
        x=alt.X("wer:Q", title="WER of the passage", axis=percent_axis()),
        y=alt.Y("distance:Q", title="Semantic distance"),
        color=alt.Color("system:N", scale=colour_scale(colours), title="Vendor"),
        shape=alt.Shape("check:N", scale=shapes, title=None),
        tooltip=[tip("system", "Vendor"), tip("reference", "Said"), tip("hypothesis", "Heard"), rate_tip("wer", "WER")],
    ).add_params(picked("system", "key"))
    return chart


def _long(counts: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"count": counts.stack()}).rename_axis(["system", "key"]).reset_index()


def _grid(table: pd.DataFrame, shades: Sequence[str] = ERROR_SHADES) -> alt.LayerChart:
    """Systems down and kinds across. Unless it has a `heat`, a cell is shaded against the highest of its kind."""
    if "heat" not in table:
        table = table.assign(heat=table["count"] / table.groupby("key")["count"].transform("max").clip(lower=1))
    is_tight = f"width < {table['title'].nunique() * table['title'].str.len().max() * 5}"
    axis = alt.Axis(
        orient="top",
        labelAngle=alt.expr(f"{is_tight} ? -90 : 0"),
        labelBaseline=alt.expr(f"{is_tight} ? 'middle' : 'bottom'"),
        labelAlign=alt.expr(f"{is_tight} ? 'left' : 'center'"),
        labelFlush=False,
        labelOverlap=False,
        labelPadding=6,
        ticks=False,
        domain=False,
    )
    base = alt.Chart(table).encode(
        x=alt.X("title:N", sort=None, title=None, axis=axis),
        y=names_down("system"),
        tooltip=[tip("system", "Vendor"), tip("title", "Kind"), count_tip("count", "Errors")],
    )
    scale = alt.Scale(domain=[0, 1], range=shades, clamp=True, interpolate="rgb")
    cells = base.mark_rect(cornerRadius=4, width={"band": 0.96}, height={"band": 0.9}, cursor="pointer")
    layers = [cells.encode(color=alt.Color("heat:Q", scale=scale, legend=None)), _labels(base, INK)]
    height = ROW_HEIGHT * table["system"].nunique() + 55
    return alt.LayerChart(layer=layers, height=height).add_params(picked("system", "key"))


def _shares(results: Results, counts: pd.DataFrame, colours: Sequence[str]) -> alt.LayerChart:
    """A bar per system, split into shares of its errors."""
    table = _long(counts.iloc[counts.sum(axis=1).argsort(kind="stable")])
    share = table["count"] / table.groupby("system")["count"].transform("sum").clip(lower=1)
    stop = share.groupby(table["system"]).cumsum()
    text = share.map("{:.0%}".format).where(share >= 0.05, "")
    table = table.assign(share=share, start=stop - share, stop=stop, middle=stop - share / 2, text=text)
    base = alt.Chart(table).encode(
        y=names_down("system"),
        tooltip=[tip("system", "Vendor"), tip("key", "Kind"), rate_tip("share", "Share"), count_tip("count", "Errors")],
    )
    legend = top_legend(columns=alt.expr("width < 340 ? 2 : 3"))
    bars = base.mark_bar(cursor="pointer").encode(
        x=alt.X("start:Q", title="Share of the vendor's errors", axis=percent_axis(), scale=alt.Scale(domain=[0, 1])),
        x2="stop:Q",
        color=alt.Color("key:N", scale=alt.Scale(domain=list(counts.columns), range=colours), legend=legend),
    )
    layers = [bars, _labels(base, "#1a1f33").encode(x="middle:Q")]
    height = ROW_HEIGHT * len(results.systems) + 130
    return alt.LayerChart(layer=layers, height=height).add_params(picked("system", "key"))


def _labels(base: alt.Chart, colour: str) -> alt.Chart:
    labels: alt.Chart = base.mark_text(color=colour, fontSize=12, cursor="pointer").encode(text="text:N")
    return labels
