"""Likely mix-ups, found without aligning anything."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray
from rapidfuzz import utils

from wer_core.arrays import Ints
from wer_core.corpus import Corpus
from wer_core.headers import mentions
from wer_core.intake.names import ALIKE, likeness
from wer_core.transcript import Transcripts
from wer_core.wording import quoted, quoted_listing

_SAMPLE = 300  # recordings whose words are compared
_OPENING = 3000  # characters of each
_LONG = 100  # characters, below which half or twice the length is an ordinary error

Grams = frozenset[tuple[str, str]]


class Mixup(NamedTuple):
    system: str
    sentence: str


def find_mixups(corpus: Corpus, reference_name: str) -> Iterator[Mixup]:
    reference, names = corpus.reference, corpus.recordings
    rows = np.arange(len(names)) if len(names) <= _SAMPLE else _spread(len(names))
    ours = _openings(reference, rows)
    our_grams = [_grams(text) for text in ours]
    lengths = _lengths(reference)

    def sentences(system: str, transcripts: Transcripts) -> Iterator[str]:
        earlier = takewhile(system.__ne__, corpus.systems)
        if _is_copy(transcripts, reference):
            yield f"{system} is identical to the reference. One may be a copy of the other."
        elif twin := next((other for other in earlier if _is_copy(transcripts, corpus.systems[other])), None):
            yield f"{system} and {twin} are identical. One may be a copy of the other."
        misplaced = dict(_misplaced(ours, our_grams, _openings(transcripts, rows)))
        if misplaced:
            (own, other), *rest = misplaced.items()
            more = f" So may {quoted_listing(names[rows[list(dict(rest))]], 4)}." if rest else ""
            like = "is unlike its reference" if other is None else f"reads like {quoted(names[rows[other]])}"
            yield f"{system}: {quoted(names[rows[own]])} {like}, and may be paired with the wrong recording.{more}"
        ratios = _lengths(transcripts) / np.where(lengths >= _LONG, lengths, np.nan)
        ratios[rows[list(misplaced)]] = np.nan
        if short := quoted_listing(names[ratios <= 0.6], 4):
            yield f"{system} has about half the reference's length or less for {short}. It may be cut short."
        if long := quoted_listing(names[ratios >= 1.8], 4):
            yield f"{system} has about twice the reference's length or more for {long}. It may repeat itself."

    for system, transcripts in corpus.systems.items():
        yield from (Mixup(system, sentence) for sentence in sentences(system, transcripts))
    if suspect := _true_reference(corpus, reference_name):
        system, reason = suspect
        yield Mixup(system, f"The reference and {system} may be swapped: {reason}.")


def _spread(count: int) -> Ints:
    """Runs of neighbours, so that rows that slipped by one find their partner."""
    return np.unique((np.linspace(0, count - 20, _SAMPLE // 20).astype(int)[:, None] + np.arange(20)).ravel())


def _openings(transcripts: Transcripts, rows: Ints) -> list[str]:
    texts = pc.utf8_slice_codeunits(transcripts.texts.take(rows), 0, _OPENING)
    return [text or "" for text in texts.to_pylist()]


def _lengths(transcripts: Transcripts) -> NDArray[np.float64]:
    return np.asarray(pc.utf8_length(transcripts.texts).to_numpy(zero_copy_only=False), float)


def _grams(text: str) -> Grams:
    """Pairs of neighbouring words, or of characters in a script without spaces."""
    plain = utils.default_process(text)
    tokens = plain.split() if plain.count(" ") * 12 >= len(plain) or plain.isascii() else list(plain.replace(" ", ""))
    return frozenset(pairwise(tokens))


def _shared(first: Grams, second: Grams) -> float:
    return len(first & second) / max(1, min(len(first), len(second)))


def _misplaced(
    ours: Sequence[str], our_grams: Sequence[Grams], theirs: Sequence[str]
) -> Iterator[tuple[int, int | None]]:
    """Rows that are unlike their own reference, each with the reference that it is like, if any."""
    their_grams = [_grams(text) for text in theirs]
    scores = [_shared(first, second) for first, second in zip(our_grams, their_grams, strict=True)]
    for row, (grams, score) in enumerate(zip(their_grams, scores, strict=True)):
        if len(grams) < 3 or not ours[row] or score > 0.35 or likeness(ours[row], theirs[row]) > ALIKE + 0.15:
            continue
        best = max(range(len(ours)), key=lambda other: len(grams & our_grams[other]))
        if best != row and len(grams & our_grams[best]) >= max(0.4, 2 * score) * len(grams):
            yield row, best
        elif len(grams) >= 30 and score < 0.12 and likeness(ours[row], theirs[row]) < ALIKE:
            yield row, None


def _is_copy(first: Transcripts, second: Transcripts) -> bool:
    """A few words may well be all right."""
    is_same = pc.equal(first.texts, second.texts)
    return bool(pc.all(is_same).as_py() and np.nansum(_lengths(first)) >= 20)


def _true_reference(corpus: Corpus, reference_name: str) -> tuple[str, str] | None:
    """A vendor that looks more like a person's work than the reference does, and why."""
    if mentions(reference_name, "vendor", "hypothesis"):
        for system in corpus.systems:
            if mentions(system, "reference"):
                return system, "their names say so"
    if _has_confidences(corpus.reference):
        for system, transcripts in corpus.systems.items():
            if not _has_confidences(transcripts) and not _is_timed(transcripts):
                return system, f"the reference has a recognizer's confidence scores, and {system} is plain text"
    if not _marks(corpus.reference):
        marked = [system for system, transcripts in corpus.systems.items() if _marks(transcripts) >= 2]
        if len(marked) == 1:
            return marked[0], f"only {marked[0]} has a transcriber's marks, such as [inaudible]"
    return None


def _has_confidences(transcripts: Transcripts) -> bool:
    first = next(iter(transcripts.details.values()), None)
    spans = [] if first is None else [spans for spans in (first.words, first.segments) if spans is not None]
    return any(bool((item.confidence < 1).any()) for item in spans)


def _is_timed(transcripts: Transcripts) -> bool:
    first = next(iter(transcripts.details.values()), None)
    return first is not None and first.words is not None and bool(np.isfinite(first.words.start).any())


def _marks(transcripts: Transcripts) -> int:
    pattern = (
        r"(?i)[\[<(](?:inaudible|crosstalk|unintelligible|unverständlich|incomprensibile|неразборчиво|нрзб|听不清)"
    )
    return int(pc.sum(pc.count_substring_regex(transcripts.texts[:_SAMPLE], pattern)).as_py() or 0)
