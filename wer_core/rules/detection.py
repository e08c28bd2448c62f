"""Which language each reference is in."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pycld2
from numpy.typing import NDArray

from wer_core.rules.names import LANGUAGE_NAMES, current_code
from wer_core.rules.tables import IN_FULL, language_table

SAMPLE = 1000  # rows that stand for a larger corpus
EXCERPT = 3000  # characters of a long recording
LONG = 80  # bytes, from which the detector alone can be trusted with any language
MIXED = 15  # percent of a text, from which a second language counts
MINORITY = 0.03  # share of the rows, from which a language is surely in the corpus
DOMINANT = 0.9

_REFUSED = re.compile(r"[^\w.,'‘’ʻ\u0300-\u1fff\u3000-\u30ff ]+")  # the detector rejects control characters
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_RUSSIAN = re.compile("[a-z]*[а-яё][a-zа-яё]*")
_CHINESE = re.compile("[a-z]*[一-鿿][a-z一-鿿]*")
_OWN_SCRIPT = re.compile("[\u0370-\u03ff\u0530-\u1dff\u3040-\ud7af]")  # neither Latin nor Cyrillic
_LOOKS_LIKE = {"ru": ("be", "bg", "kk", "ky", "mk", "mn", "sr", "tg", "uk", "uz"), "zh": ("ja", "yue")}


class _Guess(NamedTuple):
    language: str
    is_sure: bool
    is_clear: bool = False  # the text is long, or its script or common words say much


def detect_languages(texts: pa.Array) -> tuple[NDArray[np.intp], tuple[str, ...]]:
    """Each row's index in the codes returned. The code "" is unsure, and "uz,ru" is mixed speech."""
    if len(texts) == 1:
        guess = _guess(texts[0].as_py())
        return np.zeros(1, np.intp), (_settle(guess, *_corpus([guess])),)
    rows = np.arange(len(texts))
    sample = rows if len(rows) <= SAMPLE else np.random.default_rng(0).choice(rows, SAMPLE, replace=False)
    sampled = texts.take(sample).to_pylist()
    guesses = list(map(_guess, sampled))
    present, main = _corpus(guesses)
    if len(rows) > SAMPLE:
        if main and len(present) == 1:
            rows = _unusual(texts, sampled, main)
        distinct = texts.take(rows).dictionary_encode(null_encoding="encode")
        known = list(map(_guess, distinct.dictionary.to_pylist()))
        guesses = [known[index] for index in distinct.indices.to_pylist()]
    settled = [_settle(guess, present, main) for guess in guesses]
    codes = tuple(dict.fromkeys([main] * (len(rows) < len(texts)) + settled)) or ("",)
    found = np.zeros(len(texts), np.intp)
    found[rows] = list(map(codes.index, settled))
    return found, codes


def _guess(text: str | None) -> _Guess:
    text = text or ""
    if len(text) > EXCERPT:  # from all through it, since a call may change language
        step = len(text) // 10
        text = " ".join(text[at : at + EXCERPT // 10] for at in range(0, len(text), step))
    if not text.isprintable():
        text = _REFUSED.sub(" ", text)
    is_sure, size, found = pycld2.detect(text, isPlainText=True)
    if not is_sure:
        found = pycld2.detect(text, isPlainText=True, bestEffort=True)[2]
    codes = [current_code(code) for _, code, percent, _ in found if percent >= MIXED]
    codes = [code for code in dict.fromkeys(codes) if code in LANGUAGE_NAMES]
    if len(codes) > 1 and set(codes) <= set(IN_FULL):
        # In one order, with the language that borrows first.
        return _Guess(",".join(sorted(codes, reverse=True)).replace("zh,en", "zh"), True, True)
    language = "".join(codes[:1])
    if size >= LONG:
        return _Guess(language, is_sure and bool(language), True)
    return _short_guess(text.lower(), language, is_sure and bool(language))


def _short_guess(text: str, language: str, is_sure: bool) -> _Guess:
    """On a few words the detector strays among related languages, so its verdict is weighed against plainer signs."""
    words = _WORD.findall(text)
    votes = Counter(_telltales()[word] for word in words if word in _telltales())
    (best, most), (_, second) = (*votes.most_common(2), ("", 0), ("", 0))[:2]
    if most > second + (best != language):
        return _Guess(best, True, True)
    letters = "" if text.isascii() else "".join(words)
    if _RUSSIAN.fullmatch(letters) and language != "uz":
        return _Guess("ru", True)
    if _CHINESE.fullmatch(letters):
        return _Guess("zh", True)
    return _Guess(language, is_sure and best in ("", language), _OWN_SCRIPT.match(letters) is not None)


@cache
def _telltales() -> dict[str, str]:
    return {word: code for code in IN_FULL for word in language_table(code).words("telltale_words")}


def _corpus(guesses: Iterable[_Guess]) -> tuple[set[str], str]:
    """The languages that the corpus is surely in, and the one for rows too short to tell, if it has one."""
    sure = [guess for guess in guesses if guess.is_sure]
    counts = Counter(guess.language for guess in sure)
    trusted = {guess.language for guess in sure if guess.is_clear or guess.language in _LOOKS_LIKE}
    # A few verdicts on short texts prove nothing.
    present = {
        language
        for language, count in counts.items()
        if count >= MINORITY * len(sure) and (language in trusted or count >= max(len(sure) / 4, 3))
    }
    total = sum(counts[language] for language in present)
    return present, next((language for language in present if counts[language] >= DOMINANT * total), "")


def _settle(guess: _Guess, present: set[str], main: str) -> str:
    language, is_sure, is_clear = guess
    if is_sure and is_clear:
        return language
    # Short Bulgarian has only Russian letters, and short Japanese may have only Chinese ones.
    if is_sure and language in _LOOKS_LIKE:
        return main if main in _LOOKS_LIKE[language] else language
    if not main:
        return language if is_sure and (language in present or language in IN_FULL) else ""
    # Weak signs of a language with other fillers make the row unsure.
    return "" if is_sure and language in IN_FULL and language not in main.split(",") else main


def _unusual(texts: pa.Array, sample: list[str | None], language: str) -> NDArray[np.intp]:
    """In a corpus of one language, the rows where being of another would matter, or shows in their letters."""
    fillers = [language_table(code).table("fillers") for code in language.split(",")]
    # Only a filler that is a word somewhere can hide an error.
    elsewhere = frozenset().union(*(language_table(code).table("fillers").words("words") for code in IN_FULL))
    words = [word for table in fillers for word in (table.words("sure") | table.words("possible")) & elsewhere]
    letters = Counter(letter for text in sample for letter in set((text or "")[:EXCERPT]) if letter.isalpha())
    usual = "".join(letter for letter, count in letters.items() if count > 2) + "0-9"
    usual += "a-zA-Z" * ("e" in usual) + r"\p{Han}" * ("的" in usual)
    patterns = [rf"[^\P{{L}}{usual}]", *([rf"(?i)\b(?:{'|'.join(words)})\b"] if words else [])]
    is_unusual = pc.match_substring_regex(texts, "|".join(patterns)).fill_null(False)
    return np.asarray(is_unusual).nonzero()[0]
