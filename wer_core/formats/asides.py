"""Which lines of a typed transcript are no speech, or may be none: its title block, headings, footer and notices."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from wer_core.formats import speakers, titles
from wer_core.formats.layout import Line
from wer_core.formats.pieces import Piece
from wer_core.formats.titles import is_short, may_be_title

ABOVE, BELOW, HEADING, NOTICE = "Above the transcript", "Below the transcript", "Headings", "A notice"


class Aside(NamedTuple):
    """A line that is, or may be, no speech."""

    kind: str
    is_doubtful: bool = False  # only the other sides' text, or the user, can tell
    is_left_out: bool = True  # if doubtful, the best guess


_SIGNATURE = re.compile(
    r"Transcribed by https?://otter\.ai/?|(?P<name>[^:]{1,60}?) (?:(?:started|stopped) transcription"
    r"|(?:hat die )?Transkription (?:gestartet|beendet)|ha (?:iniciado|detenido) la transcripción)\.?"
)
_NOTICE = re.compile(
    r"This editable transcript was computer generated.*|\(Transcribed by TurboScribe[^()]*\)"
    r"|(?:Transcription|Meeting) ended after \d+:\d\d:\d\d\W*"
    # What Whisper and its ports print beside the transcript.
    r"|Detecting language using up to .*|Detected language(?:: \w+(?: \w+)?| '\w+' with probability [\d.]+)"
    r"|\S.*\.py:\d+: \w*Warning: .*|warnings\.warn\(.*"
    r"|(?:whisper|ggml|output)_\w+: .*|system_info: .*|main: processing .*"
)
_NOTICE_HINT = re.compile(r"rans[ck]ri|ended after|Detect|arning|_\w+: |main: ")
_LAST_TIME = re.compile(r"[^:]{5,50} \d\d:\d\d:\d\d")
_FOOTER = re.compile(
    r"\W*(?:end of (?:the )?(?:transcript(?:ion)?|recording|interview|audio|call|file|tape)"
    r"|(?:recording|interview) ends|ende de[rs] (?:aufnahme|interviews|transkripts)"
    r"|fine della (?:registrazione|trascrizione)|конец (?:записи|интервью)"
    r"|page \d+ of \d+)[\W\d]*|\W*(?-i:Transcribed (?:by|with):? [A-Zh]).{1,60}",
    re.IGNORECASE,
)


def may_frame(first: str, last: str) -> bool:
    """Whether the first line could be a title, or the last a footer."""
    return may_be_title(first) or titles.is_titled(first) or bool(_FOOTER.fullmatch(last))


def notices(texts: Sequence[str]) -> dict[int, Aside]:
    """What a service adds in words of its own."""
    found = [
        index
        for index, text in enumerate(texts)
        if _NOTICE_HINT.search(text) and (_NOTICE.fullmatch(text) or (index and _is_signature(text)))
    ]
    for index in range(max(len(texts) - 2, 1), len(texts)):  # Meet's last time, and the remark under it
        ending = texts[index:]
        if _LAST_TIME.fullmatch(ending[0]) and may_be_title(ending[0]) and all(map(titles.TRANSCRIPT.search, ending)):
            found += range(index, len(texts))
    return dict.fromkeys(found, Aside(NOTICE))


def is_export(texts: Sequence[str]) -> bool:
    """Whether Otter, Word, Teams or Meet signed the file. Then even one time or name is a header."""
    marked = [text for text in texts[: titles.TOP] if titles.MARKER.fullmatch(text)]
    if len(marked) > 1 or (marked == [texts[0]] and len(texts) > 1):
        return True
    return any(_is_signature(text) for text in (*texts[1 : titles.TOP], *texts[titles.TOP :][-1:]) if "rans" in text)


def judge(lines: Sequence[Line], rows: Sequence[Piece], titled: Sequence[int], is_export: bool) -> dict[int, Aside]:
    """The asides among lines whose times and speakers are known. `titled` is what `titles.block` gave."""
    turns = [index for index, row in enumerate(rows) if row.speaker or row.start >= 0]
    asides = {
        index: Aside(HEADING) if is_short(line.text) or titles.is_field(line.text) else Aside(HEADING, True, False)
        for index, line in enumerate(lines)
        if line.is_heading and not (rows[index].speaker or rows[index].start >= 0)
    }
    if turns and (turns[0] <= titles.TOP or rows[turns[0]].start < 1):
        above = _above_turns(lines[: turns[0]], rows[turns[0]], titled, is_export)
    else:
        above = _above_prose(lines[: 2 * titles.TOP], titled)
    first = turns[0] if turns else len(lines)
    front = titles.service_block(lines[: min(first, titles.TOP)]) if is_export or (turns and first <= titles.TOP) else 0
    above |= {index: Aside(ABOVE, not (is_export or is_short(lines[index].text))) for index in range(front)}
    asides = above | {index: aside for index, aside in asides.items() if not (aside.is_doubtful and index in above)}
    asides |= _below(lines, rows, bool(turns)) | _meeting_notices(lines, rows, turns)
    if not turns and len(lines) == sum(aside.is_left_out for aside in asides.values()) and not is_export:
        return {index: Aside(aside.kind, True, False) for index, aside in asides.items()}  # something was said
    return asides


def _above_turns(lines: Sequence[Line], first: Piece, titled: Sequence[int], is_export: bool) -> dict[int, Aside]:
    """Speech can precede the first label, but not the time 0:00, nor the first header of a service's export."""
    last_titled = max(titled, default=-1)
    is_headed = bool(first.speaker) and first.start >= 0
    asides = {}
    for index, (_, _, text, _, _) in enumerate(lines):
        is_title = is_short(text) and not titles.SPEECH_WORD.search(text)
        if first.start < 1 or (is_export and is_headed and (is_short(text) or index < last_titled)):
            asides[index] = Aside(ABOVE, is_doubtful=not is_title)
        elif index in titled or (is_title and index < last_titled):
            asides[index] = Aside(ABOVE, True)
        elif not any(map(str.isalnum, text)):  # a ruled line
            asides |= {index: Aside(ABOVE)} if titled else {}
        elif is_headed:
            asides[index] = Aside(ABOVE, True, is_title and (first.start < 10 or not text[0].islower()))
        elif first.speaker or may_be_title(text):
            is_remark = is_export and bool(titles.TRANSCRIPT.search(text))  # Meet's, in another language
            asides[index] = Aside(ABOVE, True, is_remark or (is_title and first.start < 10 and bool(first.text)))
    return asides


def _above_prose(lines: Sequence[Line], titled: Sequence[int]) -> dict[int, Aside]:
    """With no label or time to show where speech begins, a title must stand out from the lines below it."""
    count = 0
    while count < len(lines) - 1 and (count in titled or lines[count].is_heading or may_be_title(lines[count].text)):
        count += 1
    while count and not _stands_out(lines, count - 1, titled):
        count -= 1
    top = lines[:count]
    is_block = any(line.is_heading or titles.describes_recording(line.text) for line in top)
    last_titled = max((index for index in titled if index < count), default=-1)
    return {
        index: Aside(ABOVE, True, is_block and (index in titled or (index < last_titled and may_be_title(line.text))))
        for index, line in enumerate(top)
    }


def _stands_out(lines: Sequence[Line], index: int, titled: Sequence[int]) -> bool:
    line, below = lines[index], [line.text for line in lines[index + 1 : index + 6]]
    if index in titled and (titles.is_field(line.text) or (index and lines[index - 1].is_heading)):
        return True
    is_prose = sum(map(is_short, below)) <= len(below) / 2
    if below[0][0].islower():  # a sentence that goes on, unless the speech has no sentences at all
        is_bare = all(text[0].islower() and not text.endswith(titles.SENTENCE_ENDS) for text in below)
        return is_bare and (line.is_set_off or (index in titled and (is_prose or any(map(str.isdigit, line.text)))))
    is_paragraph = len(below[0].split()) > 25 and all(text.endswith(titles.SENTENCE_ENDS) for text in below)
    return is_prose and (line.is_set_off or is_paragraph or index in titled)


def _below(lines: Sequence[Line], rows: Sequence[Piece], has_turns: bool) -> dict[int, Aside]:
    asides = {}
    for index in range(len(lines) - 1, 0, -1):
        text = lines[index].text
        if rows[index].speaker or not rows[index - 1].text or not _FOOTER.fullmatch(text):
            break
        if has_turns or lines[index - 1].is_set_off:
            is_sure = bool(titles.TRANSCRIPT.search(text)) or (has_turns and not text.endswith("."))
            asides[index] = Aside(BELOW, True, is_sure)
    return asides


def _meeting_notices(lines: Sequence[Line], rows: Sequence[Piece], turns: Sequence[int]) -> dict[int, Aside]:
    """Teams says who started and stopped transcribing, in any language. Unlike speech, that has no full stop."""
    if not turns or not (rows[turns[0]].speaker and rows[turns[0]].start >= 0):
        return {}
    names = {rows[index].speaker for index in turns} - {""}
    opening = lines[turns[0] - 1].text if turns[0] else ""
    if not (titles.TRANSCRIPT.search(opening) or any(name in opening for name in names)) or not is_short(opening):
        return {}
    starts = (*names, " ".join(opening.split()[:2]))
    return {
        index: Aside(NOTICE, is_doubtful=not titles.TRANSCRIPT.search(row.text))
        for index, row in enumerate(rows)
        if index > turns[0] and row.text.startswith(starts) and not row.speaker and rows[index - 1].text
        if is_short(row.text) and (index == len(rows) - 1 or titles.TRANSCRIPT.search(row.text))
    }


def _is_signature(text: str) -> bool:
    match = _SIGNATURE.fullmatch(text)
    if not match or not (name := match["name"]):
        return bool(match)
    return speakers.is_name(name) or (" " not in name and name.islower() and not titles.SPEECH_WORD.search(name))
