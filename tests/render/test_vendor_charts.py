from xml.etree import ElementTree

import pytest
import vl_convert

from tests.statistics.corpora import scored
from wer_core.analysis.conditions.grouping import LENGTH
from wer_core.analysis.vendors.costs import offers
from wer_core.render.condition_charts import condition_chart, crossed_chart, heatmap
from wer_core.render.ranking_html import ranking_html
from wer_core.render.specs import as_written, spec_of
from wer_core.render.vendor_charts import cost_chart, error_kinds_chart, interval_chart, pairwise_chart, scatter_chart

NAMES = ["<b>a.b[0]</b>", "q\"'\\ $x$", "constructor", "__proto__"]
CONDITION = "n.o[i]se"
CHARTS = {
    "intervals": interval_chart,
    "target": lambda e: interval_chart(e, 0.1),
    "kinds": error_kinds_chart,
    "pairs": pairwise_chart,
    "cost": lambda e: cost_chart(e, offers(e, {name: {"price": 1} for name in NAMES})),
    "bars": lambda e: condition_chart(e, CONDITION),
    "heatmap": lambda e: heatmap(e, CONDITION),
}


@pytest.fixture(scope="module")
def e():
    errors = {name: [number + row % 5 for row in range(20)] for number, name in enumerate(NAMES)}
    return scored(errors, conditions={CONDITION: NAMES * 5})


def texts(chart):
    chart.to_dict(validate=True)
    svg = vl_convert.vegalite_to_svg(spec_of(chart))
    return {as_written(text.strip()) for text in ElementTree.fromstring(svg).itertext()}


@pytest.mark.parametrize("chart", CHARTS)
def test_any_name_is_drawn_as_typed(e, chart):
    assert set(NAMES) <= texts(CHARTS[chart](e))


def test_the_scatter_and_the_crossed_chart_take_any_name(e):
    assert {f"WER of {name}" for name in NAMES[:2]} <= texts(scatter_chart(e, *NAMES[:2]))
    assert {*NAMES, "2.0%"} <= texts(crossed_chart(e, CONDITION, LENGTH, NAMES[0]))


def test_the_ranking_escapes_names(e):
    markup = ranking_html(e, None, {}, None)
    assert "<b>" not in markup
    assert "&lt;b&gt;a.b[0]" in markup
