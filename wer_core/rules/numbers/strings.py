"""Strings of digits said or written in groups: phone numbers, codes, years. Never a range or a quantity."""

from collections.abc import Iterator, Sequence
from itertools import compress, count

from wer_core.rules.numbers.integers import Integer
from wer_core.rules.numbers.keys import Reading
from wer_core.rules.numbers.numerals import Part
from wer_core.rules.tables import Table, expand

MOST_DIGITS = 24
_DIVIDERS = frozenset("-/")

Group = tuple[int, str, bool]  # (stop, digits, is_spoken)


class Setting:
    """What stands around the numbers, as positions among the parts."""

    def __init__(self, breaks: set[int]) -> None:
        self.breaks = breaks  # not inside a number
        self.labelled: set[int] = set()  # just after a word such as "room"
        self.label_follows: set[int] = set()  # just before a word such as 号
        self.counted: set[int] = set()  # just before a unit or a counted noun
        self.measured: set[int] = set()  # just before a unit other than of time
        self.plural: set[int] = set()  # just before a plural, unlike the unit in "two fifty milligram tablets"
        self.dated: set[int] = set()  # of a part beside a month
        self.ranked: set[int] = set()  # just after an article, where German "3." is surely an ordinal


class Strings:
    def __init__(self, table: Table) -> None:
        self._digits = {word: digit for digit, words in table.texts("digits").items() for word in expand(words)}
        self._repeats = {word: int(times) for times, words in table.texts("repeats").items() for word in expand(words)}
        self._says_pairs = table.flag("says_pairs")
        self._largest = 9 if table.flag("digit_by_digit") else 9999
        self.words = {*self._digits, *self._repeats, *_DIVIDERS}

    def read(self, parts: Sequence[Part], integers: Sequence[list[Integer]], setting: Setting) -> Iterator[Reading]:
        groups = [
            self._groups(parts, at, integers[at]) if integers[at] or ending == "" or text in self.words else []
            for at, (text, _, _, ending) in enumerate(parts)
        ] + [[]]
        stops = {stop for listed in groups for stop, _, _ in listed}
        for start in compress(count(), groups):
            waiting: list[tuple[int, tuple[str, ...], bool, bool, bool]]
            waiting = [(stop, (digits,), is_spoken, False, False) for stop, digits, is_spoken in groups[start]]
            while waiting:
                at, run, is_spoken, is_loose, has_dash = waiting.pop()
                digits = "".join(run)
                if is_spoken or len(run) > 1:
                    is_inside = start in stops or bool(groups[at])
                    is_string = not (is_loose and len(digits) < 7) and self._is_string(
                        run, is_spoken, has_dash, is_inside or start in setting.labelled, at, setting
                    )
                    is_repeat = parts[start].text in self._repeats and len(run) == 1
                    if is_string or is_repeat or (is_spoken and not is_loose):
                        yield start, at, ("#" if is_string or is_repeat else "_") + digits, is_spoken
                is_dash = at < len(parts) and parts[at].text in _DIVIDERS
                # "Eight hundred five five five" has a cut inside what could be one number.
                is_cut = at not in setting.breaks
                if groups[at + is_dash] and len(digits) < MOST_DIGITS and (not is_cut or run[-1].endswith("00")):
                    waiting += [
                        (stop, (*run, more), is_spoken or spoken, is_loose or is_cut, has_dash or is_dash)
                        for stop, more, spoken in groups[at + is_dash]
                    ]

    def _groups(self, parts: Sequence[Part], at: int, integers: list[Integer]) -> list[Group]:
        part = parts[at]
        if part.ending is not None:
            return [(at + 1, part.text, False)] if part.text.isdecimal() and not part.ending else []
        if part.text in self._digits:
            return [(at + 1, self._digits[part.text], True)]
        if part.text in self._repeats and at + 1 < len(parts):
            following = parts[at + 1]
            digit = self._digits.get(following.text, str(following.value) if not following.is_ordinal else "")
            return [(at + 2, digit * self._repeats[part.text], True)] if len(digit) == 1 else []
        return [
            (stop, str(value), True)
            for stop, value, is_ordinal, is_spoken in integers
            if is_spoken and not is_ordinal and value <= self._largest
        ]

    def _is_string(
        self, run: tuple[str, ...], is_spoken: bool, has_dash: bool, is_labelled: bool, stop: int, setting: Setting
    ) -> bool:
        size = sum(map(len, run))
        if len(run) == 1:
            return False
        # No quantity starts with a zero, though a range such as "0-5" does.
        if (len(run) > 2 and size >= 7) or (run[0][0] == "0" and (len(run[0]) > 1 or len(run) > 2)):
            return True
        is_year = self._says_pairs and not has_dash and size == 4 and run[0] in ("19", "20")
        is_range = len(run) == 2 and _is_range(*run)
        is_hundreds = self._says_pairs and is_spoken and size == 3 and len(run[0]) == 1 and not is_range
        if is_hundreds and (
            run[1] == "0" or (len(run) == 2 and (stop in setting.plural or stop not in setting.counted))
        ):
            return True
        if stop in setting.measured or (stop in setting.counted and (is_range or not is_year)):
            return False
        if is_year or run[0][0] == "0":
            return True
        if not is_spoken:
            if len(run) == 2:
                is_range |= has_dash and len(run[0]) == len(run[1]) and run[0] < run[1]
                return not is_range and (size >= 6 or run[1][0] == "0" or (is_labelled and size >= 4))
            return size >= 4 or not has_dash
        if len(run) > 2 or is_labelled:
            return True
        if size == 2:
            return stop in setting.label_follows and not is_range
        if self._says_pairs and (len(run[0]), len(run[1])) == (1, 2):
            return True
        return not is_range and len(run[0]) >= 2 and len(run[1]) >= 2


def _is_range(first: str, second: str) -> bool:
    low, high = int(first), int(second)
    if low >= high or second[0] == "0":
        return False
    return high - low <= 2 or (low % 5 == 0 == high % 5 and high <= 10 * low) or 1900 < low < high < 2100
