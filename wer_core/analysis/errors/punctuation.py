"""Punctuation and capitals, which WER ignores, judged on the words that a system got right."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pandas as pd

from wer_core.align.tokens import Tokens
from wer_core.analysis.errors.spans import places
from wer_core.analysis.words.plain import plain_words
from wer_core.analysis.words.writing import Writing
from wer_core.arrays import Flags, Ints
from wer_core.results import Results, remembered
from wer_core.wording import listing

MARKS = {
    "Full stop": ".。…।",
    "Comma": ",，、،",
    "Question mark": "?？؟",
    "Exclamation mark": "!！",
    "Colon or semicolon": ":;：；",
}
CAPITALS = "Capitals"
FEATURES = (*MARKS, CAPITALS)
PUNCTUATION_MEANING = (
    "Marks and capitals are compared on the words that a vendor got right. Two careful people punctuate speech "
    "differently, so 100% is out of reach."
)


class _Compared(NamedTuple):
    """A row per feature and a column per word that both sides have."""

    row: Ints
    position: Ints
    said: Flags
    heard: Flags


@remembered
def punctuation_scores(results: Results) -> pd.DataFrame:
    """A row per system and mark that the reference uses. Where `is_provided` is false, the rates are NaN."""
    rows = []
    for system, alignment in results.alignments.items():
        _, _, said, heard = _compared(results, system)
        used, written = (_has_any(results, side) for side in (alignment.reference, alignment.hypothesis))
        provided = [*[any(written[:-1])] * len(MARKS), written[-1]]
        counts = (map(np.count_nonzero, flags) for flags in (said, heard, said & heard))
        rows += [(system, *row) for is_used, *row in zip(used, FEATURES, provided, *counts, strict=True) if is_used]
    table = pd.DataFrame(rows, columns=["system", "mark", "is_provided", "expected", "written", "right"])
    right, expected, claimed = (table[name].astype(float) for name in ("right", "expected", "written"))
    right = right.where(table["is_provided"].astype(bool))
    return table.assign(precision=right / claimed, recall=right / expected, f1=2 * right / (expected + claimed))


def punctuation_sentence(results: Results) -> str:
    """Who is closest to the reference, by the F1 over all that it provides, and who writes no marks or capitals."""
    scores, sentences = punctuation_scores(results), []
    sums = scores[scores["is_provided"].astype(bool)].groupby("system")[["right", "expected", "written"]].sum()
    f1 = (2 * sums["right"] / (sums["expected"] + sums["written"]).astype(float)).dropna()
    if len(f1) > 1:
        best = list(f1.index[f1 == f1.max()])
        verb = "is closest" if len(best) == 1 else "are equally close"
        sentences.append(f"{listing(best)} {verb} to the reference's punctuation and capitals.")
    if without := [system for system in scores["system"].unique() if system not in sums.index]:
        sentences.append(f"{listing(without)} {'writes' if len(without) == 1 else 'write'} none.")
    return " ".join(sentences)


def punctuation_errors(results: Results, system: str, mark: str) -> pd.DataFrame:
    """The words at which a system missed or added a mark."""
    row, position, said, heard = _compared(results, system)
    differs = said[FEATURES.index(mark)] != heard[FEATURES.index(mark)]
    return places(results, system, row[differs], position[differs])


def _has_any(results: Results, tokens: Tokens) -> list[bool]:
    return [bool(flags.any()) for flags in _features(results, tokens)]


def _compared(results: Results, system: str) -> _Compared:
    alignment, words_of = results.alignments[system], plain_words(results).of
    steps = alignment.steps()
    # Under raw rules a comma makes a substitution, so the words are compared afresh.
    said = words_of(alignment.reference).first_of(steps.reference, steps.reference_stop)
    heard = words_of(alignment.hypothesis).first_of(steps.hypothesis, steps.hypothesis_stop)
    same = steps.pick((said == heard) & (said >= 0))
    expected = _features(results, alignment.reference).take(same.reference, axis=1)
    written = _features(results, alignment.hypothesis).take(same.hypothesis, axis=1)
    return _Compared(same.row, same.reference, expected, written)


@remembered
def _features(results: Results, tokens: Tokens) -> Flags:
    writing = Writing(tokens)
    capitals = (writing.capitals() > 0) & writing.has_lower_case()  # TEXT ALL IN CAPITALS has none to judge
    return np.array([*map(writing.followed_by, MARKS.values()), capitals])
