"""The speech in subtitle cues: without styling, and without the repeats that YouTube and Whisper put in them."""

from __future__ import annotations

import html
import math
import re
from itertools import pairwise

from wer_core.formats.pieces import Piece
from wer_core.formats.values import clock

_WORD_TIME = re.compile(r"<(\d[\d:.]{3,14})>")
_TAG = re.compile(
    r"<r[tp](?:[.\s][^<>]*)?>.*?(?=</r[tp]>|</ruby>|$)"  # ruby text spells out the word under it
    r"|</?(?:[biucvs]|font|ruby|r[tpb]|lang|span|em|strong)(?:[.\s][^<>]*)?>|<\d[\d:.]*>"
    r"|\{(?:\\[^{}]*|/?[bius]|[ycfs]:[^{}]*)\}",
    re.IGNORECASE | re.MULTILINE,
)
_LINE_BREAK = re.compile(r"<(?i:br)\s*/?>|\[br\]|\\N")
_BRIDGE = 0.011  # seconds that YouTube's cue between two lines lasts


def plain(text: str) -> str:
    """Tags go before entities are decoded, or a spoken "&lt;" would open one."""
    text = html.unescape(_TAG.sub("", _LINE_BREAK.sub("\n", text)).replace("\\h", " "))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def without_repeats(cues: list[Piece]) -> tuple[list[Piece], list[str]]:
    """The cues, and what was left out of them in plain words."""
    if _is_rolling(cues):
        return _unroll(cues), ["Lines that rolling captions carry over"]
    if _is_highlighted(cues):
        return _merge_highlights(cues), ["Repeats of a line that highlight one word each"]
    return cues, []


def _is_highlighted(cues: list[Piece]) -> bool:
    return any(
        "<u>" in a.text + b.text and a.text != b.text and plain(a.text) == plain(b.text) for a, b in pairwise(cues)
    )


def _is_rolling(cues: list[Piece]) -> bool:
    return any(
        ("><c" in cue.text and _WORD_TIME.search(cue.text))
        or (0 < cue.end - cue.start <= _BRIDGE and "<u>" not in cue.text and _carries_over(before.text, cue.text))
        for before, cue in pairwise([Piece(""), *cues])
    )


def _carries_over(shown: str, text: str) -> bool:
    top = text.partition("\n")[0]
    return not _WORD_TIME.search(top) and "" != plain(top) == plain(shown).rpartition("\n")[2]


def _unroll(cues: list[Piece]) -> list[Piece]:
    fresh = [Piece("")]
    for cue in cues:
        text = cue.text.partition("\n")[2] if _carries_over(fresh[-1].text, cue.text) else cue.text
        if plain(text):
            parts = _WORD_TIME.split(text)
            edges = [cue.start, *map(clock, parts[1::2]), cue.end]
            words = [Piece(plain(part), *span) for part, span in zip(parts[::2], pairwise(edges), strict=True)]
            fresh.append(cue._replace(text=text, words=words))
    return fresh[1:]


def _merge_highlights(cues: list[Piece]) -> list[Piece]:
    """A line is said again, and not just shown again, when the underline goes back."""
    lines: list[Piece] = []
    words: list[Piece] = []
    position = math.inf
    for cue in cues:
        at = cue.text.find("<u>")
        if not lines or plain(cue.text) != plain(lines[-1].text) or 0 <= at <= position:
            words, position = [], -1
            lines.append(cue._replace(words=words))
        lines[-1] = lines[-1]._replace(end=cue.end)
        if at >= 0:
            words.append(Piece(plain(cue.text[at:].partition("</u>")[0]), cue.start, cue.end))
            position = at
    return lines
