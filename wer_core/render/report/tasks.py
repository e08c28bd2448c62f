"""Speakers, subtitles, live captions, documents and scorecards, each only where the data supports it."""

from __future__ import annotations

from collections.abc import Iterator

from wer_core.analysis.documents.review import VERDICTS
from wer_core.analysis.speakers.attribution import speaker_confusion
from wer_core.analysis.speakers.labels import diarized, field_of
from wer_core.analysis.speakers.speaker_wer import are_names, speaker_wer_table
from wer_core.render import task_charts, task_tables
from wer_core.render.report.blocks import RATE, Block, Chart, Facts, Heading, Table, Text
from wer_core.render.report.subject import Subject
from wer_core.tasks.measures import Measures
from wer_core.tasks.scorecards import ORIGIN, PARTS, SCORECARDS
from wer_core.tasks.scoring import scorecard, supported_scorecards, weights_of

_MOST_CHARTS = 4


def speakers(subject: Subject) -> Iterator[Block]:
    yield from _topic(subject.measures, "speakers")
    results = subject.evaluation
    # A speaker's label is often a name, so it counts as transcript text.
    if not subject.with_text or not field_of(results, None):
        return
    yield Heading("WER by speaker")
    table = speaker_wer_table(results).rename_axis("Speaker")
    yield Table(table, dict.fromkeys(results.systems, RATE), rows=12)
    for system in diarized(results)[:_MOST_CHARTS]:
        confusion, where = speaker_confusion(results, system), "all recordings"
        if confusion.empty:
            continue
        if not are_names(confusion["speaker"]):
            longest = confusion.groupby("recording")["words"].sum().idxmax()
            confusion, where = confusion[confusion["recording"] == longest], f"the longest recording, {longest}"
        yield Chart(task_charts.confusion_chart(confusion), f"To whom {system} gave each speaker's words, in {where}.")


def subtitles(subject: Subject) -> Iterator[Block]:
    yield from _topic(measures := subject.measures, "subtitles")
    if "cues" in measures.subtitles:
        yield Chart(task_charts.timing_chart(subject.evaluation, measures.settings.captions.tolerance))


def live_captions(subject: Subject) -> Iterator[Block]:
    yield from _topic(measures := subject.measures, "live_captions")
    if "shown_in_time" in measures.live_captions:
        yield Chart(task_charts.delay_chart(subject.evaluation, measures.settings.captions.delay))


def documents(subject: Subject) -> Iterator[Block]:
    measures = subject.measures
    if warning := measures.generated.kinds.warning:
        yield Text(warning, "warning")
    if not measures.generated.corpus.systems:
        return
    yield from _topic(measures, "documents")
    if measures.results is None:  # no other section then gives the user's notes
        yield from (Text(note, "note") for note in subject.project.settings.get("notes", {}).values() if note)
    if not measures.generated.facts:
        yield Text(f"{measures.generated.kinds.note} {task_tables.headline(measures, 'documents')}")
        return
    review = measures.review
    lost = review[(review["kind"] == "fact") & review["verdict"].isin(["contradicted", "missing", "misattributed"])]
    lost = lost[lost["required"] | (lost["verdict"] != "missing")].sort_values("verdict", kind="stable")
    if subject.with_text and len(lost):
        yield Heading("Facts that were changed or lost")
        verdict = lost["verdict"].map(VERDICTS["fact"]) + lost["confirmed"].map({True: "", False: " (proposed)"})
        titles = {"system": "Vendor", "recording": "Recording", "text": "Fact", "evidence": "The document says"}
        yield Table(lost[list(titles)].rename(columns=titles).assign(Verdict=verdict))


def scorecards(subject: Subject) -> Iterator[Block]:
    names = supported_scorecards(subject.measures)
    for name in names:
        card, weights = scorecard(subject.measures, name), weights_of(subject.measures, name)
        yield Heading(SCORECARDS[name].title + ("" if weights == SCORECARDS[name].weights else ", with edited weights"))
        yield (
            Table(task_tables.readable_scorecard(card, weights))
            if len(card)
            else Text("No vendor here does this task.")
        )
        yield from (Text(sentence, "note") for sentence in task_tables.scorecard_needs(card))
        yield Facts({PARTS[part].title: PARTS[part].meaning for part in weights})
    if names:
        yield Text(f"Scores and parts run from 0 to 100. {ORIGIN}", "note")


def _topic(measures: Measures, topic: str) -> Iterator[Block]:
    table = task_tables.readable(measures, topic)
    if not table.empty:
        yield Text(task_tables.headline(measures, topic), "lead")
        yield Table(table)
        terms = task_tables.columns_of(measures, topic)
        yield Text(" ".join(f"{term.title}: {term.meaning}" for term in terms), "note")
        yield Text(f"{task_tables.method(measures, topic)} {task_tables.NO_INTERVALS}", "note")
