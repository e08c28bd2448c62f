"""`werlens score --report`: write the report, with the command that gives its numbers."""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

from wer_core.pipeline import Pipeline
from wer_core.project import Project

# Every other option of `score` can change the numbers, so it goes into the command.
_OUTPUT_ONLY = {"run", "source", "report", "no_text", "json", "max_wer", "port", "no_browser"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--report", type=_html_path, metavar="OUT.html", help="also write the report")
    parser.add_argument("--no-text", action="store_true", help="leave all transcript text out of the report")


def write(options: argparse.Namespace, project: Project, pipeline: Pipeline) -> None:
    from wer_core.render.report.document import render
    from wer_core.render.report.subject import Subject

    found, measures = pipeline.intake(project), pipeline.measures(project)
    html = render(Subject(project, found, measures, _command(options), not options.no_text))
    options.report.write_text(html, encoding="utf-8")
    print(f"The report is in {options.report}.", file=sys.stderr)


def _command(options: argparse.Namespace) -> str:
    words = ["werlens", "score"]
    for name, given in vars(options).items():
        if name in _OUTPUT_ONLY or given is None or given is False:
            continue
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list) else [given]:
            text = "=".join(map(str, value)) if isinstance(value, tuple) else str(value)
            words += [flag] if value is True else [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    if options.source:
        words.insert(2, os.path.join(".", options.source) if str(options.source)[0] == "-" else str(options.source))
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _html_path(text: str) -> Path:
    """The suffix keeps a slip such as `--report calls.csv` from overwriting the input."""
    path = Path(text).expanduser()
    if path.suffix.lower() not in (".html", ".htm"):
        raise argparse.ArgumentTypeError(f"the report's name must end in .html, which {text!r} does not")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
    return path
