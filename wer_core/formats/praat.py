"""Praat's TextGrid, in its long and short text forms."""

from __future__ import annotations

import re
from collections.abc import Iterator

from wer_core.formats import tiers
from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source
from wer_core.problems import InputError

# Both forms are one series of quoted texts and free-standing numbers. All else, such as `xmin =`, is comment.
_VALUE = re.compile(r'("(?:[^"]|"")*+"|(?<![^\s=])-?\.?\d[\d.eE+-]*(?!\S))|!.*')


def read(source: Source) -> Reading | None:
    if not (len(source.head) > 1 and "ooTextFile" in source.head[0] and '"TextGrid"' in source.head[1]):
        return None
    values = filter(None, _VALUE.findall(source.text.partition('"TextGrid"')[2]))
    found, points = [], []
    try:
        _, _, count = (float(next(values)), float(next(values)), int(next(values, 0)))
        for _ in range(count):
            kind, name = _text(values), _text(values)
            _, _, size = (float(next(values)), float(next(values)), int(next(values)))
            if kind == "IntervalTier":
                found.append(tiers.Tier(name, [_interval(values) for _ in range(size)]))
            elif [(float(next(values)), _text(values)) for _ in range(size)]:
                points.append(f"“{name}”")
        if next(values, None):
            raise ValueError
    except (StopIteration, ValueError) as error:
        raise InputError(
            "it is cut short, or its intervals do not match its counts. Save it again in Praat."
        ) from error
    if points and not any(tier.filled for tier in found):
        raise InputError("it has only tiers of points. Put the words in an interval tier.")
    return tiers.reading("Praat TextGrid", found, [f"Tiers of points: {', '.join(points)}"] if points else [])


def _interval(values: Iterator[str]) -> Piece:
    start, end = float(next(values)), float(next(values))
    return Piece(_text(values), start, end)


def _text(values: Iterator[str]) -> str:
    if not (value := next(values)).startswith('"'):
        raise ValueError
    return value[1:-1].replace('""', '"')
