"""Words and phrases, as a reader finds them, to one transcript."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

from wer_core import limits
from wer_core.rules import UNSPACED
from wer_core.transcript import Spans, Transcript

PAUSE = 0.8  # seconds of silence that end a phrase

_CHARACTERS = f"{UNSPACED}、。！，：；？"  # these scripts' punctuation takes no spaces either
TOKEN = regex.compile(rf"[{_CHARACTERS}]|[^\s{_CHARACTERS}]+")
_GAP_IN_UNSPACED = regex.compile(rf"(?<=[{_CHARACTERS}]) (?=[{_CHARACTERS}])")
_MARKS = ".,;:!?…\"'“”„«»()[]¿¡-–—、。！，：；？"
_SENTENCE_ENDS = tuple(".?!。？！")
_WINDOW = 4000  # tokens


class Piece(NamedTuple):
    """A word, or a phrase with its words."""

    text: str
    start: float = math.nan
    end: float = math.nan
    speaker: str = ""
    confidence: float = math.nan
    channel: str = ""
    words: Sequence[Piece] = ()


def join(words: Iterable[str]) -> str:
    """With spaces, except between the characters of a script that has none."""
    text = " ".join(filter(None, words))
    return text if text.isascii() else _GAP_IN_UNSPACED.sub("", text)


def phrase(text: str, words: Sequence[Piece], channel: str = "", confidence: float = math.nan) -> Piece:
    """A phrase that takes its times, and its speaker if there is just one, from its words."""
    start = next((word.start for word in words if not math.isnan(word.start)), math.nan)
    end = next((word.end for word in reversed(words) if not math.isnan(word.end)), math.nan)
    speakers = {word.speaker for word in words}
    return Piece(text, start, end, speakers.pop() if len(speakers) == 1 else "", confidence, channel, words)


def phrases_of(words: Sequence[Piece], channel: str = "") -> list[Piece]:
    """One channel's words, cut at sentence ends, pauses and changes of speaker."""
    cuts = [
        index
        for index, (before, word) in enumerate(pairwise(words), 1)
        if before.text.endswith(_SENTENCE_ENDS) or before.speaker != word.speaker or word.start - before.end >= PAUSE
    ]
    runs = (words[start:stop] for start, stop in pairwise([0, *cuts, len(words)]))
    return [phrase(join(word.text for word in run), run, channel) for run in runs if run]


def in_time_order(phrases: Sequence[Piece]) -> list[Piece]:
    """Whole phrases move, so overlapping sentences stay intact. One without a time follows the one before it."""
    starts, start = [], 0.0
    for item in phrases:
        start = start if math.isnan(item.start) else item.start
        starts.append(start)
    return [phrases[index] for index in np.argsort(starts, kind="stable")]


def transcript(phrases: Iterable[Piece], text: str | None = None, words: Sequence[Piece] = ()) -> Transcript:
    """The phrases in the order given, a line each.

    A format's own full `text` is the one that is scored, where given: phrases and words then only time and label it.
    """
    phrases = [item for item in phrases if item.text]
    if text is None:
        text = "\n".join(item.text for item in phrases)
    if not words and any(item.words for item in phrases):
        words = [word for item in phrases for word in _labelled_words(item)]
    limits.check(len(words), limits.RECORDING_WORDS, "words in one recording")
    return Transcript(text, _find([word for word in words if word.text], text), _find(phrases, text))


def spans(pieces: Sequence[Piece], begin: NDArray[np.int64], stop: NDArray[np.int64]) -> Spans:
    _, start, end, speaker, confidence, channel, _ = zip(*pieces, strict=True)
    return Spans(
        begin,
        stop,
        np.array(start, float),
        np.array(end, float),
        np.array(speaker, object),
        np.array(channel, object),
        np.array(confidence, float),
        np.full(len(pieces), "", object),
    )


def _labelled_words(item: Piece) -> Sequence[Piece]:
    if not (item.speaker or item.channel):
        return item.words or [item]
    return [
        Piece(word.text, word.start, word.end, word.speaker or item.speaker, word.confidence, item.channel)
        for word in item.words or [item]
    ]


def _find(pieces: Sequence[Piece], text: str) -> Spans | None:
    """Where each piece stands in the text. One that the text spells in no way at all gets no span."""
    if not pieces or not text:
        return None
    texts = [piece.text for piece in pieces]
    if " ".join(texts).replace("\n", " ") == text.replace("\n", " "):
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        stop = np.cumsum(lengths + 1) - 1
        return spans(pieces, stop - lengths, stop)

    tokens = [TOKEN.findall(piece) for piece in texts]
    owner = np.repeat(np.arange(len(pieces)), [len(found) for found in tokens])
    written = list(TOKEN.finditer(text))
    place = _places(_keys(chain.from_iterable(tokens)), _keys(token[0] for token in written))
    owner, place = owner[place >= 0], place[place >= 0]
    if not len(owner):
        return None
    found, first, count = np.unique(owner, return_index=True, return_counts=True)
    edges = np.array([token.span() for token in written], np.int64)
    return spans([pieces[index] for index in found], edges[place[first], 0], edges[place[first + count - 1], 1])


def _keys(tokens: Iterable[str]) -> list[str]:
    return [token.strip(_MARKS).lower() for token in tokens]


def _places(listed: list[str], written: list[str]) -> NDArray[np.int64]:
    """For each token of a word list, its token in the text, or -1. The two can differ in spelling and count."""
    place = np.full(len(listed), -1, np.int64)
    i = j = 0
    while i < len(listed) and j < len(written):
        # Matched a window at a time, to stay linear. Its far half is redone, as the cut there is arbitrary.
        is_last = max(len(listed) - i, len(written) - j) <= _WINDOW
        a = b = 0
        for block in LCSseq.editops(listed[i : i + _WINDOW], written[j : j + _WINDOW]).as_matching_blocks():
            respelt = min(block.a - a, block.b - b)
            place[i + a : i + a + respelt] = range(j + b, j + b + respelt)
            a, b = block.a + block.size, block.b + block.size
            place[i + block.a : i + a] = range(j + block.b, j + b)
            if not is_last and max(a, b) >= _WINDOW // 2:
                break
        i, j = i + a, j + b
    return place
