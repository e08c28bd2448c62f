"""Charts of speakers, subtitle timing and caption delay. Each is drawn from counts, however many words there are."""

from __future__ import annotations

from collections.abc import Mapping

import altair as alt
import numpy as np
import pandas as pd

from wer_core.analysis.captions.live import live_captions, word_delays
from wer_core.analysis.captions.timing import cue_offsets, subtitle_timing
from wer_core.analysis.speakers.attribution import EXTRA
from wer_core.render.chart_parts import colour_scale, count_tip, rate_tip, tip, top_legend
from wer_core.render.theme import NEUTRAL, STEP_COLOURS, vendor_colours
from wer_core.results import Results
from wer_core.tasks.scorecards import PARTS

MOST_SPEAKERS = 12  # in one chart; those who say least are pooled
OTHERS = "(others)"


def confusion_chart(confusion: pd.DataFrame) -> alt.LayerChart:
    """Reference speakers down the side, and across the top the speakers to whom their words were given."""
    order = list(confusion.groupby("speaker")["words"].sum().nlargest(MOST_SPEAKERS).index)
    table = confusion.assign(is_right=confusion["speaker"] == confusion["given_to"])
    for column in ("speaker", "given_to"):
        table[column] = table[column].where(table[column].isin([*order, EXTRA]), OTHERS)
    table = table.groupby(["speaker", "given_to"], as_index=False).agg(
        words=("words", "sum"), is_right=("is_right", "all")
    )
    table["share"] = table["words"] / table.groupby("speaker")["words"].transform("sum")
    table["given"] = np.where(table["is_right"], "Right speaker", "Wrong speaker")
    rows = [name for name in (*order, OTHERS) if name in set(table["speaker"])]
    columns = [*rows, *([EXTRA] if EXTRA in set(table["given_to"]) else [])]
    top = alt.Axis(orient="top", labelAngle=0 if len(columns) <= 7 else -40, labelLimit=110, labelOverlap=False)
    base = alt.Chart(table).encode(
        x=alt.X("given_to:N", title="Given to", scale=alt.Scale(domain=columns, paddingInner=0.03), axis=top),
        y=alt.Y("speaker:N", title="Said by", scale=alt.Scale(domain=rows, paddingInner=0.1)),
        tooltip=[tip("speaker", "Said by"), tip("given_to", "Given to"), count_tip("words", "Words")],
    )
    colours = colour_scale({"Right speaker": "#aab2cc", "Wrong speaker": STEP_COLOURS["substitution"]})
    cells = base.mark_rect(cornerRadius=3).encode(
        color=alt.Color("given:N", scale=colours, legend=alt.Legend(title=None, orient="bottom")),
        opacity=alt.Opacity("share:Q", scale=alt.Scale(domain=[0, 1], range=[0.75, 1]), legend=None),
    )
    labels = base.mark_text(fontWeight=600, color="#0b0e18").encode(text=alt.Text("share:Q", format=".0%"))
    return alt.LayerChart(layer=[cells, labels], height=36 * len(rows) + 130)


def timing_chart(results: Results, tolerance: float) -> alt.LayerChart:
    systems = subtitle_timing(results, tolerance).index
    offsets = {system: cue_offsets(results, system)["offset"].abs() for system in systems}
    return _share_within(results, offsets, tolerance, "Seconds early or late", "Cues within that")


def delay_chart(results: Results, limit: float) -> alt.LayerChart:
    systems = live_captions(results, limit)["shown_in_time"].dropna().index
    delays = {system: word_delays(results, system)["delay"] for system in systems}
    return _share_within(results, delays, limit, "Seconds after the word was spoken", "Words shown by then")


def _share_within(results: Results, seconds: Mapping[str, pd.Series], limit: float, x: str, y: str) -> alt.LayerChart:
    """The higher a vendor's curve, the better. It crosses the dashed limit at the share that the table gives."""
    steps = np.linspace(0, max(3 * limit, 1), 121).round(6)
    curves = [
        pd.DataFrame({"system": name, "seconds": steps, "share": np.sort(own).searchsorted(steps, "right") / len(own)})
        for name, own in seconds.items()
    ]
    colours = vendor_colours(results.systems)
    scale = colour_scale({name: colours[name] for name in seconds})
    lines = (
        alt.Chart(pd.concat(curves))
        .mark_line(interpolate="step-after", strokeWidth=2.5)
        .encode(
            x=alt.X("seconds:Q", title=x, axis=alt.Axis(tickCount=8), scale=alt.Scale(nice=False)),
            y=alt.Y("share:Q", title=y, axis=alt.Axis(format="%", tickCount=5), scale=alt.Scale(domain=[0, 1])),
            color=alt.Color("system:N", scale=scale, legend=top_legend()),
            tooltip=[tip("system", "Vendor"), "seconds:Q", rate_tip("share", "Share")],
        )
    )
    mark = alt.Chart(pd.DataFrame({"seconds": [limit]})).encode(x="seconds:Q")
    label = mark.mark_text(text="your limit", align="left", dx=6, dy=-8, y="height", color=NEUTRAL)
    return alt.LayerChart(layer=[lines, mark.mark_rule(strokeDash=[4, 4], color=NEUTRAL), label], height=300)


def scorecard_chart(card: pd.DataFrame, weights: Mapping[str, float], colours: Mapping[str, str]) -> alt.LayerChart:
    """Each score as the points that its parts bring. Systems without a score are left out."""
    scored, total = card[card["score"].notna()], sum(weights.values())
    points = pd.DataFrame(
        [
            {"system": system, "part": PARTS[part].title, "order": order, "points": row[part] * weight / total}
            for system, row in scored.iterrows()
            for order, (part, weight) in enumerate(weights.items())
            if weight
        ]
    )
    y = alt.Y("system:N", title=None, scale=alt.Scale(domain=list(scored.index)), axis=alt.Axis(labelLimit=200))
    shades = alt.Scale(domain=[PARTS[part].title for part in weights], range=[1, 0.62, 0.32])
    legend = top_legend(symbolFillColor=NEUTRAL, symbolStrokeWidth=0)
    bars = (
        alt.Chart(points)
        .mark_bar(size=22)
        .encode(
            x=alt.X("points:Q", title=None, scale=alt.Scale(domain=[0, 100]), axis=alt.Axis(tickCount=5)),
            y=y,
            color=alt.Color("system:N", scale=colour_scale(colours), legend=None),
            opacity=alt.Opacity("part:N", scale=shades, legend=legend),
            order="order:Q",
            tooltip=[tip("part"), alt.Tooltip("points:Q", title="Points", format=".1f")],
        )
    )
    totals = alt.Chart(scored[["score"]].rename_axis("system").reset_index())
    labels = totals.mark_text(align="left", dx=6, fontWeight=600, color=NEUTRAL).encode(
        x="score:Q", y=y, text=alt.Text("score:Q", format=".1f")
    )
    return alt.LayerChart(layer=[bars, labels], height=36 * len(scored) + 80, padding={"right": 36})
