"""The edits that turn references into hypotheses: the fewest errors first, then the most hits."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np
from rapidfuzz.distance import Editops, LCSseq, Levenshtein
from rapidfuzz.process import cpdist

from wer_core.align.anchors import anchors
from wer_core.align.tokens import Tokens
from wer_core.arrays import Flags, Ints, batches, lengths_of, offsets_of, owners, ranges

Symbols = Sequence[Any]  # a string with one code point per token, or a list of codes
Operation = tuple[str, int, int]  # rapidfuzz's tag, reference index and hypothesis index
Operations = Editops | list[Operation]

# An error costs K and a substitution one more. Of equally few errors, fewer substitutions mean more hits.
K = 1 << 22
WEIGHTS = (K, K, K + 1)
UTTERANCE_CELLS = 250 * 250  # a pair up to this size is searched in full from the start
STRETCH_CELLS = 1500 * 1500  # the weighted search takes 8 bytes a cell
BATCH = 250_000  # tokens
MOST_MATCHES = 8000  # the search over matching pairs is quadratic in them


class Step(IntEnum):
    HIT = 0
    SUBSTITUTION = 1
    DELETION = 2
    INSERTION = 3


_STEP_OF_TAG = np.zeros(128, np.int8)
_STEP_OF_TAG[[ord("r"), ord("d"), ord("i")]] = Step.SUBSTITUTION, Step.DELETION, Step.INSERTION
_OPERATION = np.dtype([("tag", "S1"), ("reference", np.int64), ("hypothesis", np.int64)])


class Steps(NamedTuple):
    """Steps of an alignment, in reading order. A side that a step skips gives the position of its next token."""

    row: Ints
    kind: Ints
    reference: Ints
    hypothesis: Ints

    @property
    def reference_stop(self) -> Ints:
        stop: Ints = self.reference + (self.kind != Step.INSERTION.value)
        return stop

    @property
    def hypothesis_stop(self) -> Ints:
        stop: Ints = self.hypothesis + (self.kind != Step.DELETION.value)
        return stop

    def pick(self, which: Ints | Flags | slice) -> Steps:
        return Steps(self.row[which], self.kind[which], self.reference[which], self.hypothesis[which])

    def stretches(self, hits: int) -> Ints:
        """Offsets that group edits, starting anew at each row and after every run of `hits` or more hits."""
        starts = np.ones(len(self.row) + 1, bool)
        starts[1:-1] = (self.reference[1:] - self.reference_stop[:-1] >= hits) | (self.row[1:] != self.row[:-1])
        return starts.nonzero()[0]


def fewest_edits(reference: Tokens, hypothesis: Tokens) -> Steps:
    """The fewest errors. Ties are broken for utterances, and left as they fall in long recordings."""
    operations: list[Operations] = []
    starts: list[tuple[int, int, int]] = []
    for row, (a, b) in enumerate(zip(_rows(reference), _rows(hypothesis), strict=True)):
        if len(a) * len(b) > UTTERANCE_CELLS:
            points, pieces = _in_pieces(a, b)
            starts += [(row, i, j) for i, j in points]
            operations += pieces
        elif a != b:
            starts.append((row, 0, 0))
            operations.append(_weighted(a, b))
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
    operations = [_most_hits(references[i], hypotheses[i]) for i in redo.tolist()]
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
        for rows in batches(reference.offsets + hypothesis.offsets, BATCH):
            costs[rows] = _weighted_costs(_rows(reference, rows), _rows(hypothesis, rows))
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


def _weighted(reference: Symbols, hypothesis: Symbols) -> Editops:
    return Levenshtein.editops(reference, hypothesis, weights=WEIGHTS)


def _unweighted(reference: Symbols, hypothesis: Symbols, errors: int | None = None) -> Editops:
    return Levenshtein.editops(reference, hypothesis, score_hint=errors or len(reference) // 5)


def _in_pieces(reference: Symbols, hypothesis: Symbols) -> tuple[list[tuple[int, int]], list[Editops]]:
    """The fewest edits of a long pair, in pieces, and where each piece starts."""
    points = anchors(reference, hypothesis) if isinstance(reference, str) and isinstance(hypothesis, str) else []
    fewest = None
    if len(points) > 2:
        pieces = [_unweighted(reference[a:b], hypothesis[c:d]) for (a, c), (b, d) in pairwise(points)]
        errors = sum(map(len, pieces))
        # Counting the errors of the whole is several times quicker than tracing them, and proves the anchors right.
        fewest = Levenshtein.distance(reference, hypothesis, score_cutoff=errors)
        if fewest == errors:
            return points[:-1], pieces
    return [(0, 0)], [_unweighted(reference, hypothesis, fewest)]


def _most_hits(reference: Symbols, hypothesis: Symbols) -> list[Operation]:
    """Cut a stretch at points of a best path until its parts are small enough for the weighted search."""
    if len(reference) * len(hypothesis) <= STRETCH_CELLS:
        return _weighted(reference, hypothesis).as_list()
    fewest = _unweighted(reference, hypothesis).as_list()
    hits = _sparse_hits(reference, hypothesis, len(fewest))
    if hits is not None:
        return _through(hits, len(reference), len(hypothesis))
    _, i, j = fewest[len(fewest) // 2]
    if len(fewest) < 2:
        return fewest
    rest = [(tag, a + i, b + j) for tag, a, b in _most_hits(reference[i:], hypothesis[j:])]
    return _most_hits(reference[:i], hypothesis[:j]) + rest


def _sparse_hits(reference: Symbols, hypothesis: Symbols, errors: int) -> list[tuple[int, int]] | None:
    """The hits of a best path where few tokens match, as when one side is in capitals. None if many do."""
    n, m = len(reference), len(hypothesis)
    # Each step away from the direct route costs an error, which only a hit can win back.
    slack = errors + LCSseq.similarity(reference, hypothesis) - max(n, m)
    places: dict[Any, list[int]] = {}
    for j, symbol in enumerate(hypothesis):
        places.setdefault(symbol, []).append(j)
    low, high = min(0, m - n) - slack, max(0, m - n) + slack
    matches = [(-1, -1)]
    for i, symbol in enumerate(reference):
        if symbol in places:
            matches += [(i, j) for j in places[symbol] if low <= j - i <= high]
            if len(matches) > MOST_MATCHES:
                return None
    matches.append((n, m))

    rows, columns = np.array(matches).T
    costs, before = np.zeros(len(matches), np.int64), [0] * len(matches)
    for point, earlier in enumerate(rows.searchsorted(rows).tolist()[1:], 1):
        down, across = rows[point] - 1 - rows[:earlier], columns[point] - 1 - columns[:earlier]
        totals = costs[:earlier] + K * np.maximum(down, across) + np.minimum(down, across)
        totals[across < 0] = np.iinfo(np.int64).max
        before[point] = int(totals.argmin())
        costs[point] = totals[before[point]]
    path = [before[-1]]
    while path[-1]:
        path.append(before[path[-1]])
    return [matches[point] for point in reversed(path[:-1])]


def _through(hits: list[tuple[int, int]], n: int, m: int) -> list[Operation]:
    """The edits of the path that has just these hits."""
    operations: list[Operation] = []
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *hits, (n, m)]):
        paired = min(next_i - i, next_j - j)
        operations += [("replace", i + step, j + step) for step in range(1, paired)]
        operations += [("delete", at, next_j) for at in range(i + paired, next_i)]
        operations += [("insert", next_i, at) for at in range(j + paired, next_j)]
    return operations


def _anchor_length(reference: Tokens) -> int:
    """The run of hits that chance is unlikely to produce: 4 in ordinary speech, more in a small vocabulary."""
    shares = np.bincount(reference.codes) / len(reference)
    return math.ceil(math.log(1e-7) / math.log(min(float(shares @ shares), 0.9)))


def _is_long(reference: Tokens, hypothesis: Tokens) -> Flags:
    return reference.lengths * hypothesis.lengths > UTTERANCE_CELLS


def _rows(tokens: Tokens, rows: slice = slice(0, -1)) -> Sequence[Symbols]:
    offsets = tokens.offsets[rows.start : rows.stop + 1 or None]
    return _symbols(tokens, tokens.codes[offsets[0] : offsets[-1]], offsets - offsets[0])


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


def _steps(operations: list[Operations], rows: Ints, reference_starts: Ints, hypothesis_starts: Ints) -> Steps:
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
