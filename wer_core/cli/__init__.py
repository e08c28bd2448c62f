"""The `werlens` command."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from wer_core.cli import dashboard, read, score
from wer_core.problems import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # a redirected Windows console cannot hold most scripts
    parser = argparse.ArgumentParser(
        "werlens", description="Compare speech-to-text vendors. With no command, open the dashboard."
    )
    parser.add_argument("--version", action="version", version=version("wer-lens"))
    dashboard.configure(parser)
    commands = parser.add_subparsers(title="commands")
    score.configure(commands.add_parser("score", help="score vendors' transcripts against references"))
    read.configure(commands.add_parser("read", help="print a file's spoken text as it was read"))
    options = parser.parse_args(arguments)
    try:
        return int(options.run(options))
    except BrokenPipeError:
        return 0
    except (InputError, OSError) as problem:
        print(f"werlens: {problem}", file=sys.stderr)
        return 2
