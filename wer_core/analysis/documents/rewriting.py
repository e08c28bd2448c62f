"""Does a system's output look rewritten rather than transcribed?"""

from __future__ import annotations

import re
from collections import Counter

import numpy as np
import pyarrow.compute as pc
import regex
from rapidfuzz.distance import LCSseq

from wer_core.corpus import Corpus
from wer_core.rules import UNSPACED
from wer_core.transcript import Transcripts

SAMPLE = 5  # recordings
OPENING = 1200  # characters; a note shows what it is from its first lines
FEWEST_WORDS = 25  # in a reference; less is an utterance, which nobody summarizes

_WORD = regex.compile(rf"(?V1)[{UNSPACED}]|[\w--[{UNSPACED}]]+")
_LAYOUT = re.compile(r"^\s*(#+ |[*•] |\*\*|[^\n.]{3,40}:\s*$)", re.MULTILINE)


def rewritten(corpus: Corpus) -> list[str]:
    """The systems for which most of a sample looks rewritten. This needs no rules and no alignment."""
    lengths = np.asarray(pc.binary_length(corpus.reference.texts).fill_null(0))
    long_enough = (lengths >= 3 * FEWEST_WORDS).nonzero()[0]
    rows = long_enough[:: max(len(long_enough) // SAMPLE, 1)][:SAMPLE].tolist()
    texts = {row: corpus.reference.texts[row].as_py() for row in rows}
    said = {row: text for row, text in texts.items() if len(_words(text[:OPENING])) >= FEWEST_WORDS}
    return [name for name, side in corpus.systems.items() if _is_mostly_rewritten(said, side)]


def _is_mostly_rewritten(said: dict[int, str], side: Transcripts) -> bool:
    votes = [_looks_rewritten(source, text) for row, source in said.items() if (text := side.texts[row].as_py())]
    return sum(votes) > len(votes) / 2


def _looks_rewritten(source: str, text: str) -> bool:
    """Even a poor transcript follows the speech in length and order, and a cut-off one keeps its phrases."""
    said, written = _words(source[:OPENING]), _words(text[:OPENING])
    shared = (Counter(said) & Counter(written)).total()
    is_reordered = shared > 0.5 * len(written) and LCSseq.similarity(said, written) < 0.7 * shared
    if not (len(text) < 0.65 * len(source) or is_reordered or len(_LAYOUT.findall(text[:OPENING])) >= 2):
        return False
    said, phrases = _words(source), _phrases(written)
    known = set(_phrases(said))
    is_related = (Counter(said) & Counter(written)).total() >= 0.2 * len(written)  # not of another recording
    return is_related and len(phrases) >= 5 and sum(phrase in known for phrase in phrases) <= 0.4 * len(phrases)


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _phrases(words: list[str]) -> list[tuple[str, str, str]]:
    return list(zip(words, words[1:], words[2:], strict=False))
