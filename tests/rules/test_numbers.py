"""Seeded random numbers, read aloud by libraries that the matcher does not parse with."""

import random

import pytest
from num2words import num2words

import wer_core
from wer_core.rules.numbers.speller import spell

# A sentence with a negation, its negation, the word for minus, and two units as symbol and name.
SENTENCES = {
    "en": ("we do not need {} today", "not ", "minus ", ("mg", "milligrams"), ("ml", "milliliters")),
    "de": ("wir brauchen nicht {} heute", "nicht ", "minus ", ("mg", "Milligramm"), ("ml", "Milliliter")),
    "it": ("oggi non servono {} qui", "non ", "meno ", ("mg", "milligrammi"), ("ml", "millilitri")),
    "ru": ("нам не нужно {} сегодня", "не ", "минус ", ("мг", "миллиграммов"), ("мл", "миллилитров")),
    "uz": ("bizga {} kerak emas bugun", "emas ", "minus ", ("mg", "milligramm"), ("ml", "millilitr")),
    "zh": ("我们不需要{}药", "不", "负", ("mg", "毫克"), ("ml", "毫升")),
}
each_language = pytest.mark.parametrize("language", SENTENCES)


def numbers(seed, count=150):
    rng = random.Random(seed)
    # Zeros are where number grammars go wrong.
    digits = ("".join(rng.choices("000123456789", k=rng.randint(1, 10))) for _ in range(count))
    return [int(number) or 7 for number in digits]


def say(number, language, **options):
    if language in ("uz", "zh"):
        return spell(str(number), language)[0]
    return num2words(number, lang=language, **options).replace("dicott", "diciott")  # the library's slip


def equated(pairs, language):
    """The verdicts that occur among the pairs, in either direction."""
    a, b = zip(*pairs, strict=True)
    rate = wer_core.score(a + b, b + a, language=language).ser
    return {verdict for verdict, occurs in ((True, rate < 1), (False, rate > 0)) if occurs}


def with_a_digit_changed(number, rng):
    digits = list(str(number))
    at = rng.randrange(len(digits))
    changes = [digit for digit in "0123456789" if digit != digits[at]] + [digits[at] * 2, ""]
    digits[at] = rng.choice(changes)
    changed = int("".join(digits) or number + 1)
    return changed + (changed == number)


@each_language
def test_numbers_match_their_readings(language):
    sentence, _, minus, (symbol, name), _ = SENTENCES[language]
    pairs = []
    for number in numbers(1):
        words = say(number, language)
        pairs += [(number, words), (f"-{number} {symbol}", f"{minus}{words} {name}")]
    assert equated([[sentence.format(text) for text in pair] for pair in pairs], language) == {True}


@each_language
def test_a_changed_digit_leaves_an_error(language):
    sentence, rng, pairs = SENTENCES[language][0], random.Random(2), []
    for number in numbers(2):
        other = with_a_digit_changed(number, rng)
        pairs += [(sentence.format(number), sentence.format(heard)) for heard in (other, say(other, language))]
    assert equated(pairs, language) == {False}


@each_language
def test_a_changed_sign_unit_or_negation_leaves_an_error(language):
    sentence, negation, minus, (symbol, name), (_, other_name) = SENTENCES[language]
    pairs = []
    for number in numbers(3, 60):
        said, words = sentence.format(f"{number} {symbol}"), say(number, language)
        changes = f"{minus}{words} {name}", f"{words} {other_name}", words
        pairs += [(said, sentence.format(heard)) for heard in changes]
        pairs.append((said, sentence.format(f"{words} {name}").replace(negation, "", 1)))
    assert equated(pairs, language) == {False}


@each_language
def test_a_changed_currency_leaves_an_error(language):
    names = ["$", "€", "£", "¥", "CHF", "euro", "dollar"]
    others = [(a, b) for a in names for b in names if a != b and {a, b} not in ({"$", "dollar"}, {"€", "euro"})]
    forms = [form.replace("9", number) for form in ("{} 9", "9 {}") for number in ("5", "5.50", "5,50", "0.45")]
    assert equated([(form.format(a), form.format(b)) for form in forms for a, b in others], language) == {False}


@pytest.mark.parametrize("case", ["genitive", "dative", "accusative", "instrumental", "prepositional"])
def test_russian_numerals_in_every_case(case):
    pairs = [(str(number), num2words(number, lang="ru", case=case, gender="f")) for number in numbers(4, 40)]
    assert equated(pairs, "ru") == {True}


@pytest.mark.parametrize(("language", "written"), [("en", "{}th"), ("de", "{}."), ("it", "{}º"), ("ru", "{}-й")])
def test_ordinals(language, written):
    chosen = [number for number in random.Random(5).sample(range(4, 999), 100) if number % 10 not in (1, 2, 3)]
    assert equated([(written.format(n), say(n, language, to="ordinal")) for n in chosen], language) == {True}


@pytest.mark.parametrize("language", ["fr", "es", "pt", "nl", "pl", "tr", "hi", "ja", "th", "lt", "uk", "ko"])
def test_other_languages_read_cardinals_and_hide_no_change(language):
    rng = random.Random(6)
    said = {number: spell(str(number), language)[0] for number in [100, *rng.sample(range(2, 1000), 25)]}
    assert equated([(str(number), words) for number, words in said.items()], language) == {True}
    changed = [(str(other), said[n]) for n in said for other in (with_a_digit_changed(n, rng), n * 1000)]
    assert equated(changed, language) == {False}


@pytest.mark.parametrize(
    ("language", "reference", "digits", "words", "cost"),
    [
        ("en", "about 125 people", "about 126 people", "about one hundred twenty six people", 1),
        ("en", "one hundred and twenty five", "126", "one hundred and twenty six", 1),
        ("en", "in twenty twenty two", "in 2021", "in twenty twenty one", 1),
        ("en", "in 2020 we grew", "in 2021 we grew", "in twenty twenty one we grew", 1),
        ("en", "it is $5 million", "it is $6 million", "it is six million dollars", 1),
        ("en", "it is five million dollars", "it is $6 million", "it is six million dollars", 1),
        ("en", "it is $5", "it is €5", "it is five euros", 1),
        ("en", "at 7:30 sharp", "at 7:40 sharp", "at seven forty sharp", 1),
        ("en", "three point five", "3.6", "three point six", 1),
        ("en", "the twenty third time", "the 33rd time", "the thirty third time", 1),
        ("en", "call 555-0142", "call 555-0143", "call five five five oh one four three", 1),
        ("en", "call 555 123 4567", "call 555 123 456", "call five five five one two three four five six", 1),
        ("en", "859, 977, 591, 618", "859, 591, 618", "eight fifty nine, five ninety one, six eighteen", 1),
        ("en", "ten, two hundred, nine, six", "10, 300, 9, 6", "ten, three hundred, nine, six", 1),
        ("de", "Konto 12 34 56 78", "Konto 12 34 6 78", "Konto eins zwei drei vier sechs sieben acht", 1),
        ("en", "we raised $5M", "we raised $4M", "we raised four million dollars", 1),
        ("en", "1.5 million", "500,000", "half a million", 1),
        ("de", "um 9:30 Uhr", "um 9:40 Uhr", "um neun Uhr vierzig", 1),
        ("zh", "市值3.5万亿", "市值3.2万亿", "市值三点二万亿", 1),
        ("en", "$5.50", "$5.60", "five dollars and sixty cents", 1),
        ("en", "$5.50", "€5.50", "five euros and fifty cents", 1),
        ("en", "five dollars six", "$5.60", "five dollars sixty", 1),
        ("de", "fünf Euro fünfzig", "5,60 €", "fünf Euro sechzig", 1),
        ("ru", "около двухсот пятидесяти", "около 350", "около трехсот пятидесяти", 1),
        ("de", "es sind dreihundertvier", "es sind 305", "es sind dreihundertfünf", 1),
        ("uz", "yigirma besh yosh", "26 yosh", "yigirma olti yosh", 1),
        ("zh", "百分之九十五", "96%", "百分之九十六", 1),
    ],
)
def test_a_wrong_number_costs_the_same_in_digits_and_in_words(language, reference, digits, words, cost):
    assert [wer_core.score(reference, heard, language=language).errors for heard in (digits, words)] == [cost, cost]


@pytest.mark.parametrize("language", ["en", "de", "it", "ru", "uz"])
def test_a_slip_in_one_group_of_digits_costs_that_group(language):
    rng, costs = random.Random(7), set()
    for _ in range(100):
        said = [str(rng.randrange(100, 10_000)) for _ in range(4)]
        heard, at = list(said), rng.randrange(4)
        heard[at] = str(with_a_digit_changed(int(said[at]), rng))
        spoken = " ".join(say(digit, language) for digit in "".join(heard))
        costs |= {wer_core.score(" ".join(said), text, language=language).errors for text in (" ".join(heard), spoken)}
    assert costs == {1}


@pytest.mark.parametrize(
    ("language", "said", "heard"), [("en", "1,200 sq ft", "1,200 ft"), ("zh", "3万5千元", "3万9千元")]
)
def test_respelling_adds_no_error_to_digits_in_the_references_style(language, said, heard):
    assert [wer_core.score(*pair, language=language).errors for pair in ((said, heard), (heard, said))] == [1, 1]


def test_a_lost_and_an_added_number_leave_the_one_between_them_right():
    said, heard = (
        "One more thing: sales rose 10% due to demand",
        "Some more thing: sales rose ten percent due two demand",
    )
    assert wer_core.score(said, heard, language="en").errors == 2


@pytest.mark.parametrize(
    ("reference", "hypothesis", "errors"),
    [
        ("1 " * 1000, "one " * 1000, 0),
        (" ".join(map(str, range(21, 100))), " ".join(map(num2words, range(21, 100))), 0),
        ("9" * 50_000, "nine", 1),
        ("5 " + "million " * 500, "five " + "million " * 500, 0),
    ],
    ids=["endless list", "counting", "endless digits", "endless scale"],
)
def test_endless_numbers(reference, hypothesis, errors):
    assert wer_core.score(reference, hypothesis, language="en").errors == errors
