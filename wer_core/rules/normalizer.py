"""Both layers of the rules, for one language or one mix of languages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from propcache.api import cached_property

from wer_core.rules.catalog import PRESETS, RULES, WHISPER
from wer_core.rules.compounds import Compounds
from wer_core.rules.folding import Folder
from wer_core.rules.letters import Fold
from wer_core.rules.lexicon import lexicon
from wer_core.rules.matching import Match, Span, Window, choose, counted
from wer_core.rules.memo import memo
from wer_core.rules.numbers.equating import Numbers
from wer_core.rules.numbers.vocabulary import Vocabulary, has_written
from wer_core.rules.optional import find_optional
from wer_core.rules.ruleset import Rules
from wer_core.rules.spellings import Spellings
from wer_core.rules.splitting import MARKS, OPTIONAL, is_unspaced
from wer_core.rules.tables import Phrase, codes_of, language_table
from wer_core.rules.whisper import whisper_normalizer

_LETTER_FOLDS = frozenset({"case", "letters", "script"})
_EQUATING = frozenset(RULES) - _LETTER_FOLDS - {"punctuation", "repeats"}
_MARKS = {OPTIONAL + mark: mark for mark in MARKS}

Finder = Callable[[Window, tuple[Phrase, Phrase]], Iterator[Match]]


class Respelling(NamedTuple):
    """`hypothesis[start:stop]` becomes `tokens`, which may be none."""

    start: int
    stop: int
    tokens: Phrase
    rule: str


class Bearing:
    """How a token bears on the equivalences, as bits. Compounds are found by other means."""

    CANDIDATE = 1  # an equivalence may start from it
    NEEDS_NEIGHBOURS = 2  # and depend on any word beside it
    NUMBER = 4
    BESIDE_NUMBER = 8  # a unit, a month or a word such as "point"
    ANCHOR = 16  # digits or a word such as "phase", which bear on their neighbours even when they match
    NEEDS_NUMBER = 32  # an equivalence may start from it beside a number, as from "in" for inches


class _Reading(NamedTuple):
    """How one language of a mix looks at a window."""

    spell: Fold | None  # where the folds that are on leave tokens unlike the language's lists
    vocabulary: Vocabulary | None
    spellings: Spellings
    finders: list[Finder]


class Normalizer:
    def __init__(self, rules: Rules, language: str) -> None:
        self.rules, self.language = rules, language
        self._active = active = rules.active - {WHISPER}
        self._folder, self._known = Folder(active, language), lexicon(language) if active else lexicon("")
        self.fold, self.fold_in_context = self._folder.fold, self._folder.fold_in_context
        self.rewrite = whisper_normalizer(language) if WHISPER in rules.active else None
        self.equates = bool(active & _EQUATING or rules.variants)
        self.joins = bool(active & {"compounds", "abbreviations"})
        self.bearing = memo(self._bearing)

    def tokenize(self, text: str) -> Phrase:
        """The tokens of a phrase, without the optional ones."""
        words = (self.rewrite(text) if self.rewrite else text).split()
        folds = (self.fold(word) or self.fold_in_context(words, at, False) for at, word in enumerate(words))
        return counted(tuple(token for fold in folds for token in fold.tokens))

    @cached_property
    def ignored(self) -> frozenset[Phrase]:
        return frozenset(map(self.tokenize, self.rules.ignored)) - {()}

    def may_stutter(self, token: str) -> bool:
        """Whether the token twice in a row is a stutter. "No no", "five five" and "had had" are not."""
        if is_unspaced(token):  # 谢谢 is one word
            return False
        if len(token) == 1 and token not in "aiяи":  # a letter of a code or a spelled name
            return False
        return not (token in self._doubles or self._known.is_number(token) or self._known.is_negation(token))

    def equate(self, pairs: Iterable[tuple[Phrase, Phrase]]) -> list[Sequence[Respelling]]:
        """For each reference and hypothesis, where the latter spells the same speech another way, in order.

        Each step runs over all the pairs before the next one does, which is quicker than going pair by pair.
        """
        windows = list(starmap(Window, pairs))
        sides = list(map(_with_marks, windows))
        found: list[list[Match]] = [[] for _ in windows]
        for spell, _, _, finders in self._readings:
            spelt = [(tuple(map(spell, ours)), tuple(map(spell, theirs))) for ours, theirs in sides] if spell else sides
            for find in finders:
                for matches, more in zip(found, map(find, windows, spelt), strict=True):
                    matches += more
        for matches, window in zip(found, windows, strict=True):
            if window.has_optional:
                matches += find_optional(window, self._known, self._folder.possible_fillers)
        return list(map(_respellings, windows, found))

    def folds_between(self, written: str, other: str) -> list[str]:
        """The folds without which two written words would differ. `other` is "" for a word that was dropped."""
        folds = [name for name, rule in RULES.items() if rule.layer == "fold" and name in self._active]
        if self.tokenize(written) != self.tokenize(other):
            return ["ignored"] if not other and self.tokenize(written) in self.ignored else []
        without = {name: normalizer(self.rules.switch(name, False), self.language) for name in folds}
        return [name for name in folds if without[name].tokenize(written) != without[name].tokenize(other)]

    def _bearing(self, token: str) -> int:
        """The `Bearing` flags of a token, by which the core finds the windows worth a look."""
        if token[0] == OPTIONAL:
            return 0
        flags = 0
        for spell, vocabulary, spellings, _ in self._readings:
            spelt = spell(token) if spell else token
            if spellings.is_candidate(spelt):
                flags |= Bearing.NEEDS_NUMBER if spellings.needs_number(spelt) else Bearing.CANDIDATE
                flags |= Bearing.NEEDS_NEIGHBOURS * spellings.needs_neighbours(spelt)
            elif spelt in self._compounds.letters or (spelt != token and self._known.is_shared):
                flags |= Bearing.CANDIDATE
            if vocabulary and vocabulary.bears(spelt):
                flags |= Bearing.NUMBER if vocabulary.is_number(spelt) else Bearing.BESIDE_NUMBER
                flags |= Bearing.ANCHOR * vocabulary.is_label(spelt)
                if has_written((spelt,)) and spelt != "i":
                    flags |= Bearing.ANCHOR | Bearing.CANDIDATE | Bearing.NEEDS_NEIGHBOURS * vocabulary.needs_neighbours
        return flags

    @cached_property
    def _readings(self) -> list[_Reading]:
        active = self._active
        variants = [list(filter(None, map(self.tokenize, group))) for group in self.rules.variants]
        readings: list[_Reading] = []
        for vocabulary, own in lexicon(self.language).vocabularies:
            spell = own if active >= _LETTER_FOLDS else _chain(Folder(PRESETS["standard"], self.language).spell, own)
            spellings = Spellings(active, self.language, vocabulary.code, [])
            finders: list[Finder] = [spellings.find]
            if active & {"numbers", "units"}:
                tokenize = normalizer(Rules.of("verbatim"), vocabulary.code).tokenize
                finders.append(Numbers(active, vocabulary, tokenize).find)
            if own and (rule := "script" if vocabulary.code == "uz" else "letters") in active:
                finders.append(_same_spelling(own, rule))
            if self.joins and not readings:
                finders.append(self._compounds.find)
            readings.append(_Reading(spell and memo(spell), vocabulary, spellings, finders))
        if variants:
            spellings = Spellings(frozenset(), "", "", variants)
            readings.append(_Reading(None, None, spellings, [spellings.find]))
        return readings

    @cached_property
    def _compounds(self) -> Compounds:
        return Compounds(self._active, self.language)

    @cached_property
    def _doubles(self) -> frozenset[str]:
        return frozenset().union(*(language_table(code).words("doubles") for code in codes_of(self.language)))


def _with_marks(window: Window) -> tuple[Phrase, Phrase]:
    """Both sides, with optional marks as the languages' lists write them."""
    ours, theirs = window.reference, window.hypothesis
    if not window.has_optional:
        return ours, theirs
    return tuple(map(_MARKS.get, ours, ours)), tuple(map(_MARKS.get, theirs, theirs))


def _respellings(window: Window, matches: list[Match]) -> Sequence[Respelling]:
    respellings = []
    for _, _, c, d, tokens, rule, _ in choose(window, matches) if matches else ():
        if (new := tokens() if callable(tokens) else tokens) != window.heard(c, d):
            respellings.append(Respelling(c, d, new, rule))
    return respellings or ()


def _chain(first: Fold, then: Fold | None) -> Fold:
    return (lambda token: then(first(token)) or token) if then else lambda token: first(token) or token


def _same_spelling(spell: Fold, rule: str) -> Finder:
    """What would be a fold, were the languages not mixed. Latin letters never equate two Cyrillic words."""

    def find(window: Window, _: tuple[Phrase, Phrase]) -> Iterator[Match]:
        places: dict[str, list[Span]] = {}
        for c, token in enumerate(window.hypothesis):
            places.setdefault(spell(token), []).append((c, c + 1))
        for a, token in enumerate(window.reference):
            for c, d in window.near(a, True, places.get(spell(token), [])):
                other = window.hypothesis[c]
                if other != token and (rule != "script" or other.isascii() != token.isascii()):
                    yield window.equal((a, a + 1), (c, d), True, rule)

    return find


@lru_cache(maxsize=64)
def normalizer(rules: Rules, language: str) -> Normalizer:
    """`language` is a code, several such as "uz,ru", or "" for only the rules that hold in every language."""
    return Normalizer(rules, language)
