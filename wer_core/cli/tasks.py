"""The part of `werlens score` for speakers, subtitles, documents and scorecards."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator
from typing import Any

import pandas as pd

from wer_core.formats.values import number
from wer_core.pipeline import Pipeline
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.render import task_tables
from wer_core.tasks.kinds import DICTATION, DOCUMENT
from wer_core.tasks.measures import Measures
from wer_core.tasks.scorecards import ORIGIN, SCORECARDS
from wer_core.tasks.scoring import scorecard, supported_scorecards, weights_of


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("tasks beyond WER").add_argument
    add("--document", action="append", metavar="NAME", help="this system writes summaries or letters: it gets no WER")
    add("--dictation", action="append", metavar="NAME", help="as --document, and show its word distance")
    add("--scorecard", choices=list(SCORECARDS), help="also give this task's scorecard")
    add(
        "--collar", type=_seconds, metavar="SECONDS", help="DER leaves this out on each side of a boundary (default: 0)"
    )
    add("--skip-overlap", action="store_true", help="DER leaves out overlapping speech")


def apply(options: argparse.Namespace, project: Project) -> Project:
    kinds = dict.fromkeys(options.document or (), DOCUMENT) | dict.fromkeys(options.dictation or (), DICTATION)
    saved = dict(project.settings.get("tasks", {}))
    if options.scorecard:
        saved["scorecard"] = options.scorecard
    if options.collar is not None:
        saved["der"] = {**saved.get("der", {}), "collar": options.collar}
    if options.skip_overlap:
        saved["der"] = {**saved.get("der", {}), "overlap": False}
    return project.with_setting("tasks", saved).with_setting(
        "documents", {**project.settings.get("documents", {}), **kinds}
    )


def remarks(options: argparse.Namespace, project: Project, pipeline: Pipeline) -> Iterator[str]:
    """For standard error. Raises InputError for options that do not fit the files."""
    kinds = pipeline.kinds(project)
    for name in (*(options.document or ()), *(options.dictation or ())):
        if name not in kinds.by_system:
            raise InputError(f"There is no system {name!r}. There are: {', '.join(kinds.by_system)}.")
    if options.max_wer is not None and not kinds.transcripts.systems:
        raise InputError("--max-wer needs transcripts. Generated documents have no WER.")
    if kinds.note:
        yield kinds.note
    if kinds.warning:
        yield f"{kinds.warning} Use --document NAME to take it out."


def record(measures: Measures) -> dict[str, Any]:
    """Only the keys that the data supports."""
    tables = {topic: task_tables.table_of(measures, topic) for topic in task_tables.TITLES}
    found = {topic: _by_system(table) for topic, table in tables.items() if not table.empty}
    if "der" in tables["speakers"]:
        found["der_options"] = vars(measures.settings.der)
    cards = {
        name: {"weights": weights_of(measures, name), "systems": _by_system(scorecard(measures, name))}
        for name in supported_scorecards(measures)
    }
    return found | ({"scorecards": cards} if cards else {})


def text(measures: Measures) -> Iterator[str]:
    """Paragraphs, for what the data supports."""
    for topic, title in task_tables.TITLES.items():
        table = task_tables.readable(measures, topic)
        if not table.empty:
            yield f"{title}\n{table.rename_axis(None).to_string()}\n{task_tables.method(measures, topic)}"
        elif topic == "documents" and measures.generated.corpus.systems:
            yield task_tables.headline(measures, topic)
    names = supported_scorecards(measures)
    for name in names:
        card = scorecard(measures, name)
        table = task_tables.readable_scorecard(card, weights_of(measures, name)).rename_axis(None)
        body = "No system here does this task." if table.empty else table.to_string()
        yield "\n".join([f"Scorecard: {SCORECARDS[name].title}", body, *task_tables.scorecard_needs(card)])
    if names:
        yield ORIGIN


def _by_system(table: pd.DataFrame) -> Any:
    return json.loads(table.to_json(orient="index", double_precision=15))


def _seconds(text: str) -> float:
    if not number(text) >= 0:
        raise argparse.ArgumentTypeError(f"write a number of seconds from 0 up, not {text!r}")
    return number(text)
