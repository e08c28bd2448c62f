"""NIST's alternations and ignored spans, settled for one pair of transcripts before they are scored."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from wer_core.transcript import Spans, Transcript

# Long recordings are searched in windows, cut inside a run of this many certain hits, or else at this many words.
_ANCHOR = 6
_WINDOW = 100

# Fewest errors, then fewest substitutions, then most hits, as one integer.
_HIT, _GAP = -1, 1 << 40
_SUBSTITUTION = _GAP + (1 << 20)


class _Slot(NamedTuple):
    """A plain word, which has one choice, or an alternation."""

    choices: tuple[tuple[str, ...], ...]
    alternation: int | None = None


class _Edge(NamedTuple):
    origin: int
    word: str | None
    pick: tuple[int, int] | None  # the alternation and the choice that taking this edge settles


def settle(reference: Transcript, hypothesis: Transcript) -> tuple[Transcript, Transcript]:
    """Both with the choices that give the fewest errors, and the hypothesis without its words in ignored spans."""
    hypothesis = _without(hypothesis, reference.ignored)
    said: dict[int, int] = {}
    heard: dict[int, int] = {}
    if reference.alternations or hypothesis.alternations:
        for left, right in _windows(_slots(reference), _slots(hypothesis)):
            if any(slot.alternation is not None for slot in (*left, *right)):
                _choose(_lattice(left), _lattice(right), said, heard)
    return _rewrite(reference, said), _rewrite(hypothesis, heard)


def _without(hypothesis: Transcript, ignored: Sequence[tuple[float, float]]) -> Transcript:
    words = hypothesis.words
    if words is None or not ignored:
        return hypothesis
    middle = (words.start + words.end) / 2
    dropped = np.zeros(len(words), bool)
    for start, end in ignored:
        dropped |= (start <= middle) & (middle <= end)
    if not dropped.any():
        return hypothesis
    letters = list(hypothesis.text)
    for begin, stop in zip(words.begin[dropped], words.stop[dropped], strict=True):
        letters[begin:stop] = " " * (stop - begin)  # blanks keep every other offset valid
    kept = Spans(*(getattr(words, field.name)[~dropped] for field in fields(words)))
    return replace(
        hypothesis,
        text="".join(letters),
        words=kept if len(kept) else None,
        alternations=tuple(item for item in hypothesis.alternations if not dropped[words.at(np.array(item.begin))]),
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(word.strip('.,;:!?"') for word in text.casefold().split())


def _slots(transcript: Transcript) -> list[_Slot]:
    slots: list[_Slot] = []
    position = 0
    for index, alternation in enumerate(transcript.alternations):
        slots += [_Slot(((word,),)) for word in _words(transcript.text[position : alternation.begin])]
        slots.append(_Slot(tuple(map(_words, alternation.choices)), index))
        position = alternation.stop
    return slots + [_Slot(((word,),)) for word in _words(transcript.text[position:])]


def _windows(left: list[_Slot], right: list[_Slot]) -> Iterator[tuple[list[_Slot], list[_Slot]]]:
    if max(len(left), len(right)) <= _WINDOW:
        yield left, right
        return
    # An alternation matches nothing here, so that no run of hits holds one.
    keys = [
        [slot.choices[0][0] if slot.alternation is None else side for slot in slots]
        for side, slots in enumerate((left, right))
    ]
    blocks = Levenshtein.editops(*keys, score_hint=_WINDOW).as_matching_blocks()
    i = j = 0
    for block, following in zip(blocks, [*blocks[1:], blocks[-1]], strict=True):
        a, b = block.a + block.size // 2, block.b + block.size // 2
        if 0 < block.size < _ANCHOR and max(following.a - i, following.b - j) <= _WINDOW:
            continue
        parts = max(a - i, b - j) // (3 * _WINDOW) + 1  # more than one only where the two sides share no word
        for part in range(parts):
            yield (
                left[i + (a - i) * part // parts : i + (a - i) * (part + 1) // parts],
                right[j + (b - j) * part // parts : j + (b - j) * (part + 1) // parts],
            )
        i, j = a, b


def _lattice(slots: Sequence[_Slot]) -> list[list[_Edge]]:
    """The edges into each node, with the nodes in reading order."""
    nodes: list[list[_Edge]] = [[]]
    for slot in slots:
        entry, exits = len(nodes) - 1, []
        for number, words in enumerate(slot.choices):
            origin = entry
            for word in words[:-1]:
                nodes.append([_Edge(origin, word, None)])
                origin = len(nodes) - 1
            pick = None if slot.alternation is None else (slot.alternation, number)
            exits.append(_Edge(origin, words[-1] if words else None, pick))
        nodes.append(exits)
    return nodes


def _choose(left: list[list[_Edge]], right: list[list[_Edge]], said: dict[int, int], heard: dict[int, int]) -> None:
    """Edit distance between two lattices. The choices on its cheapest path go into `said` and `heard`."""
    costs = [[0] * len(right) for _ in left]

    def moves(i: int, j: int) -> Iterator[tuple[int, _Edge | None, _Edge | None]]:
        for a in left[i]:
            yield costs[a.origin][j] + (0 if a.word is None else _GAP), a, None
            for b in right[j]:
                if a.word is not None and b.word is not None:
                    yield costs[a.origin][b.origin] + (_HIT if a.word == b.word else _SUBSTITUTION), a, b
        for b in right[j]:
            yield costs[i][b.origin] + (0 if b.word is None else _GAP), None, b

    for i, row in enumerate(costs):
        for j in range(len(row)):
            row[j] = min([move[0] for move in moves(i, j)], default=0)
    i, j = len(left) - 1, len(right) - 1
    while i or j:
        _, a, b = min(moves(i, j), key=lambda move: move[0])
        for edge, picks in ((a, said), (b, heard)):
            if edge and edge.pick:
                picks.update([edge.pick])
        i, j = a.origin if a else i, b.origin if b else j


def _rewrite(transcript: Transcript, picks: dict[int, int]) -> Transcript:
    if not transcript.alternations:
        return transcript
    pieces, old, new = [], [0], [0]
    for index, alternation in enumerate(transcript.alternations):
        before, choice = transcript.text[old[-1] : alternation.begin], alternation.choices[picks[index]] or " "
        pieces += [before, choice]
        new += [new[-1] + len(before), new[-1] + len(before) + len(choice)]
        old += [alternation.begin, alternation.stop]
    pieces.append(transcript.text[old[-1] :])
    old.append(len(transcript.text))
    new.append(new[-1] + len(pieces[-1]))

    def moved(spans: Spans | None) -> Spans | None:
        if spans is None:
            return None
        begin, stop = (np.interp(offsets, old, new).round().astype(np.int64) for offsets in (spans.begin, spans.stop))
        return replace(spans, begin=begin, stop=stop)

    return replace(
        transcript,
        text="".join(pieces),
        words=moved(transcript.words),
        segments=moved(transcript.segments),
        alternations=(),
    )
