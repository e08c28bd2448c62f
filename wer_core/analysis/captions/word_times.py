"""When each token is spoken."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wer_core.align.tokens import Tokens
from wer_core.transcript import Spans


class Times(NamedTuple):
    start: NDArray[np.float64]
    end: NDArray[np.float64]


def word_times(tokens: Tokens, row: int) -> Times:
    """For one recording: a word's own times, or else its even share of its cue or segment. NaN where neither is."""
    times = Times(*np.full((2, tokens.lengths[row]), np.nan))
    transcript = tokens.source.details.get(tokens.source.ids[row])
    for spans in filter(None, (transcript.segments, transcript.words) if transcript else ()):
        for known, found in zip(times, spread(tokens, row, spans), strict=True):
            np.copyto(known, found, where=~np.isnan(found))
    return times


def spread(tokens: Tokens, row: int, spans: Spans) -> Times:
    """Divide each span's time evenly among its tokens."""
    span = spans.at(tokens.places.begin[tokens.offsets[row] : tokens.offsets[row + 1]])
    before = np.arange(len(span)) - span.searchsorted(span)
    share = (spans.end - spans.start)[span] / np.bincount(span)[span]
    start = spans.start[span] + np.where(before > 0, before * share, 0)
    return Times(start, start + share)
