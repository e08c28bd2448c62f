"""`werlens score`: score files and print the ranking."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wer_core.analysis.vendors.verdict import verdict
from wer_core.cli import inputs, report, tasks
from wer_core.evaluation import Evaluation
from wer_core.intake.plan import Remark
from wer_core.pipeline import Pipeline
from wer_core.render.figures import interval_text
from wer_core.rules import PRESETS, Rules
from wer_core.wording import percent, plural

COLUMNS = {"substitutions": "S", "deletions": "D", "insertions": "I", "reference_words": "N", "missing": "Failed"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    inputs.configure(parser)
    add("--rules", metavar="PRESET|FILE", help=f"{', '.join(PRESETS)}, or a rules file (default: standard)")
    add("--language", metavar="CODE", help="such as en, or uz,ru for mixed speech (default: auto)")
    add("--json", action="store_true", help="print one JSON object")
    add("--max-wer", type=_rate, metavar="X", help="exit 1 if any system's WER is above X, such as 0.15 or 15%%")
    report.configure(parser)
    tasks.configure(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    pipeline = Pipeline()
    project = inputs.project(options, pipeline)
    project = replace(project, rules=Rules.of(options.rules or project.rules))
    project = tasks.apply(options, replace(project, language=options.language or project.language))
    found, remarks = pipeline.intake(project), pipeline.remarks(project)
    inputs.explain(found, remarks)
    for sentence in tasks.remarks(options, project, pipeline):
        print(sentence, file=sys.stderr)
    evaluation = pipeline.evaluate(project, with_cer=True) if pipeline.has_transcripts(project) else None
    measures = pipeline.measures(project)
    # The report and the gate come first, since a reader such as `head` may close the output early.
    if options.report:
        report.write(options, project, pipeline)
    status = 0 if options.max_wer is None else _gate(pipeline.evaluate(project), options.max_wer, remarks)
    with suppress(BrokenPipeError):
        if options.json:
            record = (_record(evaluation) if evaluation else {"systems": {}}) | tasks.record(measures)
            print(json.dumps(record | inputs.record(found, remarks), ensure_ascii=False, indent=2))
        else:
            print(*([_table(evaluation)] if evaluation else []), *tasks.text(measures), sep="\n\n")
    return status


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


def _gate(evaluation: Evaluation, limit: float, remarks: Sequence[Remark]) -> int:
    summary = evaluation.summary
    # Counts, not rates, so that words invented over an empty reference fail too.
    over = summary[summary["errors"] > (limit * summary["reference_words"]).round(6)]
    for system, wer in over["wer"].items():
        print(f"{system}: WER {percent(wer, 2)} is above {percent(limit, 2)}", file=sys.stderr)
    if is_incomplete := any(remark.fails_gate for remark in remarks):
        print("The gate fails: a file cannot be read, or a vendor is left out. See above.", file=sys.stderr)
    return int(is_incomplete or not over.empty)


def _rate(text: str) -> float:
    try:
        rate = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        rate = -1
    # A bare 15 would mean 1,500% and let everything pass.
    if not (rate >= 0 and (rate <= 1 or text.endswith("%"))):
        raise argparse.ArgumentTypeError(f"write a fraction such as 0.15 or a percentage such as 15%, not {text!r}")
    return rate
