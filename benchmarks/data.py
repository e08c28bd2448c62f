"""The benchmarks' inputs, in the form that `wer_core.evaluate` takes: (references, systems)."""

import os
import sys
from functools import cache
from pathlib import Path

import numpy as np

from wer_core import intake


def eval10_folder():
    if not os.environ.get("WERLENS_CORPORA"):
        sys.exit("Set WERLENS_CORPORA to the folder that holds earnings21/eval10: see docs/benchmarks.md.")
    return Path(os.environ["WERLENS_CORPORA"]) / "earnings21" / "eval10"


@cache
def eval10():
    corpus = intake.understand(*intake.from_paths(eval10_folder())).corpus

    def texts(side):
        return dict(zip(side.ids, side.texts.to_pylist(), strict=True))

    return texts(corpus.reference), {name: texts(system) for name, system in corpus.systems.items()}


def generated(recordings, words=12, systems=1, seed=0):
    """Random English with the word frequencies, numbers and punctuation of real calls, and 10-16% of words wrong."""
    rng = np.random.default_rng(seed)
    pool = np.array(" ".join(eval10()[0].values()).split(), object)
    lengths = rng.integers(words // 2, words * 3 // 2 + 1, recordings)
    offsets = np.concatenate([[0], lengths.cumsum()]).tolist()
    said = rng.choice(pool, offsets[-1])

    def rows(tokens):
        return {f"r{n}": " ".join(filter(None, tokens[offsets[n] : offsets[n + 1]])) for n in range(recordings)}

    def heard(rate):
        luck, tokens = rng.random(len(said)) / rate, said.copy()
        wrong, extra = luck < 0.6, (luck >= 0.8) & (luck < 1)
        tokens[wrong] = rng.choice(pool, wrong.sum())
        tokens[(luck >= 0.6) & (luck < 0.8)] = ""
        tokens[extra] += " " + rng.choice(pool, extra.sum())
        return rows(tokens)

    return rows(said), {f"vendor{n + 1}": heard(rate) for n, rate in enumerate(np.linspace(0.1, 0.16, systems))}
