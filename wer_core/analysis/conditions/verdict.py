"""What a condition does to the ranking, in plain words."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from wer_core.analysis.conditions.breakdown import breakdown
from wer_core.analysis.vendors.ranking import ranking
from wer_core.results import Results, remembered
from wer_core.wording import listing, percent, plural


@remembered
def condition_verdict(results: Results, condition: str) -> tuple[str, ...]:
    """A headline, then any details. Plain text."""
    found = breakdown(results, condition)
    groups, is_alone = found.groups, len(ranking(results)) == 1
    if len(groups) < 2:
        return (f"There is only one group under “{condition}”.",)
    sentences = [*(() if is_alone else _leaders(groups)), *_extremes(found.cells, is_alone)]
    if small := int(groups.is_small.sum()):
        verb, whose = ("is", "its") if small == 1 else ("are", "their")
        which = "Every group is" if small == len(groups) else f"{small} of {len(groups)} groups {verb}"
        sentences.append(f"{which} too small to trust, so read {whose} figures as hints.")
    return tuple(sentences)


def _leaders(groups: pd.DataFrame) -> Iterator[str]:
    clear = groups[groups.is_clear]
    leaders = clear.lowest.unique()
    if clear.empty:
        yield "No vendor has a clear lead in any group."
        for vendor, count in groups.lowest[groups.lowest != ""].value_counts().items():
            if count > len(groups) / 2:
                yield f"{vendor} has the lowest WER in {count} of {len(groups)} groups, but that could be chance."
    elif len(leaders) > 1:
        yield "The best vendor depends on the group."
        for vendor in leaders[:4]:
            yield f"{vendor} leads in {_named(clear.group[clear.lowest == vendor])}."
    else:
        yield f"{leaders[0]} leads in {'every group' if len(clear) == len(groups) else _named(clear.group)}."
    close = groups[~groups.is_clear & ~groups.is_small]
    if len(clear) and len(close):
        yield f"{_named(close.group)} {'is' if len(close) == 1 else 'are'} too close to call."


def _extremes(cells: pd.DataFrame, is_alone: bool) -> Iterator[str]:
    sound = cells[~cells.is_small]
    rates = (sound if sound.group.nunique() > 1 else cells).groupby("group", sort=False).wer.median().dropna()
    if len(rates) > 1 and rates.max() > rates.min():
        whose = "The WER" if is_alone else "A typical vendor's WER"
        easiest = f"{percent(rates.min())} in “{rates.idxmin()}”"
        hardest = f"{percent(rates.max())} in “{rates.idxmax()}”"
        yield f"{whose} runs from {easiest} to {hardest}."
    elif is_alone:
        yield "The groups show no difference."


def _named(groups: pd.Series) -> str:
    return listing([f"“{group}”" for group in groups]) if len(groups) <= 4 else plural(len(groups), "group")
