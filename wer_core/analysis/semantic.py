"""Semantic distance between reference and transcript, from a sentence-embedding model. An optional extra."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

import numpy as np
import pandas as pd

from wer_core.align.steps import Step
from wer_core.analysis.errors.spans import Stretches, stacked
from wer_core.analysis.key_words.critical import critical_edits
from wer_core.arrays import Ints, lengths_of, offsets_of, owners
from wer_core.problems import InputError
from wer_core.results import Results, remembered

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MODEL_SIZE = "about 480 MB"
INSTALL = "pip install sentence-transformers"
PASSAGE_WORDS = 40  # the model reads 128 word pieces and drops the rest
MOST_PASSAGES = 300
_BATCH = 64


def is_installed() -> bool:
    return find_spec("sentence_transformers") is not None


def model_name() -> str:
    """A name on the Hugging Face Hub, or a folder."""
    return os.environ.get("WERLENS_SEMANTIC_MODEL", MODEL)


def passage_count(results: Results) -> int:
    return int(_passages_per_row(results).sum())


def semantic_distances(
    results: Results, most: int | None = MOST_PASSAGES, progress: Callable[[float], object] = lambda done: None
) -> pd.DataFrame:
    """A row per system and passage: its place and words, `wer`, `critical` errors and `distance` (1 - cosine).

    Of more than `most` passages, all systems get the same seeded sample. `progress` is told the share that is done.
    """
    if not is_installed():
        raise InputError(f"Semantic distance needs an optional extra. Install it with: {INSTALL}")
    measured = measurements(results)
    if most not in measured:
        measured[most] = _measure(results, most, progress)
    return measured[most]


def mean_distances(results: Results, most: int | None = MOST_PASSAGES) -> pd.Series:
    """By system, closest first."""
    return semantic_distances(results, most).groupby("system")["distance"].mean().sort_values()


@remembered
def measurements(results: Results) -> dict[int | None, pd.DataFrame]:
    """What `semantic_distances` has measured so far, by size of sample. Asking for it loads no model."""
    return {}


def _measure(results: Results, most: int | None, progress: Callable[[float], object]) -> pd.DataFrame:
    total = passage_count(results)
    chosen = np.sort(np.random.default_rng(0).permutation(total)[:most])
    table = stacked(_passages(results, system, chosen) for system in results.systems)
    differs = (table["reference"] != table["hypothesis"]).to_numpy()
    slots, texts = pd.concat([table.loc[differs, "reference"], table.loc[differs, "hypothesis"]]).factorize()
    distance = np.zeros(len(table))
    if len(texts):
        said, heard = _embed(texts.tolist(), progress)[slots.reshape(2, -1)]
        distance[differs] = np.maximum(1 - (said * heard).sum(axis=1), 0)
    return table.assign(distance=distance)


def _passages_per_row(results: Results) -> Ints:
    words: Ints = results.matrix("reference_words").min(axis=0)
    return (words + PASSAGE_WORDS - 1) // PASSAGE_WORDS


def _passages(results: Results, system: str, chosen: Ints) -> pd.DataFrame:
    """A long recording is cut into passages of equal length, at the same reference words for every system."""
    alignment, counts = results.alignments[system], _passages_per_row(results)
    steps, reference, row = alignment.steps(), alignment.reference, owners(counts)
    part = np.arange(len(row)) - offsets_of(counts)[row]
    slots = steps.reference + steps.row
    first, stop = (
        slots.searchsorted(
            reference.offsets[row] + reference.lengths[row] * n // counts[row] + row + (n == counts[row])
        )
        for n in (part, part + 1)
    )
    bounds = np.column_stack([first[chosen], stop[chosen]]).ravel()
    found = Stretches.of(steps, bounds).pick(np.arange(0, len(bounds), 2))
    edits = offsets_of(steps.kind != Step.HIT)[bounds]
    critical = lengths_of(offsets_of(critical_edits(results)[system] > 0)[edits])[::2]
    return found.table(results, system, wer=lengths_of(edits)[::2] / (found.stop - found.start), critical=critical)


def _embed(texts: list[str], progress: Callable[[float], object]) -> Any:
    model, batches = _model(model_name()), []
    for start in range(0, len(texts), _BATCH):
        progress(start / len(texts))
        batches.append(model.encode(texts[start : start + _BATCH], normalize_embeddings=True, show_progress_bar=False))
    return np.concatenate(batches)


@cache
def _model(name: str) -> Any:
    from sentence_transformers import SentenceTransformer

    try:
        return SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise InputError(f"The model {name} could not be loaded: {error}") from error
