"""Advice drawn from the results alone. Each finding speaks only when its figures are large enough to act on."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.analysis.conditions.breakdown import breakdown
from wer_core.analysis.conditions.grouping import telling_conditions
from wer_core.analysis.errors.kinds import kind_counts
from wer_core.analysis.errors.runs import run_shares
from wer_core.analysis.errors.shared import sharing_counts
from wer_core.analysis.key_words.missed_terms import custom_vocabulary
from wer_core.analysis.key_words.safety import critical_counts, safety_note
from wer_core.analysis.reference.suspects import suspects
from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.results import Results, remembered
from wer_core.wording import listing, percent, plural

FEWEST_ERRORS = 10
TERMS = 12


class Advice(NamedTuple):
    title: str
    finding: str  # holds no word of a transcript
    action: str
    examples: str = ""  # may hold some
    condition: str | None = None  # whose groups the title and finding name


@remembered
def advice(results: Results) -> list[Advice]:
    """Findings on vocabulary and kinds of error are those of the system with the fewest errors."""
    best = ranked_systems(results)[0]
    found = [*_safety(results, best), *_runs(results)]
    if results.counts[best].errors.sum() >= FEWEST_ERRORS:
        for find in _conditions, _vocabulary, _few_recordings, _harmless_kinds, _shared:
            found += find(results, best)
    return found


def _safety(results: Results, best: str) -> Iterator[Advice]:
    if note := safety_note(results):
        yield Advice("Look past WER", note, "If numbers and names matter most to you, weigh the critical errors first.")
    counts = critical_counts(results).loc[best].to_dict()
    worst = {
        "negation": "negations",
        "dose": "doses",
        "unit": "units",
        "amount": "amounts",
        "side": "left and right",
    }
    if found := [f"{plural(int(counts[kind]), 'error')} in {name}" for kind, name in worst.items() if counts[kind]]:
        yield Advice(
            "Keep a person in the loop",
            f"Even {best}, with the fewest errors, made {listing(found)}.",
            "Have these confirmed wherever a transcript leads to a payment, a prescription or a decision.",
        )


def _runs(results: Results) -> Iterator[Advice]:
    shares = run_shares(results)
    shares = shares[(shares["share"] >= 0.1) & (shares["errors"] >= FEWEST_ERRORS)]
    is_dropped = shares["kind"] == "dropped passage"
    if parts := _shares_by_system(shares[is_dropped]):
        yield Advice(
            "Whole passages go missing",
            f"The share of errors that lie in dropped passages is {parts}.",
            "Ask about silence detection and limits on length.",
        )
    if parts := _shares_by_system(shares[~is_dropped]):
        yield Advice(
            "Text appears that nobody said",
            f"The share of errors that lie in invented or repeated text is {parts}.",
            "Cut long silences before sending audio.",
        )


def _shares_by_system(shares: pd.DataFrame) -> str:
    totals = shares.groupby("system")["share"].sum().sort_values(ascending=False)
    return listing([f"{percent(share, 0)} for {system}" for system, share in totals.items()])


def _conditions(results: Results, best: str) -> Iterator[Advice]:
    """The group that stands out most from the rest of its condition, if its interval lies above their rate."""
    found = []
    for condition in telling_conditions(results):
        cells = breakdown(results, condition).cells
        cells = cells[cells["vendor"] == cells.groupby("vendor")["errors"].sum().idxmin()]
        rest = (cells["errors"].sum() - cells["errors"]) / (cells["words"].sum() - cells["words"])
        cells = cells.assign(rest=rest, error_share=cells["errors"] / cells["errors"].sum())
        cells = cells.assign(word_share=cells["words"] / cells["words"].sum(), condition=condition)
        found += cells[~cells["is_small"] & (cells["wer_low"] > rest) & (cells["wer"] >= 1.3 * rest)].to_dict("records")
    if found:
        cell = max(found, key=lambda cell: cell["error_share"] - cell["word_share"])
        yield Advice(
            f"Errors concentrate in one group: {cell['group']}",
            f"By “{cell['condition']}”, it has {percent(cell['word_share'], 0)} of the words and "
            f"{percent(cell['error_share'], 0)} of the errors of {cell['vendor']}: a WER of {percent(cell['wer'])}, "
            f"against {percent(cell['rest'])} elsewhere.",
            "Improve that audio if you can, or choose the vendor on that group alone.",
            condition=cell["condition"],
        )


def _vocabulary(results: Results, best: str) -> Iterator[Advice]:
    terms = custom_vocabulary(results, best).nlargest(TERMS, "errors")
    share = terms["errors"].sum() / results.counts[best].errors.sum()
    if share >= 0.02:
        yield Advice(
            "Give the vendor a custom vocabulary",
            f"{plural(len(terms), 'name or term causes', 'names and terms cause')} {percent(share, 0)} of the errors "
            f"of {best}.",
            "Most vendors accept such a list. Download it under Breakdown, then test again on fresh recordings.",
            examples=listing(terms["term"].tolist(), TERMS),
        )


def _few_recordings(results: Results, best: str) -> Iterator[Advice]:
    counts = results.counts[best]
    worst = np.argsort(-counts.errors / np.maximum(counts.reference_words, 1))[: len(counts.errors) // 10]
    errors, words = (column[worst].sum() / max(column.sum(), 1) for column in (counts.errors, counts.reference_words))
    if len(worst) and errors >= max(0.4, 3 * words):
        yield Advice(
            "A few recordings carry the errors",
            f"The worst tenth of the recordings has {percent(words, 0)} of the words and {percent(errors, 0)} of the "
            f"errors of {best}.",
            "Inspect lists them first. Look for what they have in common, and check that their references are right.",
        )


def _harmless_kinds(results: Results, best: str) -> Iterator[Advice]:
    shares = kind_counts(results).loc[best] / results.counts[best].errors.sum()
    if shares["wrong ending"] >= 0.15:
        finding = (
            f"{percent(shares['wrong ending'], 0)} of the errors of {best} are the right word with another ending."
        )
        yield Advice("Endings inflate WER", finding, "Read CER beside WER, and do not compare WER across languages.")
    if shares["function word"] >= 0.3:
        finding = f"{percent(shares['function word'], 0)} of the errors of {best} are articles, pronouns and the like."
        yield Advice("Many errors are small words", finding, "They seldom matter for search or summaries.")


def _shared(results: Results, best: str) -> Iterator[Advice]:
    share = sharing_counts(results)["all vendors"][best] / results.counts[best].errors.sum()
    if share >= 0.2:
        doubts = len(suspects(results))
        agreed = f" At {plural(doubts, 'place')}, most vendors agree with each other against the reference."
        yield Advice(
            "Changing vendor will not fix everything",
            f"{percent(share, 0)} of the errors of {best} are at words that every vendor gets wrong."
            + agreed * (doubts > 0),
            "The cause is the audio or the reference. Check the reference first.",
        )
