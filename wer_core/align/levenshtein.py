"""The edits that turn references into hypotheses: the fewest errors first, then the most hits."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from wer_core.align.pairs import STRETCH_CELLS, WEIGHTS, K, Operations, Symbols, in_pieces, most_hits, weighted
from wer_core.align.steps import Step, Steps
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, batches, lengths_of, offsets_of, owners, ranges

UTTERANCE_CELLS = 250 * 250  # a pair up to this size is searched in full from the start
BATCH = 80_000  # tokens


_STEP_OF_TAG = np.zeros(128, np.int8)
_STEP_OF_TAG[[ord("r"), ord("d"), ord("i")]] = Step.SUBSTITUTION, Step.DELETION, Step.INSERTION
_OPERATION = np.dtype([("tag", "S1"), ("reference", np.int64), ("hypothesis", np.int64)])


def fewest_edits(reference: Tokens, hypothesis: Tokens) -> Steps:
    """The fewest errors. Ties are broken for utterances, and left as they fall in long recordings."""
    operations: list[Operations] = []
    starts: list[tuple[int, int, int]] = []
    pairs = chain.from_iterable(zip(*sides, strict=True) for _, *sides in _rows(reference, hypothesis))
    for row, (a, b) in enumerate(pairs):
        if len(a) * len(b) > UTTERANCE_CELLS:
            points, pieces = in_pieces(a, b)
            starts += [(row, i, j) for i, j in points]
            operations += pieces
        elif a != b:
            starts.append((row, 0, 0))
            operations.append(weighted(a, b))
    rows, i, j = np.fromiter(chain.from_iterable(starts), np.int64).reshape(-1, 3).T
    return _steps(operations, rows, reference.offsets[rows] + i, hypothesis.offsets[rows] + j)


def best_edits(reference: Tokens, hypothesis: Tokens) -> Steps:
    """The fewest errors, then the most hits. Long recordings are searched again between their sure matches."""
    edits = fewest_edits(reference, hypothesis)
    is_long = _is_long(reference, hypothesis)
    if not is_long.any() or not len(edits.row):
        return edits
    bounds = edits.stretches(_anchor_length(reference))
    substitutions = lengths_of(offsets_of(edits.kind == Step.SUBSTITUTION)[bounds])
    # One more hit always takes the place of two substitutions.
    doubtful = ((substitutions >= 2) & is_long[edits.row[bounds[:-1]]]).nonzero()[0]
    first, last = edits.pick(bounds[doubtful]), edits.pick(bounds[doubtful + 1] - 1)
    references = _slices(reference, first.reference, last.reference_stop)
    hypotheses = _slices(hypothesis, first.hypothesis, last.hypothesis_stop)

    improvable = (last.reference_stop - first.reference) * (last.hypothesis_stop - first.hypothesis) > STRETCH_CELLS
    small = (~improvable).nonzero()[0]
    costs = _weighted_costs([references[i] for i in small.tolist()], [hypotheses[i] for i in small.tolist()])
    improvable[small] = costs % K < substitutions[doubtful[small]]
    redo = improvable.nonzero()[0]
    operations = [most_hits(references[i], hypotheses[i]) for i in redo.tolist()]
    better = _steps(operations, first.row[redo], first.reference[redo], first.hypothesis[redo])
    # A stretch keeps its number of errors, so the better edits fit where the first ones were.
    slots = ranges(bounds[doubtful[redo]], lengths_of(bounds)[doubtful[redo]])
    for column, values in zip(edits, better, strict=True):
        column[slots] = values
    return edits


def errors_and_substitutions(reference: Tokens, hypothesis: Tokens, edits: Callable[[], Steps]) -> tuple[Ints, Ints]:
    """Per row. Utterances are counted without tracing their edits, which is several times quicker."""
    if not _is_long(reference, hypothesis).any():
        costs = np.zeros(len(reference.lengths), np.int64)
        for rows, references, hypotheses in _rows(reference, hypothesis):
            costs[rows] = _weighted_costs(references, hypotheses)
        return np.divmod(costs, K)
    row, kind, _, _ = edits()
    size = len(reference.lengths)
    return np.bincount(row, minlength=size), np.bincount(row[kind == Step.SUBSTITUTION], minlength=size)


def distances(references: Sequence[Symbols], hypotheses: Sequence[Symbols], **options: Any) -> Ints:
    # Starting threads costs more than a few short pairs do.
    workers = -1 if len(references) > 500 else 1
    # Unlike a direct call, cpdist lets other threads run meanwhile.
    return cpdist(references, hypotheses, scorer=Levenshtein.distance, dtype=np.int64, workers=workers, **options)


def _weighted_costs(references: Sequence[Symbols], hypotheses: Sequence[Symbols]) -> Ints:
    return distances(references, hypotheses, scorer_kwargs={"weights": WEIGHTS})


def _anchor_length(reference: Tokens) -> int:
    """The run of hits that chance is unlikely to produce: 4 in ordinary speech, more in a small vocabulary."""
    shares = np.bincount(reference.codes) / len(reference)
    return math.ceil(math.log(1e-7) / math.log(min(float(shares @ shares), 0.9)))


def _is_long(reference: Tokens, hypothesis: Tokens) -> Flags:
    return reference.lengths * hypothesis.lengths > UTTERANCE_CELLS


def _rows(reference: Tokens, hypothesis: Tokens) -> Iterator[tuple[slice, Sequence[Symbols], Sequence[Symbols]]]:
    """Batches of rows, with both sides' symbols."""
    for rows in batches(reference.offsets + hypothesis.offsets, BATCH):
        yield rows, _symbols(reference, *reference.in_rows(rows)), _symbols(hypothesis, *hypothesis.in_rows(rows))


def _slices(tokens: Tokens, starts: Ints, stops: Ints) -> Sequence[Symbols]:
    return _symbols(tokens, tokens.codes[ranges(starts, stops - starts)], offsets_of(stops - starts))


def _symbols(tokens: Tokens, codes: Ints, offsets: Ints) -> Sequence[Symbols]:
    """Runs of codes as rapidfuzz reads them fastest: as strings, while there are code points enough."""
    if len(tokens.vocabulary) >= sys.maxunicode:
        return [run.tolist() for run in np.split(codes, offsets[1:])[:-1]]
    # One split, at a code that is not in use, is quicker than a slice per run.
    unused, ends = len(tokens.vocabulary), offsets[1:] + np.arange(len(offsets) - 1)
    points, is_code = np.empty(len(codes) + len(ends), "<i4"), np.ones(len(codes) + len(ends), bool)
    points[ends], is_code[ends] = unused, False
    points[is_code] = codes
    return str(points.data, "utf-32-le", "surrogatepass").split(chr(unused))[:-1]


def _steps(operations: Sequence[Operations], rows: Ints, reference_starts: Ints, hypothesis_starts: Ints) -> Steps:
    """Join the operations of many pairs, and move each pair's to its own positions."""
    pair = owners(np.fromiter(map(len, operations), np.int64, len(operations)))
    flat = chain.from_iterable(found if isinstance(found, list) else found.as_list() for found in operations)
    table = np.fromiter(flat, _OPERATION, len(pair))
    return Steps(
        rows[pair],
        _STEP_OF_TAG[table["tag"].view(np.uint8)],
        table["reference"] + reference_starts[pair],
        table["hypothesis"] + hypothesis_starts[pair],
    )
