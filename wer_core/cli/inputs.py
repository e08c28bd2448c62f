"""The part of `werlens score` that says which files there are, corrects the plan, and tells what was understood."""

from __future__ import annotations

import argparse
import shlex
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, get_args

from wer_core import intake, store
from wer_core.formats.reading import REFERENCE, Lines
from wer_core.intake import Intake, Plan, uploads
from wer_core.intake.plan import CONDITION, ID, LEFT_OUT, TRANSCRIPT, VENDOR, Key, Question, Remark
from wer_core.pipeline import Pipeline
from wer_core.problems import InputError
from wer_core.project import Project
from wer_core.render.plan_table import left_out_sentences, plan_table

_ROLES = (ID, REFERENCE, TRANSCRIPT, VENDOR, CONDITION)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    repeated = partial(add, action="append", default=[])
    add("source", nargs="?", type=Path, help="a folder, zip, table or saved evaluation")
    repeated("--reference", type=Path, metavar="PATH", help="a file, folder or zip; several are taken together")
    repeated("--system", type=_pair, metavar="NAME=PATH", help="a vendor; may be repeated")
    repeated("--conditions", type=Path, metavar="FILE", help="a table of conditions, a row per recording")
    add("--lines", choices=get_args(Lines), help="what the lines of plain text are (default: from both sides)")
    add("--encoding", help="the encoding of the text files, if the detected one is wrong")
    repeated("--answer", metavar="TEXT", help="the answer to a question about the files, which lists those it takes")
    repeated("--column", type=_pair, metavar="HEADER=ROLE", help=f"what a column is: {', '.join(_ROLES)}")
    repeated("--leave-out", metavar="NAME", help="a vendor, file, column or a table's row that is not to be used")
    add("--pair-near", action="store_true", help="pair the names that are close, such as 7 and 007")


def project(options: argparse.Namespace, pipeline: Pipeline) -> Project:
    """With its plan as the options correct it. An option that fits nothing is refused."""
    opened = _opened(options)
    plan, answers = uploads.plan_of(opened), set()
    plan = plan.changed(lines=options.lines) if options.lines else plan
    plan = plan.with_rows(map(Key, opened.files), encoding=options.encoding) if options.encoding else plan

    def settled(plan: Plan) -> Intake:
        def answer(question: Question) -> str | None:
            given = next((text for text in options.answer if text in question.options), None)
            answers.add(given)
            return given

        return uploads.answered(partial(pipeline.following, opened), plan, answer)

    found = settled(plan)
    if options.column or options.leave_out:
        found = settled(_corrected(plan, found, options))
    if options.pair_near and found.proposals:
        found = settled(found.plan.with_matches(found.proposals))
    if (unused := set(options.answer) - answers) and not found.question:
        raise InputError(f"No question about these files takes the answer {unused.pop()!r}.")
    return uploads.with_plan(opened, found.plan)


def _opened(options: argparse.Namespace) -> Project:
    systems = {name: Path(path).expanduser() for name, path in options.system}
    if len(systems) < len(options.system):
        raise InputError("Two --system options have the same name.")
    saved = store.read(options.source) if options.source else None
    if saved is None:
        files, setting = intake.from_paths(options.source, options.reference, systems, options.conditions)
        return Project(
            options.source.resolve().stem if options.source else "", files, settings={intake.SETTING: setting}
        )
    if options.reference or systems or options.conditions:
        raise InputError("A saved evaluation brings its own files: leave out --reference, --system and --conditions.")
    return saved


def _corrected(plan: Plan, found: Intake, options: argparse.Namespace) -> Plan:
    for title, role in options.column:
        tables = [table for table in found.tables if title in table.roles]
        if not tables or role not in _ROLES:
            cause = f"the role is one of {', '.join(_ROLES)}" if tables else "no table has this column"
            raise InputError(f"--column {title}={role}: {cause}.")
        for table in tables:
            guessed = {own: old for own, old in table.roles.items() if own not in dict(options.column)}
            plan = plan.with_column(table.key._replace(column=title), role, guessed)
    for name in options.leave_out:
        before, path = plan, "/" + name.replace("\\", "/").strip("/")
        labels = [label for label, side in found.sides.items() if side.name == name]
        keys = [key for key in found.rows if name == (key.column or key.sheet) or f"/{key}".endswith(path)]
        keys = keys or [Key(file.path) for file in found.files.values() if name in file.parts]
        if labels or keys:
            plan = plan.changed(removed=[*plan.removed, *labels]) if labels else plan.with_rows(keys, role=LEFT_OUT)
        for table in found.tables if plan is before else ():
            if rows := table.rows_called(name):
                earlier = plan.rows[table.key].skipped if table.key in plan.rows else None
                skipped = found.rows[table.key].skipped if earlier is None else earlier
                plan = plan.with_rows([table.key], skipped=sorted({*(skipped or ()), *rows}))
        if plan is before:
            raise InputError(f"--leave-out: there is no vendor, file, column or row called {name!r}.")
    return plan


def explain(found: Intake, remarks: Sequence[Remark]) -> None:
    """Prints what the Upload page says. A question is refused with the options that would settle it."""
    for sentence in _sentences(found, remarks):
        print(sentence, file=sys.stderr)
    if found.proposals:
        print("To pair the names that are close, add --pair-near.", file=sys.stderr)
    if any(remark.confirm and remark.fails_gate for remark in remarks):
        print("To settle what a column is, add --column HEADER=transcript or HEADER=condition.", file=sys.stderr)
    if question := found.question:
        ways = (
            f"  --answer {shlex.quote(text)}" + f"  ({way})" * (way != text) for text, way in question.options.items()
        )
        raise InputError("\n".join([f"{question.text} Add one of:", *ways]))


def record(found: Intake, remarks: Sequence[Remark]) -> dict[str, Any]:
    return {
        "notes": _sentences(found, remarks),
        "warnings": [remark.text for remark in remarks if remark.is_warning],
        "plan": plan_table(found).to_dict("records"),
    }


def _sentences(found: Intake, remarks: Sequence[Remark]) -> list[str]:
    ordered = sorted(remarks, key=lambda remark: remark.is_warning)
    return [*left_out_sentences(found), *(remark.text for remark in ordered)]


def _pair(text: str) -> tuple[str, str]:
    name, _, value = text.partition("=")
    if not name or not value:
        raise argparse.ArgumentTypeError(f"write two parts with = between them, not {text!r}")
    return name, value
