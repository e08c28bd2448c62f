"""One side's words in an alignment, as HTML. All transcript text is escaped here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape
from typing import NamedTuple

import regex
from rapidfuzz.distance import Levenshtein

from wer_core.align.steps import Step
from wer_core.align.tokens import Tokens
from wer_core.analysis.inspection.stack import BLANK, Lane, Stack
from wer_core.arrays import Ints
from wer_core.rules import RULES, is_unspaced

LaneRemarks = Mapping[int, Mapping[str, str]]  # by column: a style, and what it says of the cell

DITTO = "″"
_MOST_LETTERS = 60  # of one cell, so that a megabyte with no space does not flood the page


class Word(NamedTuple):
    """A token as it was written, or as it was counted."""

    token: str = ""
    text: str = ""
    before: str = ""  # what stands before it, and counts as no word
    after: str = ""  # likewise, after the last token
    is_attached: bool = False  # no space parts it from the token before, as in "$315"
    is_repeat: bool = False  # it was respelled from the same text as the token before


class Cell(NamedTuple):
    markup: str
    word: Word


def words_at(tokens: Tokens, positions: Ints, original: bool) -> list[Word]:
    """Of one recording. A BLANK position has an empty word."""
    text = tokens.source.texts[0].as_py() or ""

    def word(at: int) -> Word:
        token = tokens.words(at, at + 1)[0]
        if not original:
            return Word(token, token)
        begins, stops = tokens.places
        before = text[stops[at - 1] if at else 0 : begins[at]]
        after = text[stops[at] :] if at == len(tokens) - 1 else ""
        is_repeat = at > 0 and begins[at] == begins[at - 1]
        is_parted = not at or any(map(str.isspace, before)) or any(map(is_unspaced, tokens.words(at - 1, at + 1)))
        return Word(
            token, token if is_repeat else text[begins[at] : stops[at]], before, after, not is_parted, is_repeat
        )

    return [Word() if at == BLANK else word(at) for at in positions.tolist()]


def cells(grid: Stack, lane: Lane, columns: Ints, said: list[Word], original: bool, remarks: LaneRemarks) -> list[Cell]:
    """`said` is the reference's word in each of the columns."""

    def cell(column: int, wanted: Word, word: Word) -> Cell:
        kind, rule = int(lane.kind[column]), lane.rule[column]
        if kind == BLANK:
            return Cell("", word)
        if kind == Step.DELETION:
            word = Word(wanted.token, wanted.text, is_attached=wanted.is_attached)
        elif kind == Step.HIT and word.is_repeat:
            word = word._replace(text=DITTO)
        elif kind == Step.HIT:
            rule = rule or grid.fold_between(word.text, wanted.text)

        styles = {Step(kind).name.lower(): Step(kind).name.capitalize()} if kind else {}
        if rule:
            styles["respelled" if kind else "forgiven"] = _rule_name(rule)
        styles.update(remarks.get(column, {}))
        marks = f' class="{" ".join(styles)}" title="{escape(" · ".join(styles.values()))}"' if styles else ""
        shown = _differing(word.text, wanted.token) if kind == Step.SUBSTITUTION else escape(_clip(word.text))
        return Cell(f"{_uncounted(grid, word.before)}<bdi{marks}>{shown}</bdi>{_uncounted(grid, word.after)}", word)

    return list(map(cell, columns.tolist(), said, words_at(lane.tokens, lane.position[columns], original)))


def joined(parts: Iterable[Cell]) -> str:
    """Cells that share a column on screen, where a respelled phrase needs no ditto mark."""
    markup = ""
    for part, word in parts:
        if markup and word.is_repeat and word.text == DITTO:
            continue
        is_apart = markup and part and (word.is_repeat or not word.is_attached)
        markup += f" {part}" if is_apart else part
    return f"<span>{markup}</span>"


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
