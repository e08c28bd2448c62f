"""Model-labelled pairs: `a == b` is one speech in two spellings, and `a != b` is an error that must survive."""

import json
import random
from pathlib import Path

import pytest

import wer_core

FOLDER = Path(__file__).parent


def listed_pairs():
    for path in sorted((FOLDER / "pairs").glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("## "):
                language = line[3:]
            else:
                is_same = " == " in line
                yield language, *line.split(" == " if is_same else " != "), is_same
    for line in (FOLDER.parent / "cases" / "normalization.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        yield case["language"], case["a"], case["b"], case["expect"] == "same"


PAIRS = [(language, *texts, is_same) for language, a, b, is_same in listed_pairs() for texts in ((a, b), (b, a))]
LANGUAGES = sorted({pair[0] for pair in PAIRS})


@pytest.mark.parametrize("language", LANGUAGES)
def test_spellings_match_and_errors_survive(language):
    wrong = [
        (a, b)
        for code, a, b, is_same in PAIRS
        if code == language and (wer_core.score(a, b, language=language).errors == 0) != is_same
    ]
    assert wrong == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_corpus_gets_the_verdicts_of_lone_pairs(language):
    """A lone pair is looked at whole, and a corpus only in windows around its errors."""
    pairs = {str(row): pair[1:] for row, pair in enumerate(PAIRS) if pair[0] == language}
    references, hypotheses = ({row: pair[side] for row, pair in pairs.items()} for side in (0, 1))
    with_errors = set(wer_core.evaluate(references, {"x": hypotheses}, language=language).errors["recording"])
    assert [pair for row, pair in pairs.items() if (row in with_errors) == pair[2]] == []


@pytest.mark.parametrize("direction", [0, 1])
@pytest.mark.parametrize("language", LANGUAGES)
def test_spellings_match_inside_a_long_recording(language, direction):
    # Unintelligible speech aside, which would excuse words of the pair after it.
    pairs = [(a, b) for code, a, b, is_same in PAIRS if code == language and is_same and "inaudible" not in a + b]
    pairs, rng = pairs[direction::2], random.Random(0)
    gaps = [" " + " ".join("qz" + "".join(rng.choices("klmn", k=6)) for _ in range(4)) + ". " for _ in pairs]
    texts = ("".join(pair[side] + gap for pair, gap in zip(pairs, gaps, strict=True)) for side in (0, 1))
    errors = wer_core.evaluate({"call": next(texts)}, {"x": {"call": next(texts)}}, language=language).errors
    assert errors[["reference", "hypothesis"]].to_numpy().tolist() == []


def test_numbers_as_the_earnings_corpus_says_them(corpora):
    lines = (corpora / "earnings21" / "extras" / "spoken_numbers.jsonl").read_text(encoding="utf-8").splitlines()
    pairs = [json.loads(line) for line in lines]
    differing = [pair for pair in pairs if wer_core.score(pair["written"], pair["spoken"], language="en").errors]
    assert len(pairs) == 639
    assert len(differing) <= 8
