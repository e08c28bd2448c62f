"""A suspect as the reference writes it, and as it would read with the vendors' suggestion."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd
import regex

from wer_core.align.steps import Step
from wer_core.amendments.edits import Correction, corrections_between
from wer_core.problems import InputError
from wer_core.results import Results
from wer_core.rules import is_unspaced

CONTEXT = 6  # words on each side
_LONGEST_WORD = 20
_EDGES = regex.compile(r"""(["'(«„“]*)(.*?)([-"')»”.,;:!?…。，、！？]*)""", regex.DOTALL)
_SYMBOL_GAP = regex.compile(r"(?<=\p{Sc}) (?=\d)| (?=%)")


class Passage(NamedTuple):
    """Some text of a reference, which starts at the character `begin`."""

    recording: str
    begin: int
    before: str
    suspect: str
    after: str

    @property
    def text(self) -> str:
        return self.before + self.suspect + self.after

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def words(self) -> str:
        """The suspect without the punctuation around it."""
        return _split_edges(" ".join(self.suspect.split()))[1]

    def corrections(self, now: str) -> list[Correction]:
        return corrections_between(self.recording, self.begin, self.text, now)


def passages(results: Results, places: pd.DataFrame, context: int = CONTEXT) -> list[Passage]:
    """The text around each place, which has a `recording`, a `position` and a `length` in tokens."""
    tokens = results.reference
    rows = results.recordings.get_indexer(pd.Index(places["recording"]))
    texts = {row: tokens.source.texts[row].as_py() for row in set(rows.tolist())}
    begins, stops = tokens.places

    def passage(row: int, position: int, length: int) -> Passage:
        low, high, text = tokens.offsets[row], tokens.offsets[row + 1], texts[row]
        start, stop = min(low + position, high), min(low + position + length, high)
        first = begins[start - context] if start - context > low else 0
        last = stops[stop + context - 1] if stop + context < high else len(text)
        # A token may be a part of a word, such as "%" of "15%".
        if (space := text.rfind(" ", max(first - _LONGEST_WORD, 0), first)) >= 0:
            first = space + 1
        if (space := text.find(" ", last, last + _LONGEST_WORD)) >= 0:
            last = space
        a = begins[start] if start < high else len(text)
        b = stops[stop - 1] if stop > start else a
        return Passage(str(results.recordings[row]), int(first), text[first:a], text[a:b], text[b:last])

    return list(map(passage, rows.tolist(), places["position"].tolist(), places["length"].tolist()))


def suggested_text(results: Results, passage: Passage, position: int, suggestion: str) -> str:
    """The whole passage with the suggestion in it. Punctuation and a first capital stay."""
    row = int(results.recordings.get_indexer(pd.Index([passage.recording]))[0])
    scored = results.reference.source
    if scored.texts[row] != results.corpus.reference.texts[row]:
        raise InputError(
            "This reference is rewritten before scoring, by the whisper preset or for its NIST alternatives, "
            "so a suggestion cannot be placed in it. Edit its whole text below."
        )
    spellings = _spellings(results, row, position)
    words = _SYMBOL_GAP.sub("", " ".join(spellings.get(word, word) for word in suggestion.split()))
    opening, old, closing = _split_edges(passage.suspect)
    if not words:
        ending = closing if closing[-1:] in ".?!。？！" and passage.before.rstrip()[-1:].isalnum() else ""
        return (passage.before.rstrip() + ending + passage.after).strip()
    if not passage.suspect:
        space = "" if is_unspaced(words) else " "
        return space.join(filter(None, [passage.before.rstrip(), words, passage.after]))
    if old[:1].isupper() and passage.before.rstrip()[-1:] in ".?!":
        words = words[0].upper() + words[1:]
    return passage.before + opening + words + closing + passage.after


def accept_all(results: Results, suspects: pd.DataFrame) -> list[Correction]:
    """The corrections that follow the vendors at these rows of `suspects`."""
    places = zip(passages(results, suspects), suspects["position"], suspects["suggestion"], strict=True)
    found = (item for passage, *rest in places for item in passage.corrections(suggested_text(results, passage, *rest)))
    return sorted(found, key=lambda correction: -correction["begin"])  # so that none moves the next


def _spellings(results: Results, row: int, position: int) -> dict[str, str]:
    """How vendors wrote their wrong words near a place. One that writes capitals at all knows where they go."""
    votes: Counter[str] = Counter()
    for alignment in results.alignments.values():
        edits, at = alignment.edits, alignment.reference.offsets[row] + position
        near = edits.pick(slice(*edits.reference.searchsorted([at, at + CONTEXT])))
        heard = near.hypothesis[(near.row == row) & (near.kind != Step.DELETION)]
        text = alignment.hypothesis.source.texts[row].as_py() or ""
        if not text.isupper() and not text.islower():
            votes.update(_split_edges(written)[1] for written in alignment.hypothesis.written(np.unique(heard)))
    return {fold(word): word for word, _ in reversed(votes.most_common()) for fold in (str.lower, str.casefold)}


def _split_edges(text: str) -> tuple[str, ...]:
    found = _EDGES.fullmatch(text)
    return found.groups() if found else ("", text, "")
