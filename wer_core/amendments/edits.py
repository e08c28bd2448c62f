"""Corrections of the reference. They are saved as plain JSON and applied in order; the original file stays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from typing import TypedDict

import numpy as np
from rapidfuzz.distance import Levenshtein

from wer_core.arrays import Ints
from wer_core.corpus import Corpus
from wer_core.formats.pieces import TOKEN
from wer_core.transcript import Alternation, Spans, Transcript, Transcripts, text_column

SETTING = "corrections"


class Correction(TypedDict):
    """`was` became `now`, at a character offset into the text as the earlier corrections left it."""

    recording: str
    begin: int
    was: str
    now: str


def corrections_between(recording: str, begin: int, was: str, now: str) -> list[Correction]:
    """The corrections that turn a passage at `begin` into another. Words that stay keep their speakers and times."""
    old, new = list(TOKEN.finditer(was)), list(TOKEN.finditer(now))
    if not old or not new:
        return [Correction(recording=recording, begin=begin, was=was, now=now.strip())] if old or new else []
    blocks: list[list[int]] = []
    for step in Levenshtein.opcodes([word[0] for word in old], [word[0] for word in new]):
        if step.tag != "equal" and blocks and blocks[-1][1] == step.src_start:
            blocks[-1][1::2] = step.src_end, step.dest_end
        elif step.tag != "equal":
            blocks.append([step.src_start, step.src_end, step.dest_start, step.dest_end])
    found = []
    for a, b, c, d in reversed(blocks):  # from the end, so that no correction moves the next one
        if a < b and c < d:
            start, stop, text = old[a].start(), old[b - 1].end(), now[new[c].start() : new[d - 1].end()]
        elif a:  # words come or go with the space before them
            start, stop, text = old[a - 1].end(), old[b - 1].end(), now[new[c - 1].end() : new[d - 1].end()]
        else:
            start, stop, text = old[0].start(), old[b].start(), now[new[0].start() : new[d].start()]
        if start == stop:
            # Added words hold on to a neighbour, to take its speaker and to tell whether the text is still the same.
            start, stop, text = (
                (old[a - 1].start(), stop, old[a - 1][0] + text) if a else (start, old[0].end(), text + old[0][0])
            )
        found.append(Correction(recording=recording, begin=begin + start, was=was[start:stop], now=text))
    return found


def apply_corrections(corpus: Corpus, corrections: Sequence[Correction]) -> Corpus:
    changed, _ = _corrected(corpus.reference, corrections)
    reference = corpus.reference
    texts = reference.texts.to_pylist()
    for recording, transcript in changed.items():
        texts[reference.row(recording)] = transcript.text
    details = {name: changed.get(name, transcript) for name, transcript in reference.details.items()}
    return replace(corpus, reference=replace(reference, texts=text_column(texts), details=details))


def applied(original: Corpus, corrections: Sequence[Correction]) -> list[bool]:
    """Whether each correction still finds its words. One does not once its file was replaced or read another way."""
    return _corrected(original.reference, corrections)[1]


def undo(corrections: Sequence[Correction], index: int) -> list[Correction]:
    """Without one correction, and without any later one that changed its words again."""
    undone = corrections[index]
    begin, growth = undone["begin"], len(undone["now"]) - len(undone["was"])
    kept = list(corrections[:index])
    for number, later in enumerate(corrections[index + 1 :], index + 1):
        if later["recording"] != undone["recording"]:
            kept.append(later)
        elif later["begin"] + len(later["was"]) <= begin:
            begin += len(later["now"]) - len(later["was"])
            kept.append(later)
        elif later["begin"] >= begin + len(undone["now"]):
            kept.append({**later, "begin": later["begin"] - growth})
        else:
            return undo(undo(corrections, number), index)
    return kept


def _corrected(reference: Transcripts, corrections: Sequence[Correction]) -> tuple[dict[str, Transcript], list[bool]]:
    changed: dict[str, Transcript] = {}
    fits = []
    for correction in corrections:
        name, was = correction["recording"], correction["was"]
        transcript = changed.get(name) or (reference.get(name) if name in reference.ids else None)
        fits.append(transcript is not None and transcript.text.startswith(was, correction["begin"]))
        if transcript is not None and fits[-1]:
            changed[name] = _correct(transcript, correction["begin"], len(was), correction["now"])
    return changed, fits


def _correct(transcript: Transcript, begin: int, size: int, now: str) -> Transcript:
    stop, growth = begin + size, len(now) - size

    def move(offsets: Ints) -> Ints:
        """New words share out the speakers and times of those they replace."""
        inside = np.clip(offsets - begin, 0, size)
        return offsets + inside * len(now) // max(size, 1) - inside

    alternations = tuple(
        item if item.stop <= begin else Alternation(item.begin + growth, item.stop + growth, item.choices)
        for item in transcript.alternations
        if item.stop <= begin or item.begin >= stop
    )
    return replace(
        transcript,
        text=transcript.text[:begin] + now + transcript.text[stop:],
        words=_moved(transcript.words, move),
        segments=_moved(transcript.segments, move),
        alternations=alternations,
    )


def _moved(spans: Spans | None, move: Callable[[Ints], Ints]) -> Spans | None:
    if spans is None:
        return None
    moved = replace(spans, begin=move(spans.begin).astype(np.int64), stop=move(spans.stop).astype(np.int64))
    kept = (moved.stop > moved.begin) | (spans.stop == spans.begin)
    return Spans(*(getattr(moved, field.name)[kept] for field in fields(Spans))) if kept.any() else None
