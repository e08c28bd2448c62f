"""Telling a speaker's label from ordinary speech, which has colons, dashes and names too."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from wer_core.rules import is_unspaced

_ROLE = re.compile(
    r"(?:(?:unknown|unidentified|male|female) )?"
    r"(?:speaker|spk|sprecher(?:in)?|parlante|oratore|спикер|говорящий|диктор|so.zlovchi|说话人|說話人|发言人|講者)"
    r"(?:[ _#:-]*(?:\d+|[a-z]\b))?"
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
# The sides of an interview, which are labels only beside one another.
_INITIAL = re.compile(r"[A-ZА-Я]\d{0,2}|[问答問]")
_PARTY = re.compile(
    r"question|answer|frage|antwort|domanda|risposta|вопрос|ответ|savol|javob|patient(?:in)?|participant", re.I
)
# Capitalized words that fill a line of speech, or come before a dash in it.
_REPLIES = re.compile(
    r"yeah|yep|nope|right|sure|thanks?|hello|hi|hey|bye|goodbye|good|great|fine|sorry|exactly|correct|alright|maybe|oh|ah"
    r"|u+[hm]+|m+h?m+|hm+|wow|what|why|stop|next|start|play|help|cancel|one|two|three|four|five|\w+day|ja|nein|danke"
    r"|genau|hallo|gut|sì|grazie|ciao|да|нет|спасибо|хорошо|алло|ha|yo.q|rahmat|[好是对嗯谢你我不再].*",
    re.IGNORECASE,
)
_PARTICLES = frozenset({"van", "von", "de", "der", "den", "di", "da", "del", "la", "al", "bin", "-", "|", "&"})
_LABEL = re.compile(
    r"(?:>>|[-–—])?\s*(?:\[(?P<boxed>[^\]\n]{1,40})\](?P<colon>:)?|\((?P<round>speaker [\d?])\)"
    r"|(?P<name>[^\s:：\[<(][^:：\t\n]{0,59}?) ?(?::(?=\s|$)|：|(?P<tab>\t)))\s*",
    re.IGNORECASE,
)
# Marks that speech has after a name too: a dash, "Q.", a colon with no space, a numbered turn, and brackets.
_LOOSE = re.compile(
    r"(?P<name>[^\s:\d\[(<][^:\t]{0,39}?)(?:\s+--?\s+|\s?[–—]\s?|:(?=[^\W\d]))(?=\S)|(?P<letter>[QA])[.)]\s+"
    r"|\d+[.)]\s+(?P<numbered>[^:]{1,40}):\s+|[\[(<](?P<boxed>[^\])>]{1,30})[\])>]\s+"
)
_ALONE = re.compile(r"(?P<key>(?:SPEAKER:?|Speaker:|CHANNEL:) +)?(?P<name>[^\s:][^:\t]{0,39})")
_CODE = re.compile(r"[A-Za-z_]*\d+|UU")  # Speechmatics' speakers
_OPENING = 6  # lines, among which the first label stands

Labelled = list[tuple[str, str]]  # each line as its speaker, which is empty where it names none, and its speech


@lru_cache(maxsize=1024)
def is_role(name: str) -> bool:
    """Such as "Speaker 2", "SPEAKER_00" or "Agent": a label even if it appears once."""
    return bool(_ROLE.fullmatch(name.replace("\xa0", " ")))


def is_party(name: str) -> bool:
    """A role, or such as "Q", "I" or "Answer"."""
    return bool(_INITIAL.fullmatch(name) or _PARTY.fullmatch(name)) or is_role(name)


@lru_cache(maxsize=1024)
def is_name(name: str) -> bool:
    words = re.sub(r"\(.*\)", "", name).split()
    if not 0 < len(words) <= 5 or _OPENERS.fullmatch(words[0].strip(",")) or re.search(r"[?!\"“«，。]", name):
        return is_role(name)
    if not words[0][0].isalpha():
        return False
    if is_unspaced(name):  # Chinese has neither capitals nor spaces
        return len(name) <= 5
    return is_role(name) or all(not word[0].islower() or word in _PARTICLES for word in words)


def is_person(name: str) -> bool:
    """A name that is credible with no colon after it."""
    if (
        not is_name(name)
        or name.endswith((".", ",", "…", "！", "？"))
        or _REPLIES.fullmatch(name.split()[0].strip(","))
    ):
        return is_role(name)
    return is_role(name) or not any(map(str.isdigit, name))


def describe(names: Iterable[str]) -> list[str]:
    """For `Reading.stripped`."""
    distinct = list(dict.fromkeys(filter(None, names)))
    return [f"Speaker labels: {', '.join(distinct[:10])}"] if distinct else []


def may_open(lines: Sequence[str]) -> bool:
    """Whether a label that needs no colon could stand at the top."""
    return any(map(_LOOSE.match, lines[:_OPENING])) or (len(lines) > 1 and any(map(_name_alone, lines[:3])))


def split_typed(lines: Sequence[str], is_timed: bool, is_export: bool) -> Labelled:
    """By the kind of label that most lines have: on a line of its own, before a colon, or before another mark."""
    readings = (_split_alone(lines, is_export), _split_colons(lines, is_timed), _split_loose(lines))
    best = max(readings, key=lambda labelled: (sum(bool(name) for name, _ in labelled), len(labelled)))
    roles = {name for name, _ in best if name and is_role(name)}
    if not roles:
        return best
    # Typists slip from one mark to another.
    return [loose if not name and (loose := _loose_label(said))[0] in roles else (name, said) for name, said in best]


def split_headings(headings: Sequence[str]) -> Labelled:
    """Headings name speakers if one is a role, or comes back."""
    names = [name if is_person(name := heading.rstrip(":")) else "" for heading in headings]
    counts = Counter(filter(None, names))
    are_speakers = any(count > 1 or is_role(name) for name, count in counts.items())
    return [(name if are_speakers else "", "") for name in names]


def possible_names(lines: Sequence[str]) -> list[int]:
    """The indexes of full names that head other lines from the top but never come back, as places might too."""
    found = [index for index, (name, _) in enumerate(_alone(lines)[0]) if " " in name]
    is_list = any(is_person(lines[index + 1]) or "- " in lines[index] for index in found)  # or a stammer
    return found if len(found) > 1 and found[0] == 0 and not is_list else []


def split_labels(lines: Sequence[str], is_timed: bool = False, has_parties: bool = True) -> Labelled:
    """By labels before a colon or in brackets. In a summary or a letter, "Question:" is a heading and no party."""
    found = [label(line) for line in lines]
    counts = Counter(name for name, _ in found if name)
    accepted = _speakers(counts, len(lines), found[0][0] if found else "", is_timed, has_parties)
    return [pair if pair[0] in accepted else ("", line) for pair, line in zip(found, lines, strict=True)]


def with_colons(lines: Sequence[str]) -> list[str]:
    """A numbered speaker on a line of its own needs no colon."""
    return [f"{line}:" if line[-1:].isdigit() and len(line) < 40 and is_role(line) else line for line in lines]


def split_known(line: str, known: set[str]) -> tuple[str, str]:
    """For a line inside a cue, where only a speaker who is already known, or a role, can start a turn."""
    name, said = label(line)
    return (name, said) if name in known or (known and (is_role(name) or name.isupper())) else ("", line)


def label(line: str) -> tuple[str, str]:
    """What could be a label, whatever it says, and the rest of the line."""
    match = _LABEL.match(line) if ":" in line or "：" in line or "\t" in line or "[" in line or "(" in line else None
    if not match:
        return "", line
    name = (match["boxed"] or match["round"] or match["name"]).strip()
    is_marked = not (match["tab"] or (match["boxed"] and not match["colon"]))  # "[Music]" is no speaker
    if is_marked or is_role(name) or (match["tab"] and name.replace(" ", "").isalpha() and is_name(name)):
        return name, line[match.end() :]
    return "", line


def _speakers(counts: Counter[str], lines: int, opening: str, is_timed: bool, has_parties: bool) -> set[str]:
    roles = {name for name in counts if is_role(name) or name.lower() == "speaker ?"}
    names = {name for name in counts if is_name(name)} | roles
    if has_parties and len(counts) > 1:
        worded = set(filter(_PARTY.fullmatch, counts))
        names |= set(filter(_INITIAL.fullmatch, counts)) | (
            worded if any(counts[name] > 1 for name in worded) else set()
        )
    recurring = {name for name in names if counts[name] > 1}
    if counts.total() == lines > 1 and (max(counts.values()) > 1 or roles or names == set(counts)):
        # Every line has one, as in Zoom's files, where a name can be anything.
        return names | _user_names(counts, words=4)
    if names and counts.total() > lines * 2 / 3:  # nearly every line has one
        is_long = lines >= 10 and counts.total() >= 0.9 * lines
        names |= {name for name in _user_names(counts, words=2) if counts[name] > 1 or is_long}
        recurring = {name for name in names if counts[name] > 1}
    if {"Q", "A"} <= names and opening == "Q":
        return names
    if opening in roles or opening in recurring or len(recurring) > 1 or (opening in names and recurring):
        return names
    # In timed text a label may appear only when the speaker changes, and so just once.
    if is_timed and opening in names and (len(names) > 1 or " " in opening or opening.isupper()):
        return names
    return {name for name in roles if counts[name] > 1 or not name.isalpha()}


def _user_names(counts: Counter[str], words: int) -> set[str]:
    return {name for name in counts if len(name.split()) <= words and not _OPENERS.fullmatch(name.split()[0])}


def _split_colons(lines: Sequence[str], is_timed: bool) -> Labelled:
    """As `split_labels`, but a few lines may come before the first label."""
    names = [label(line)[0] for line in lines[:_OPENING]]
    if top := next((index for index, name in enumerate(names) if name and (is_party(name) or is_name(name))), 0):
        labelled = split_labels(with_colons(lines[top:]), is_timed)
        counts = Counter(name for name, _ in labelled if name)
        if counts.total() > len(counts) > 1 or sum(is_party(name) or " " in name for name in counts) > 1:
            return [("", line) for line in lines[:top]] + labelled
    return split_labels(with_colons(lines), is_timed)


def _split_loose(lines: Sequence[str]) -> Labelled:
    """By a mark that speech has too, so two speakers must take turns, from the top."""
    if not any(map(_LOOSE.match, lines[:_OPENING])):
        return []
    found = [_loose_label(line) for line in lines]
    counts = Counter(name for name, _ in found if name)
    sure = {name for name in counts if counts[name] > 1 or is_role(name) or (name in ("Q", "A") and "Q" in counts)}
    if sure and counts.total() == len(lines):
        sure = set(counts)
    sure |= {name for name in counts if " " in name and len(sure) > 1}
    is_numbered = any(is_role(name) and name[-1].isdigit() for name in sure)
    starts_high = any(name in sure for name, _ in found[:_OPENING])
    if not (starts_high and (len(sure) > 1 or is_numbered) and counts.total() >= len(lines) / 10):
        return []
    return [pair if pair[0] in sure else ("", line) for pair, line in zip(found, lines, strict=True)]


def _loose_label(line: str) -> tuple[str, str]:
    if not (match := _LOOSE.match(line)):
        return "", line
    name = " ".join((match["name"] or match["letter"] or match["numbered"] or match["boxed"]).split())
    is_label = is_party(name) or (is_person(name) and not match["boxed"])  # "[Music]" is no speaker
    return (name, line[match.end() :]) if is_label else ("", line)


def _split_alone(lines: Sequence[str], is_export: bool) -> Labelled:
    """A line of speech may be just a name too, so the labels must start at the top, recur, and have speech below."""
    labelled, strays = _alone(lines)
    found = Counter(name for name, _ in labelled if name)
    if not found or strays > found.total() / 10:
        return []
    are_parties = len(found) > 1 and sum(map(is_party, found)) >= len(found) / 2
    recurs = any(count > 1 and (len(found) > 1 or (" " in name and count > 2)) for name, count in found.items())
    is_keyed = any(line.startswith(("SPEAKER:", "CHANNEL:")) for line in lines[:3])
    is_signed = is_export and (len(found) > 1 or " " in next(iter(found)))
    return labelled if is_keyed or are_parties or recurs or is_signed else []


def _alone(lines: Sequence[str]) -> tuple[Labelled, int]:
    """The names that could be labels, and how often a recurring one stands where it cannot be."""
    if not any(map(_name_alone, lines[:3])):
        return [], 0
    names = [_name_alone(line) for line in lines]
    if _is_shouted(lines):
        names = [name if is_role(name) else "" for name in names]
    counts = Counter(filter(None, names))
    sure = {name for name in counts if counts[name] > 1 or is_role(name)}
    takes_turns = all(names[::2])
    labelled: Labelled = []
    for line, name, after in zip(lines, names, [*names[1:], None], strict=True):
        is_said = after is None or bool(labelled and labelled[-1][0]) or (after in sure and name not in sure)
        is_label = name and not is_said and (name in sure or " " in name or takes_turns)
        labelled.append((name, "") if is_label else ("", line))
    found = Counter(name for name, _ in labelled if name)
    if not any(name for name, _ in labelled[:3]) or found.total() < len(lines) / 30:
        return [], 0
    return labelled, sum(counts[name] - found[name] for name in sure)


def _is_shouted(lines: Sequence[str]) -> bool:
    """Where all is in capitals, they mark no name."""
    return all(line.isupper() for line in lines[:20])


def _name_alone(line: str) -> str:
    line = line.replace("\xa0", " ")
    if not (match := _ALONE.fullmatch(line)):
        return ""
    name = match["name"]
    if match["key"] and _CODE.fullmatch(name):
        return line if is_role(line) else name
    if line[0] in "[(":
        return name[1:-1] if is_role(name[1:-1]) else ""  # "[Music]" is no speaker
    if match["key"] and not match["key"].startswith(("SPEAKER:", "CHANNEL:")):
        return line if ":" not in line and is_role(line) else ""
    return name if is_party(name) or is_person(name) else ""
