import pytest

from wer_core.problems import InputError
from wer_core.rules import PRESETS, Rules, parse_ignored, parse_variants, risks

CUSTOM = Rules(PRESETS["basic"] | {"numbers"}, (("Acme", 'A"k\\me'), ("中", "😀")), ("you know",))


@pytest.mark.parametrize("rules", [*map(Rules.of, PRESETS), CUSTOM], ids=[*PRESETS, "custom"])
def test_a_rules_file_gives_the_same_rules(rules, tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text(rules.dumps(), encoding="utf-8-sig", newline="\r\n")
    assert Rules.of(path) == rules


def test_the_fingerprint_follows_meaning_and_not_order():
    a, b = Rules(variants=[["x", "y  z"]]), Rules(variants=[["y z", "x"], ["x", "y z"]])
    assert a.fingerprint == b.fingerprint != Rules().fingerprint


def test_switching_back_finds_the_preset():
    verbatim = Rules().switch("fillers", False).switch("false_starts", False)
    assert (verbatim.preset, verbatim.switch("fillers", True).preset) == ("verbatim", "custom")


def test_a_typed_file_starts_from_a_preset():
    assert Rules.loads('preset = "basic"\n[rules]\nnumbers = true').active == {"case", "punctuation", "numbers"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n1,2", "not a rules file"),
        ("colour = 1", "'colour'"),
        ("format = 2", "newer"),
        ('preset = "loose"', "must be one of"),
        ("[rules]\nnumerals = false", "'numerals'"),
        ('[rules]\nnumbers = "no"', "true or false"),
        ('variants = ["a", "b"]', "list of lists"),
        ('ignored = "um"', "must be a list"),
        (Rules().dumps().replace("numbers = true", "numbers = false"), "fingerprint"),
    ],
)
def test_a_bad_file_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        Rules.loads(text)


def test_an_unknown_preset_lists_the_known_ones():
    with pytest.raises(InputError, match="standard"):
        Rules.of("standrad")


@pytest.mark.parametrize(
    "text", ["a b = c = d", "\ufefffrom,to\r\na b, c,d\r\n", "a b\tc\td", '"a b";c;d', "a b -> c -> d"]
)
def test_variants_as_people_type_them(text):
    assert parse_variants(text) == (("a b", "c", "d"),)


def test_ignored_words_as_people_type_them():
    assert parse_ignored("okay, you know\n\nlike\n") == ("okay", "you know", "like")


@pytest.mark.parametrize(
    ("a", "b", "harm"),
    [
        ("fifteen", "50", "number"),
        ("1.5", "15", "number"),
        ("-5", "5", "number"),
        ("two", "to", "number"),
        ("пять", "50", "number"),
        ("B12", "B6", "number"),
        ("can't", "can", "negation"),
        ("kein", "ein", "negation"),
        ("不要", "要", "negation"),
        ("mg", "mcg", "unit"),
    ],
)
def test_a_variant_that_hides_an_error_is_flagged(a, b, harm):
    (message,) = risks(Rules(variants=[[a, b]]))
    assert harm in message
    assert a in message


@pytest.mark.parametrize("group", [("Acme", "Akme"), ("25", "twenty five"), ("won't", "will not"), ("nope", "no")])
def test_a_harmless_variant_is_not(group):
    assert risks(Rules(variants=[group])) == []


def test_ignoring_a_negation_or_number_is_flagged():
    flagged = risks(Rules(ignored=["not", "you know", "five"]), ["en"])
    assert flagged == ["Ignoring “five” would hide a lost number.", "Ignoring “not” would hide a lost negation."]
