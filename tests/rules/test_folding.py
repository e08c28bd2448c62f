from dataclasses import replace

import pytest

import wer_core
from wer_core.rules import RULES, Rules, normalizer

STANDARD = Rules.of("standard")


def counts(reference, hypothesis, rules="standard", language="en"):
    score = wer_core.score(reference, hypothesis, rules, language)
    return score.errors, score.reference_words


@pytest.mark.parametrize("rule", RULES.values(), ids=RULES)
def test_each_rule_is_what_equates_its_example(rule):
    language = "zh" if rule.name == "script" else "en"
    assert counts(*rule.example, STANDARD.switch(rule.name, True), language)[0] == 0
    assert counts(*rule.example, STANDARD.switch(rule.name, False), language)[0] > 0


@pytest.mark.parametrize(
    ("preset", "text", "tokens"),
    [
        ("none", "Well-lit, isn’t it?", "Well-lit,|isn’t|it?"),
        ("none", "我用iPhone。", "我|用|iPhone。"),
        ("basic", "Well-lit, isn’t it? (um)", "well|lit|isn't|it|um"),
        ("basic", "-5, 1.5, 7:30, 2-3, $5, 15%, Q3", "-5|1.5|7:30|2|3|$|5|15|%|q3"),
        ("standard", "5mg, Q3, 3rd, U.S., COVID-19", "5|mg|q|3|3rd|us|covid|19"),
        ("verbatim", "um we sh- should [laughs] go", "um|we|sh|should|go"),
    ],
)
def test_tokens(preset, text, tokens):
    assert "|".join(normalizer(Rules.of(preset), "en").tokenize(text)) == tokens


@pytest.mark.parametrize(
    ("language", "word", "starts"),
    [
        ("en", '"well-lit', [0, 6]),
        ("de", "Groß-Gerau", [0, 5]),
        ("uz", "шаҳар-қишлоқ", [0, 6]),
        ("ja", "ｶﾞｽ台", [0, 2, 3]),
    ],
)
def test_tokens_keep_their_place_in_the_written_word(language, word, starts):
    assert list(normalizer(STANDARD, language).fold(word).starts) == starts


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("we sh- should go", "we she should go", (0, 3)),
        ("we sh- should go", "we never should go", (1, 3)),
        ("we no- know it", "we not know it", (1, 3)),
        ("we can go", "we can not- go", (1, 3)),
        ("a non- cash item", "a cash item", (1, 4)),
        ("call <inaudible> now", "call a b c d e now", (0, 2)),
        ("call <inaudible> now", "call a b c d e f g now", (2, 2)),
        ("call <inaudible> now please", "call him now", (1, 3)),
        ("call him now", "call <inaudible> now", (1, 3)),
        ("it is er good", "it is ER good", (0, 3)),
        ("a 4 mm gap", "a four mm gap", (0, 4)),
        ("yes uh-huh", "yes uh huh", (0, 2)),
    ],
)
def test_optional_words(reference, hypothesis, expected):
    assert counts(reference, hypothesis) == expected


def test_an_unsure_language_has_no_fillers():
    assert counts("er kommt um acht", "kommt acht", language="") == (2, 4)


def test_a_word_of_one_language_is_no_filler_of_another():
    assert counts("er kommt um acht, uh, okay", "kommt acht okay", language="de,en") == (2, 5)


def test_repeats_spare_numbers_and_negations():
    rules = STANDARD.switch("repeats", True)
    assert counts("I I think the the end", "I think the end end", rules) == (0, 4)
    assert counts("five five no no had had", "five no had", rules) == (3, 6)


def test_variants_and_ignored_words_apply_under_any_preset():
    for preset in ("none", "standard", "whisper"):
        rules = replace(Rules.of(preset), variants=[["acme corp", "akme"]], ignored=["you know"])
        assert counts("you know acme corp won", "akme you know won", rules) == (0, 3)
        assert counts("do you see", "do see", rules) == (1, 3)


def test_an_ignored_phrase_does_not_span_recordings():
    rules = replace(STANDARD, ignored=["you know"])
    assert counts(["thank you", "know this"], ["thank", "this"], rules) == (2, 4)


def test_whisper_preset_is_the_package_unchanged():
    assert counts("It is -5 (not 6).", "it is -5", "whisper")[0] == 0
    assert counts("It is -5 (not 6).", "it is -5")[0] == 2


@pytest.mark.parametrize(
    ("language", "a", "b", "folds"),
    [
        ("en", "Hello,", "hello", ["case", "punctuation"]),
        ("ru", "ещё", "еще", ["letters"]),
        ("uz", "китоб", "kitob", ["script"]),
        ("en", "um", "", ["fillers"]),
        ("en", "[music]", "", ["tags"]),
        ("en", "sh-", "", ["false_starts"]),
        ("en", "cat", "hat", []),
    ],
)
def test_folds_between_names_what_made_words_equal(language, a, b, folds):
    assert normalizer(STANDARD, language).folds_between(a, b) == folds


@pytest.mark.parametrize("language", ["en", "de", "it", "ru", "uz", "zh", "uz,ru", "tr", ""])
def test_odd_text_matches_itself_under_every_switch(language):
    text = "\0 \0a ' '' - -- / . 1. .5 1/ -$ [ ] ((a)) <> * # ² ½ 1e5 0:0 ٣ ́ İ ẞ ъ ь ﷺ e' o'' 1,,2 5'10\" a\u200bb"
    for rules in [STANDARD, Rules.of("none"), *(STANDARD.switch(name, name == "repeats") for name in RULES)]:
        assert counts(text, text, rules, language)[0] == 0
        assert counts(text, " ".join(reversed(text.split())), rules, language)[0] > 0
