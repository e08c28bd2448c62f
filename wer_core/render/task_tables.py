"""The task measures as people read them: the same figures and sentences on the page, in print and in a shell."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd

from wer_core.tasks.measures import Measures
from wer_core.tasks.scorecards import PARTS
from wer_core.wording import listing, percent, plural

NO_INTERVALS = "These figures have no intervals, so a small lead may be chance."
NOT_PROVIDED = "not provided"
TITLES = {"speakers": "Speakers", "subtitles": "Subtitles", "live_captions": "Live captions", "documents": "Documents"}


class Column(NamedTuple):
    title: str
    meaning: str
    show: Callable[[float], str] = percent


def _part(name: str, title: str = "") -> Column:
    return Column(title or PARTS[name].title, PARTS[name].meaning)


_seconds, _count = "{:.2f} s".format, "{:,.0f}".format

COLUMNS = {
    "attribution": _part("attribution"),
    "cpwer": Column("cpWER", "WER when each word must also have the right speaker. Lower is better."),
    "der": Column("DER", "Diarization error rate: the three parts after it, added up. Lower is better."),
    "missed": Column("Missed speech", "Speaking time in which the vendor has nobody, or too few people."),
    "false_alarm": Column("False alarm", "Time in which the vendor has more people speaking than the reference."),
    "confusion": Column("Confusion", "Speaking time given to the wrong speaker."),
    "cues": Column("Cues", "Subtitles with words in them.", _count),
    "median_offset": Column("Typical offset", "The median. Plus is late, and minus is early.", "{:+.2f} s".format),
    "within_tolerance": _part("within_tolerance", "On time"),
    "readable": _part("readable", "Readable"),
    "too_fast": Column("Too fast", "Cues above the reading speed."),
    "line_too_long": Column("Long line", "Cues with a line above the length limit."),
    "too_many_lines": Column("Too many lines", "Cues above the line limit."),
    "too_brief": Column("Too brief", "Cues that go off too soon."),
    "too_long_on_screen": Column("On too long", "Cues that stay on too long."),
    "median_delay": Column(
        "Typical delay", "The median time from the end of a word until it shows for good.", _seconds
    ),
    "p90_delay": Column("Slowest tenth", "One word in ten takes longer than this.", _seconds),
    "shown_in_time": _part("shown_in_time"),
    "stability": _part("stability"),
    "fact_f1": _part("fact_f1"),
    "precision": Column("Precision", "The share of the documents' statements that are correct."),
    "recall": Column("Recall", "The share of the required facts that are kept."),
    "contradictions": Column("Contradictions", "Statements that contradict a fact.", _count),
    "fact_attribution": _part("fact_attribution"),
    "instructions_followed": _part("instructions_followed"),
    "unconfirmed": Column(
        "Status",
        "The figures are provisional until you have confirmed every verdict.",
        lambda count: f"provisional, {count:,.0f} to confirm" if count else "confirmed",
    ),
    "word_distance": Column(
        "Word distance (diagnostic)",
        "How many of the dictated words were changed. Edits may be right, so it is not ranked.",
    ),
}

# Per topic: the columns that may rank it, in order of preference, each as it is said of a vendor.
_LEADS = {
    "speakers": {"attribution": "gives {} of words to the right speaker", "der": "has a DER of {}"},
    "subtitles": {"within_tolerance": "has {} of its cues on time", "readable": "keeps the limits in {} of its cues"},
    "live_captions": {"shown_in_time": "shows {} of words in time", "stability": "never rewrites {} of its words"},
    "documents": {"fact_f1": "has a fact F1 of {}"},
}


def table_of(measures: Measures, topic: str) -> pd.DataFrame:
    """Best first, with the library's column names."""
    table: pd.DataFrame = getattr(measures, topic)
    column = _ranked_by(table, topic)
    return table if column is None else table.sort_values(column, ascending=column == "der", kind="stable")


def readable(measures: Measures, topic: str) -> pd.DataFrame:
    """Every cell is text."""
    table, blank = table_of(measures, topic), "–" if topic == "documents" else NOT_PROVIDED
    cells = {
        column.title: table[name].map(column.show, na_action="ignore").astype(object).fillna(blank)
        for name, column in COLUMNS.items()
        if name in table
    }
    return pd.DataFrame(cells).rename_axis("Vendor")


def columns_of(measures: Measures, topic: str) -> list[Column]:
    return [column for name, column in COLUMNS.items() if name in getattr(measures, topic)]


def headline(measures: Measures, topic: str) -> str:
    table = table_of(measures, topic)
    column = _ranked_by(table, topic)
    if column is None:
        if topic == "documents":
            return "To score these documents, add a table of facts with at least one of them required."
        return "No vendor provides speakers." if topic == "speakers" else "There is nothing to measure here."
    values = table[column].dropna()
    best, figure = list(values.index[values == values.iloc[0]]), percent(values.iloc[0])
    if topic == "documents" and table["provisional"].any():
        figure += " (provisional)"
    feat = _LEADS[topic][column].format(figure)
    if len(values) == 1:
        return f"{best[0]} {feat}." + (" No other vendor provides this." if len(table) > 1 else "")
    return f"{listing(best)} share the lead: each {feat}." if len(best) > 1 else f"{best[0]} leads: it {feat}."


def method(measures: Measures, topic: str) -> str:
    """The options in force, and what a reader needs to know to judge the figures."""
    limits, table = measures.settings.captions, getattr(measures, topic)
    if topic == "speakers":
        mapping = "Each vendor's labels are matched to the reference's speakers in the best way, per recording."
        return f"{mapping} DER: {measures.settings.der}." if "der" in table else mapping
    if topic == "subtitles":
        timing = f"On time is within {limits.tolerance:g} s of the reference."
        return (
            f"{timing if 'cues' in table else 'Timing needs a reference with times.'} Readable is at most "
            f"{limits.reading_speed:g} characters a second and {plural(limits.lines, 'line')} of {limits.line_length} "
            f"characters, on screen for {limits.shortest:g} to {limits.longest:g} s."
        )
    if topic == "live_captions":
        in_time = f"In time is within {limits.delay:g} s of the word's end. A word that never shows is not in time."
        return in_time if "shown_in_time" in table else "The delay needs a reference with times."
    no_wer = "Documents get no WER, since a good summary differs from the speech by design."
    generated = measures.generated
    if generated.facts and (unchecked := len(generated.corpus.recordings) - len(generated.facts)):
        return f"{no_wer} Left out for want of facts: {plural(unchecked, 'recording')}."
    return no_wer


def readable_scorecard(card: pd.DataFrame, weights: Mapping[str, float]) -> pd.DataFrame:
    """A part that was not measured is a dash, and so is the score that waits for it."""
    total = sum(weights.values()) or 1
    titles = {"score": "Score"} | {part: f"{PARTS[part].title} ({weights[part] / total:.0%})" for part in weights}
    table = card[list(titles)].map("{:.1f}".format, na_action="ignore").astype(object).fillna("–")
    if "provisional" in card:
        for column in ("score", "fact_f1"):
            table.loc[card["provisional"] & card[column].notna(), column] += " (provisional)"
    return table.rename(columns=titles).rename_axis("Vendor")


def scorecard_headline(card: pd.DataFrame) -> str:
    scores = card["score"].dropna().round(1)
    if scores.empty:
        return "No vendor can be scored yet."
    best = list(scores.index[scores == scores.iloc[0]])
    verb = "scores" if len(scores) == 1 else "leads with" if len(best) == 1 else "share the lead with"
    is_provisional = "provisional" in card and card["provisional"].any()
    return f"{listing(best)} {verb} {scores.iloc[0]:.1f} out of 100{' (provisional)' if is_provisional else ''}."


def scorecard_needs(card: pd.DataFrame) -> list[str]:
    """Why scores are blank: a sentence per cause."""
    blank = card[card["needs"] != ""]
    return [
        f"No score for {listing(list(rows.index), 8)}. {needs}" for needs, rows in blank.groupby("needs", sort=False)
    ]


def _ranked_by(table: pd.DataFrame, topic: str) -> str | None:
    return next((column for column in _LEADS[topic] if column in table), None)
