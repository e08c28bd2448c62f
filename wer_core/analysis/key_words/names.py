"""Which words of the reference are names, and how that is known."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from wer_core.align.tokens import Tokens
from wer_core.analysis.key_words.mentions import marks
from wer_core.analysis.key_words.tags import NAME_CLASSES, Tags
from wer_core.analysis.key_words.terms import term_matches
from wer_core.analysis.wordlists import Phrase, Wordlist, wordlist
from wer_core.analysis.words.phrases import Matches, PhraseFinder, runs_of
from wer_core.analysis.words.plain import Glossary, Words, listed_languages, plain_words
from wer_core.analysis.words.writing import SENTENCE_ENDS, Writing
from wer_core.arrays import Flags, Ints, lengths_of, offsets_of, ranges
from wer_core.results import Results, remembered
from wer_core.wording import plural

MOST_CAPITALS = 0.8  # of a row's words; above this it is in capitals or title case, and they mark nothing


class Evidence(IntEnum):
    """The strongest comes last."""

    NONE = 0
    CUES = 1
    CAPITALS = 2
    TAGS = 3
    TERMS = 4


EVIDENCE_PHRASES = {
    Evidence.TERMS: "your list of terms",
    Evidence.TAGS: "the reference's entity tags",
    Evidence.CAPITALS: "capital letters in the reference",
    Evidence.CUES: "titles or a list of common names",
}


class _Cue(IntEnum):
    TITLE = 0
    HONORIFIC = 1
    NAME = 2


@remembered
def reference_tags(results: Results, reference: Tokens) -> Tags:
    return Tags(reference, plain_words(results).of(reference))


@remembered
def name_evidence(results: Results, reference: Tokens) -> Ints:
    """The `Evidence` that each plain word of a reference is part of a name, the user's terms aside."""
    glossary, words_of = plain_words(results)
    words = words_of(reference)
    evidence = _Guess(results, reference, words, glossary).evidence()
    tagged = reference_tags(results, reference).entities(NAME_CLASSES)
    rows = np.unique(tagged.label)
    evidence[ranges(words.offsets[rows], lengths_of(words.offsets)[rows])] = Evidence.NONE
    inside = tagged.positions
    evidence[inside[_may_be_name(results)[words.codes[inside]]]] = Evidence.TAGS
    return evidence


@remembered
def name_spans(results: Results, reference: Tokens) -> Matches:
    """Whole names, such as "Anna Berger", among a reference's plain words."""
    words, evidence = plain_words(results).of(reference), name_evidence(results, reference)
    ends = Writing(reference).followed_by(SENTENCE_ENDS + ",;，、")[words.to_tokens(np.arange(len(evidence)))]
    guessed = runs_of(words, (evidence != Evidence.NONE) & (evidence != Evidence.TAGS), ends)
    tagged, before = reference_tags(results, reference).entities(NAME_CLASSES), offsets_of(evidence > 0)
    return Matches.join(guessed, tagged.pick(before[tagged.stop] > before[tagged.start]))


@remembered
def name_sources(results: Results) -> str:
    """A sentence that says how names were recognized."""
    reference = results.reference
    evidence = name_evidence(results, reference).copy()
    evidence[term_matches(results, reference).positions] = Evidence.TERMS
    found = np.bincount(evidence, minlength=len(Evidence))
    used = [
        f"{phrase} ({plural(int(found[kind]), 'word')})" for kind, phrase in EVIDENCE_PHRASES.items() if found[kind]
    ]
    if not used:
        return "No names were recognized: the reference has no tags or telling capitals, and no listed term occurs."
    return f"Names were known from {' and from '.join(used)}."


@remembered
def _may_be_name(results: Results) -> Flags:
    glossary = plain_words(results).glossary
    flags = np.ones(len(glossary), bool)
    for language in glossary.languages:
        listed = wordlist(language)
        titles = (title[0] for title in listed.titles | listed.honorifics if len(title) == 1)
        never = (*listed.function_words, *listed.not_names, *titles)
        flags[[glossary[word, language] for word in never if (word, language) in glossary]] = False
    return flags


class _Guess:
    """Names in a reference without tags."""

    def __init__(self, results: Results, reference: Tokens, words: Words, glossary: Glossary) -> None:
        self._words, self._entries = words, list(glossary)
        writing, tokens = Writing(reference), words.to_tokens(np.arange(len(words.codes)))
        self._opens = writing.opens_sentence()[tokens]
        capital = writing.capitals()[tokens] > 0
        lengths = lengths_of(words.offsets)
        shares = lengths_of(offsets_of(capital)[words.offsets]) / np.maximum(lengths, 1)
        languages = listed_languages(results)
        marking = np.array([wordlist(code).capitals_mark_names for code in languages.codes])[languages.rows]
        self._telling = (marking & ((shares <= MOST_CAPITALS) | _mostly_cased(shares, lengths))).repeat(lengths)
        self._capital = capital
        found = marks(results, reference)
        self._possible = _may_be_name(results)[words.codes] & ~found.sure
        self._written_as_name = self._possible & (capital | (shares == 0).repeat(lengths))
        finder = PhraseFinder.of(glossary, _cues)
        cues = finder.find(words)
        self._cues = cues._replace(label=np.array(finder.labels, np.int64)[cues.label])

    def evidence(self) -> Ints:
        evidence = np.zeros(len(self._capital), np.int8)
        for positions in self._by_cues():
            evidence[positions] = Evidence.CUES
        evidence[self._by_capitals()] = Evidence.CAPITALS
        return evidence

    def _by_capitals(self) -> Ints:
        """A word that is capitalised inside sentences at least as often as not is a name, at their start too."""
        codes, size = self._words.codes, len(self._entries)
        candidates = (self._capital & self._telling & self._possible).nonzero()[0]
        inner = np.bincount(codes[candidates[~self._opens[candidates]]], minlength=size)
        lower = np.bincount(codes[~self._capital], minlength=size)
        is_name: Flags = inner >= np.maximum(lower, 1)
        return np.compress(is_name[codes[candidates]], candidates)

    def _by_cues(self) -> Iterator[Ints]:
        words, cues, plausible = self._words, self._cues, self._written_as_name
        known = cues.pick(cues.label == _Cue.NAME)
        yield known.pick(plausible[known.start]).positions
        capitals = (self._capital & self._possible).nonzero()[0]
        yield capitals[self._test(capitals, _has_name_shape)]

        named = known.start[self._test(known.start, _is_first_name) & plausible[known.start]]
        titled = cues.stop[cues.label == _Cue.TITLE] - 1
        honoured = cues.start[cues.label == _Cue.HONORIFIC]
        is_written_so = self._capital & self._possible
        for positions, step in (np.concatenate([named, titled]), 1), (honoured, -1):
            yield positions[words.neighbour(is_written_so, positions, step)] + step
        yield from self._unspaced(titled, honoured)

    def _unspaced(self, titled: Ints, honoured: Ints) -> Iterator[Ints]:
        """A Chinese name is a surname and up to two more characters."""
        words = self._words
        at = titled[words.neighbour(self._possible, titled, 1)] + 1
        at = at[self._test(at, _is_surname)]
        for _ in range(3):
            yield at
            at = at[words.neighbour(self._possible, at, 1)] + 1
        at = honoured
        for size in 1, 2, 3:
            at = at[words.neighbour(self._possible, at, -1)] - 1
            found = self._test(at, _is_surname)
            yield (at[found, None] + np.arange(size)).ravel()
            at = at[~found]

    def _test(self, positions: Ints, test: Callable[[str, Wordlist], bool]) -> Flags:
        codes, slots = np.unique(self._words.codes[positions], return_inverse=True)
        entries = map(self._entries.__getitem__, codes.tolist())
        return np.array([test(word, wordlist(language)) for word, language in entries], bool)[slots]


def _mostly_cased(shares: NDArray[np.float64], lengths: Ints) -> Flags:
    """A short row such as "Anna Berger" is all capitals by chance, if most other words are not."""
    return (lengths < 5) & bool(shares @ lengths <= MOST_CAPITALS * lengths.sum())


def _cues(language: str) -> Iterator[tuple[Phrase, _Cue]]:
    listed = wordlist(language)
    for cue, phrases in (_Cue.TITLE, listed.titles), (_Cue.HONORIFIC, listed.honorifics), (_Cue.NAME, listed.names):
        yield from ((phrase, cue) for phrase in phrases)


def _has_name_shape(word: str, listed: Wordlist) -> bool:
    return any(shape.fullmatch(word) for shape in listed.name_shapes)


def _is_first_name(word: str, listed: Wordlist) -> bool:
    return word in listed.first_names


def _is_surname(word: str, listed: Wordlist) -> bool:
    return word in listed.surnames
