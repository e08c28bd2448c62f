import random

import numpy as np
import pytest

from wer_core import evaluate


@pytest.mark.parametrize(("rows", "batch"), [(1, 10**6), (300, 10**6), (300, 100)])
@pytest.mark.parametrize("alphabet", ["", " ", "ab ", "aя  \t\n\u00a0\u3000\x1c\x85\u2028\u200b"])
def test_words_and_their_places_are_those_of_str_split(rows, batch, alphabet, monkeypatch):
    monkeypatch.setattr("wer_core.align.words.BATCH", batch)
    rng = random.Random(batch)
    texts = ["".join(rng.choices(alphabet or [""], k=rng.randrange(12) if rows > 1 else 100)) for _ in range(rows)]
    results = evaluate(dict(enumerate(texts)), {"a": {}}, rules="none", language="en")
    tokens = results.alignments["a"].reference
    words = [word for text in texts for word in text.split()]
    assert tokens.lengths.tolist() == [len(text.split()) for text in texts]
    assert list(tokens.words(0, len(tokens))) == words
    assert tokens.written(np.arange(len(tokens))) == words
