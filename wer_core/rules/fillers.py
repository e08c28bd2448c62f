"""Hesitations, and the words that only look like them."""

import re
from collections.abc import Callable, Sequence

from wer_core.rules.lexicon import lexicon
from wer_core.rules.splitting import OPTIONAL, Piece, is_unspaced
from wer_core.rules.tables import Table, any_pattern, expand

_PAUSE = frozenset("，,、…。.！!？?—-")


class Fillers:
    def __init__(self, language: str, tables: Sequence[Table], all_tables: Sequence[Table]) -> None:
        """`tables` is empty when fillers count. Answers such as "uh-huh" are one word either way."""
        self._language = language
        fillers = [table.table("fillers") for table in tables]
        # In mixed speech, a word of one language is no filler of another.
        words, sure, possible = (
            frozenset().union(*(table.words(key) for table in fillers)) for key in ("words", "sure", "possible")
        )
        self._inside = re.compile("|".join(word for table in fillers for word in table.words("inside")) or "(?!)")
        self._meaningful = any_pattern(fillers, "meaningful")
        self.possible = possible - words
        self.sure = sure - words
        self._answers = {
            spelling: answer
            for table in all_tables
            for answer, spellings in table.table("fillers").texts("answers").items()
            for spelling in expand(spellings)
        }
        self._answers |= dict.fromkeys((word for table in fillers for word in table.words("drawn_out")), "")
        halves = {spelling.split()[-1] for spelling in self._answers if " " in spelling and fillers}
        self.doubtful = (
            self.possible
            | halves
            | set(filter(str.isalpha, self._answers))
            | {word[0] for table in fillers for word in table.words("inside")}
        )
        self._of_interest = self.doubtful | self.sure

    def hyphenated(self, text: str) -> list[Piece] | None:
        """A yes or a no made of fillers, such as "uh-uh", is one token. A drawn-out "э-э" is none."""
        answer = self._answers.get(text.strip('.,!?"…'))
        return None if answer is None else [(answer, 0)] * bool(answer)

    def resolve(
        self, pieces: list[Piece], words: Sequence[str], index: int, pieces_of: Callable[[str], list[Piece]]
    ) -> list[Piece]:
        """Drop a word's fillers. One that may be a word too becomes optional, unless its context shows it is one."""
        if len(pieces) == 1 and pieces[0][0].lower() not in self._of_interest:
            return pieces
        word = words[index]
        kept: list[Piece] = []
        before = pieces_of(words[index - 1])[-1:] if index else []
        previous = before[0][0] if before else ""
        for token, start in pieces:
            plain = token.lower()
            if (answer := self._answers.get(f"{previous} {plain}")) and not start and words[index - 1][-1].isalpha():
                kept.append((answer, start))
            elif plain in self.possible and not self._is_word(plain, previous, start, words, index):
                kept.append((OPTIONAL + token, start))
            elif plain not in self.sure or self._inside.match(word, start):
                kept.append((token, start))
            previous = plain
        return kept

    def _is_word(self, token: str, previous: str, start: int, words: Sequence[str], index: int) -> bool:
        word = words[index]
        left = word[:start] or "".join(words[max(index - 1, 0) : index])
        if is_unspaced(token):  # any other character beside it may make a word with it
            right = word[start + 1 : start + 2]
            return right not in _PAUSE or (bool(left) and left[-1] not in _PAUSE)
        known = lexicon(self._language)
        if known.unit(token) and left[-1:] not in _PAUSE and known.expects_unit(previous):
            return True
        around = " ".join(words[max(index - 1, 0) : index + 2]).lower()
        if self._meaningful.match(around):
            return True
        written = word[start : start + len(token)]
        return len(token) > 1 and written.isupper() and not "".join(words).isupper()
