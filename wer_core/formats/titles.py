"""The signs by which a line looks like a title, a date or a field such as "Duration: 4:32", and not like speech."""

from __future__ import annotations

import re
from collections.abc import Sequence

from wer_core.formats import speakers
from wer_core.formats.layout import Line
from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.rules import is_unspaced

TOP, _GAP = 20, 4  # lines that a title block may have: in all, and in a row with no sign of one
SENTENCE_ENDS = (".", "?", "!", "。", "？", "！", "…", ",", "，", '."', '?"', ".”", "?”")
_STEM = r"trans[ck]ri|trascri|транскри|расшифров|стенограм|转录|转写|听录|轉錄|謄寫|逐字稿|文字起こし"
TRANSCRIPT = re.compile(_STEM, re.IGNORECASE)
_TITLE_WORD = re.compile(
    rf"{_STEM}|\b(?:interview|meeting|call|recording|session|episode|sync|minutes|notes|summary|focus group|podcast"
    r"|gespräch|besprechung|aufnahme|protokoll|intervista|riunione|chiamata|интервью|звонок|запись|встреча|suhbat)\b"
    r"|会议|访谈|录音",
    re.IGNORECASE,
)
SPEECH_WORD = re.compile(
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
MARKER = re.compile(
    r"(?:📖 )?(?:Transcript|Transkript|Trascrizione|Transcripción|Transcription|Расшифровка)"
    r"|(?P<has_value>Audio file|Audiodatei|File audio|Archivo de audio|Fichier audio|Аудиофайл"
    r"|SUMMARY KEYWORDS|SPEAKERS)"
)
_LIST_HEADING = re.compile(r"(?:attendees|participants|speakers|present|teilnehmer|partecipanti|участники):?", re.I)


def is_field(text: str) -> bool:
    """Such as "Date: 3 October" or "Duration: 4:32"."""
    if not (match := _FIELD.match(text.replace("\xa0", " "))):
        return False
    value = text[match.end() :].strip()
    is_sentence = value.endswith(SENTENCE_ENDS) and SPEECH_WORD.search(value)
    return not (is_sentence or (value.islower() and " " in value and not any(map(str.isdigit, value))))


def is_detail(texts: Sequence[str], index: int) -> bool:
    """A short row of a small table at the top that has fields too, as "Client" has beside "Date" and "Typist"."""
    rows = [text for text in texts[:TOP] if "\t" in text]
    is_table = index < TOP and "\t" in texts[index] and len(rows) < TOP / 2 and all(map(is_short, rows))
    return is_table and any(map(is_field, rows)) and len({row.partition("\t")[0] for row in rows}) == len(rows)


def may_be_front(texts: Sequence[str]) -> bool:
    """Whether all these lines could stand above a transcript."""
    if len(texts) > TOP:
        return False
    others = [text for text in texts if not is_field(text)]
    return any(map(MARKER.fullmatch, texts)) or (len(others) <= 5 and all(map(is_short, others)))


def block(lines: Sequence[Line], stop: int, is_export: bool) -> list[int]:
    """The lines at the top, before `stop`, that show some sign of a title block. They are no speakers' turns."""
    if not stop:
        return []
    labels = [speakers.label(line.text) for line in lines[: 3 * TOP]]
    names = [name for name, _ in labels]
    titled: list[int] = []
    unsure: list[int] = []
    texts = [line.text for line in lines[:TOP]]
    for index, line in enumerate(lines[: min(stop, TOP)]):
        name, said = labels[index]
        if is_export and MARKER.fullmatch(line.text):
            titled, unsure = list(range(min(service_block(lines[: index + 2]), stop))), []
        elif index in titled:
            continue
        elif "\t" in line.text and is_detail(texts, index):
            titled.append(index)
        elif (is_field(line.text) and (not name or names.count(name) == 1)) or _is_value(lines, index):
            titled += [*unsure, index]
            unsure = []
        elif name and is_short(said) and speakers.is_role(name):
            if not speakers.is_person(said) or name == "SPEAKER":  # Speechmatics' label
                break
            (titled if " " in said else unsure).append(index)  # "Interviewer: Ann Lee"
        elif name and is_short(said) and names.count(name) == 1 and not SPEECH_WORD.search(said):
            is_data = titled and said[:1].isdigit() and not line.is_heading
            (titled if is_data or _TITLE_WORD.search(name) else unsure).append(index)  # "Project: Apollo"
        elif not name and is_titled(line.text):
            titled.append(index)
        elif name or speakers.is_role(line.text) or index >= max(titled, default=0) + _GAP:
            break
    # "Agent: Acme Insurance" may be how a call is answered.
    is_block = any(not speakers.is_role(names[at]) or names[at].lower().startswith("interview") for at in titled)
    return sorted(titled) if is_block else []


def service_block(lines: Sequence[Line]) -> int:
    """How many lines a service's title block takes, up to its last heading or notice."""
    count = 0
    for index, line in enumerate(lines):
        if match := MARKER.fullmatch(line.text):
            count = min(index + (2 if match["has_value"] else 1), len(lines))
    return count


def is_short(text: str) -> bool:
    """No sentence, nor a paragraph without punctuation."""
    if text.endswith(SENTENCE_ENDS):
        return _is_date(text) or bool(_DURATION.fullmatch(text))
    return len(text) <= 30 if is_unspaced(text) and " " not in text else len(text) <= 150 and len(text.split()) <= 12


def _is_date(text: str) -> bool:
    if len(text) > 60 or not _DATE.search(text):
        return False
    return len(re.findall(r"[^\W\d]{3,}", text)) <= 3 and not SPEECH_WORD.search(text)


def may_be_title(text: str) -> bool:
    return not text[0].islower() and is_short(text) and not SPEECH_WORD.search(text)


def is_titled(text: str) -> bool:
    if not is_short(text):
        return False
    if _is_date(text) or _LIST_HEADING.fullmatch(text) or _FILE_NAME.fullmatch(text):
        return True
    if "." in text and AUDIO_SUFFIX.search(text):
        return len(text.split()) <= 5
    if not (may_be_title(text.capitalize() if text[-1].isdigit() else text) and _TITLE_WORD.search(text)):
        return False
    return sum(map(str.islower, text.split())) <= 2 or bool(TRANSCRIPT.search(text))  # not "Meeting starts at noon"


def _is_value(lines: Sequence[Line], index: int) -> bool:
    """The names under "Attendees"."""
    text = lines[index].text
    if not index or ":" in text or not all(map(speakers.is_person, re.split(r"[,;] ", text))):
        return False
    above = lines[index - 1]
    return bool(_LIST_HEADING.fullmatch(above.text)) or (not above.is_set_off and _is_value(lines, index - 1))


def describes_recording(text: str) -> bool:
    field = _FIELD.match(text)
    return bool(field["own"] if field else TRANSCRIPT.search(text) or AUDIO_SUFFIX.search(text))
