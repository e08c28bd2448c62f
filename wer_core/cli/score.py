"""`werlens score`: score files and print the ranking."""

from __future__ import annotations

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from wer_core import intake, store
from wer_core.analysis.vendors.verdict import verdict
from wer_core.cli import report, tasks
from wer_core.evaluation import Evaluation
from wer_core.formats.reading import Lines
from wer_core.pipeline import Pipeline
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.render.figures import interval_text
from wer_core.rules import PRESETS, Rules
from wer_core.wording import percent, plural

COLUMNS = {"substitutions": "S", "deletions": "D", "insertions": "I", "reference_words": "N", "missing": "Failed"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("source", nargs="?", type=Path, help="a folder, zip, table or saved evaluation")
    add("--reference", type=Path, metavar="PATH", help="the reference: a file, folder or zip")
    add("--system", type=_system, action="append", default=[], metavar="NAME=PATH", help="a vendor; may be repeated")
    add("--conditions", type=Path, metavar="FILE", help="a table of conditions, a row per recording")
    add("--lines", choices=get_args(Lines), help="what the lines of plain text are (default: from both sides)")
    add("--encoding", help="the encoding of the text files, if the detected one is wrong")
    add("--rules", metavar="PRESET|FILE", help=f"{', '.join(PRESETS)}, or a rules file (default: standard)")
    add("--language", metavar="CODE", help="such as en, or uz,ru for mixed speech (default: auto)")
    add("--json", action="store_true", help="print one JSON object")
    add("--max-wer", type=_rate, metavar="X", help="exit 1 if any system's WER is above X, such as 0.15 or 15%%")
    report.configure(parser)
    tasks.configure(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    project, pipeline = tasks.apply(options, _project(options)), Pipeline()
    found = pipeline.intake(project)
    for sentence in (*found.notes, *found.warnings):
        print(sentence, file=sys.stderr)
    for sentence in tasks.remarks(options, project, pipeline):
        print(sentence, file=sys.stderr)
    evaluation = pipeline.evaluate(project, with_cer=True) if pipeline.has_transcripts(project) else None
    measures = pipeline.measures(project)
    if options.json:
        record = _record(evaluation) if evaluation else {"systems": {}}
        print(json.dumps(record | tasks.record(measures), ensure_ascii=False, indent=2))
    else:
        print(*([_table(evaluation)] if evaluation else []), *tasks.text(measures), sep="\n\n")
    if options.report:
        report.write(options, project, pipeline)
    return 0 if options.max_wer is None else _gate(pipeline.evaluate(project), options.max_wer)


def _project(options: argparse.Namespace) -> Project:
    systems = dict(options.system)
    if len(systems) < len(options.system):
        raise InputError("Two --system options have the same name.")
    project = store.read(options.source) if options.source else None
    if project is None:
        files, choices = intake.from_paths(options.source, options.reference, systems, options.conditions)
        project = Project(
            options.source.resolve().stem if options.source else "", files, settings={intake.SETTING: choices}
        )
    elif options.reference or systems or options.conditions:
        raise InputError("A saved evaluation brings its own files: leave out --reference, --system and --conditions.")
    if options.lines or options.encoding:
        given = {"lines": options.lines, "encodings": options.encoding and {"": options.encoding}}
        choices = {**project.settings.get(intake.SETTING, {}), **{key: value for key, value in given.items() if value}}
        project = project.with_setting(intake.SETTING, choices)
    rules = Rules.of(options.rules or project.rules)
    return replace(project, rules=rules, language=options.language or project.language)


def _record(evaluation: Evaluation) -> dict[str, Any]:
    return {
        "systems": json.loads(evaluation.summary.to_json(orient="index", double_precision=15)),
        "recordings": len(evaluation.recordings),
        "rules": {"preset": evaluation.rules.preset, "fingerprint": evaluation.rules.fingerprint},
        "languages": evaluation.languages.codes,
        "counted_unit": evaluation.counted_unit,
        "verdict": " ".join(verdict(evaluation).sentences),
        "comparisons": json.loads(evaluation.compare().to_json(orient="records", double_precision=15)),
    }


def _table(evaluation: Evaluation) -> str:
    summary = evaluation.summary.sort_values("wer", kind="stable").rename_axis(None)
    table = summary[["wer", "cer"]].map(percent, digits=2).rename(columns=str.upper)
    table = table.join(summary[list(COLUMNS)].map("{:,}".format).rename(columns=COLUMNS))
    table["95% interval"] = interval_text(summary)
    heading = f"{plural(len(evaluation.recordings), 'recording')}, rules: {evaluation.rules.preset}"
    return "\n\n".join([heading, table.to_string(), "\n".join(verdict(evaluation).sentences)])


def _gate(evaluation: Evaluation, limit: float) -> int:
    summary = evaluation.summary
    # Counts, not rates, so that words invented over an empty reference fail too.
    over = summary[summary["errors"] > (limit * summary["reference_words"]).round(6)]
    for system, wer in over["wer"].items():
        print(f"{system}: WER {percent(wer, 2)} is above {percent(limit, 2)}", file=sys.stderr)
    return int(not over.empty)


def _system(text: str) -> tuple[str, Path]:
    name, _, path = text.partition("=")
    if not name or not path:
        raise argparse.ArgumentTypeError(f"write NAME=PATH, not {text!r}")
    return name, Path(path).expanduser()


def _rate(text: str) -> float:
    try:
        rate = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        rate = -1
    # A bare 15 would mean 1,500% and let everything pass.
    if not (rate >= 0 and (rate <= 1 or text.endswith("%"))):
        raise argparse.ArgumentTypeError(f"write a fraction such as 0.15 or a percentage such as 15%, not {text!r}")
    return rate
