import random

import jiwer
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import wer_core
from wer_core.align.anchors import anchors
from wer_core.align.steps import Step

sentences = st.lists(st.sampled_from(["a", "bb", "c", "ab", "é"]), max_size=12)


def exhaustive(reference, hypothesis):
    """(errors, hits) of the best of all alignments, by the textbook table."""
    row = [(j, 0) for j in range(len(hypothesis) + 1)]
    for i, said in enumerate(reference, 1):
        above, row = row, [(i, 0)]
        for j, heard in enumerate(hypothesis, 1):
            errors, hits = above[j - 1]
            diagonal = (errors, hits - 1) if said == heard else (errors + 1, hits)
            row.append(min(diagonal, (above[j][0] + 1, above[j][1]), (row[-1][0] + 1, row[-1][1])))
    return row[-1][0], -row[-1][1]


def quadratic(reference, hypothesis):
    """(errors, substitutions) by a full weighted search, for pairs too long for `exhaustive`."""
    return divmod(Levenshtein.distance(reference, hypothesis, weights=(10**6, 10**6, 10**6 + 1)), 10**6)


def aligned(*pairs):
    references, hypotheses = ({str(n): " ".join(pair[side]) for n, pair in enumerate(pairs)} for side in (0, 1))
    return wer_core.evaluate(references, {"a": hypotheses}, rules="none", language="en").alignments["a"]


def assert_steps_spell_both_sides(alignment):
    steps = alignment.steps()
    paired = steps.pick(steps.kind <= Step.SUBSTITUTION)
    same = alignment.reference.codes[paired.reference] == alignment.hypothesis.codes[paired.hypothesis]
    assert (same == (paired.kind == Step.HIT)).all()
    assert (alignment.reference.rows == steps.row[steps.kind != Step.INSERTION]).all()
    assert (alignment.hypothesis.rows == steps.row[steps.kind != Step.DELETION]).all()
    assert [(steps.kind == kind).sum() for kind in Step] == [column.sum() for column in alignment.counts]


def garble(words, vocabulary, rate, rng):
    heard = []
    for word in words:
        other = rng.choice(vocabulary)
        heard += rng.choice([[], [other], [other], [word, other]]) if rng.random() < rate else [word]
    return heard


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(sentences, sentences), min_size=1, max_size=4))
def test_utterances_have_the_fewest_errors_then_the_most_hits(pairs):
    alignment = aligned(*pairs)
    assert list(zip(alignment.counts.errors, alignment.counts.hits, strict=True)) == [exhaustive(*p) for p in pairs]
    assert_steps_spell_both_sides(alignment)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(sentences.filter(len), sentences)
def test_wer_and_cer_equal_jiwers(reference, hypothesis):
    reference, hypothesis = " ".join(reference), " ".join(hypothesis)
    score = wer_core.score(reference, hypothesis, "none")
    assert score.wer == pytest.approx(jiwer.wer(reference, hypothesis))
    assert score.cer == pytest.approx(jiwer.cer(reference, hypothesis))


@pytest.mark.parametrize(("size", "rate"), [(3, 0.2), (10, 0.4), (100, 0.3), (3000, 0.15), (3000, 0.7), (300, 1.0)])
def test_long_recordings_have_exact_errors_and_almost_never_miss_a_tie(size, rate):
    rng = random.Random(size)
    vocabulary = [f"w{n}" for n in range(size)]
    references = [rng.choices(vocabulary, [1 / (n + 1) for n in range(size)], k=4000) for _ in range(4)]
    pairs = [(words, garble(words, vocabulary, rate, rng)) for words in references]
    alignment = aligned(*pairs)
    errors, substitutions = zip(*(quadratic(*pair) for pair in pairs), strict=True)
    assert list(alignment.counts.errors) == list(errors)
    assert alignment.counts.substitutions.sum() <= sum(substitutions) * 1.0005
    assert_steps_spell_both_sides(alignment)


@pytest.mark.parametrize("seed", range(4))
def test_a_long_transcript_in_capitals_is_searched_exactly(seed):
    rng = random.Random(seed)
    vocabulary = ["I", "A", *(f"w{n}" for n in range(100))]
    reference = rng.choices(vocabulary, k=4000)
    hypothesis = [word.upper() for word in garble(reference, vocabulary, 0.5, rng)]
    alignment = aligned((reference, hypothesis))
    assert (alignment.counts.errors[0], alignment.counts.substitutions[0]) == quadratic(reference, hypothesis)
    assert_steps_spell_both_sides(alignment)


def test_a_repetition_loop_is_aligned():
    score = wer_core.score("please hold the line " * 500, "hold " * 100_000, "none")
    assert (score.hits, score.substitutions, score.insertions) == (500, 1500, 98_000)


def test_more_distinct_words_than_code_points():
    references = [" ".join(f"{row}x{n}" for n in range(100)) for row in range(11_200)]
    score = wer_core.score(references, [*references[:-1], references[-1] + " extra"], "none", "en")
    assert (score.reference_words, score.errors) == (1_120_000, 1)


def test_a_repetition_loop_is_equated_in_bounded_windows():
    score = wer_core.score("the- take 5 <inaudible> of the rest " * 150, "the " * 20_000, language="en")
    assert (score.hits, score.deletions, score.reference_words) == (150, 0, 750)


def test_a_phrase_that_misleads_as_an_anchor_costs_no_extra_error():
    words, phrase = [f"w{n}" for n in range(600)], [f"p{n}" for n in range(6)]
    reference = [*words[:110], *phrase, *words[110:]]
    hypothesis = [*words[:250], *phrase, *words[250:]]
    symbols = {word: chr(code) for code, word in enumerate(reference)}
    assert (113, 253) in anchors(*("".join(map(symbols.get, side)) for side in (reference, hypothesis)))
    assert aligned((reference, hypothesis)).counts.errors.tolist() == [12]


def test_small_batches_give_the_same_figures(monkeypatch):
    rng = random.Random(1)
    vocabulary = ["Five", "5", "$5", "dollars", "the-", "can't", "can", "not", "um", "Anna.", "health", "healthcare"]
    references = {str(n): rng.choices(vocabulary, k=rng.choice([0, 3, 40, 900])) for n in range(30)}
    systems = {"a": {name: " ".join(garble(words, vocabulary, 0.3, rng)) for name, words in references.items()}}

    def tables():
        results = wer_core.evaluate(
            {name: " ".join(words) for name, words in references.items()}, systems, language="en"
        )
        heard = results.alignments["a"].hypothesis
        some = np.arange(len(heard))[heard.rows % 3 == 1][::-1]
        return results.summary.to_dict(), results.errors.to_dict(), heard.written(some)

    whole = tables()
    for module in ("words", "levenshtein", "characters", "respelling"):
        monkeypatch.setattr(f"wer_core.align.{module}.BATCH", 50)
    monkeypatch.setattr("wer_core.align.respelling.MOST_KEPT", 10)
    monkeypatch.setattr("wer_core.align.tokens._SMALL", 0)
    monkeypatch.setattr("wer_core.analysis.words.writing._BATCH", 50)
    monkeypatch.setattr("wer_core.analysis.words.plain._MOST_KEPT", 0)
    assert tables() == whole
