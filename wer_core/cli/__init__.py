"""The `werlens` command."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib.metadata import version

from wer_core.problems import InputError


def main(arguments: Sequence[str] | None = None) -> int:
    # Ctrl-C then ends the process at once and without a traceback, even inside a library's long call.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        return _run(arguments)
    finally:
        signal.signal(signal.SIGINT, handler)


def _run(arguments: Sequence[str] | None) -> int:
    from wer_core.cli import dashboard, read, score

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
    status = 0
    try:
        status = int(options.run(options))
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough; Python would complain again as it ends
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as problem:
        print(f"werlens: {problem}", file=sys.stderr)
        return 2
    return status
