"""The first layer: what one written word is as tokens, whatever the other side says."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from operator import itemgetter
from typing import NamedTuple

import regex
from propcache.api import cached_property

from wer_core.rules.fillers import Fillers
from wer_core.rules.letters import letter_folds
from wer_core.rules.lexicon import lexicon
from wer_core.rules.splitting import OPTIONAL, Piece, Splitter, split_raw
from wer_core.rules.tables import any_pattern, codes_of, language_table
from wer_core.rules.tags import BRACKET, find_tags, tag_words

UNINTELLIGIBLE = OPTIONAL + "<unintelligible>"

_PLAIN = re.compile(r"([A-Za-z]+)[,.?!]?")
_PLAIN_LETTERS = re.compile(r"([a-zA-Zß-öø-ÿа-яё]+)[,.?!]?")
_BROKEN_OFF = re.compile(r"[^\W\d_][-‐‑][,.]?$")
_DASHES = frozenset("-–—~")
_OPENS_QUOTE = re.compile(r"\W*['‘`][^\W\d]")
_CLOSES_QUOTE = re.compile(r"(?<=[^\W\d_])['’‘ʼʻ`´](?=\W*$)")
_FIRST = (0,)
_token = itemgetter(0)


class Folded(NamedTuple):
    tokens: tuple[str, ...]
    starts: Sequence[int]  # where each token's original spelling starts in the word


_as_folded = partial(tuple.__new__, Folded)  # several times quicker than the class, and called for every word


class Folder:
    def __init__(self, active: frozenset[str], language: str) -> None:
        codes = codes_of(language) if active else ("",)
        self._active, self._language = active, language
        self._tables = [language_table(code) for code in codes] if active else []
        self._letter_folds = letter_folds(active, codes)
        self._split: Callable[[str], list[Piece]] = split_raw
        if "punctuation" in active:
            self._split = Splitter(active, self._tables).split
        self._fillers = Fillers(language, self._tables if "fillers" in active else [], self._tables)
        self.possible_fillers = self._fillers.possible
        self._prefixes = frozenset().union(*(table.words("prefixes") for table in self._tables))
        self._after_suspended = any_pattern(self._tables, "after_suspended_hyphen")
        self._keeps_apostrophes = any(table.flag("final_apostrophe") for table in self._tables)
        self._has_plain_case = {"case", "punctuation"} <= active and not self._tables[0].flag("capitals")
        self._pieces_of = lru_cache(maxsize=4096)(self._pieces)

    def fold(self, word: str) -> Folded | None:
        """None if the word's neighbours decide."""
        if self._has_plain_case and (plain := _PLAIN.fullmatch(word)):
            token = plain[1].lower()
            if token not in self._doubtful and token not in self._fillers.sure:
                return _as_folded(((token,), _FIRST))
        elif not self._active and word.isascii() and word.isprintable():
            return _as_folded(((word,), _FIRST))
        pieces = self._pieces(word)
        tokens = set(map(str.lower, map(_token, pieces)))
        if self._needs_context(word, tokens):
            return None
        fillers = tokens & self._fillers.sure
        return _folded([piece for piece in pieces if piece[0].lower() not in fillers] if fillers else pieces, pieces)

    def fold_in_context(self, words: Sequence[str], index: int, is_reference: bool) -> Folded:
        word = words[index]
        if word in _DASHES:
            return Folded((OPTIONAL + "-",), _FIRST) if self._is_range(words, index) else Folded((), ())
        if self._keeps_apostrophes and _is_quoted(words, index):
            word = _CLOSES_QUOTE.sub('"', word)
        whole = self._pieces_of(word)
        may_be_tag = "tags" in self._active and (BRACKET.search(word) or (whole and whole[0][0].lower() in tag_words()))
        pieces = self._without_tags(words, index, is_reference) if may_be_tag else None
        pieces = self._fillers.resolve(whole if pieces is None else pieces, words, index, self._pieces_of)
        if pieces and self._is_broken_off(word) and not self._is_suspended(words, index):
            token, start = pieces[-1]
            # A vendor cannot be excused a negation that it made up.
            if is_reference or not lexicon(self._language).is_negation(token):
                pieces = [*pieces[:-1], (OPTIONAL + token.removeprefix(OPTIONAL), start)]
        return _folded(pieces, whole)

    def spell(self, text: str) -> str:
        for fold in self._letter_folds:
            text = fold(text)
        return text

    def _pieces(self, word: str) -> list[Piece]:
        text = self.spell(word)
        pieces = self._fillers.hyphenated(text)
        if pieces is None:
            plain = self._has_plain_case and _PLAIN_LETTERS.fullmatch(text)
            pieces = [(plain[1], 0)] if plain else self._split(text)
        if len(text) == len(word) or len(pieces) < 2:
            return pieces if len(text) == len(word) else [(token, 0) for token, _ in pieces]
        # The folds changed the length, so find each token's place letter by letter.
        letters = regex.findall(r"\X", word)
        folded = list(accumulate(len(self.spell(letter)) for letter in letters))
        written = [0, *accumulate(map(len, letters))]
        return [(token, written[min(bisect_right(folded, start), len(letters) - 1)]) for token, start in pieces]

    @cached_property
    def _doubtful(self) -> frozenset[str]:
        return self._fillers.doubtful | (tag_words() if "tags" in self._active else frozenset())

    def _needs_context(self, word: str, tokens: set[str]) -> bool:
        if not self._active:
            return False
        if word in _DASHES:
            return {"numbers", "punctuation"} <= self._active
        return bool(
            not tokens.isdisjoint(self._doubtful)
            or ("tags" in self._active and BRACKET.search(word))
            or self._is_broken_off(word)
            or (self._keeps_apostrophes and _CLOSES_QUOTE.search(word))
        )

    def _without_tags(self, words: Sequence[str], index: int, is_reference: bool) -> list[Piece] | None:
        """None if no tag touches the word."""
        line, word = " ".join(words), words[index]
        if not BRACKET.search(line):
            return None
        begin = sum(map(len, words[:index])) + index
        tags = [tag for tag in find_tags(line) if tag.start < begin + len(word) and tag.stop > begin]
        pieces, at = [], 0
        for tag in tags:
            start = max(tag.start - begin, 0)
            pieces += self._part(word, at, start)
            if tag.is_unintelligible and is_reference and tag.start >= begin:
                pieces.append((UNINTELLIGIBLE, start))
            at = tag.stop - begin
        return pieces + self._part(word, at, len(word)) if tags else None

    def _part(self, word: str, start: int, stop: int) -> list[Piece]:
        return [(token, start + at) for token, at in self._pieces_of(word[start:stop])] if start < stop else []

    def _is_broken_off(self, word: str) -> bool:
        return "false_starts" in self._active and _BROKEN_OFF.search(word[-3:]) is not None

    def _is_suspended(self, words: Sequence[str], index: int) -> bool:
        """Whether the hyphen leads on to a later word: "Ein- und Ausgang", "non- recurring"."""
        following, word = " ".join(words[index + 1 : index + 4]).lower(), words[index].rstrip("-‐‑,.")
        if following[:1].isdigit() and word.isupper():  # a code: "ADX- 629"
            return True
        is_prefix = word.lower() in self._prefixes and bool(following) and not following.startswith(word.lower())
        return is_prefix or self._after_suspended.match(following) is not None

    def _is_range(self, words: Sequence[str], index: int) -> bool:
        before, after = "".join(words[max(index - 2, 0) : index]), "".join(words[index + 1 : index + 2])
        return bool(re.search(r"\d\D{0,3}$", before) and re.match(r"\W?\d", after))


def _is_quoted(words: Sequence[str], index: int) -> bool:
    for back, word in enumerate(reversed(words[: index + 1])):
        if back and _CLOSES_QUOTE.search(word):
            break
        if _OPENS_QUOTE.match(word):
            return True
    return False


def _folded(kept: list[Piece], whole: list[Piece]) -> Folded:
    if not kept:
        return Folded((), ())
    tokens, starts = zip(*kept, strict=True)
    # A word's first token shows the quote or bracket that opens it.
    return Folded(tokens, (0, *starts[1:]) if whole and kept[0][1] == whole[0][1] else starts)
