"""The entities that a reference tags itself, as Rev's .nlp files do."""

from __future__ import annotations

from collections.abc import Collection

import numpy as np
import pandas as pd

from wer_core.align.tokens import Tokens
from wer_core.analysis.words.phrases import Matches
from wer_core.analysis.words.plain import Words

NAME_CLASSES = frozenset({"PERSON", "ORG", "GPE", "LOC", "FAC", "PRODUCT", "NORP", "EVENT", "LAW", "WORK_OF_ART"})
AMOUNT_CLASSES = frozenset({"MONEY"})
NUMBER_CLASSES = frozenset({"CARDINAL", "ORDINAL", "PERCENT", "QUANTITY", "RANGE", "YEAR"})


class Tags:
    """The tags of one reference."""

    def __init__(self, tokens: Tokens, words: Words) -> None:
        self._tokens, self._words = tokens, words
        self._written = set[str]().union(*(item.words.tags for item in tokens.source.details.values() if item.words))

    def entities(self, classes: Collection[str]) -> Matches:
        """The runs of plain words that share a tag of these classes, labelled with their rows."""
        everything = ",".join(self._written)
        is_used = any(f":{name}" in everything for name in classes)
        slots, distinct = pd.factorize(self._tokens.detail("tags") if is_used else np.zeros(0, object))
        ids: dict[str, int] = {}
        firsts = (next((tag for tag in tags.split(",") if tag.partition(":")[2] in classes), "") for tags in distinct)
        entity = np.array([ids.setdefault(tag, len(ids)) if tag else -1 for tag in firsts], np.int64)[slots]
        at = (entity >= 0).nonzero()[0]
        rows = self._tokens.rows_of(at)
        is_first = (
            (np.diff(entity[at], prepend=-1) != 0) | (np.diff(at, prepend=-2) > 1) | (np.diff(rows, prepend=-1) > 0)
        )
        start, stop = at[is_first], at[np.roll(is_first, -1)] + 1
        found = Matches(self._words.from_tokens(start), self._words.from_tokens(stop), rows[is_first])
        return found.pick(found.stop > found.start)
