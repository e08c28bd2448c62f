"""From raw WER to normalized WER, a bar per rule."""

from __future__ import annotations

from collections.abc import Sequence

import altair as alt
import pandas as pd

from wer_core.analysis.rule_effects.waterfall import Stage
from wer_core.render.chart_parts import picked, tip
from wer_core.render.theme import NEUTRAL
from wer_core.wording import percent


def waterfall_chart(stages: Sequence[Stage], colour: str) -> alt.LayerChart:
    """A click on a bar selects its `step` in the parameter `picked`."""
    rates = [stage.score.wer or 0 for stage in stages]
    table = pd.DataFrame(
        {
            "step": [*(stage.title for stage in stages), "With all your rules"],
            "before": [0, *rates[:-1], 0],
            "after": [*rates, rates[-1]],
        }
    )
    is_total = table.index.isin([0, len(stages)])
    change = (table["after"] - table["before"]).map(lambda value: f"{value * 100:+.2f}" if value else "no change")
    table = table.assign(
        label=change.mask(is_total, table["after"].map(percent, digits=2)),
        end=table[["before", "after"]].max(axis=1),
        fill=[NEUTRAL if total else colour for total in is_total],
    )
    base = alt.Chart(table).encode(y=alt.Y("step:N", sort=None, title=None, axis=alt.Axis(labelLimit=220)))
    scale = alt.Scale(domainMax=max(rates) * 1.15 or 1)
    bars = base.mark_bar(cornerRadius=2, cursor="pointer", strokeWidth=1.5).encode(
        x=alt.X("before:Q", title="WER", axis=alt.Axis(format="%", tickCount=6), scale=scale),
        x2="after:Q",
        color=alt.Color("fill:N", scale=None),
        stroke=alt.Stroke("fill:N", scale=None),
        tooltip=[tip("step", "Rule"), alt.Tooltip("after:Q", title="WER after it", format=".2%")],
    )
    labels = base.mark_text(align="left", dx=6, color=NEUTRAL, fontWeight=600).encode(x="end:Q", text="label:N")
    return alt.LayerChart(layer=[bars.add_params(picked("step")), labels], height=26 * len(table) + 50)
