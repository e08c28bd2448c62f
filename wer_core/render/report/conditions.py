"""Whether the ranking holds under each condition."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from wer_core.analysis.conditions.breakdown import breakdown, most_telling
from wer_core.analysis.conditions.grouping import telling_conditions
from wer_core.analysis.vendors.ranking import ranking
from wer_core.render.condition_charts import SMALL_MARK, condition_chart, fits_bars, heatmap
from wer_core.render.report.blocks import RATE, Block, Chart, Heading, Table, Text
from wer_core.render.report.subject import Subject
from wer_core.wording import listing

_MOST_CONDITIONS, _MOST_COLUMNS = 6, 7
_SIZES = {"recordings": "Recordings", "words": "Words", "leader": "Leader"}


def section(subject: Subject) -> Iterator[Block]:
    evaluation = subject.evaluation
    names = [name for name in telling_conditions(evaluation) if subject.may_show(name)]
    names = [name for name in names if breakdown(evaluation, name).cells["wer"].notna().any()]
    names.sort(key=lambda name: name != most_telling(evaluation))
    vendors = list(ranking(evaluation).index)
    for position, name in enumerate(names[:_MOST_CONDITIONS]):
        found = breakdown(evaluation, name)
        small = f"Groups marked{SMALL_MARK} are too small to trust." if found.groups["is_small"].any() else ""
        table = found.groups.set_index("group")[list(_SIZES)].rename(columns=_SIZES)
        table = table if len(vendors) > 1 else table.drop(columns="Leader")
        yield Heading(f"WER by {name}")
        if len(vendors) > _MOST_COLUMNS:
            yield Chart(heatmap(evaluation, name), small)
        else:
            if position == 0 and fits_bars(evaluation, name):
                yield Chart(condition_chart(evaluation, name), f"Lines are 95% intervals. {small}")
            rates = found.cells.pivot(index="group", columns="vendor", values="wer").reindex(table.index)
            table = pd.concat([rates[vendors], table], axis=1)
        yield Table(table.rename_axis("Group"), {vendor: RATE for vendor in vendors if vendor not in _SIZES.values()})
    if others := names[_MOST_CONDITIONS:]:
        yield Text(f"The dashboard also shows WER by {listing(others, 10)}.", "note")
