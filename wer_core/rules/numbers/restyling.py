"""Puts a wrong number in the reference's style, so that it costs the same in digits as in words."""

import re
from collections.abc import Callable
from decimal import Decimal
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein

from wer_core.rules.numbers.keys import canonical, keys_of_digits
from wer_core.rules.numbers.reading import read
from wer_core.rules.numbers.speller import spell
from wer_core.rules.numbers.vocabulary import Vocabulary, has_written
from wer_core.rules.tables import Phrase

_RUN = re.compile(r"\d+")
_POSITIVE = re.compile(r"(?=.*[1-9])\d+(?:\.\d+)?")


class Restyler:
    def __init__(self, vocabulary: Vocabulary, tokenize: Callable[[str], Phrase]) -> None:
        self._vocabulary, self._tokenize = vocabulary, tokenize
        table = vocabulary.table
        self._minus, self._point = (self._tokenize(table.text(key)) for key in ("minus", "point"))

    def restyle(self, said: Phrase, said_key: str, heard: Phrase, heard_key: str) -> Phrase:
        """`heard`, as the writer of `said` would have put it."""
        said_number, _, said_unit = said_key.lstrip("#C").partition(" ")
        number, _, unit = heard_key.lstrip("#C").partition(" ")
        if said_key[0] == "C":
            is_alike = unit == said_unit and "." in number and not has_written(said)
            return self._in_two_units(number, said) if is_alike else ()
        first, stop = self._core(said, said_number) if said_unit else (0, len(said))
        before, core, after = said[:first], said[first:stop], said[stop:]
        if unit != said_unit:
            before, after = ((unit,), ()) if before else ((), (unit,))
        # A scale word stays a word: "5 million" against "six billion" is "6 billion".
        ours = self._scale(core)
        theirs = ours and self._scale(heard[slice(*self._core(heard, number))])
        if ours and theirs and re.fullmatch(r"-?[\d.]+\d|\d", number):
            (said_word, said_scale), (word, scale) = ours, theirs
            head = canonical(format(Decimal(number) / scale, "f"))
            if len(core) > 1 and not head.startswith("0"):
                core, after = core[:-1], (said_word if scale == said_scale else word, *after)
                said_number, number = canonical(format(Decimal(said_number) / said_scale, "f")), head
        if any(map(str.isdigit, "".join(core))):
            tokens = (*before, *(core if number == said_number else self._in_digits(number, core)), *after)
            return (len(tokens) < len(said) and self._with_other_digits(said, said_key, heard_key)) or tokens
        has_same_form = _RUN.sub("", number) == _RUN.sub("", said_number)
        own = heard if said_key[0] == "#" and "".join(heard) == number else ()
        return (*before, *self._in_words(number, core, has_same_form, said_key[0] == "#", own), *after)

    def _in_two_units(self, price: str, like: Phrase) -> Phrase:
        """As in "five dollars sixty", or in Chinese, which says the tenths."""
        whole, _, cents = price.partition(".")
        ways = [self._in_words(number, like, True, False, ()) for number in (f"{whole}.{cents:0<2}", price)]
        return _nearest_other(ways, like)

    def _with_other_digits(self, said: Phrase, said_key: str, heard_key: str) -> Phrase:
        """`said` with its digits alone changed, where that gives the heard value: "$4M" for "$5M", "9:40 Uhr"."""
        places = [at for at, token in enumerate(said) if token[0].isdecimal()]
        if len(places) != 1:
            return ()
        at, (old, new) = places[0], (key.partition(" ")[0] for key in (said_key, heard_key))
        figures = (*keys_of_digits(said[at], self._vocabulary.decimal_mark)[:1], old, new)
        if len(figures) == 3 and all(map(_POSITIVE.fullmatch, figures)):
            scaled = Decimal(figures[0]) * Decimal(new) / Decimal(old)
            if not 0.1 <= scaled < 1000:  # nobody would write it with this scale
                return ()
            new = canonical(format(scaled, "f"))
        tokens = (*said[:at], *self._in_digits(new, said[at : at + 1]), *said[at + 1 :])
        is_faithful = any(found[:3] == (0, len(tokens), heard_key) for found in read(tokens, self._vocabulary))
        return tokens if is_faithful else ()

    def _core(self, tokens: Phrase, number: str) -> tuple[int, int]:
        """Where the number stands in an amount."""
        spans = ((start, stop) for start, stop, key, _ in read(tokens, self._vocabulary) if key.lstrip("#") == number)
        return max(spans, key=lambda span: span[1] - span[0], default=(0, len(tokens)))

    def _scale(self, tokens: Phrase) -> tuple[str, int] | None:
        part, *others = self._vocabulary.numerals.parts(tokens[-1])
        is_scale = part.value in self._vocabulary.grammar.scales and not others and not part.is_ordinal
        return (part.text, part.value) if is_scale and part.value and part.value >= 1000 else None

    def _in_digits(self, number: str, like: Phrase) -> Phrase:
        if number.endswith("."):
            return (number[:-1] + like[-1].lstrip("0123456789"),)
        if len(like) > 1 and number.isdecimal() and "".join(like).isdecimal():
            return _grouped(number, like)
        return (number.replace(".", self._vocabulary.decimal_mark or "."),)

    def _in_words(self, number: str, like: Phrase, has_same_form: bool, is_string: bool, groups: Phrase) -> Phrase:
        """Of the ways to say it, the one nearest to the reference's. `groups` are those it was written in."""
        ways: list[Phrase] = [self._minus if number.startswith("-") and not has_same_form else ()]
        for index, run in enumerate(_RUN.findall(number)):
            point = self._point if index and "." in number and not has_same_form else ()
            ways = [(*way, *point, *words) for way in ways for words in self._ways(run, is_string or bool(index))]
        if len(groups) > 1:
            ways.append(tuple(word for group in groups for word in self._say(group)))
        return _nearest_other([self._borrow(way, like, has_same_form) for way in ways], like)

    def _ways(self, digits: str, in_groups: bool) -> list[Phrase]:
        odd = len(digits) % 2
        pairs = [digits[:odd], *(digits[at : at + 2] for at in range(odd, len(digits), 2))]
        groupings = [[digits], [pair for pair in pairs if pair], list(digits)] if in_groups else [[digits]]
        return list(dict.fromkeys(tuple(word for group in groups for word in self._say(group)) for groups in groupings))

    def _say(self, digits: str) -> Phrase:
        plain = digits.lstrip("0") or "0"
        numbers = ["0"] * (len(digits) - len(plain)) + [plain]
        return self._tokenize(" ".join((spell(n, self._vocabulary.code) or (n,))[0] for n in numbers))

    def _borrow(self, words: Phrase, like: Phrase, keeps_others: bool) -> Phrase:
        """Take the reference's form of each word of equal value, and its "and", "point" and the like."""
        places = [at for at, token in enumerate(like) if self._worth(token) != token]
        slots = [[token] if keeps_others and at not in places else [] for at, token in enumerate(like)] + [[]]
        ours, theirs = [self._worth(like[at]) for at in places], [self._worth(word) for word in words]
        places.append(places[-1] + 1 if places else len(like))
        for tag, a, b, c, d in Levenshtein.opcodes(ours, theirs).as_list():
            if tag == "insert":
                slots[places[a]][:0] = words[c:d]
            elif tag != "delete":
                for at, word in zip(places[a:b], words[c:d], strict=True):
                    slots[at].append(like[at] if tag == "equal" else word)
        return tuple(token for slot in slots for token in slot)

    def _worth(self, token: str) -> str:
        """The same for all forms of one number word. Any other word is itself."""
        values = [part.value for part in self._vocabulary.numerals.parts(token) if part.value is not None]
        return str(values) if values else "[0]" if token in self._vocabulary.table.table("digits").words("0") else token


def _nearest_other(ways: list[Phrase], like: Phrase) -> Phrase:
    return min((way for way in ways if way != like), key=lambda way: Levenshtein.distance(way, like), default=like)


def _grouped(digits: str, like: Phrase) -> Phrase:
    """Cut as the reference is, so that a lost or an added digit spoils its own group alone."""
    if not digits or len(like) < 2:
        return (digits,) if digits else ()
    ways: list[Phrase] = [(digits,)]
    if sum(map(len, like)) == len(digits):
        ways.insert(0, tuple(digits[a:b] for a, b in pairwise(accumulate(map(len, like), initial=0))))
    if digits.startswith(like[0]):
        ways.append((like[0], *_grouped(digits.removeprefix(like[0]), like[1:])))
    elif digits.endswith(like[-1]):
        ways.append((*_grouped(digits.removesuffix(like[-1]), like[:-1]), like[-1]))
    elif at := next((at for at in range(1, len(like) - 1) if like[at] in digits), 0):
        before, group, after = digits.partition(like[at])
        ways.append((*_grouped(before, like[:at]), group, *_grouped(after, like[at + 1 :])))
    return min(ways, key=lambda way: Levenshtein.distance(way, like))
