import pyarrow as pa
import pytest

from wer_core.problems import InputError
from wer_core.rules import check_language, describe_language, detect_languages, lexicon

ENGLISH = "Thank you for calling, how can I help you with order {} today?"


def detect(*texts):
    rows, codes = detect_languages(pa.array(texts, pa.large_string()))
    return [codes[row] for row in rows]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("It costs twenty-five dollars.", "en"),
        ("Die Operation ist morgen.", "de"),
        ("Er hat nie geraucht.", "de"),
        ("Il polso è ottanta.", "it"),
        ("Контроль через две недели.", "ru"),
        ("Men yigirma besh yoshdaman.", "uz"),
        ("Ўзбекистон гўзал мамлакат.", "uz"),
        ("右手腕骨折了。", "zh"),
        ("カメラを買いました。", "ja"),
        ("Je voudrais réserver une table pour quatre personnes demain soir, si cela est encore possible.", "fr"),
        (
            "Assalomu alaykum, kartam ishlamayapti, iltimos yordam bering. У меня карта заблокирована, что делать?",
            "uz,ru",
        ),
        ("um acht", ""),
        ("\x00\x1b 42", ""),
        (None, ""),
    ],
)
def test_a_lone_text(text, language):
    assert detect(text) == [language]


def test_short_rows_take_the_language_of_the_corpus():
    assert set(detect(*map(ENGLISH.format, range(20)), "okay", "")) == {"en"}


def test_short_rows_of_a_mixed_corpus_stay_unsure():
    german = "Vielen Dank für Ihren Anruf, wie kann ich Ihnen heute helfen?"
    assert detect(ENGLISH, german, "um acht") == ["en", "de", ""]


def test_rare_rows_of_another_language_are_found_in_a_large_corpus():
    rare = ["Er kommt heute um acht nach Hause.", "Подождите две минуты."]
    found = detect(*map(ENGLISH.format, range(20_000)), *rare)
    assert found[-2:] == ["de", "ru"]
    assert set(found[:-2]) == {"en"}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("en-US", "en"),
        ("de_DE", "de"),
        ("English (UK)", "en"),
        ("RU", "ru"),
        ("русский", "ru"),
        ("zh-Hant-TW", "zh"),
        ("Mandarin Chinese", "zh"),
        ("Uzbek + Russian", "uz,ru"),
        ("uz-ru", "uz,ru"),
        ("French", "fr"),
        ("auto", "auto"),
    ],
)
def test_languages_as_people_name_them(text, code):
    assert check_language(text) == code


@pytest.mark.parametrize("text", ["noisy", "../en", ","])
def test_an_unknown_language_is_refused(text):
    with pytest.raises(InputError, match="not a known language"):
        check_language(text)


def test_describe_language():
    assert [describe_language(code) for code in ("uz,ru", "")] == ["Uzbek and Russian", "unsure"]


@pytest.mark.parametrize(
    ("language", "text", "value"),
    [
        ("en", "minus three point five", "-3.5"),
        ("en", "twenty third", "23"),
        ("en", "twenty chairs", None),
        ("de", "dreihundertvierundzwanzig", "324"),
        ("de", "1.500", "1500"),
        ("ru", "двухсот пятидесяти", "250"),
        ("uz,ru", "бешта", "5"),
        ("zh", "两 千 五", "2500"),
        ("", "0042", "0042"),
    ],
)
def test_value(language, text, value):
    assert lexicon(language).value(text.split()) == value


def test_meanings():
    russian, uzbek = lexicon("ru"), lexicon("uz")
    assert (russian.unit("миллиграммов"), russian.unit("с"), uzbek.unit("foizga")) == ("mg", None, "%")
    assert (russian.month("мая"), uzbek.month("mayda"), russian.is_number("семья")) == (5, 5, False)
    assert [uzbek.is_negation(word) for word in ("bormadim", "bordim", "yo'q")] == [True, False, True]
    assert russian.telling(["не", "пять", "мг", "мая", "кошка"]) == {"не", "пять", "мг", "мая"}


@pytest.mark.parametrize(
    ("language", "word", "hides"),
    [("ru", "две", True), ("ru", "пять", False), ("de", "eine", True), ("de", "zwei", False), ("en", "two", False)],
)
def test_hides_ending(language, word, hides):
    assert lexicon(language).hides_ending([word]) == hides
