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
_UTTERANCE_WORDS = 250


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
    are_utterances = words.mean() <= _UTTERANCE_WORDS
    call = speaker = None
    for name, values in results.corpus.conditions.items():
        if not names_units(str(name)):
            continue
        is_call = _is_named(str(name), _CALL)
        units = Units(str(name), _groups(values))
        count = _count(units)
        if count == len(words) or (count < FEWEST_UNITS and not (are_utterances and _are_identities(values, is_call))):
            continue
        if is_call and (call is None or count < _count(call)):
            call = units
        elif not is_call:
            speaker = speaker or units
    if call and speaker and _count(speaker) >= FEWEST_UNITS and _lie_within(call, speaker):
        return speaker
    return call or speaker or _from_ids(results.recordings)


def _is_named(header: str, nouns: str) -> bool:
    return bool(re.fullmatch(f"({_ID})?({nouns})({_ID})?", re.sub(r"[\W_]", "", header.lower())))


def _are_identities(values: pd.Series, is_call: bool) -> bool:
    """Whether a handful of labels name calls or people, and not audio qualities or the sides of a conversation."""
    labels = [str(label).strip() for label in values.dropna().unique()]
    if is_call:
        return all(re.search(r"\d|\.\w{3}$|\b\w$|_\w$", label) and "hz" not in label.lower() for label in labels)
    return len(labels) > 2 and not any(map(_ROLES.fullmatch, labels))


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
