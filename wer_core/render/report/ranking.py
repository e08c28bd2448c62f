"""The verdict, and the figures behind it."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from wer_core.analysis.key_words.safety import safety_note
from wer_core.analysis.vendors.costs import grades, offers
from wer_core.analysis.vendors.ranking import ranking
from wer_core.analysis.vendors.verdict import verdict
from wer_core.render import vendor_charts
from wer_core.render.figures import RATES, comparison_table, interval_text, slower_figures
from wer_core.render.report.blocks import RATE, Block, Chart, Heading, Table, Text
from wer_core.render.report.subject import Subject
from wer_core.wording import percent

_CRITICAL = "Critical errors per 1,000 words"
_COUNTS = {"substitutions": "S", "deletions": "D", "insertions": "I", "reference_words": "N"}
_RATES = {name: RATES[name] for name in ("wer", "mean_wer", "cer", "mer", "wil", "ser")}
_OFFERS = {"edits_per_minute": "Edits per minute of audio", "price": "Price per hour", "advertised": "Advertised WER"}


def summary(subject: Subject) -> Iterator[Block]:
    evaluation, target = subject.evaluation, subject.project.settings.get("target")
    found, ranked = verdict(evaluation), ranking(evaluation)
    yield Text(found.headline, "lead")
    yield Text(" ".join(found.details))
    yield from (Text(caution, "warning") for caution in (*found.cautions, safety_note(evaluation)) if caution)
    if found.outcome == "no speech":
        return
    meaning = "The dot is the word error rate (WER): errors per reference word, so lower is better."
    yield Chart(
        vendor_charts.interval_chart(evaluation, target), f"{meaning} The bar is its 95% interval. {found.basis}"
    )
    slower = slower_figures(evaluation)
    columns = {
        "WER": ranked["wer"],
        "95% interval": interval_text(ranked),
        "CER": slower["cer"],
        _CRITICAL: slower["critical"],
        "Missing transcripts": ranked["missing"],
    }
    if (graded := grades(evaluation, target)) is not None:
        columns["Rough guide for English" if target is None else f"Target of {percent(target)}"] = graded
    table = pd.DataFrame(columns, ranked.index.rename("Vendor"))
    yield Table(table, {"WER": RATE, "CER": RATE, _CRITICAL: "{:,.1f}", "Missing transcripts": "{:,.10g}"})


def leads(subject: Subject) -> Iterator[Block]:
    evaluation = subject.evaluation
    pairs, order = comparison_table(evaluation), ranking(evaluation).index
    if (pairs["Interval"] == "n/a").all():
        return
    if len(order) > 2:
        caption = "The row's WER minus the column's, in percentage points. A grey one could be chance."
        yield Chart(vendor_charts.pairwise_chart(evaluation), caption)
    yield Table(pairs[pairs["Ahead"] == order[0]])
    yield Text(
        "Gaps are in points, with 95% intervals. The p-values are corrected for the number of pairs.",
        "note",
    )


def figures(subject: Subject) -> Iterator[Block]:
    evaluation = subject.evaluation
    measures = evaluation.word_measures.sort_values("wer", kind="stable").rename_axis("Vendor")
    if measures["wer"].notna().any():
        yield Chart(vendor_charts.error_kinds_chart(evaluation))
    titles = {name: title for name, (title, _) in _RATES.items()}
    table = measures[[*_COUNTS, *titles]].rename(columns=_COUNTS | titles)
    yield Table(table, dict.fromkeys(titles.values(), "{:.2%}"))
    meanings = " ".join(f"{title}: {meaning}." for title, meaning in _RATES.values())
    yield Text(f"S, D and I count substituted, deleted and inserted words, and N the reference's. {meanings}", "note")
    stated = offers(evaluation, subject.project.settings.get("offers", {}))
    known = stated[list(_OFFERS)].dropna(axis=1, how="all").rename(columns=_OFFERS)
    if not known.empty:
        yield Heading("Effort and cost")
        formats = {"Measured WER": RATE, "Advertised WER": RATE, "Edits per minute of audio": "{:,.1f}"}
        formats["Price per hour"] = "{:,.10g}"
        yield Table(known.assign(**{"Measured WER": stated["wer"]}).rename_axis("Vendor"), formats)
    if len(stated.dropna(subset=["price", "wer"])) > 1:
        yield Chart(vendor_charts.cost_chart(evaluation, stated), "Prices are as the report's author entered them.")
