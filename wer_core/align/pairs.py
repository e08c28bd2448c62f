"""The edits between one pair of runs of tokens, by the search that suits their size."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from rapidfuzz.distance import Editops, LCSseq, Levenshtein

from wer_core.align.anchors import anchors

Symbols = Sequence[Any]  # a string with one code point per token, or a list of codes
Operation = Any  # rapidfuzz's tag, reference index and hypothesis index
Operations = Editops | list[Operation]

# An error costs K and a substitution one more. Of equally few errors, fewer substitutions mean more hits.
K = 1 << 22
WEIGHTS = (K, K, K + 1)
STRETCH_CELLS = 1500 * 1500  # the weighted search takes 8 bytes a cell
MOST_MATCHES = 8000  # the search over matching pairs is quadratic in them


def weighted(reference: Symbols, hypothesis: Symbols) -> Editops:
    return Levenshtein.editops(reference, hypothesis, weights=WEIGHTS)


def _unweighted(reference: Symbols, hypothesis: Symbols, errors: int | None = None) -> Editops:
    return Levenshtein.editops(reference, hypothesis, score_hint=errors or len(reference) // 5)


def in_pieces(reference: Symbols, hypothesis: Symbols) -> tuple[list[tuple[int, int]], list[Editops]]:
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


def most_hits(reference: Symbols, hypothesis: Symbols) -> list[Operation]:
    """Cut a stretch at points of a best path until its parts are small enough for the weighted search."""
    if len(reference) * len(hypothesis) <= STRETCH_CELLS:
        return weighted(reference, hypothesis).as_list()
    fewest: list[Operation] = _unweighted(reference, hypothesis).as_list()
    hits = _sparse_hits(reference, hypothesis, len(fewest))
    if hits is not None:
        return _through(hits, len(reference), len(hypothesis))
    _, i, j = fewest[len(fewest) // 2]
    if len(fewest) < 2:
        return fewest
    rest = [(tag, a + i, b + j) for tag, a, b in most_hits(reference[i:], hypothesis[j:])]
    return most_hits(reference[:i], hypothesis[:j]) + rest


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
