"""A key is the one written form of what was said.

    125  -3.5  a number      3.      an ordinal         3~rd   a number with its ending     5+ta  with its suffix
    7:30       a time        1/2     a fraction         #0042  a string of digits           5 mg  an amount

A letter in front keeps a kind apart: C an amount said in two units ("two dollars fifty"), P a price ("two fifty"),
B a price whose currency goes unsaid, D a date in the order given, d one without its year, Y one from year to day,
M a month and its day, R a ruler's number, V a version. A key that starts with "_" is only a step toward others.
"""

import re
from decimal import Decimal
from functools import lru_cache

# One way to read a span: (start, stop, key, is_spoken). Two spoken readings never match: the words themselves would
# have to. A plain tuple, as a named one takes ten times as long to make.
Reading = tuple[int, int, str, bool]

# Two written forms with such a key need not be alike: "1/2" and "1.2" may both be the first of February.
ONLY_AGAINST_SPEECH = frozenset("BCd")
NUMBER = r"-?\d+(?:\.\d+)?"
_QUANTITY = re.compile(rf"(C?)({NUMBER}(?:e\d+)?)((?: \D.*)?)")
_SHAPE = re.compile(rf"#?{NUMBER}")


def canonical(key: str) -> str:
    """Work out "1.5e6", and drop the zeros that add nothing to "7.40"."""
    found = _QUANTITY.fullmatch(key)
    if not found:
        return key
    number = format(Decimal(found[2]), "f")
    return found[1] + (number.rstrip("0").rstrip(".") if "." in number else number) + found[3]


def shape(key: str) -> str:
    """What kind of thing a key is, whatever its digits."""
    return _SHAPE.sub("9", key)


@lru_cache(maxsize=4096)
def keys_of_digits(text: str, decimal_mark: str) -> tuple[str, ...]:
    """What digits with separators can mean, the likeliest first. `decimal_mark` is "" if the language is unsure."""
    if text.isdecimal():
        return (f"#{text}",) if text[0] == "0" and text != "0" else (text, f"#{text}")
    if re.fullmatch(r"\d+\.", text):
        return (f"{int(text[:-1])}.",)
    if time := re.fullmatch(r"(\d+):(\d+(?::\d\d)?)", text):
        clock = f"{int(time[1])}:{time[2]}"
        return clock, f"_clock {clock}", *([str(int(time[1]))] if time[2] == "00" else [])
    if date := re.fullmatch(r"(\d\d?)([./])(\d\d?)\2(\d\d|\d{4})", text):
        return f"D{int(date[1])}.{int(date[3])}.{date[4]}", text
    if date := re.fullmatch(r"(\d{4})([./])(\d\d?)\2(\d\d?)", text):
        return (f"Y{date[1]}.{int(date[3])}.{int(date[4])}",)
    if fraction := re.fullmatch(r"(\d+)/(\d+)", text):
        return text, f"d{int(fraction[1])}.{int(fraction[2])}"
    number = _number(text, decimal_mark)
    if number is None:
        return (text,) if text.count(".") > 1 else ()
    keys = [canonical(number)]
    if "." in number:
        keys.append(f"_figure {number}")
    if re.fullmatch(r"\d+\.\d\d", number):
        keys.append(f"P{number}")
    if pair := re.fullmatch(r"(\d\d?)\.(\d\d?)", text):
        if len(pair[2]) == 2 and int(pair[1]) <= 24 and int(pair[2]) < 60:
            keys += [f"{kind}{int(pair[1])}:{pair[2]}" for kind in ("", "_clock ")]
        keys += [f"d{int(pair[1])}.{int(pair[2])}"] * (decimal_mark == ",")
    return tuple(keys)


def _number(text: str, decimal_mark: str) -> str | None:
    grouped = re.fullmatch(r"(-?[1-9]\d{0,2}(?:([.,'])(?:\d{2,3}\2)*\d{3}))(?:(?!\2)[.,](\d+))?", text)
    if grouped:
        whole, mark, decimals = grouped.groups()
        is_plain = decimals or whole.count(mark) > 1 or mark == "'"
        if not is_plain and not decimal_mark:
            return None
        if is_plain or mark != decimal_mark:
            return whole.replace(mark, "") + (f".{decimals}" if decimals else "")
    found = re.fullmatch(r"(-?)(\d*)(?:([.,])(\d+))?", text)
    if not found or (found[3] == "," and decimal_mark == "."):
        return None
    return f"{found[1]}{found[2] or 0}" + (f".{found[4]}" if found[4] else "")
