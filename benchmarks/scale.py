"""Time and peak memory at the usual size and at ten times it, and on hard cases.

The usual script takes minutes on the large inputs, so it runs only with `--peer`.
"""

import multiprocessing
import pickle
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.harness import duration, memory, print_table, seconds


def _generated(*shape):
    from benchmarks import data

    return data.generated(*shape, seed=23)


def _unrelated():
    references, _ = _generated(2, 30_000)
    first, second = references.values()
    return {"r": first}, {"vendor": {"r": second}}


def _loop():
    references, _ = _generated(1, 10_000)
    return references, {"vendor": dict.fromkeys(references, "the " * 100_000)}


def _no_space():
    return {"r": "ab" * 500_000}, {"vendor": {"r": "ab" * 250_000 + "c" + "ab" * 250_000}}


CASES = {
    "100,000 utterances": lambda: _generated(100_000),
    "1,000,000 utterances": lambda: _generated(1_000_000),
    "40 hours, 7 vendors": lambda: _generated(40, 9000, 7),
    "400 hours, 7 vendors": lambda: _generated(400, 9000, 7),
    "10 hours, 3 vendors": lambda: _generated(10, 9000, 3),
    "10 hours, 30 vendors": lambda: _generated(10, 9000, 30),
    "One recording of 1 hour": lambda: _generated(1, 9000),
    "One recording of 10 hours": lambda: _generated(1, 90_000),
    "One utterance, for what the imports take": lambda: _generated(1),
    "A transcript unrelated to its reference": _unrelated,
    "One word 100,000 times": _loop,
    "A megabyte with no space": _no_space,
}


def _measure(path, is_peer):
    """In a process of its own, which imports only what its side needs. Peak memory includes the input."""
    inputs = pickle.loads(path.read_bytes())
    if is_peer:
        from benchmarks.peer import usual_script as work
    else:
        from wer_core import evaluate

        def work(references, systems):
            evaluation = evaluate(references, systems)
            return evaluation.summary, evaluation.errors

    return duration(seconds(lambda: work(*inputs))), memory("VmHWM")


def _row(name, with_peer):
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        path = Path(folder) / "input"
        path.write_bytes(pickle.dumps(CASES[name]()))
        sides = [False, True] if with_peer else [False]
        return name, *(figure for is_peer in sides for figure in pool.submit(_measure, path, is_peer).result())


def main(with_peer=False):
    header = ["Input", "Time", "Peak memory", *["Usual script's time", "Its peak memory"] * with_peer]
    print_table(header, (_row(name, with_peer) for name in CASES))


if __name__ == "__main__":
    main("--peer" in sys.argv)
