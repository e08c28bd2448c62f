"""Number words in a language with no table of them: spell the other side's digits, and look for that."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product

from wer_core.rules.numbers.keys import NUMBER, Reading
from wer_core.rules.numbers.reading import read
from wer_core.rules.numbers.speller import spell
from wer_core.rules.numbers.vocabulary import Vocabulary
from wer_core.rules.tables import Phrase, language_table


def with_spelled(
    tokens: Phrase,
    own: Sequence[Reading],
    others: Sequence[Reading],
    vocabulary: Vocabulary,
    tokenize: Callable[[str], Phrase],
) -> tuple[Reading, ...]:
    """`own` readings, and those of the words that spell a number among `others`."""

    def find(key: str) -> set[Reading]:
        spellings = ("".join(tokenize(text)) for text in spell(key, vocabulary.code))
        return {(start, stop, key, True) for letters in spellings for start, stop in _occurrences(letters, tokens)}

    # The library reads decimals wrongly in some languages.
    spellable = NUMBER if language_table(vocabulary.code).flag("spells_decimals") else r"-?\d+"
    keys = {key for _, _, key, is_spoken in others if not is_spoken and re.fullmatch(spellable, key)}
    numbers = set[Reading]().union(*map(find, keys))
    # "Vingt-cinq" is one number, and so not "20 5".
    for first, second in product([number for number in numbers if number[2].isdecimal()], repeat=2):
        (start, end, high, _), (following, stop, low, _) = first, second
        total = str(int(high) + int(low))
        if end == following and (start, stop, total, True) in find(total):
            numbers -= {first, second}
    found = {*own, *numbers}
    for start, stop, key, _ in numbers:
        # With digits in the words' place, any amount around them is read too.
        digits = key.replace(".", vocabulary.decimal_mark or ".")
        for first_token, last, whole, _ in read((*tokens[:start], digits, *tokens[stop:]), vocabulary):
            if first_token <= start < last and whole.startswith(key + " "):
                found.add((first_token, last + stop - start - 1, whole, True))
    return tuple(sorted(found))


def _occurrences(letters: str, tokens: Phrase) -> Iterator[tuple[int, int]]:
    """The runs of tokens that spell these letters, however they are spaced."""
    for start, joined in enumerate(tokens):
        stop = start + 1
        while stop < len(tokens) and letters.startswith(joined + tokens[stop]):
            joined, stop = joined + tokens[stop], stop + 1
        if joined == letters:
            yield start, stop
