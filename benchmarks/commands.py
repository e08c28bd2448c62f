"""Whole commands, start-up included, beside a process that only imports pandas."""

import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks import data
from benchmarks.harness import duration, print_table, seconds
from tests.browser import driver


def python(*arguments):
    return seconds(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True))


def measure(folder):
    for name, rows in (("small.csv", 10), ("large.csv", 100_000)):
        references, systems = data.generated(rows, seed=31)
        pd.DataFrame({"reference": references, **systems}).to_csv(folder / name, index_label="id")
    score = "-m", "wer_core", "score"
    yield "`import wer_core`", python("-c", "import wer_core")
    yield "`werlens read`, 10 rows", python("-m", "wer_core", "read", folder / "small.csv")
    yield "`werlens score`, 10 rows", python(*score, folder / "small.csv")
    yield "`werlens score`, 100,000 rows", python(*score, folder / "large.csv")
    yield "`werlens score`, Eval-10", python(*score, data.eval10_folder())
    yield "The same with `--report`", python(*score, data.eval10_folder(), "--report", folder / "report.html")
    server = driver.Server(folder)
    yield "The dashboard, until it answers", seconds(server.start)
    server.stop()


def main():
    peer = min(python("-c", "import pandas") for _ in range(3))
    with tempfile.TemporaryDirectory() as folder:
        rows = ((name, duration(taken), f"{taken / peer:.1f}") for name, taken in measure(Path(folder)))
        print_table(["Command", "Time", "Ratio to importing pandas"], rows)


if __name__ == "__main__":
    main()
