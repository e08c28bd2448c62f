"""`werlens read`: print the spoken text of a file, a line per recording."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import get_args

from wer_core import formats
from wer_core.formats.archives import naming
from wer_core.formats.reading import Lines, ReadOptions


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path)
    parser.add_argument("--encoding", help="the text encoding, if the detected one is wrong")
    parser.add_argument("--lines", choices=get_args(Lines), help="what the lines of plain text are")
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    for name, data in formats.load(options.file).items():
        reading = formats.read(name, data, ReadOptions(options.encoding, options.lines))
        with naming(name):
            lines = formats.spoken_lines(reading)
        for line in lines:
            print(line)
    return 0
