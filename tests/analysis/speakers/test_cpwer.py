import math
import random

import pytest
from meeteval.wer import cp_word_error_rate

import wer_core
from benchmarks.speakers import by_speaker
from tests.tasks.factories import dialogue
from wer_core.analysis.speakers.cpwer import cp_errors


def random_call(rng, vocabulary, longest):
    speakers = rng.randint(1, 6)
    turns = [(f"s{n % speakers}", rng.choices(vocabulary, k=rng.randint(1, longest))) for n in range(rng.randint(1, 9))]
    return [(speaker, " ".join(words)) for speaker, words in turns]


def misheard(rng, call, vocabulary):
    def hear(text):
        return " ".join(rng.choice(vocabulary) if rng.random() < 0.2 else word for word in text.split())

    return [(f"x{rng.randint(0, 6)}" if rng.random() < 0.3 else speaker, hear(text)) for speaker, text in call]


@pytest.mark.parametrize("seed", range(6))
def test_equals_meeteval_on_random_calls(seed):
    rng, vocabulary = random.Random(seed), [f"w{n}" for n in range([2, 6, 60][seed % 3])]
    said = {f"r{n}": random_call(rng, vocabulary, [4, 60][seed % 2]) for n in range(50)}
    heard = {
        name: misheard(rng, call, vocabulary) if rng.random() < 0.6 else random_call(rng, vocabulary, 20)
        for name, call in said.items()
    }
    references, hypotheses = ({name: dialogue(*call) for name, call in side.items()} for side in (said, heard))
    results = wer_core.evaluate(references, {"v": hypotheses}, rules="none")
    peer = [cp_word_error_rate(by_speaker(references[name]), by_speaker(hypotheses[name])) for name in said]
    assert cp_errors(results, "v")["errors"].tolist() == [rate.errors for rate in peer]
    assert results.summary.loc["v", "cpwer"] == pytest.approx(sum(peer).error_rate)


def test_equals_meeteval_on_eval10(earnings):
    sides = earnings.corpus.reference, earnings.corpus.systems["amazon"]
    peer = [cp_word_error_rate(*(by_speaker(side.get(name)) for side in sides)) for name in earnings.recordings]
    assert cp_errors(earnings, "amazon").to_numpy().tolist() == [[rate.errors, rate.length] for rate in peer]
    assert math.isnan(earnings.summary.loc["google", "cpwer"])


def test_joins_the_summary_only_where_both_sides_have_speakers():
    call = dialogue(("Agent", "good morning"), ("Caller", "hello there"))
    placeholder = dialogue(("1", "good morning"), ("1", "hello there"))
    assert "cpwer" not in wer_core.evaluate({"a": call}, {"v": {"a": placeholder}}).summary
    assert "cpwer" not in wer_core.evaluate({"a": call.text}, {"v": {"a": call}}).summary
    assert wer_core.evaluate({"a": call}, {"v": {"a": call}}).summary.loc["v", "cpwer"] == 0


def test_a_missing_transcript_is_all_deletions_and_unlabelled_references_are_left_out():
    call = dialogue(("Agent", "good morning"), ("Caller", "hello there"))
    results = wer_core.evaluate({"a": call, "b": call, "c": "no speakers here"}, {"v": {"a": call, "c": "wrong"}})
    assert results.summary.loc["v", "cpwer"] == 4 / 8


def test_one_label_in_one_recording_is_scored_even_when_a_filter_keeps_only_that_one():
    call, merged = dialogue(("A", "good morning"), ("B", "hello")), dialogue(("1", "good morning hello"))
    results = wer_core.evaluate({"a": call, "b": call}, {"v": {"a": call, "b": merged}})
    assert results.select(results.recordings[1:]).summary.loc["v", "cpwer"] == 2 / 3
