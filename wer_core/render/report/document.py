"""From sections to one HTML file. Charts are drawn here as SVG, so the file holds no script and no hidden data."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import vl_convert
from markupsafe import Markup

from wer_core.render import alignment_html
from wer_core.render.report.blocks import Chart, Table
from wer_core.render.report.sections import SECTIONS, WITHOUT_TRANSCRIPTS
from wer_core.render.report.subject import Subject
from wer_core.render.specs import spec_of
from wer_core.render.spreadsheets import flat
from wer_core.store.lock import moment

_CHART_WIDTH = 840
_INK, _FAINT = "#3a4159", "#e6e9f2"
_CHART_STYLE: dict[str, Any] = {
    "font": "Liberation Sans, Arial, Helvetica, sans-serif",  # the first is what the renderer measures labels with
    "view": {"stroke": None},
    "axis": {"labelColor": _INK, "titleColor": _INK, "gridColor": _FAINT, "domain": False, "ticks": False}
    | {"labelFontSize": 12, "titleFontSize": 12, "titleFontWeight": "normal", "labelPadding": 6},
    "legend": {"labelColor": _INK, "titleColor": _INK, "labelFontSize": 12, "titleFontWeight": "normal"},
}


def render(subject: Subject) -> str:
    wanted = {
        title: part for title, part in SECTIONS.items() if subject.measures.results or part in WITHOUT_TRANSCRIPTS
    }
    sections = {title: blocks for title, section in wanted.items() if (blocks := list(section(subject)))}
    return _template().render(
        name=subject.project.name,
        made=moment(datetime.now(UTC)),
        version=version("wer-lens"),
        with_text=subject.with_text,
        sections=sections,
    )


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(kind=lambda block: type(block).__name__, svg=_svg, columns=_columns)
    return environment.get_template("report.html", globals={"alignment_style": Markup(alignment_html.STYLE)})


def _svg(block: Chart) -> Markup:
    spec = spec_of(block.chart)
    if "mark" in spec or "layer" in spec:
        # As in the dashboard, a stated height includes the axes and the legend.
        fit = "fit" if isinstance(spec.get("height"), int) else "fit-x"
        spec |= {"width": _CHART_WIDTH, "autosize": {"type": fit, "contains": "padding"}}
    own = spec.get("config", {})
    spec["config"] = own | {
        part: style | own.get(part, {}) if isinstance(style, dict) else style for part, style in _CHART_STYLE.items()
    }
    return Markup(vl_convert.vegalite_to_svg(spec, allowed_base_urls=[]))


def _columns(table: Table) -> list[tuple[str, bool, list[str]]]:
    """Each column's heading, whether it holds numbers, and its cells."""
    frame = flat(table.frame.head(table.rows))
    return [
        (str(name), any(isinstance(v, Real) for v in cells), [_cell(v, table.formats.get(str(name))) for v in cells])
        for name, cells in frame.items()
    ]


def _cell(value: Any, form: str | None) -> str:
    if pd.isna(value):
        return "–"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if not isinstance(value, Real):
        return str(value)
    return (form or ("{:,}" if isinstance(value, Integral) else "{:,.2f}")).format(value)
