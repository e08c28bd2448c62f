"""Telling a speaker's label before a colon from ordinary speech, which has colons too."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from wer_core.rules import is_unspaced

_ROLE = re.compile(
    r"(?:(?:unknown|unidentified|male|female) )?"
    r"(?:speaker|spk|sprecher(?:in)?|parlante|oratore|спикер|говорящий|диктор|so.zlovchi|说话人|說話人|发言人|講者)"
    r"(?:[ _#-]*(?:\d+|[a-z]\b))?"
    r"|(?:s|ch|channel|guest|participant|person)[ _-]?\d+"
    r"|(?:agent|operator|customer|caller|client|interviewer|interviewee|respondent|moderator|host|narrator|doctor"
    r"|kunde|kundin|arzt|ärztin|operatore|cliente|оператор|клиент|абонент|врач"
    r"|mijoz|客服|客户|客戶|医生|醫生)(?: ?\d+)?",
    re.IGNORECASE,
)
# Words that open a sentence and are followed by a colon or a time, but name nobody.
_OPENERS = re.compile(
    "note|warning|caution|attention|important|remember|example|reminder|question|answer|problem|result|update|step"
    "|chapter|part|tip|rule|first|second|third|finally|so|well|okay|ok|yes|no|look|listen|please|summary|conclusion"
    "|the|it|this|that|i|we|he|she|they|you|at|by|from|until|till|around|about|before|after|since|and|but|or"
    "|achtung|hinweis|beispiel|frage|um|ab|bis|gegen|nota|attenzione|esempio|alle|внимание|например|вопрос|итак|в|до"
    # The headings of a dictated letter.
    r"|date|subject|history|findings?|diagnos\w+|impression|assessment|plan|medications?|allergies|examination|dose"
    "|datum|betreff|anamnes[ei]|befunde?|therapie|medikation|procedere|beurteilung|terapia|диагноз|жалобы|лечение|诊断",
    re.IGNORECASE,
)
_PARTICLES = frozenset({"van", "von", "de", "der", "den", "di", "da", "del", "la", "al", "bin", "-", "|", "&"})
_LABEL = re.compile(
    r"(?:>>|[-–—])?\s*(?:\[(?P<boxed>[^\]\n]{1,40})\](?P<colon>:)?|\((?P<round>speaker [\d?])\)"
    r"|(?P<name>[^\s:：\[<(][^:：\t\n]{0,59}?) ?(?::(?=\s|$)|：|(?P<tab>\t)))\s*",
    re.IGNORECASE,
)


def is_role(name: str) -> bool:
    """Such as "Speaker 2", "SPEAKER_00" or "Agent": a label even if it appears once."""
    return bool(_ROLE.fullmatch(name))


def is_name(name: str) -> bool:
    words = re.sub(r"\(.*\)", "", name).split()
    if not 0 < len(words) <= 5 or _OPENERS.fullmatch(words[0].strip(",")) or re.search(r"[?!\"“«，。]", name):
        return is_role(name)
    if not words[0][0].isalpha():
        return False
    if is_unspaced(name):  # Chinese has neither capitals nor spaces
        return len(name) <= 5
    return is_role(name) or all(not word[0].islower() or word in _PARTICLES for word in words)


def split_labels(lines: Sequence[str], is_timed: bool = False) -> list[tuple[str, str]]:
    """Each line as its speaker, which is empty where it names none, and its speech."""
    found = [_label(line) for line in lines]
    counts = Counter(name for name, _ in found if name)
    accepted = _speakers(counts, len(lines), found[0][0] if found else "", is_timed)
    return [pair if pair[0] in accepted else ("", line) for pair, line in zip(found, lines, strict=True)]


def split_known(line: str, known: set[str]) -> tuple[str, str]:
    """For a line inside a cue, where only a speaker who is already known, or a role, can start a turn."""
    name, said = _label(line)
    return (name, said) if name in known or (known and (is_role(name) or name.isupper())) else ("", line)


def _label(line: str) -> tuple[str, str]:
    match = _LABEL.match(line)
    if not match:
        return "", line
    name = (match["boxed"] or match["round"] or match["name"]).strip()
    is_marked = not (match["tab"] or (match["boxed"] and not match["colon"]))  # "[Music]" is no speaker
    if is_marked or is_role(name) or (match["tab"] and name.replace(" ", "").isalpha() and is_name(name)):
        return name, line[match.end() :]
    return "", line


def _speakers(counts: Counter[str], lines: int, opening: str, is_timed: bool) -> set[str]:
    roles = {name for name in counts if is_role(name) or name.lower() == "speaker ?"}
    names = {name for name in counts if is_name(name)} | roles
    recurring = {name for name in names if counts[name] > 1}
    if counts.total() == lines > 1 and (max(counts.values()) > 1 or roles or names == set(counts)):
        # Every line has one, as in Zoom's files, where a name can be anything.
        return names | {name for name in counts if len(name.split()) <= 4 and not _OPENERS.fullmatch(name.split()[0])}
    if opening in roles or opening in recurring or len(recurring) > 1 or (opening in names and recurring):
        return names
    # In timed text a label may appear only when the speaker changes, and so just once.
    if is_timed and opening in names and (len(names) > 1 or " " in opening or opening.isupper()):
        return names
    return {name for name in roles if counts[name] > 1 or not name.isalpha()}
