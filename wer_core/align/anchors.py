"""Points where two long texts surely agree, at which an alignment can be cut into short, quick pieces."""

from __future__ import annotations

PIECE = 110  # tokens that a piece has at least
PHRASE = 6  # matching tokens that make an anchor


def anchors(reference: str, hypothesis: str) -> list[tuple[int, int]]:
    """Positions on both sides, rising from the start to the end. A best path very likely passes through them all."""
    points, at = [(0, 0)], PIECE
    while at + PHRASE <= len(reference):
        (i, j), phrase = points[-1], reference[at : at + PHRASE]
        reach = 2 * (at - i) + PIECE
        if hypothesis.count(phrase, j, j + reach) == 1 == reference.count(phrase, i, i + reach):
            points.append((at + PHRASE // 2, hypothesis.index(phrase, j) + PHRASE // 2))
            at += PIECE
        else:  # ever longer strides, or unrelated texts would take quadratic time
            at += max(PHRASE // 2, (at - i - PIECE) // 8)
    return [*points, (len(reference), len(hypothesis))]
