"""Languages as people name them."""

import re
from functools import cache

import pycld2

from wer_core.problems import InputError
from wer_core.rules.tables import IN_FULL, language_table

# The detector's codes that are not today's ISO 639 ones, and close kin that share their rules.
_CURRENT = {"iw": "he", "jw": "jv", "tl": "fil", "nb": "no", "cmn": "zh"}
_DETECTED = set(pycld2.DETECTED_LANGUAGES)
_NAMES = {
    _CURRENT.get(code, code): name.replace("_", " ").title()
    for name, code in pycld2.LANGUAGES
    if name in _DETECTED and code.isalpha() and not name.startswith("X_")
} | {"yue": "Cantonese"}

# The languages with rules of their own come first.
LANGUAGE_NAMES = dict(sorted(_NAMES.items(), key=lambda item: (item[0] not in IN_FULL, item[1])))


def current_code(code: str) -> str:
    """The plain code of a tag such as "zh-Hant" or "iw"."""
    code = re.split("[-_]", code)[0]
    return _CURRENT.get(code, code)


def check_language(text: str) -> str:
    """The code of "en-US", "Russian" or "русский", or the codes of a mix such as "Uzbek + Russian"."""
    if text.strip().lower() in ("auto", ""):
        return text.strip().lower()
    parts = re.split(r"\s*(?:[,;+/&]|\band\b)\s*", re.sub(r"\(.*?\)", "", text.lower()).strip())
    codes = [code for part in parts if part for code in _codes(part)]
    if not codes or not all(codes):
        raise InputError(f"{text!r} is not a known language. Give a code such as en, or several such as uz,ru.")
    return ",".join(dict.fromkeys(codes))


def describe_language(language: str) -> str:
    return " and ".join(LANGUAGE_NAMES.get(code, code) for code in language.split(",")) or "unsure"


def _codes(part: str) -> list[str]:
    if part in LANGUAGE_NAMES:
        return [part]
    pieces = re.split("[-_ ]", part)
    # "uz-ru" is a mix, while "en-gb" and "de-de" name a region.
    if len(pieces) > 1 and set(pieces) <= set(IN_FULL) and pieces[0] not in ("en", "de", "it"):
        return pieces
    known = _aliases()
    return [known.get(part) or known.get(current_code(pieces[0])) or known.get(pieces[-1] * (" " in part), "")]


@cache
def _aliases() -> dict[str, str]:
    return {
        alias: code
        for code, name in LANGUAGE_NAMES.items()
        for alias in (code, name.lower(), *language_table(code).words("aliases"))
    }
