"""What goes wrong, what to do about it, and what the user changed in the reference."""

from __future__ import annotations

from collections.abc import Iterator

import pandas as pd

from wer_core.amendments import edits
from wer_core.analysis.advice import advice
from wer_core.analysis.errors.confusions import NOTHING, commonest, critical_as_heard
from wer_core.analysis.errors.kinds import KINDS_MEANING
from wer_core.analysis.errors.punctuation import PUNCTUATION_MEANING, punctuation_scores, punctuation_sentence
from wer_core.analysis.errors.runs import RUNS_MEANING, runs, runs_sentence
from wer_core.analysis.key_words.critical import CRITICAL_MEANING, CRITICAL_TITLES
from wer_core.analysis.key_words.entities import BUILT_IN, UNCLASSED, entities_sentence, entity_scores
from wer_core.analysis.key_words.names import name_sources
from wer_core.analysis.key_words.safety import critical_counts, safest_sentence, safety_note
from wer_core.render import error_charts
from wer_core.render.report.blocks import Block, Chart, Heading, Table, Text
from wer_core.render.report.subject import Subject
from wer_core.wording import percent, plural

_MOST_ERRORS = 15


def critical(subject: Subject) -> Iterator[Block]:
    results = subject.evaluation
    yield Text(safest_sentence(results), "lead")
    if note := safety_note(results):
        yield Text(note, "warning")
    if critical_counts(results)["critical"].any():
        yield Chart(error_charts.critical_chart(results))
        yield Chart(error_charts.critical_kinds_chart(results), "By kind, shaded against the worst of each.")
        if subject.with_text:
            firsts, counts = commonest(critical_as_heard(results), results.systems, _MOST_ERRORS)
            words = firsts[["reference", "hypothesis"]].replace("", NOTHING).set_axis(["Said", "Heard as"], axis=1)
            yield Heading("The commonest, over all vendors")
            yield Table(words.assign(Kind=firsts["critical"].map(CRITICAL_TITLES), Times=counts.sum(axis=1)))
    yield Text(f"{CRITICAL_MEANING} {name_sources(results)}", "note")
    yield from _entities(subject)


def _entities(subject: Subject) -> Iterator[Block]:
    scores = entity_scores(subject.evaluation)
    scores = scores[scores["expected"] > 0]
    if scores.empty:
        return
    names = scores["class"]
    if not subject.with_text:  # the user's classes come from the list of terms
        own = names[~names.isin([*BUILT_IN, UNCLASSED])].unique()
        names = names.replace({name: f"{UNCLASSED} {number}" for number, name in enumerate(own, 1)})
    rates = [" / ".join(percent(rate, 0) for rate in row) for row in scores[["recall", "precision", "f1"]].to_numpy()]
    table = pd.DataFrame({"Vendor": scores["system"], "class": names, "rates": rates})
    wide = table.pivot(index="Vendor", columns="class", values="rates").rename_axis(columns=None)
    yield Heading("Key entities")
    yield Text(entities_sentence(subject.evaluation))
    yield Table(wide.reindex(index=table["Vendor"].unique(), columns=names.unique()))
    yield Text("Recall / precision / F1. An entity is right only if all of its words are.", "note")


def breakdown(subject: Subject) -> Iterator[Block]:
    results = subject.evaluation
    if results.matrix("errors").any():
        yield Chart(error_charts.kinds_chart(results), KINDS_MEANING if subject.with_text else "Kinds of error.")
    if len(runs(results)):
        yield Heading("Runs")
        yield Text(runs_sentence(results))
        yield Chart(
            error_charts.runs_chart(results), f"Share of each vendor's errors, and number of runs. {RUNS_MEANING}"
        )
    if punctuation_scores(results)["is_provided"].any():
        yield Heading("Punctuation and capitals")
        if sentence := punctuation_sentence(results):
            yield Text(sentence)
        yield Chart(error_charts.punctuation_chart(results, "f1"), f"F1. {PUNCTUATION_MEANING}")


def recommendations(subject: Subject) -> Iterator[Block]:
    for item in advice(subject.evaluation):
        if item.condition is None or subject.may_show(item.condition):
            yield Heading(item.title)
            yield Text(f"{item.finding} {item.action}")
            if item.examples and subject.with_text:
                yield Text(item.examples, "note")


def corrections(subject: Subject) -> Iterator[Block]:
    listed, original = subject.project.settings.get(edits.SETTING), subject.intake.corpus
    if not listed or original is None:
        return
    table = pd.DataFrame(listed)[edits.applied(original, listed)]
    made = f"{plural(len(table), 'correction')} in {plural(table['recording'].nunique(), 'recording')}"
    yield Text(
        f"The reference was changed after it was uploaded: {made}. All vendors are scored against the changed text."
    )
    if len(table) < len(listed):
        yield Text(f"{plural(len(listed) - len(table), 'more correction')} no longer fit the files.", "warning")
    if subject.with_text and len(table):
        words = table[["was", "now"]].map(str.strip).replace("", NOTHING).set_axis(["Was", "Now"], axis=1)
        yield Table(words.set_axis(pd.Index(table["recording"], name="Recording")), rows=1000)
