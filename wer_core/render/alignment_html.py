"""Alignments as HTML, for Inspect and the report. All transcript text is escaped here."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Mapping, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import Levenshtein

from wer_core.align.levenshtein import Step
from wer_core.analysis.inspection.stack import BLANK, Lane, Stack, stack
from wer_core.arrays import Ints
from wer_core.render.theme import STEP_COLOURS, vendor_colours
from wer_core.results import Results
from wer_core.rules import RULES
from wer_core.wording import clock

LaneRemarks = Mapping[int, Mapping[str, str]]  # by column: a style, and what it says of the cell

_COLOURS = "".join(f"--{name}:{colour};" for name, colour in STEP_COLOURS.items())
STYLE = f".wl{{{_COLOURS}}}\n" + Path(__file__).with_name("alignment.css").read_text(encoding="utf-8")
LEGEND = (
    '<div class="wl wl-legend">'
    '<span><span class="substitution">word</span> substituted</span>'
    '<span><span class="deletion">word</span> deleted</span>'
    '<span><span class="insertion">word</span> inserted</span>'
    '<span><span class="forgiven">word</span> forgiven by a rule</span>'
    "<span><small>um</small> not counted</span></div>"
)
_MOST_LETTERS = 60  # of one cell, so that a megabyte with no space does not flood the page
_JUMP = '<div class="wl-jump">⋯</div>'


class _Said(NamedTuple):
    """A column's reference word."""

    token: str
    written: str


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
    positions, tokens = grid.reference.position[columns], grid.reference.tokens
    written = iter(tokens.written(positions[positions != BLANK]))
    said = [_Said(tokens.words(at, at + 1)[0], next(written)) if at != BLANK else _Said("", "") for at in positions]
    cells = [_cells(grid, lane, columns, said, original, (remarks or {}).get(lane.name, {})) for lane in lanes]
    times, speakers = grid.times[columns].tolist(), grid.speakers[columns]
    jumps = np.diff(columns, prepend=columns[0] - 1) > 1
    items = [
        f'{_JUMP if jump else ""}<div class="wl-column" data-column="{column}"{_time(time)}>{"".join(stacked)}</div>'
        for column, time, jump, *stacked in zip(columns.tolist(), times, jumps, *cells, strict=True)
    ]

    colours = vendor_colours(grid.results.systems)
    names = "<b>Reference</b>" + "".join(
        f'<span style="--vendor:{colours[lane.name]}">{escape(lane.name)}</span>' for lane in grid.vendors
    )
    turns = []
    for start, stop in pairwise([0, *(speakers[1:] != speakers[:-1]).nonzero()[0] + 1, len(columns)]):
        # Lines are all of one height, so the names repeat beside however many the text wraps into.
        gutter = f"<div>{names}</div>" * ((stop - start) // 3 + 1)
        turns.append(
            f'{_heading(speakers[start], times[start])}<div class="wl-turn">'
            f'<div class="wl-names" aria-hidden="true">{gutter}</div>{"".join(items[start:stop])}</div>'
        )
    direction = _direction([word.token for word in said])
    return f'<div class="wl" dir="{direction}" style="--lanes:{len(lanes)}">{"".join(turns)}</div>'


def _cells(
    grid: Stack, lane: Lane, columns: Ints, said: list[_Said], original: bool, remarks: LaneRemarks
) -> list[str]:
    tokens = lane.tokens
    text = tokens.source.texts[0].as_py() or ""
    begins, stops = tokens.places
    fields = (values.tolist() for values in (columns, lane.kind[columns], lane.position[columns], lane.rule[columns]))
    cells = []
    for wanted, column, kind, at, rule in zip(said, *fields, strict=True):
        if kind == BLANK:
            cells.append("<span></span>")
            continue
        word = wanted.token if at == BLANK else tokens.words(at, at + 1)[0]
        before = after = ""
        if original and at == BLANK:
            word = wanted.written
        elif original:
            if not at or begins[at] != begins[at - 1]:
                word, before = text[begins[at] : stops[at]], text[stops[at - 1] if at else 0 : begins[at]]
                rule = rule or ("" if kind else grid.fold_between(word, wanted.written))
            elif kind == Step.HIT:
                word = "″"  # part of the respelled word before it
            after = text[stops[at] :] if at == len(tokens) - 1 else ""
        shown = _differing(word, wanted.token) if kind == Step.SUBSTITUTION else escape(_clip(word))

        styles = {Step(kind).name.lower(): Step(kind).name.capitalize()} if kind else {}
        if rule:
            styles["respelled" if kind else "forgiven"] = _rule_name(rule)
        styles.update(remarks.get(column, {}))
        marks = f' class="{" ".join(styles)}" title="{escape(" · ".join(styles.values()))}"' if styles else ""
        cells.append(f"<span>{_uncounted(grid, before)}<bdi{marks}>{shown}</bdi>{_uncounted(grid, after)}</span>")
    return cells


def _differing(word: str, wanted: str) -> str:
    """Mark the letters that differ, where the words are alike enough for that to help."""
    letters = regex.findall(r"\X", _clip(word))
    heard, said = [letter.casefold() for letter in letters], regex.findall(r"\X", _clip(wanted).casefold())
    if Levenshtein.normalized_similarity(said, heard) < 0.4:
        return escape(_clip(word))
    wrong = {edit.dest_pos for edit in Levenshtein.editops(said, heard) if edit.tag != "delete"}
    return "".join(
        f"<b>{escape(letter)}</b>" if index in wrong and letter[0].isalnum() else escape(letter)
        for index, letter in enumerate(letters)
    )


def _rule_name(rule: str) -> str:
    return f"Rule: {RULES[rule].title}" if rule in RULES else "Rule: your own words"


def _uncounted(grid: Stack, text: str) -> str:
    if not text.strip():
        return ""
    text = _clip(" ".join(text.split()))
    rule = grid.fold_between(text, "")
    hint = f"Not counted · {_rule_name(rule)}" if rule else "Not counted"
    return f'<small title="{hint}">{escape(text)}</small>'


def _clip(text: str) -> str:
    return text if len(text) <= _MOST_LETTERS else text[:_MOST_LETTERS] + "…"


def _time(seconds: float) -> str:
    return "" if math.isnan(seconds) else f' data-time="{seconds:.2f}"'


def _heading(speaker: str, seconds: float) -> str:
    parts = [f"Speaker {speaker}" if speaker.isdigit() else speaker, "" if math.isnan(seconds) else clock(seconds)]
    return f'<p class="wl-speaker">{escape(" · ".join(filter(None, parts)))}</p>' if any(parts) else ""


def _direction(words: list[str]) -> str:
    kinds = [unicodedata.bidirectional(word[0]) for word in words if word]
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"
