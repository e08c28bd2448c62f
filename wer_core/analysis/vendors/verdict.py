"""The ranking in plain words: who leads, by how much, and how far to trust it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from wer_core.analysis.conditions.durations import durations
from wer_core.analysis.vendors.ranking import ranking, recording_sizes
from wer_core.results import Results, remembered
from wer_core.statistics.differences import growth_to_settle
from wer_core.statistics.repeats import vendors_of
from wer_core.statistics.sample import FEWEST_UNITS
from wer_core.statistics.sampling import BLOCK_WORDS, sample_of
from wer_core.statistics.tables import matchups
from wer_core.statistics.units import BLOCKS, RECORDINGS, units_of
from wer_core.wording import listing, percent, plural

Outcome = Literal["winner", "tie", "too little data", "one vendor", "no speech"]

_USUAL_WORDS_A_MINUTE = 150
_PRACTICAL_HOURS = 1000


@dataclass(frozen=True)
class Verdict:
    """All sentences are plain text. They hold vendors' and conditions' names, and no word of a transcript."""

    outcome: Outcome
    headline: str
    details: tuple[str, ...]
    cautions: tuple[str, ...]  # what could mislead: failures, very short utterances, one recording
    basis: str  # what was counted as a sample

    @property
    def sentences(self) -> tuple[str, ...]:
        return self.headline, *self.details, *self.cautions, self.basis


METHOD = (
    "Intervals and paired tests are cluster-robust (CR2 standard errors with Bell and McCaffrey's degrees of freedom, "
    "on the log scale for a single WER), with Holm's correction for the number of pairs. They use no random numbers."
)


@remembered
def verdict(results: Results) -> Verdict:
    table, size = ranking(results), sample_of(results).size
    outcome: Outcome
    if not size:
        outcome, sentences = "no speech", ["There is nothing to rank: no reference has any words."]
    elif len(table) == 1:
        outcome, sentences = "one vendor", list(_alone(results))
    elif size < FEWEST_UNITS:
        outcome, sentences = "too little data", list(_too_little(results))
    elif table.is_contender.sum() == 1:
        outcome, sentences = "winner", list(_winner(results))
    else:
        outcome, sentences = "tie", list(_tie(results))
    cautions = (*_failures(results), *_limits(results)) if size else ()
    return Verdict(outcome, sentences[0], (*sentences[1:], *_repeats(results)), cautions, _basis(results))


def points(difference: float) -> str:
    """The size of a gap between two rates, in percentage points."""
    size = abs(difference) * 100
    return f"{size:,.{2 if 0 < size < 0.095 else 1}f}"


def duel(results: Results, a: str, b: str, *, by_vendor: bool = True) -> str:
    """How two vendors, or two systems, compare."""
    pairs = matchups(results, by_vendor=by_vendor)
    return duel_of(pairs[(pairs.a == a) & (pairs.b == b)].iloc[0])


def duel_of(pair: Any) -> str:
    """A row of the comparisons as a sentence."""
    a, b = pair.a, pair.b
    ahead, behind = (a, b) if pair.difference < 0 else (b, a)
    if not abs(pair.difference) > 0:
        return f"{a} and {b} make equally many errors."
    gap = f"{ahead} is {points(pair.difference)} points ahead of {behind}"
    if not pair.significant:
        return f"{gap}, but that could be chance."
    least, most = sorted(map(abs, (pair.low, pair.high)))
    return f"{gap}, and the lead is real: most likely between {points(least)} and {points(most)} points."


def _alone(results: Results) -> Iterator[str]:
    only = ranking(results).iloc[0]
    yield f"{only.name} has a word error rate of {percent(only.wer)}."
    if sample_of(results).size < FEWEST_UNITS:
        yield "There is too little data to say how well that would hold on other audio."
    else:
        yield f"On more audio like this, expect between {percent(only.wer_low)} and {percent(only.wer_high)}."
    yield "Add another vendor to compare."


def _too_little(results: Results) -> Iterator[str]:
    table, sample, units = ranking(results), sample_of(results), units_of(results)
    yield "Too little data to name a winner."
    yield f"{_lowest(table)}."
    if units.name == BLOCKS:
        needed = f"{FEWEST_UNITS} recordings, or one of {FEWEST_UNITS * BLOCK_WORDS} words"
        yield f"Telling a lead from chance takes at least {needed}."
    else:
        yield f"Telling a lead from chance takes at least {units.counted(FEWEST_UNITS)}, and you have {sample.size}."


def _winner(results: Results) -> Iterator[str]:
    table = ranking(results)
    best, second = table.iloc[0], table.iloc[1]
    where = "in this recording" if len(results.recordings) == 1 else "on your audio"
    yield f"{best.name} is best {where}, with a word error rate of {percent(best.wer)}."
    yield duel(results, str(best.name), str(second.name))
    yield f"That is {percent(1 - best.wer / second.wer, 0)} fewer errors."


def _tie(results: Results) -> Iterator[str]:
    table = ranking(results)
    (first, *tied), behind = table.index[table.is_contender], list(table.index[~table.is_contender])
    yield f"Too close to call: {_lowest(table)}."
    if gap := table.wer[tied[0]] - table.wer[first]:
        yield f"Its lead of {points(gap)} points could be chance: it is statistically tied with {listing(tied, 6)}."
    else:
        yield f"{first} is statistically tied with {listing(tied, 6)}."
    yield _more_audio(results, first, tied[0])
    if behind:
        yield f"{listing(behind)} {'is' if len(behind) == 1 else 'are'} clearly behind {first}."
    if not table.is_contender.is_monotonic_decreasing:
        yield "A small but steady gap can be clear while a larger, uneven one is not."


def _lowest(table: pd.DataFrame) -> str:
    names = list(table.index[table["rank"] == 1])
    verb = "has" if len(names) == 1 else "share"
    return f"{listing(names, 3)} {verb} the lowest word error rate, {percent(table.wer.iloc[0])}"


def _more_audio(results: Results, a: str, b: str) -> str:
    sample, units, vendors = sample_of(results), units_of(results), list(vendors_of(results.systems))
    more = growth_to_settle(sample, vendors.index(a), vendors.index(b)) - 1
    seconds = durations(results).to_numpy().sum()
    if np.isnan(seconds):
        seconds = sample.total_words[0] / _USUAL_WORDS_A_MINUTE * 60
    if more > 1 and more * seconds > _PRACTICAL_HOURS * 3600:
        return "No practical amount of audio would separate the top two, so choose on price or on critical errors."
    audio = _roughly_long(more * seconds)
    if units.name != BLOCKS:
        audio += f" ({units.counted(_roughly(more * sample.size))})"
    return f"If the lead is real, roughly another {audio} of similar audio would settle the top two."


def _repeats(results: Results) -> Iterator[str]:
    table = ranking(results)
    for vendor, row in table[table.runs > 1].head(3).iterrows():
        spread = f"from {percent(row.best_run)} to {percent(row.worst_run)}"
        yield f"{vendor}'s figure is the mean of {row.runs} runs, which range {spread}."


def _failures(results: Results) -> Iterator[str]:
    if results.options.common_only:
        yield "Only recordings that every vendor transcribed are counted, so failures cost nothing."
    failed = results.missing.sum().loc[lambda counts: counts > 0].sort_values(ascending=False)
    if failed.empty:
        return
    total = len(results.recordings)
    who = listing([f"{system} ({count:,} of {total:,})" for system, count in failed.items()], 4)
    yield f"Transcripts are missing from {who}. All their words count as errors."
    shared = results.recordings[~results.missing.any(axis=1)]
    if shared.empty or len(vendors_of(results.systems)) == 1:
        return
    now, without = ranking(results), ranking(results.select(shared))
    scope = f"On the {plural(len(shared), 'recording')} that every vendor has"
    if without.wer.isna().any() or without.wer[now.index].is_monotonic_increasing:
        return
    if without.loc[now.index[0], "rank"] != 1:
        change = _lowest(without)
    else:
        change = f"the order is {listing(list(without.index), 7)}"
    yield f"These failures change the ranking. {scope}, {change}."


def _limits(results: Results) -> Iterator[str]:
    if units_of(results).name == BLOCKS and sample_of(results).size >= FEWEST_UNITS:
        yield "The intervals come from blocks of this audio alone. Other speakers and recordings may rank differently."
    sizes = recording_sizes(results)
    if sizes.is_volatile.mean() > 0.5 and sizes.words.sum() < 1000:
        yield f"The utterances are very short and few: one error moves a WER by {points(1 / sizes.words.sum())} points."


def _basis(results: Results) -> str:
    sample, units = sample_of(results), units_of(results)
    words, counted = plural(int(sample.total_words[0]), "word"), units.counted(sample.size)
    if units.name == RECORDINGS:
        return f"Based on {words} in {counted}, each counted as one sample."
    recordings = plural(len(results.recordings), "recording")
    if units.name == BLOCKS:
        return f"Based on {words} in {recordings}" + (f", cut into {counted} as samples." if sample.size > 1 else ".")
    return f"Based on {words} in {recordings}, which form {counted}, each counted as one sample."


def _roughly(amount: float) -> int:
    return int(float(f"{math.ceil(amount):.2g}"))


def _roughly_long(seconds: float) -> str:
    return plural(_roughly(seconds / 60), "minute") if seconds < 5400 else plural(_roughly(seconds / 3600), "hour")
