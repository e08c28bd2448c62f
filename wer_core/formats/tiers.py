"""The speech in the tiers of an annotation file: speakers' tiers merge by time, and other layers add no words."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from propcache.api import cached_property

from wer_core.formats import sounds, speakers
from wer_core.formats.pieces import TOKEN, Piece, in_time_order, phrases_of, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.problems import InputError
from wer_core.rules import LANGUAGE_NAMES, is_unspaced


def _names(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_\d])(?:{words})(?![^\W_\d])")


# Short codes count only in their usual case, as a speaker's initials may spell them too.
_SPEECH = _names(
    r"(?i:words?|ortho?\w*|transcri\w+|transkri\w+|text|utt\w*|sentences?|speech|phrases?|spch|wort|wörter)|ORT|txt?"
)
_NO_SPEECH = _names(
    r"(?i:phones?|phone[mt]\w+|phon|phn|syll\w*|translat\w+|transl|übersetzung|traduzione|перевод|翻译|gloss\w*|morph\w*"
    r"|lemmas?|comments?|kommentar\w*|notes?|noises?|events?|gestures?|gaze|tones?|topics?|emotions?|ipa)"
    r"|MAU|KAN|MAS|POS|pos|ft[a-z]?|gls|ref|segnum|(?:mb|ge|ps|nt)(?=@)"
)
_LABELS = frozenset({"speaker", "speakers", "language", "id", *map(str.lower, LANGUAGE_NAMES.values())})
_SILENCE = frozenset({"", "sil", "sp", "<sil>", "<eps>", "<p:>", "<p>", "{sl}", "_", "#", "silent", "sounding"})
_MOST = 0.8
_PHONE_SECONDS = 0.13  # most phones are shorter, and most words longer


@dataclass(frozen=True, eq=False)
class Tier:
    name: str
    intervals: Sequence[Piece]
    speaker: str = ""
    kind: str = ""  # ELAN's linguistic type
    parent: str = ""

    @cached_property
    def filled(self) -> list[Piece]:
        found = (item._replace(text=" ".join(item.text.split())) for item in self.intervals)
        return in_time_order([item for item in found if item.text not in _SILENCE])

    @cached_property
    def _starts(self) -> list[float]:
        return [item.start for item in self.filled]

    def around(self, other: Piece) -> Piece | None:
        """The interval that holds the middle of another."""
        middle = (other.start + other.end) / 2
        found = self.filled[bisect_right(self._starts, middle) - 1]
        return found if found.start <= middle <= found.end else None

    @property
    def rank(self) -> int:
        """How clearly its name says that it holds the speech."""
        is_label = self.name.lower() in _LABELS or self.name in LANGUAGE_NAMES
        return 2 * bool(_SPEECH.search(self.name)) + bool(_SPEECH.search(self.kind)) - is_label


def reading(kind: str, tiers: Sequence[Tier], stripped: Sequence[str] = ()) -> Reading:
    filled = [tier for tier in tiers if tier.filled]
    kept = [tier for tier in filled if not _holds_no_speech(tier)]
    if filled and not kept:
        raise InputError(f"none of its tiers holds words ({_listing(filled)}). Name the one that does “words”.")
    finer: list[Tier] = []
    for tier in sorted(kept, key=lambda tier: (-len(tier.filled), -kept.index(tier))):
        if _repeats(tier, [other for other in kept if other is not tier]):
            kept.remove(tier)
            finer.append(tier)
    kept = [tier for tier in kept if not any(_gives_way(tier, other) for other in kept if other.name == tier.parent)]
    kept = [tier for tier in kept if not any(_gives_way(tier, other) for other in kept if other is not tier)]
    phrases = [phrase for tier in kept for phrase in _phrases(tier, finer, is_alone=len(kept) == 1)]
    phrases, described = sounds.without_sounds(in_time_order(phrases))
    if others := [tier for tier in filled if tier not in kept]:
        stripped = [*stripped, f"Tiers that repeat or describe the speech: {_listing(others)}"]
    notes = (f"The speech is taken from the tier{'s' * (len(kept) > 1)} {_listing(kept)}.",) if len(filled) > 1 else ()
    return Reading(kind, speech(transcript(phrases)), stripped=(*stripped, *sounds.describe(described)), notes=notes)


def _holds_no_speech(tier: Tier) -> bool:
    if _NO_SPEECH.search(tier.name) or (_NO_SPEECH.search(tier.kind) and not _SPEECH.search(tier.name)):
        return True
    if tier.name.lower() in _LABELS and all(speakers.is_role(item.text) or len(item.text) <= 3 for item in tier.filled):
        return True
    are_short = all(len(item.text) <= 3 and not is_unspaced(item.text) for item in tier.filled)
    is_quick = median(item.end - item.start for item in tier.filled) < _PHONE_SECONDS
    return are_short and is_quick and len(tier.filled) > 3 and not _SPEECH.search(tier.name)


def _repeats(tier: Tier, others: Sequence[Tier]) -> bool:
    """Whether other tiers say the same at the same time, as an utterance does for its words."""
    others = [other for other in others if not (tier.speaker and other.speaker and tier.speaker != other.speaker)]
    repeated = {
        (index, outer)
        for index, item in enumerate(tier.filled)
        for other in others
        if (outer := other.around(item)) and _letters(item.text) in _letters(outer.text)
    }
    # A listener's "yeah" may also be a word of the speaker's, but is not most of them.
    said = sum(len(_letters(tier.filled[index].text)) for index, _ in repeated)
    is_whole = said >= sum(len(_letters(outer.text)) for outer in {outer for _, outer in repeated}) / 2
    return is_whole and len({index for index, _ in repeated}) >= _MOST * len(tier.filled)


def _gives_way(tier: Tier, other: Tier) -> bool:
    """Two tiers over the same stretches are one speech and its translation or analysis, not two speakers."""
    if tier.speaker and other.speaker and tier.speaker != other.speaker:
        return False
    if not (other.name == tier.parent or tier.name == other.parent or _is_layer(tier, other) or _is_layer(other, tier)):
        return False
    own, rival = ((a.rank, b.parent == a.name, b.name.startswith(a.name)) for a, b in ((tier, other), (other, tier)))
    if own == rival:
        raise InputError(
            f"the tiers “{tier.name}” and “{other.name}” cover the same speech in other words. Add “words” to the "
            "name of the spoken one, and “translation” or “notes” to the other's."
        )
    return own < rival


def _is_layer(tier: Tier, other: Tier) -> bool:
    inside = [(item, outer) for item in tier.filled if (outer := other.around(item))]
    if len(inside) < _MOST * len(tier.filled):
        return False
    coinciding = sum(abs(item.start - outer.start) + abs(item.end - outer.end) < 0.02 for item, outer in inside)
    shared = sum(min(item.end, outer.end) - max(item.start, outer.start) for item, outer in inside)
    longer = max(sum(item.end - item.start for item in either.filled) for either in (tier, other))
    return coinciding >= _MOST * len(tier.filled) or shared > 0.6 * longer


def _phrases(tier: Tier, finer: Sequence[Tier], is_alone: bool) -> list[Piece]:
    """A tier of single words is cut into phrases, so that overlapping sentences stay whole."""
    named = re.sub(r"^[\W_]+|[\W_]+$", "", _SPEECH.sub("", tier.name))
    speaker = tier.speaker or named or ("" if is_alone else tier.name)
    items = [item._replace(speaker=speaker) for item in tier.filled]
    if _is_of_words(tier):
        return phrases_of(items)
    words: dict[float, list[Piece]] = {}
    for layer in filter(_is_of_words, finer):
        if _repeats(layer, [tier]) and not words:
            for word in layer.filled:
                if outer := tier.around(word):
                    words.setdefault(outer.start, []).append(word)
    return [item._replace(words=words.get(item.start, ())) for item in items]


def _is_of_words(tier: Tier) -> bool:
    return all(" " not in item.text and len(TOKEN.findall(item.text)) <= 4 for item in tier.filled)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())


def _listing(tiers: Sequence[Tier]) -> str:
    return ", ".join(f"“{tier.name}”" for tier in tiers[:20])
