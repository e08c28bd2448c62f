"""Folds that change letters and never the number of words: case, letter forms and script."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, partial

from wer_core.rules.tables import common, language_table

Fold = Callable[[str], str]

_APOSTROPHES = dict.fromkeys("’‘ʼʻ`´′‛＇ʹ", "'")
_TYPOGRAPHY = (
    _APOSTROPHES | dict.fromkeys("−‐‑－", "-") | dict.fromkeys("\xad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff", "")
)
# NFKC is kept to width forms, ligatures and unit signs: elsewhere it would turn 10² into 102.
_COMPATIBLE = re.compile("[\uff00-\uff0b\uff0d-\uffef\ufb00-\ufdff\ufe70-\ufefc\u3380-\u33df\u2160-\u217f℃℉ℓµ]+")
_NATIVE_DIGIT = re.compile(r"[^\D0-9]")
_UZBEK_LETTER = re.compile("[ўқғҳЎҚҒҲ]")
_CYRILLIC = re.compile("[а-яёА-ЯЁўқғҳЎҚҒҲ]+")
_RUSSIAN_ONLY = re.compile("[ыщЫЩ]|ть(?:ся)?$|шь$")


def letter_folds(active: frozenset[str], codes: tuple[str, ...]) -> list[Fold]:
    """The folds of a word that these rules ask for, in order."""
    tables = [language_table(code) for code in codes]
    folds: list[Fold] = [partial(unicodedata.normalize, "NFC")]
    if active & {"punctuation", "letters"}:
        folds.append(_translator(_TYPOGRAPHY))
    if "case" in active:
        folds.append(_translator({"İ": "i"} | tables[0].texts("capitals"), str.lower))
    if "script" in active and "uz" in codes:
        folds.append(_uzbek_words_to_latin if shares_cyrillic(codes) else to_latin)
    if "letters" in active:
        forms = common().texts("letters")
        for table in tables:
            forms |= table.texts("letters")
        if shares_cyrillic(codes):
            del forms["ё"]
        folds += [_plain_forms, _except(frozenset().union(*(t.words("distinct") for t in tables)), _translator(forms))]
    if "script" in active and {"zh", "yue"} & set(codes):
        folds.append(_simplified)
    return folds


def shares_cyrillic(codes: tuple[str, ...]) -> bool:
    """In Uzbek mixed with Russian, a Cyrillic word may be either, so neither language's letters can be folded."""
    return "uz" in codes and "ru" in codes


def own_spelling(code: str) -> Fold:
    """How a language of such a mix would have folded a token."""
    return to_latin if code == "uz" else _translator(language_table(code).texts("letters"))


def to_latin(text: str) -> str:
    return text if text.isascii() else _CYRILLIC.sub(lambda word: _transliterate(word[0]), text)


def _uzbek_words_to_latin(text: str) -> str:
    return to_latin(text) if _UZBEK_LETTER.search(text) else text


@lru_cache(maxsize=50_000)
def _transliterate(word: str) -> str:
    # Uzbek's Latin alphabet would merge Russian words such as был and бил, or брат and брать.
    if _RUSSIAN_ONLY.search(word) or len(word) > 60:
        return word
    # The library drops a word of one letter, unless something follows it.
    return re.sub("[‘’]+", "'", _transliterator()(word + ".")[:-1]).replace("ь", "") or word


@cache
def _transliterator() -> Fold:
    from UzTransliterator import UzTransliterator

    return partial(UzTransliterator().transliterate, from_="cyr", to="lat")


def _simplified(text: str) -> str:
    # Taiwan's table rewrites 么 and 著 even in text that is already simplified. Both sides must end up alike.
    return text if text.isascii() else _converter()(text.replace("么", "麼")).replace("著", "着")


@cache
def _converter() -> Fold:
    from opencc import OpenCC

    convert: Fold = OpenCC("tw2s").convert
    return convert


def _plain_forms(text: str) -> str:
    if text.isascii():
        return text
    text = _COMPATIBLE.sub(lambda run: _compatible(run[0]), text)
    return _NATIVE_DIGIT.sub(lambda digit: str(int(digit[0])), text)


def _compatible(run: str) -> str:
    plain = unicodedata.normalize("NFKC", run)
    return plain if run != run.lower() else plain.lower()


def _translator(letters: dict[str, str], then: Fold = str) -> Fold:
    """Searching for the few letters is several times quicker than `str.translate`."""
    if not letters:
        return then
    replace = partial(re.compile("|".join(map(re.escape, letters))).sub, lambda found: letters[found[0]])
    return lambda text: then(replace(text))


def _except(distinct: frozenset[str], fold: Fold) -> Fold:
    if not distinct:
        return fold
    kept = re.compile(rf"\b(?:{'|'.join(distinct)})\b", re.IGNORECASE)
    return lambda text: text if kept.search(text) else fold(text)
