"""Which recordings count as one sample. Errors cluster, so 5,000 rows from ten calls are ten samples."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from wer_core.arrays import Ints
from wer_core.results import Results, remembered
from wer_core.statistics.sample import FEWEST_UNITS
from wer_core.wording import plural

# What `Options.unit` may hold besides a condition's name.
RECORDINGS, BLOCKS, ID_PREFIX = "(recordings)", "(blocks)", "(start of the id)"

# Whole names only: "call type", "speaker gender" and "speakers" are ordinary conditions.
_CALL = (
    "call|conversation|conv|dialog|dialogue|meeting|session|interview|episode|chapter|lecture|talk|video|encounter|"
    "visit|consultation|dictation|recording|rec|file|audio|audiofile|sourcefile|sourceaudio|"
    "anruf|gespräch|telefonat|sitzung|aufnahme|diktat|datei|chiamata|conversazione|riunione|sessione|registrazione|"
    "звонок|звонка|разговора?|диалога?|запис[ьи]|сесси[яи]|файла?|qo.?ng.?iroq|suhbat|yozuv|fayl|"
    "通话|通話|对话|對話|会话|會話|会议|會議|录音|錄音|文件名?"
)
_SPEAKER = (
    "speaker|spk|spkr|talker|participant|clientid|sprecher|sprecherin|parlante|oratore|"
    "спикера?|диктора?|говорящий|говорящего|so.?zlovchi|说话人|說話人|发音人|發音人"
)
_ID = "id|uuid|no|nr|number|name|key|path|nummer|numero|номер|ид|имя|raqami|编号|編號"
_ROLES = re.compile(
    r"(agent|operator[ei]?|customer|client[ei]?|caller|doctor|patient|nurse|host|guest|interviewe[re]|analyst|"
    r"executive|moderator|ivr|system|bot|unknown|other|male|female|kunde|arzt|medico|paziente|"
    r"оператор|клиент|абонент|врач|пациент|mijoz|客服|客户|客戶|坐席|医生|患者)",
    re.IGNORECASE,
)
# "call07_012" or "spk3-utt9", and LibriSpeech's speaker-chapter-utterance.
_ID_PREFIXES = (rf"(?i)^(?P<unit>(?:{_CALL}|{_SPEAKER})[ _-]?\d+)[ _/#:-].*\d", r"^(?P<unit>\d+)-\d{3,}-\d{4}$")
_MEDIA = "audio|video|recording|rec|aufnahme|registrazione|запись|yozuv|录音|錄音"
_CALL_LABEL = re.compile(r"\d|\.\w{3}$|(\b|_)\w$")  # a number, a file name, or a letter as in "call B"
_QUALITY = re.compile(r"\d\s*(k|k?hz|db|kbps|bit)\b|snr", re.IGNORECASE)
_UTTERANCE_WORDS, _MOST_KINDS = 250, 20


@dataclass(frozen=True, eq=False)
class Units:
    name: str  # a condition, or one of the three constants
    groups: Ints | None = None  # each recording's unit, where units hold several

    def counted(self, count: int) -> str:
        """As in "11 recordings" or "10 groups by “call”"."""
        if self.name in (RECORDINGS, BLOCKS):
            return plural(count, "recording" if self.name == RECORDINGS else "block")
        return f"{plural(count, 'group')} by " + ("the start of the id" if self.name == ID_PREFIX else f"“{self.name}”")


@remembered
def units_of(results: Results) -> Units:
    """The user's choice, or else the call or speaker that the data names. A single unit is cut into blocks."""
    chosen = _chosen(results) or _named(results) or Units(RECORDINGS)
    is_single = len(results.recordings) == 1 or (chosen.groups is not None and not chosen.groups.any())
    return Units(BLOCKS) if is_single else chosen


def names_units(header: str) -> bool:
    return _is_named(header, f"{_CALL}|{_SPEAKER}")


def _chosen(results: Results) -> Units | None:
    name = results.options.unit
    if name in (RECORDINGS, BLOCKS):
        return Units(name)
    if name == ID_PREFIX:
        return _from_ids(results.recordings)
    columns = {str(column): values for column, values in results.corpus.conditions.items()}
    return Units(name, _groups(columns[name])) if name in columns else None


def _named(results: Results) -> Units | None:
    words = next(iter(results.counts.values())).reference_words
    if len(words) < 2:
        return None
    calls, speakers = list[Units](), list[Units]()
    for name, values in results.corpus.conditions.items():
        if not names_units(str(name)):
            continue
        units, is_call = Units(str(name), _groups(values)), _is_named(str(name), _CALL)
        # A few speakers over whole recordings say less about the audio than the recordings themselves.
        is_useful = _count(units) < len(words) and (_count(units) >= FEWEST_UNITS or words.mean() <= _UTTERANCE_WORDS)
        if is_useful and (_are_calls if is_call else _are_people)(units, values):
            (calls if is_call else speakers).append(units)
    call, speaker = min(calls, key=_count, default=None), next(iter(speakers), None)
    if call and speaker and _count(speaker) >= FEWEST_UNITS and _lie_within(call, speaker):
        return speaker
    return call or speaker or _from_ids(results.recordings)


def _is_named(header: str, nouns: str, identifier: str = f"({_ID})?") -> bool:
    pattern = f"{identifier}({nouns})|({nouns}){identifier}"
    return bool(re.fullmatch(pattern, re.sub(r"[\W_]", "", header.lower())))


def _are_calls(units: Units, values: pd.Series) -> bool:
    """Under a bare "call" or "audio", a handful of words such as "inbound" or "noisy" are kinds and not calls."""
    may_be_kinds = _MOST_KINDS if _is_named(units.name, _MEDIA) else FEWEST_UNITS - 1
    if _count(units) > may_be_kinds or _is_named(units.name, _CALL, f"({_ID})"):
        return True
    return all(_CALL_LABEL.search(label) and not _QUALITY.search(label) for label in _labels(values))


def _are_people(units: Units, values: pd.Series) -> bool:
    """Two labels, or labels such as "agent", are the sides of every conversation."""
    if _count(units) > _MOST_KINDS:
        return values.nunique() > 2
    labels = _labels(values)
    return len(labels) > 2 and sum(bool(_ROLES.fullmatch(label)) for label in labels) <= len(labels) // 3


def _labels(values: pd.Series) -> list[str]:
    return [label for value in values.dropna().unique() if (label := str(value).strip())]


def _groups(values: pd.Series) -> Ints:
    """A recording with no value stands alone."""
    groups: Ints = values.mask(values == "").factorize()[0]
    blank = groups < 0
    groups[blank] = groups.max(initial=-1) + 1 + np.arange(blank.sum())
    return groups


def _count(units: Units) -> int:
    return 0 if units.groups is None else int(units.groups.max(initial=-1)) + 1


def _lie_within(inner: Units, outer: Units) -> bool:
    return len(pd.DataFrame({"inner": inner.groups, "outer": outer.groups}).drop_duplicates()) == _count(inner)


def _from_ids(recordings: pd.Index) -> Units | None:
    ids = pa.array(recordings.astype("str"))
    for pattern in _ID_PREFIXES:
        # The first rows settle most corpora at no cost.
        if all(pc.all(pc.match_substring_regex(part, pattern)).as_py() for part in (ids[:20], ids)):
            units = Units(ID_PREFIX, _groups(pc.struct_field(pc.extract_regex(ids, pattern), "unit").to_pandas()))
            return units if _count(units) < len(ids) else None
    return None
