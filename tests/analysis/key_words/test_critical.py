import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import wer_core
from wer_core.analysis.key_words.mentions import mentions_in
from wer_core.analysis.key_words.names import name_sources
from wer_core.analysis.key_words.safety import critical_counts, safety_note
from wer_core.analysis.wordlists import folded

# Model-written and model-labelled.
LINES = Path(__file__).with_name("planted_errors.txt").read_text(encoding="utf-8").splitlines()[1:]
CASES = pd.DataFrame([line.split(None, 2) for line in LINES], columns=["language", "kind", "text"])
KINDS = {"number", "amount", "dose", "unit", "negation", "side", "date", "time", "name"}


def sides(text):
    return [" ".join(re.sub(r"\{(.*?)>(.*?)\}", rf"\{n}", text).split()) for n in (1, 2)]


def kinds_of(text, language="en", rules="standard"):
    said, heard = sides(text)
    errors = wer_core.evaluate({"r": said}, {"v": {"r": heard}}, rules=rules, language=language).errors
    assert len(errors)
    return set(errors["critical"]) - {""}


@pytest.mark.parametrize("rules", ["standard", "none"])
@pytest.mark.parametrize("language", ["en", "de", "it", "ru", "uz", "zh"])
def test_planted_errors_are_found_amid_harmless_ones(language, rules):
    """The sentences are shuffled into calls of ten, and each error is traced back to its sentence."""
    cases = CASES[CASES["language"] == language].sample(frac=1, random_state=7).reset_index(drop=True)
    assert set(cases["kind"]) == KINDS | {"-"}
    said, heard = np.array([sides(text) for text in cases["text"]]).T
    pause = " xx yy zz "  # keeps each sentence's errors apart from the next one's
    calls = [{str(n): pause.join(side[n : n + 10]) + pause for n in range(0, len(cases), 10)} for side in (said, heard)]
    calls = [{name: text.replace(pause, pause.rstrip() + ". ") for name, text in side.items()} for side in calls]
    results = wer_core.evaluate(calls[0], {"v": calls[1]}, rules=rules, language=language)

    tokens = results.alignments["v"].reference
    sentence = np.cumsum([word == "yy" for word in tokens.words(0, len(tokens))])[
        results.alignments["v"].edits.reference
    ]
    flagged = cases.index.isin(sentence[results.errors["critical"] != ""])
    assert flagged[cases["kind"] != "-"].mean() >= 0.95
    assert flagged[(cases["kind"] == "-") & cases.index.isin(sentence)].mean() <= 0.05


@pytest.mark.parametrize("language", ["en", "de", "it", "ru", "uz", "zh"])
def test_any_changed_number_is_critical_and_any_changed_filler_word_is_not(language):
    rng = random.Random(language)
    pairs = [rng.sample(range(2, 10_000), 2) for _ in range(200)]
    said, heard = ({str(n): f"xx {pair[side]} yy {'uvw'[side] * 5}" for n, pair in enumerate(pairs)} for side in (0, 1))
    errors = wer_core.evaluate(said, {"v": heard}, language=language).errors
    assert (errors["critical"] != "").tolist() == [True, False] * len(pairs)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("we sent {12>20} boxes", "number"),
        ("it costs ${12>20} now", "amount"),
        ("take {12>20} mg now", "dose"),
        ("take 12 {mg>ml} now", "unit"),
        ("there is {no>} pain", "negation"),
        ("her {left>right} arm", "side"),
        ("on May {12>20} we met", "date"),
        ("at {7:30>7:13} we met", "time"),
        ("we met {Nowak>Novak} there", "name"),
    ],
)
def test_each_kind_is_named(text, kind):
    assert kinds_of(text) == {kind}


@pytest.mark.parametrize(
    "text", ["It was {25>twenty five} miles", "On {Monday,>monday} ask {Nowak.>NOWAK}", "Pay {$5>5 dollars}"]
)
def test_spelling_is_not_critical_under_raw_rules(text):
    assert kinds_of(text, rules="none") == set()


def test_capitals_mark_no_names_in_german_or_in_text_that_is_all_capitals():
    assert kinds_of("Wir prüfen die {Wunde>Runde} genau", "de") == set()
    assert kinds_of("WE CHECKED THE {WOUND>WAND} AGAIN") == set()
    assert "capital letters" in name_sources(wer_core.evaluate({"r": "We met Nowak."}, {"v": {"r": ""}}, language="en"))


def test_a_sentence_too_short_to_detect_is_still_judged():
    assert kinds_of("Боль в {правом>левом} колене", "auto") == {"side"}


def test_each_recording_is_judged_in_its_own_language():
    conditions = pd.DataFrame({"language": ["en", "it"]}, ["a", "b"])
    texts = [dict.fromkeys("ab", text) for text in ("xx due yy", "xx yy")]
    assert wer_core.evaluate(texts[0], {"v": texts[1]}, conditions).errors["critical"].tolist() == ["", "number"]


def test_it_says_when_the_best_wer_is_not_the_safest():
    said = "please take 5 mg of it with some cold water"
    systems = {"slick": {"r": said.replace("5", "50")}, "safe": {"r": "take 5 mg of that with cold water"}}
    results = wer_core.evaluate({"r": said}, systems, language="en")
    assert critical_counts(results)["per_1000"].to_dict() == {"slick": 100, "safe": 0}
    assert safety_note(results).startswith("slick has the lowest WER, but it is not the safest: safe makes 0.0")
    assert safety_note(wer_core.evaluate({"r": said}, {"right": {"r": said}, **systems}, language="en")) is None


def test_plain_token_sequences():
    tokens = folded("keine Schmerzen im linken Knie, fünf Milligramm", "de")
    assert [mention[:3] for mention in mentions_in(tokens, "de")] == [
        ("negation", "not", 0),
        ("side", "left", 3),
        ("number", "5", 5),
        ("unit", "mg", 6),
    ]
