"""What surrounds the speech in a typed transcript: titles, dates, headings, footers and a service's notices."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from wer_core.formats import speakers
from wer_core.formats.layout import Line
from wer_core.formats.pieces import Piece
from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.rules import is_unspaced

ABOVE, BELOW, HEADING, NOTICE = "Above the transcript", "Below the transcript", "Headings", "A notice"


class Aside(NamedTuple):
    """A line that is, or may be, no speech."""

    kind: str
    is_doubtful: bool = False  # only the other sides' text, or the user, can tell
    is_left_out: bool = True  # if doubtful, the best guess


_TOP, _GAP = 20, 4  # lines that a title block may have: in all, and in a row with no sign of one
_SENTENCE_ENDS = (".", "?", "!", "。", "？", "！", "…", ",", "，", '."', '?"', ".”", "?”")
_STEM = r"trans[ck]ri|trascri|транскри|расшифров|стенограм|转录|转写|听录|轉錄|謄寫|逐字稿|文字起こし"
_TRANSCRIPT = re.compile(_STEM, re.IGNORECASE)
_TITLE_WORD = re.compile(
    rf"{_STEM}|\b(?:interview|meeting|call|recording|session|episode|sync|minutes|notes|summary|focus group|podcast"
    r"|gespräch|besprechung|aufnahme|protokoll|intervista|riunione|chiamata|интервью|звонок|запись|встреча|suhbat)\b"
    r"|会议|访谈|录音",
    re.IGNORECASE,
)
_SPEECH_WORD = re.compile(
    r"\b(?:i|you|your|he|she|they|we|our|my|me|us|it|this|that|is|are|was|will|thanks?|hello|hi|good|welcome"
    r"|please|okay|so|ich|wir|sie|ist|hallo|guten|danke|willkommen|buongiorno|grazie"
    r"|я|мы|вы|это|здравствуйте|добрый|спасибо)\b|[我你您]",
    re.IGNORECASE,
)
_DATE = re.compile(
    r"\d{4}[-/.年]\d\d?[-/.月]\d|\d[-/.]\d\d?[-/.]\d\d|\b\d\d?(?:st|nd|rd|th)?\b\D{1,20}\b(?:19|20)\d\d\b"
)
_FILE_NAME = re.compile(r"[^\W\d]+_[\w-]*\d")
_DURATION = re.compile(r"(?:\d+ ?[^\W\d]{1,8}\.? ?){2,3}|\d+ ?(?:s|sek|sec|min)\.?", re.IGNORECASE)

# Keys that describe a recording, and keys that a dictated letter has too.
_RECORDING_KEYS = (
    r"duration|length|(?:audio|recording|call|source) ?(?:file|length|duration|name|id|date)?|file ?(?:name)?|language"
    r"|transcri(?:ber|ptionist|bed (?:by|on))|typist|recorded(?: on| by| at)?|speakers|participants|attendees"
    r"|interview (?:date|id|number)|date of (?:interview|recording|call)|dauer|datei|sprache|teilnehmer(?:innen)?"
    r"|transkribiert von|durata|lingua|partecipanti|длительность|файл|язык|участники|davomiyligi|时长|文件名?|参会人员?"
)
_LETTER_KEYS = (
    r"date(?: ?(?:and|&|/) ?time)?|(?:start |end )?time|location|place|title|subject|topic|project|present|meeting"
    r"|datum|uhrzeit|ort|thema|titel|data|ora|luogo|дата|время|место|тема|sana|日期|时间|地点|主题"
)
_FIELD = re.compile(rf"(?:(?P<own>{_RECORDING_KEYS})|{_LETTER_KEYS}) ?(?::\s|：|:?\t|:$)", re.IGNORECASE)
# The headings of a service's own title block. Some have their value on the next line.
_MARKER = re.compile(
    r"(?:📖 )?(?:Transcript|Transkript|Trascrizione|Transcripción|Transcription|Расшифровка)"
    r"|(?P<has_value>Audio file|Audiodatei|File audio|Archivo de audio|Fichier audio|Аудиофайл"
    r"|SUMMARY KEYWORDS|SPEAKERS)"
)
_LIST_HEADING = re.compile(r"(?:attendees|participants|speakers|present|teilnehmer|partecipanti|участники):?", re.I)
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


def is_field(text: str) -> bool:
    """Such as "Date: 3 October" or "Duration: 4:32"."""
    if not (match := _FIELD.match(text)):
        return False
    value = text[match.end() :].strip()
    is_sentence = value.endswith(_SENTENCE_ENDS) and _SPEECH_WORD.search(value)
    return not (is_sentence or (value.islower() and " " in value and not any(map(str.isdigit, value))))


def may_be_front(texts: Sequence[str]) -> bool:
    """Whether all these lines could stand above a transcript."""
    if len(texts) > _TOP:
        return False
    others = [text for text in texts if not is_field(text)]
    return any(map(_MARKER.fullmatch, texts)) or (len(others) <= 5 and all(map(_is_short, others)))


def may_frame(first: str, last: str) -> bool:
    """Whether the first line could be a title, or the last a footer."""
    return _may_be_title(first) or _is_titled(first) or bool(_FOOTER.fullmatch(last))


def notices(texts: Sequence[str]) -> dict[int, Aside]:
    """What a service adds in words of its own."""
    found = [
        index
        for index, text in enumerate(texts)
        if _NOTICE_HINT.search(text) and (_NOTICE.fullmatch(text) or (index and _is_signature(text)))
    ]
    for index in range(max(len(texts) - 2, 1), len(texts)):  # Meet's last time, and the remark under it
        ending = texts[index:]
        if _LAST_TIME.fullmatch(ending[0]) and _may_be_title(ending[0]) and all(map(_TRANSCRIPT.search, ending)):
            found += range(index, len(texts))
    return dict.fromkeys(found, Aside(NOTICE))


def is_export(texts: Sequence[str]) -> bool:
    """Whether Otter, Word, Teams or Meet signed the file. Then even one time or name is a header."""
    marked = [text for text in texts[:_TOP] if _MARKER.fullmatch(text)]
    if len(marked) > 1 or marked == [texts[0]] != texts:
        return True
    return any(_is_signature(text) for text in (*texts[1:_TOP], *texts[1:][-1:]) if "rans" in text)


def block(lines: Sequence[Line], stop: int, is_export: bool) -> list[int]:
    """The lines at the top, before `stop`, that show some sign of a title block. They are no speakers' turns."""
    if not stop:
        return []
    labels = [speakers.label(line.text) for line in lines[: 3 * _TOP]]
    names = [name for name, _ in labels]
    signed: list[int] = []
    unsure: list[int] = []
    for index, line in enumerate(lines[: min(stop, _TOP)]):
        name, said = labels[index]
        if is_export and _MARKER.fullmatch(line.text):
            signed, unsure = list(range(min(_service_block(lines[: index + 2]), stop))), []
        elif index in signed:
            continue
        elif (is_field(line.text) and (not name or names.count(name) == 1)) or _is_value(lines, index):
            signed += [*unsure, index]
            unsure = []
        elif name and _is_short(said) and speakers.is_role(name):
            if not speakers.is_person(said) or name == "SPEAKER":  # Speechmatics' label
                break
            (signed if " " in said else unsure).append(index)  # "Interviewer: Ann Lee"
        elif name and _is_short(said) and names.count(name) == 1 and not _SPEECH_WORD.search(said):
            is_data = signed and said[:1].isdigit() and not line.is_heading
            (signed if is_data or _TITLE_WORD.search(name) else unsure).append(index)  # "Project: Apollo"
        elif not name and _is_titled(line.text):
            signed.append(index)
        elif name or speakers.is_role(line.text) or index >= max(signed, default=0) + _GAP:
            break
    # "Agent: Acme Insurance" may be how a call is answered.
    is_block = any(not speakers.is_role(names[at]) or names[at].lower().startswith("interview") for at in signed)
    return sorted(signed) if is_block else []


def judge(lines: Sequence[Line], rows: Sequence[Piece], signed: Sequence[int], is_export: bool) -> dict[int, Aside]:
    """The asides among lines whose times and speakers are known. `signed` is what `block` gave."""
    turns = [index for index, row in enumerate(rows) if row.speaker or row.start >= 0]
    asides = {
        index: Aside(HEADING) if _is_short(line.text) or is_field(line.text) else Aside(HEADING, True, False)
        for index, line in enumerate(lines)
        if line.is_heading and not (rows[index].speaker or rows[index].start >= 0)
    }
    if turns and (turns[0] <= _TOP or rows[turns[0]].start < 1):
        above = _above_turns(lines[: turns[0]], rows[turns[0]], signed, is_export)
    else:
        above = _above_prose(lines[: 2 * _TOP], signed)
    front = _service_block(lines[: min(turns[0] if turns else _TOP, _TOP)]) if is_export or turns else 0
    above |= {index: Aside(ABOVE, not (is_export or _is_short(lines[index].text))) for index in range(front)}
    asides = above | {index: aside for index, aside in asides.items() if not (aside.is_doubtful and index in above)}
    asides |= _below(lines, rows, bool(turns)) | _meeting_notices(lines, rows, turns)
    if not turns and len(lines) == sum(aside.is_left_out for aside in asides.values()) and not is_export:
        return {index: Aside(aside.kind, True, False) for index, aside in asides.items()}  # something was said
    return asides


def _above_turns(lines: Sequence[Line], first: Piece, signed: Sequence[int], is_export: bool) -> dict[int, Aside]:
    """Speech can precede the first label, but not the time 0:00, nor the first header of a service's export."""
    last_signed = max(signed, default=-1)
    is_headed = bool(first.speaker) and first.start >= 0
    asides = {}
    for index, (_, _, text, _, _) in enumerate(lines):
        is_title = _is_short(text) and not _SPEECH_WORD.search(text)
        if first.start < 1 or (is_export and is_headed and (_is_short(text) or index < last_signed)):
            asides[index] = Aside(ABOVE, is_doubtful=not is_title)
        elif index in signed or (is_title and index < last_signed):
            asides[index] = Aside(ABOVE, True)
        elif not any(map(str.isalnum, text)):  # a ruled line
            asides |= {index: Aside(ABOVE)} if signed else {}
        elif is_headed:
            asides[index] = Aside(ABOVE, True, is_title and (first.start < 10 or not text[0].islower()))
        elif first.speaker or _may_be_title(text):
            is_remark = is_export and bool(_TRANSCRIPT.search(text))  # Meet's, in another language
            asides[index] = Aside(ABOVE, True, is_remark or (is_title and first.start < 10 and bool(first.text)))
    return asides


def _above_prose(lines: Sequence[Line], signed: Sequence[int]) -> dict[int, Aside]:
    """With no label or time to show where speech begins, a title must stand out from the lines below it."""
    count = 0
    while count < len(lines) - 1 and (count in signed or lines[count].is_heading or _may_be_title(lines[count].text)):
        count += 1
    while count and not _stands_out(lines, count - 1, signed):
        count -= 1
    top = lines[:count]
    is_block = any(line.is_heading or _describes_recording(line.text) for line in top)
    last_signed = max((index for index in signed if index < count), default=-1)
    return {
        index: Aside(ABOVE, True, is_block and (index in signed or (index < last_signed and _may_be_title(line.text))))
        for index, line in enumerate(top)
    }


def _stands_out(lines: Sequence[Line], index: int, signed: Sequence[int]) -> bool:
    line, below = lines[index], [line.text for line in lines[index + 1 : index + 6]]
    if index in signed and (is_field(line.text) or (index and lines[index - 1].is_heading)):
        return True
    is_prose = sum(map(_is_short, below)) <= len(below) / 2
    if below[0][0].islower():  # a sentence that goes on, unless the speech has no capitals or full stops at all
        is_bare = all(text.islower() and not text.endswith(_SENTENCE_ENDS) for text in below)
        return is_bare and (line.is_set_off or (index in signed and (is_prose or any(map(str.isdigit, line.text)))))
    is_paragraph = len(below[0].split()) > 25 and all(text.endswith(_SENTENCE_ENDS) for text in below)
    return is_prose and (line.is_set_off or is_paragraph or index in signed)


def _service_block(lines: Sequence[Line]) -> int:
    """How many lines a service's title block takes, up to its last heading or notice."""
    count = 0
    for index, line in enumerate(lines):
        if match := _MARKER.fullmatch(line.text):
            count = min(index + (2 if match["has_value"] else 1), len(lines))
    return count


def _below(lines: Sequence[Line], rows: Sequence[Piece], has_turns: bool) -> dict[int, Aside]:
    asides = {}
    for index in range(len(lines) - 1, 0, -1):
        text = lines[index].text
        if rows[index].speaker or not rows[index - 1].text or not _FOOTER.fullmatch(text):
            break
        if has_turns or lines[index - 1].is_set_off:
            is_sure = bool(_TRANSCRIPT.search(text)) or (has_turns and not text.endswith("."))
            asides[index] = Aside(BELOW, True, is_sure)
    return asides


def _meeting_notices(lines: Sequence[Line], rows: Sequence[Piece], turns: Sequence[int]) -> dict[int, Aside]:
    """Teams says who started and stopped transcribing, in any language. Unlike speech, that has no full stop."""
    if not turns or not (rows[turns[0]].speaker and rows[turns[0]].start >= 0):
        return {}
    names = {rows[index].speaker for index in turns} - {""}
    opening = lines[turns[0] - 1].text if turns[0] else ""
    if not (_TRANSCRIPT.search(opening) or any(name in opening for name in names)) or not _is_short(opening):
        return {}
    starts = (*names, " ".join(opening.split()[:2]))
    return {
        index: Aside(NOTICE, is_doubtful=not _TRANSCRIPT.search(row.text))
        for index, row in enumerate(rows)
        if index > turns[0] and row.text.startswith(starts) and not row.speaker and rows[index - 1].text
        if _is_short(row.text) and (index == len(rows) - 1 or _TRANSCRIPT.search(row.text))
    }


def _is_signature(text: str) -> bool:
    match = _SIGNATURE.fullmatch(text)
    if not match or not (name := match["name"]):
        return bool(match)
    return speakers.is_name(name) or (" " not in name and name.islower() and not _SPEECH_WORD.search(name))


def _is_short(text: str) -> bool:
    """No sentence, nor a paragraph without punctuation."""
    if text.endswith(_SENTENCE_ENDS):
        return _is_date(text) or bool(_DURATION.fullmatch(text))
    return len(text) <= 30 if is_unspaced(text) and " " not in text else len(text) <= 150 and len(text.split()) <= 12


def _is_date(text: str) -> bool:
    if len(text) > 60 or not _DATE.search(text):
        return False
    return len(re.findall(r"[^\W\d]{3,}", text)) <= 3 and not _SPEECH_WORD.search(text)


def _may_be_title(text: str) -> bool:
    return not text[0].islower() and _is_short(text) and not _SPEECH_WORD.search(text)


def _is_titled(text: str) -> bool:
    if not _is_short(text):
        return False
    if _is_date(text) or _LIST_HEADING.fullmatch(text) or _FILE_NAME.fullmatch(text):
        return True
    if "." in text and AUDIO_SUFFIX.search(text):
        return len(text.split()) <= 5
    if not (_may_be_title(text.capitalize() if text[-1].isdigit() else text) and _TITLE_WORD.search(text)):
        return False
    return sum(map(str.islower, text.split())) <= 2 or bool(_TRANSCRIPT.search(text))  # not "Meeting starts at noon"


def _is_value(lines: Sequence[Line], index: int) -> bool:
    """The names under "Attendees"."""
    text = lines[index].text
    if not index or ":" in text or not all(map(speakers.is_person, re.split(r"[,;] ", text))):
        return False
    above = lines[index - 1]
    return bool(_LIST_HEADING.fullmatch(above.text)) or (not above.is_set_off and _is_value(lines, index - 1))


def _describes_recording(text: str) -> bool:
    field = _FIELD.match(text)
    return bool(field["own"] if field else _TRANSCRIPT.search(text) or AUDIO_SUFFIX.search(text))
