"""The channels of an stm or ctm file to recordings: one each, as in sclite, or one per audio file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wer_core.formats import pieces
from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading, speech
from wer_core.formats.values import by_id
from wer_core.transcript import Alternation, Transcript

Span = tuple[float, float]


class Stretch(NamedTuple):
    """A segment or word, with its alternations at offsets into its own text."""

    piece: Piece
    alternations: Sequence[Alternation] = ()


@dataclass
class Channel:
    stretches: list[Stretch] = field(default_factory=list)
    ignored: list[Span] = field(default_factory=list)

    def in_order(self) -> list[Stretch]:
        return sorted((item for item in self.stretches if item.piece.text), key=lambda item: item.piece.start)


def reading(
    name: str, channels: Mapping[tuple[str, str], Channel], merge: bool, build: Callable[[list[Channel]], Transcript]
) -> Reading:
    """`channels` are by audio file and channel. An id names the channel only where a file has several."""
    files: dict[str, list[Channel]] = {}
    for (file, _), channel in channels.items():
        files.setdefault(file, []).append(channel)
    if merge or len(files) == len(channels):
        return Reading(name, speech({file: build(own) for file, own in files.items()}))
    transcripts = by_id(("-".join(key), build([channel])) for key, channel in channels.items())
    return Reading(name, speech(transcripts), by_channel=True)


def of_segments(channels: list[Channel]) -> Transcript:
    segments = sorted((item for channel in channels for item in channel.in_order()), key=lambda item: item.piece.start)
    ignored: list[Span] = []
    for channel in channels:
        # What another channel says meanwhile is still scored.
        spoken = sorted((it.piece.start, it.piece.end) for c in channels if c is not channel for it in c.in_order())
        ignored += [part for span in channel.ignored for part in _outside(span, spoken)]
    return replace(_laid_out(segments), ignored=tuple(ignored))


def of_words(channels: list[Channel]) -> Transcript:
    words = [item for channel in channels for item in channel.in_order()]
    if len(channels) > 1:  # whole phrases move, as sorting the words would shred overlapping sentences
        phrases = (phrase for c in channels for phrase in pieces.phrases_of([item.piece for item in c.in_order()]))
        starts = [phrase.start for phrase in phrases for _ in phrase.words]
        words = [words[index] for index in sorted(range(len(words)), key=starts.__getitem__)]
    result = _laid_out(words)
    return replace(result, text=result.text.replace("\n", " "), words=result.segments, segments=None)


def _laid_out(stretches: list[Stretch]) -> Transcript:
    result = pieces.transcript(item.piece for item in stretches)
    begins = result.segments.begin.tolist() if result.segments else []
    alternations = [
        Alternation(begin + found.begin, begin + found.stop, found.choices)
        for item, begin in zip(stretches, begins, strict=True)
        for found in item.alternations
    ]
    return replace(result, alternations=tuple(alternations))


def _outside(span: Span, others: Sequence[Span]) -> Iterator[Span]:
    """The parts of a span that none of the others, which are in order, covers."""
    start, end = span
    for other_start, other_end in others:
        if other_start >= end:
            break
        if start < other_start:
            yield start, other_start
        start = max(start, other_end)
    if start < end:
        yield start, end
