"""Every rule that can be switched, and the presets made of them."""

from typing import Literal, NamedTuple


class Rule(NamedTuple):
    """A fold looks at one text alone; an equivalence compares the two. `example` is a pair that the rule equates."""

    name: str
    title: str
    sentence: str
    example: tuple[str, str]
    layer: Literal["fold", "equivalence"]


def _fold(name: str, title: str, sentence: str, a: str, b: str) -> Rule:
    return Rule(name, title, sentence, (a, b), "fold")


def _equivalence(name: str, title: str, sentence: str, a: str, b: str) -> Rule:
    return Rule(name, title, sentence, (a, b), "equivalence")


_RULES = (
    _fold("case", "Capitals", "Capital and small letters are the same.", "Call New York", "call new york"),
    _fold(
        "punctuation",
        "Punctuation",
        "Punctuation is ignored, except a number's sign, separators and symbols, and an apostrophe inside a word.",
        "Well, it's well-lit.",
        "Well it's well lit",
    ),
    _fold(
        "letters",
        "Letter forms",
        "Two ways to type one letter or digit are the same: ё and е, ß and ss, œ and oe, wide forms, stress marks.",
        "hors d'œuvre for ５",
        "hors d'oeuvre for 5",
    ),
    _fold(
        "script",
        "Script",
        "Traditional and simplified Chinese are the same, and so are Cyrillic and Latin Uzbek.",
        "請關掉電腦",
        "请关掉电脑",
    ),
    _fold(
        "tags",
        "Non-speech tags",
        "Tags such as [applause] are ignored, and <inaudible> in the reference excuses up to five words there.",
        "thank you [applause] all",
        "thank you all",
    ),
    _fold(
        "fillers",
        "Fillers",
        "Hesitations such as “um” are ignored, but never where the word means something, as in “4 mm”.",
        "it is um ready",
        "it is ready",
    ),
    _fold(
        "false_starts",
        "False starts",
        "A word that the reference marks as broken off costs nothing, transcribed or not.",
        "we sh- should leave",
        "we should leave",
    ),
    _fold(
        "repeats",
        "Stuttered repeats",
        "A word said twice in a row counts once. Numbers and negations are never treated as repeats.",
        "we we should leave",
        "we should leave",
    ),
    _equivalence(
        "numbers",
        "Numbers",
        "Digits match any valid way to say them: amounts, ordinals, decimals, years, times and phone numbers.",
        "born in 1984",
        "born in nineteen eighty-four",
    ),
    _equivalence(
        "units",
        "Units and currencies",
        "The symbol of a unit or currency matches its name.",
        "5 mg for $20",
        "5 milligrams for 20 dollars",
    ),
    _equivalence(
        "abbreviations",
        "Abbreviations",
        "A title or abbreviation matches the words it stands for, and an acronym matches its letters spelled out.",
        "Dr Lee of the FDA",
        "Doctor Lee of the F D A",
    ),
    _equivalence("contractions", "Contractions", "A contraction matches its full form.", "we don't", "we do not"),
    _equivalence(
        "compounds",
        "Compounds",
        "A compound matches whether written together or apart, unless that joins digits or changes the meaning.",
        "our healthcare plan",
        "our health care plan",
    ),
    _equivalence(
        "spelling",
        "Spelling variants",
        "Accepted spellings of one word match, such as the British and the American one.",
        "my favourite colour",
        "my favorite color",
    ),
)

RULES = {rule.name: rule for rule in _RULES}

WHISPER = "whisper"

_STANDARD = frozenset(RULES) - {"repeats"}
PRESETS = {
    "none": frozenset[str](),
    "basic": frozenset({"case", "punctuation"}),
    "standard": _STANDARD,
    "verbatim": _STANDARD - {"fillers", "false_starts"},
    WHISPER: frozenset({WHISPER}),
}

PRESET_SENTENCES = {
    "none": "The raw comparison: every capital and comma counts.",
    "basic": "Capitals and punctuation are ignored, and nothing else.",
    "standard": "Any two spellings of the same speech match, and no recognition error is hidden.",
    "verbatim": "Like standard, but fillers and false starts count.",
    WHISPER: "Whisper's own normalizer, to compare with published figures. It can hide real errors.",
}
