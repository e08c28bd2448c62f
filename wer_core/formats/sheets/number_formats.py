"""A number as Excel's format code shows it. Excel turns a typed "50%", "10:30" or "$5" into a number and a code."""

from __future__ import annotations

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import takewhile

import regex

from wer_core.formats.sheets.sheet import Place, Sheet, general

# The codes that a file names by number alone. Dates that follow the reader's own country are written the ISO way.
BUILT_IN = {
    **dict(
        enumerate(("General", "0", "0.00", "#,##0", "#,##0.00", *["$#,##0"] * 2, *["$#,##0.00"] * 2, "0%", "0.00%"))
    ),
    **dict(enumerate(("# ?/?", "# ??/??", "yyyy-mm-dd", "d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM"), 12)),
    **dict(enumerate(("h:mm:ss AM/PM", "h:mm", "h:mm:ss", "yyyy-mm-dd h:mm"), 19)),
    **dict.fromkeys((*range(27, 32), 36, *range(50, 59)), "yyyy-mm-dd"),
    **dict.fromkeys((32, 34), "h:mm"),
    **dict.fromkeys((33, 35), "h:mm:ss"),
    42: "$#,##0",
    44: "$#,##0.00",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss.0",
}

_TOKEN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]|General|AM/PM|A/P|y+|m+|d+|h+|s+|E[+-]|.', re.IGNORECASE | re.DOTALL)
_CLOCK = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]|am/pm|a/p")
_DIGITS = ("0", "#", "?")
_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"


def show(sheet: Sheet, numbers: Iterable[tuple[Place, float, str]], is_1904: bool) -> None:
    """Give the sheet's numbers, each with its format code, their look."""
    rounded = []
    for place, value, code in numbers:
        if _is_measurement(code):
            rounded.append((place, value, code))
        else:
            sheet.put(place, shown(value, code, is_1904))
    measured = sheet.columns_of_numbers()
    for place, value, code in rounded:
        if place[1] not in measured:
            sheet.put(place, shown(value, code, is_1904))


def shown(value: float, code: str, is_1904: bool = False) -> str:
    """A code that is not known here, or does not fit the value, leaves the plain number."""
    sections = _sections(code)
    index = 1 if value < 0 and len(sections) > 1 else 2 if value == 0 and len(sections) > 2 else 0
    tokens = sections[index]
    try:
        if _is_clock(tokens):
            return _moment(value, tokens, is_1904) if value >= 0 else general(value)
        text = _amount(abs(value), tokens)
    except (ArithmeticError, ValueError):
        return general(value)
    return " ".join(("-" * (value < 0 and index == 0) + text).split()) or general(value)


@lru_cache(1000)
def _is_measurement(code: str) -> bool:
    """Whether the code only rounds a number or adds its unit, and so makes no time, price, share or id of it."""
    tokens = _sections(code)[0]
    whole = "".join(tokens).partition(".")[0]
    is_marked = _is_clock(tokens) or "%" in tokens or "/" in tokens or tokens[: len(whole)].count("0") > 1
    prefix = "".join(map(_literal, takewhile(lambda token: token not in (*_DIGITS, "General", "@"), tokens)))
    return not (is_marked or prefix.strip(" +.") or regex.search(r"\p{Sc}", "".join(map(_literal, tokens))))


@lru_cache(1000)
def _sections(code: str) -> list[tuple[str, ...]]:
    """For positive numbers, negative ones and zero."""
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token.lower() if _CLOCK.fullmatch(token.lower()) else token)
    return list(map(tuple, sections))


@lru_cache(1000)
def _is_clock(tokens: tuple[str, ...]) -> bool:
    return any(map(_CLOCK.fullmatch, tokens))


def _literal(token: str) -> str:
    if token.startswith("["):  # a currency with its country, or else a colour or a condition
        return token[2:-1].partition("-")[0] if token.startswith("[$") else ""
    return {'"': token[1:-1], "\\": token[1:], "_": "", "*": ""}.get(token[0], token)


def _amount(value: float, tokens: tuple[str, ...]) -> str:
    if not (parts := _around_digits(tokens)):
        return "".join(general(value) if token.lower() in ("general", "@") else _literal(token) for token in tokens)
    before, digits, after = parts
    number = Decimal(repr(value)) * 100 ** tokens.count("%")
    return before + (_fraction(number, digits) if "/" in digits else _decimal(number, digits)) + after


@lru_cache(1000)
def _around_digits(tokens: tuple[str, ...]) -> tuple[str, tuple[str, ...], str] | None:
    """The text before the number, the places of its digits, and the text after it."""
    if not (places := [index for index, token in enumerate(tokens) if token in _DIGITS]):
        return None
    first = places[0] - (tokens[places[0] - 1 : places[0]] == (".",))
    before, digits, after = tokens[:first], tokens[first : places[-1] + 1], tokens[places[-1] + 1 :]
    if after[:1] in ((",",), ("/",)) or any(token.upper() in ("E+", "E-") for token in digits):
        raise ValueError  # scaled, in fixed parts, or scientific
    return "".join(map(_literal, before)), digits, "".join(map(_literal, after))


def _decimal(number: Decimal, tokens: tuple[str, ...]) -> str:
    point = tokens.index(".") if "." in tokens else len(tokens)
    left, right = tokens[:point], [token for token in tokens[point:] if token in _DIGITS]
    whole, _, decimals = f"{number.quantize(Decimal(10) ** -len(right), ROUND_HALF_UP):f}".partition(".")
    whole, decimals = whole.lstrip("0").zfill(left.count("0")), decimals.rstrip("0").ljust(right.count("0"), "0")
    if "," in left:
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    elif not set(_DIGITS).issuperset(
        left
    ):  # digits fill their places from the right, around the dashes of a phone number
        rest = list(whole)
        parts = [(rest.pop() if rest else "") if token in _DIGITS else _literal(token) for token in reversed(left)]
        whole = "".join((*rest, *reversed(parts)))
    return f"{whole}.{decimals}" if decimals else whole


def _fraction(number: Decimal, tokens: tuple[str, ...]) -> str:
    fraction = Fraction(number).limit_denominator(10 ** (len(tokens) - tokens.index("/") - 1) - 1)
    whole, part = divmod(fraction, 1) if {" ", "\\ "} & set(tokens) else (0, fraction)
    return f"{whole or ''} {part or ''}".strip() or "0"


def _moment(days: float, tokens: tuple[str, ...], is_1904: bool) -> str:
    decimals = tokens.count("0")
    seconds, part = divmod(round(days * 86400 * 10**decimals), 10**decimals)
    moment = (datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30 + (days < 61))) + timedelta(seconds=seconds)
    codes = [token.strip("[]")[0] for token in tokens if _CLOCK.fullmatch(token)]
    hour = (moment.hour - 1) % 12 + 1 if "a" in codes else moment.hour
    values = {"y": moment.year % 100, "m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    parts, fraction, at = [], iter(str(part).zfill(decimals)), -1
    for token in tokens:
        if not _CLOCK.fullmatch(token):
            parts.append(next(fraction) if token == "0" else _literal(token))
            continue
        at += 1
        code, size = codes[at], len(token.strip("[]"))
        if token.startswith("["):  # time that has passed
            parts.append(str(seconds // {"h": 3600, "m": 60, "s": 1}[code]).zfill(size))
        elif code == "a":
            parts.append(token.upper().split("/")[moment.hour >= 12])
        elif code == "y" and size > 2:
            parts.append(str(moment.year))
        elif code in "md" and size > 2:
            name = _MONTHS.split()[moment.month - 1] if code == "m" else _DAYS.split()[moment.weekday()]
            parts.append(name[:3] if size == 3 else name)
        else:
            is_minute = code == "m" and (codes[at - 1 : at] == ["h"] or codes[at + 1 : at + 2] == ["s"])
            parts.append(str(moment.minute if is_minute else values[code]).zfill(size))
    return "".join(parts).strip()
