"""The verdict, and the figures behind it."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from wer_core.analysis.key_words.critical import critical_counts, safety_note
from wer_core.analysis.vendors.costs import grades, offers
from wer_core.analysis.vendors.ranking import per_vendor, ranking
from wer_core.analysis.vendors.verdict import verdict
from wer_core.render import vendor_charts
from wer_core.render.figures import interval_text, p_value_text
from wer_core.render.report.blocks import RATE, Block, Chart, Heading, Table, Text
from wer_core.render.report.subject import Subject
from wer_core.statistics.tables import matchups
from wer_core.wording import percent

_CRITICAL = "Critical errors per 1,000 words"
_COUNTS = {"substitutions": "S", "deletions": "D", "insertions": "I", "reference_words": "N"}
_RATES = {"wer": "WER", "mean_wer": "Mean WER", "cer": "CER", "mer": "MER", "wil": "WIL", "ser": "SER"}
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
    columns = {
        "WER": ranked["wer"],
        "95% interval": interval_text(ranked),
        "CER": per_vendor(evaluation, evaluation.word_measures["cer"])["cer"],
        _CRITICAL: per_vendor(evaluation, critical_counts(evaluation))["per_1000"],
        "Missing transcripts": ranked["missing"],
    }
    if (graded := grades(evaluation, target)) is not None:
        columns["Rough guide for English" if target is None else f"Target of {percent(target)}"] = graded
    table = pd.DataFrame(columns, ranked.index.rename("Vendor"))
    yield Table(table, {"WER": RATE, "CER": RATE, _CRITICAL: "{:,.1f}", "Missing transcripts": "{:,.10g}"})


def leads(subject: Subject) -> Iterator[Block]:
    evaluation = subject.evaluation
    pairs, order = matchups(evaluation, by_vendor=True).dropna(subset="low"), ranking(evaluation).index
    if pairs.empty:
        return
    if len(order) > 2:
        caption = "The row's WER minus the column's, in percentage points. A grey one could be chance."
        yield Chart(vendor_charts.pairwise_chart(evaluation), caption)
    best = pairs[pairs["b"] == order[0]].set_index("a").sort_values("difference", kind="stable")
    table = pd.DataFrame(
        {
            f"Points behind {order[0]}": 100 * best["difference"],
            "95% interval": [f"{100 * low:.2f} to {100 * high:.2f}" for low, high in best[["low", "high"]].to_numpy()],
            "p-value": best["p_value"].map(p_value_text),
            "The gap is": best["significant"].map({True: "real", False: "too close to call"}),
        }
    )
    yield Table(table.rename_axis("Vendor"))
    yield Text("The p-values are corrected for the number of pairs compared.", "note")


def figures(subject: Subject) -> Iterator[Block]:
    evaluation = subject.evaluation
    measures = evaluation.word_measures.sort_values("wer", kind="stable").rename_axis("Vendor")
    if measures["wer"].notna().any():
        yield Chart(vendor_charts.error_kinds_chart(evaluation))
    titles = _COUNTS | _RATES
    yield Table(measures[list(titles)].rename(columns=titles), dict.fromkeys(_RATES.values(), "{:.2%}"))
    yield Text(
        "S, D and I count substituted, deleted and inserted words, and N the reference's words. CER is the error rate "
        "of characters, MER the match error rate, WIL the word information lost, and SER the share of recordings with "
        "an error.",
        "note",
    )
    stated = offers(evaluation, subject.project.settings.get("offers", {}))
    known = stated[list(_OFFERS)].dropna(axis=1, how="all").rename(columns=_OFFERS)
    if not known.empty:
        yield Heading("Effort and cost")
        formats = {"Measured WER": RATE, "Advertised WER": RATE, "Edits per minute of audio": "{:,.1f}"}
        formats["Price per hour"] = "{:,.10g}"
        yield Table(known.assign(**{"Measured WER": stated["wer"]}).rename_axis("Vendor"), formats)
    if len(stated.dropna(subset=["price", "wer"])) > 1:
        yield Chart(vendor_charts.cost_chart(evaluation, stated), "Prices are as the report's author entered them.")
