"""Alignments as HTML, for Inspect and the report."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path

import numpy as np

from wer_core.analysis.inspection.stack import Stack, stack
from wer_core.arrays import Flags, Ints
from wer_core.render.alignment_cells import DITTO, LaneRemarks, Word, cells, joined, words_at
from wer_core.render.theme import STEP_COLOURS, vendor_colours
from wer_core.results import Results
from wer_core.wording import clock

_COLOURS = "".join(f"--{name}:{colour};" for name, colour in STEP_COLOURS.items())
STYLE = f".wl{{{_COLOURS}}}\n" + Path(__file__).with_name("alignment.css").read_text(encoding="utf-8")
LEGEND = (
    '<div class="wl wl-legend">'
    '<span><span class="substitution">word</span> substituted</span>'
    '<span><span class="deletion">word</span> deleted</span>'
    '<span><span class="insertion">word</span> inserted</span>'
    '<span><span class="forgiven">word</span> forgiven by a rule</span>'
    f'<span><span class="forgiven">{DITTO}</span> covered by the words before it</span>'
    "<span><small>um</small> not counted</span></div>"
)
_MOST_JOINED = 4  # columns, so that a long chain of hyphens still wraps
_JUMP = '<div class="wl-jump">⋯</div>'


def excerpt(
    results: Results, recording: str, systems: Sequence[str] | None = None, around: int = 0, words: int = 40
) -> str:
    """About `words` columns of a recording, around the reference word at position `around`."""
    grid = stack(results, recording, systems or results.systems)
    start = max(min(grid.column(around) - words // 2, len(grid) - words), 0)
    return passage(grid, np.arange(start, min(start + words, len(grid))))


def passage(grid: Stack, columns: Ints, original: bool = True, remarks: Mapping[str, LaneRemarks] | None = None) -> str:
    """These columns, a paragraph per speaker turn. A jump between columns shows as an ellipsis."""
    if not len(columns):
        return ""
    lanes = (grid.reference, *grid.vendors)
    said = words_at(grid.reference.tokens, grid.reference.position[columns], original)
    rows = [cells(grid, lane, columns, said, original, (remarks or {}).get(lane.name, {})) for lane in lanes]
    jumps = np.diff(columns, prepend=columns[0] - 1) > 1
    firsts = _word_starts(said, jumps)
    times, speakers = grid.times[columns[firsts]].tolist(), grid.speakers[columns[firsts]]
    items = [
        f'{_JUMP if jumps[start] else ""}<div class="wl-column" data-column="{columns[start]}" '
        f'data-last="{columns[stop - 1]}"{_time(time)}>{"".join(joined(row[start:stop]) for row in rows)}</div>'
        for (start, stop), time in zip(pairwise([*firsts, len(columns)]), times, strict=True)
    ]

    colours = vendor_colours(grid.results.systems)
    names = "<b>Reference</b>" + "".join(
        f'<span style="--vendor:{colours[lane.name]}">{escape(lane.name)}</span>' for lane in grid.vendors
    )
    turns = []
    for start, stop in pairwise([0, *(speakers[1:] != speakers[:-1]).nonzero()[0] + 1, len(items)]):
        # Lines are all of one height, so the names repeat beside however many the text wraps into.
        gutter = f"<div>{names}</div>" * ((stop - start) // 3 + 1)
        turns.append(
            f'{_heading(speakers[start], times[start])}<div class="wl-turn">'
            f'<div class="wl-names" aria-hidden="true">{gutter}</div>{"".join(items[start:stop])}</div>'
        )
    direction = _direction([word.token for word in said])
    return f'<div class="wl" dir="{direction}" style="--lanes:{len(lanes)}">{"".join(turns)}</div>'


def _word_starts(said: list[Word], jumps: Flags) -> list[int]:
    """Where each column on screen starts. What the reference writes as one, such as "$315", shares a column."""
    goes_on, is_inside = [], False
    for word in reversed(said):
        is_inside = word.is_attached if word.token else is_inside  # an insertion lies inside if the next word does
        goes_on.append(is_inside)
    starts = [0]
    for index, is_inside in enumerate(reversed(goes_on)):
        if index and (not is_inside or jumps[index] or index - starts[-1] == _MOST_JOINED):
            starts.append(index)
    return starts


def _time(seconds: float) -> str:
    return "" if math.isnan(seconds) else f' data-time="{seconds:.2f}"'


def _heading(speaker: str, seconds: float) -> str:
    parts = [f"Speaker {speaker}" if speaker.isdigit() else speaker, "" if math.isnan(seconds) else clock(seconds)]
    return f'<p class="wl-speaker">{escape(" · ".join(filter(None, parts)))}</p>' if any(parts) else ""


def _direction(words: list[str]) -> str:
    kinds = [unicodedata.bidirectional(word[0]) for word in words if word]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"
