"""Character errors, on the normalized text."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from wer_core.counts import CharacterCounts
from wer_core.levenshtein import Symbols, distances
from wer_core.tokens import Tokens

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_unspaced = regex.compile(f"[{_UNSPACED}]")
_SPACE = pa.scalar(" ", pa.large_string())


def is_unspaced(token: str) -> bool:
    """Whether a token is of a script that is written without spaces, and so is counted by character."""
    return not token.isascii() and _unspaced.match(token) is not None


def raw_text(tokens: Tokens) -> list[str]:
    """Each row in NFC with single spaces. Unlike tokens, it keeps the spaces in unspaced scripts."""
    return [" ".join(unicodedata.normalize("NFC", text or "").split()) for text in tokens.source.texts.to_pylist()]


def normalized_text(tokens: Tokens) -> list[str]:
    rows = pa.LargeListArray.from_arrays(tokens.offsets, tokens.vocabulary.arrow().take(tokens.codes))
    texts = pc.binary_join(rows, _SPACE)
    if tokens.vocabulary.table(is_unspaced, bool).any():
        texts = pc.replace_substring_regex(texts, f" ?([{_UNSPACED}]) ?", r"\1")
    return list(texts.to_pylist())


def count_characters(references: list[str], hypotheses: list[str], graphemes: bool, spaces: bool) -> CharacterCounts:
    def cut(texts: list[str]) -> Sequence[Symbols]:
        texts = texts if spaces else [text.replace(" ", "") for text in texts]
        return [regex.findall(r"\X", text) for text in texts] if graphemes else texts

    wanted = cut(references)
    lengths = np.fromiter(map(len, wanted), np.int64, len(wanted))
    # The hint starts the search in a narrow band, which widens as needed.
    hint = max(int(lengths.mean()) // 10, 64) if len(lengths) else None
    return CharacterCounts(distances(wanted, cut(hypotheses), score_hint=hint), lengths)
