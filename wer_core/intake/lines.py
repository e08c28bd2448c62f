"""Decides, from both sides, whether plain text is one wrapped recording or holds an utterance per line."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from rapidfuzz import utils
from rapidfuzz.distance import LCSseq

from wer_core.formats.reading import Lines
from wer_core.intake.files import File

_SAMPLE = 200  # lines


def decide_lines(reference: File | None, vendors: Sequence[File], recordings: Sequence[str]) -> dict[str, Lines]:
    """How to read each plain file that may hold a whole side, by its path.

    `reference` is the sole reference file, if it is plain text. `recordings` are the ids of any other reference.
    """
    plain = [file for file in vendors if file.reading.lines]
    if reference is None:
        return {file.path: lines for file in plain if (lines := _fitting(file, recordings))}
    everyone = [reference, *plain]
    listed = [file for file in vendors if any(len(side) > 1 for side in file.reading.sides.values())]
    if reference.reading.lines == "ids" or any(not file.reading.ordered for file in listed):
        keyed = reference if reference.reading.lines == "ids" else listed[0]
        ids = next(iter(keyed.reading.sides.values())).ids.tolist()
        fits = {file.path: _fitting(file, ids) for file in everyone}
        if len(ids) > 1 and any(fits[file.path] for file in everyone if file is not keyed):
            return {path: lines for path, lines in fits.items() if lines}
        if reference.reading.lines == "ids" or not plain:
            return {}
    ours = _lines(reference)
    theirs = [_lines(file, len(ours)) for file in plain]
    are_all_rows = all(file.reading.lines or file.reading.tables or file.reading.ordered for file in vendors)
    if len(ours) < 2 or not are_all_rows:
        return {}
    paths = [file.path for file in everyone]
    if theirs and all(_is_reordered(ours, lines) for lines in theirs):
        return dict.fromkeys(paths, "ids")
    is_parallel = all(len(lines) == len(ours) and _run_parallel(ours, lines) for lines in theirs)
    return dict.fromkeys(paths, "utterances") if is_parallel and not (theirs and _is_wrapped(ours)) else {}


def _lines(file: File, expected: int = 0) -> list[str]:
    """Blank lines at the end count as far as the other side has lines for them."""
    reading = file.with_lines("utterances").reading
    lines = [text or "" for side in reading.sides.values() for text in side.texts.to_pylist()]
    return lines + [""] * min(reading.blank_ending, expected - len(lines))


def _first_words(lines: Sequence[str]) -> list[str]:
    return [line.split(None, 1)[0].lower() for line in lines if line]


def _fitting(file: File, recordings: Sequence[str]) -> Lines | None:
    """The reading under which a file's lines are these recordings."""
    if file.reading.lines == "ids":
        return "ids"
    lines = _lines(file, len(recordings))
    firsts, known = _first_words(lines), {name.lower() for name in recordings}
    if firsts and len(set(firsts)) == len(firsts) and sum(first in known for first in firsts) * 2 > len(firsts):
        return "ids"
    return "utterances" if len(lines) == len(recordings) > 1 else None


def _is_reordered(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether the same distinct first words come in another order, which speech would not do."""
    first, second = _first_words(ours), _first_words(theirs)
    return first != second and len(set(first)) == len(first) > 2 and sorted(first) == sorted(second)


def _run_parallel(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether the lines break at the same words, so that scoring each alone loses next to no matches."""
    first, second = ([utils.default_process(line[:2000]).split() for line in side[:_SAMPLE]] for side in (ours, theirs))
    apart = sum(map(LCSseq.similarity, first, second))
    whole = LCSseq.similarity(*([word for line in side for word in line] for side in (first, second)))
    # Among many errors, some words match across a line break by chance.
    return whole - apart <= 0.02 * len(first) + 0.05 * (sum(map(len, first)) - whole)


def _is_wrapped(lines: Sequence[str]) -> bool:
    """Whether each line ends only because the next word would not have fitted."""
    lines = lines[:_SAMPLE]
    width = max(map(len, lines))
    is_full = [len(line) + len(after.split()[0]) >= width for line, after in pairwise(lines) if line and after]
    is_closed = [line.endswith((".", "?", "!", "。")) for line in lines[:-1]]
    return width >= 40 and len(is_full) >= 3 and sum(is_full) >= 0.95 * len(is_full) and sum(is_closed) * 2 < len(lines)
