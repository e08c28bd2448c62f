"""The ranking as an HTML table, which a browser shows sooner than a chart or a data grid."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from wer_core.analysis.vendors.costs import grades, offers
from wer_core.analysis.vendors.ranking import ranking
from wer_core.analysis.vendors.verdict import verdict
from wer_core.render.figures import colours_of, interval_text
from wer_core.results import Results
from wer_core.wording import percent

STYLE = Path(__file__).with_name("ranking.css").read_text(encoding="utf-8")
_BADGES = {"winner": "best", "tie": "tied"}


class _Column(NamedTuple):
    title: str
    meaning: str
    cells: Sequence[str]  # markup
    style: str = ""


def ranking_html(results: Results, target: float | None, stated: Mapping[str, Any], slower: pd.DataFrame | None) -> str:
    """Until the `slower` figures are known, their cells wait."""
    table = ranking(results)
    waiting = ["…"] * len(table)
    columns = [
        _Column("#", "Rank by word error rate", list(map(str, table["rank"])), "quiet text"),
        _Column("Vendor", "", _names(results), "text"),
        _Column("WER", "Word error rate: errors per word of the reference", list(map(percent, table.wer)), "main"),
        _Column(
            "95% interval", "Where the WER would likely fall on more audio like this", interval_text(table), "quiet"
        ),
    ]
    if stated and (claims := offers(results, stated).advertised).notna().any():
        columns.append(_Column("Advertised", "The WER that the vendor claims", list(map(percent, claims))))
    columns += [
        _Column("CER", "Character error rate", waiting if slower is None else list(map(percent, slower.cer))),
        _Column(
            "Critical",
            "Errors in numbers, names, dates and negations, per 1,000 words",
            waiting if slower is None else _numbers(slower.critical, 1),
        ),
        _Column("Substituted", "Words heard as another word", _numbers(table.substitutions)),
        _Column("Deleted", "Words left out", _numbers(table.deletions)),
        _Column("Inserted", "Words added", _numbers(table.insertions)),
        _Column("Failed", "Recordings with no transcript, whose words all count as deleted", _failures(table.missing)),
    ]
    if (graded := grades(results, target)) is not None:
        title, meaning = (
            ("Quality", "A rough guide, for English only") if target is None else ("Target", percent(target))
        )
        columns.append(_Column(title, meaning, list(graded.reindex(table.index).fillna("")), "text"))

    head = "".join(f'<th scope="col" class="{c.style}" title="{c.meaning}">{c.title}</th>' for c in columns)
    rows = ("".join(f'<td class="{c.style}">{c.cells[row]}</td>' for c in columns) for row in range(len(table)))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        f'<div class="ranking" tabindex="0" role="region" aria-label="Ranking"><style>{STYLE}</style>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _names(results: Results) -> list[str]:
    colours, badge, cells = colours_of(results), _BADGES.get(verdict(results).outcome), []
    for vendor, row in ranking(results).iterrows():
        name = escape(str(vendor))
        cell = f'<i style="background:{colours[str(vendor)]}"></i><bdi title="{name}">{name}</bdi>'
        if badge and row.is_contender:
            cell += f' <span class="badge">{badge}</span>'
        if row.runs > 1:
            cell += f"<small>mean of {row.runs} runs, {percent(row.best_run)} to {percent(row.worst_run)}</small>"
        cells.append(cell)
    return cells


def _numbers(values: pd.Series, digits: int = 0) -> list[str]:
    return ["n/a" if pd.isna(value) else f"{value:,.{digits}f}" for value in values]


def _failures(counts: pd.Series) -> list[str]:
    # The mean over repeated runs may be a fraction, which must not round to none.
    return [f'<span class="badge failed">{round(count, 1):,.10g}</span>' if count else "0" for count in counts]
