"""What an optional token may stand against: a false start, a possible filler, or speech that nobody made out."""

from collections.abc import Iterator

from wer_core.rules.folding import UNINTELLIGIBLE
from wer_core.rules.lexicon import Lexicon
from wer_core.rules.matching import ABSORBED, Match, Window
from wer_core.rules.splitting import OPTIONAL

MOST_GUESSED = 5  # words that one <inaudible> excuses
REACH = 6  # tokens, around where the other side would be if both went at the same pace


def find_optional(window: Window, known: Lexicon, fillers: frozenset[str]) -> Iterator[Match]:
    reference, hypothesis = window.reference, window.hypothesis
    for a, token in enumerate(reference):
        if token == UNINTELLIGIBLE:
            for c in _around(a, len(reference), len(hypothesis)):
                for d in range(c + 1, min(c + MOST_GUESSED, len(hypothesis)) + 1):
                    yield a, a + 1, c, d, (), "tags", ABSORBED * (d - c)
        elif token[0] == OPTIONAL and token[1].isalpha():
            word = token[1:]
            for c in _around(a, len(reference), len(hypothesis)):
                heard = hypothesis[c]
                if heard[0] == word[0] and (heard == word or (word not in fillers and _could_be(word, heard, known))):
                    yield a, a + 1, c, c + 1, (), "fillers" if word in fillers else "false_starts", ABSORBED
    for c, token in enumerate(hypothesis):
        if token[0] == OPTIONAL and (word := token[1:]) in reference:
            rule = "fillers" if word in fillers else "false_starts"
            starts = _around(c, len(hypothesis), len(reference))
            yield from ((a, a + 1, c, c + 1, (word,), rule, ABSORBED) for a in starts if reference[a] == word)


def _could_be(fragment: str, heard: str, known: Lexicon) -> bool:
    """A vendor may complete "sh-" to "she", but not "no-" to "not" or "f-" to "five"."""
    is_alike = heard.startswith(fragment[:2]) or fragment.startswith(heard)
    return is_alike and not known.is_negation(heard) and not known.is_number(heard)


def _around(at: int, size: int, other_size: int) -> range:
    middle, reach = at * other_size // size, REACH + min(abs(size - other_size), 2 * REACH)
    return range(max(middle - reach, 0), min(middle + reach + 1, other_size))
