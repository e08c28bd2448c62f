"""NIST's trn, stm, ctm and RTTM."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from wer_core.formats import nist_channels, nist_text, pieces
from wer_core.formats.nist_channels import Channel, Stretch
from wer_core.formats.pieces import Piece
from wer_core.formats.reading import SPEAKER_TIMES, Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import by_id, number
from wer_core.problems import InputError
from wer_core.transcript import Alternation, Spans, Transcript

_NUMBER = r"-?\d+(?:[.,]\d*)?(?:e-?\d+)?|-?\.\d+"
_TRN = re.compile(r"(.*)\(([^()\s]+)\)")
_STM = re.compile(rf"(\S+)\s+(\S+)\s+(\S+)\s+({_NUMBER})\s+({_NUMBER})(?:\s+(.*))?")
_CTM = re.compile(
    rf"(\S+)\s+(\S+)\s+({_NUMBER}|\*)\s+({_NUMBER}|\*)\s+(\S+)(?:\s+({_NUMBER}|<?NA>?)(?:\s+\S+){{0,2}})?"
)
_RTTM = re.compile(r"([A-Z/_-]{2,20})\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+(\S+)\s+\S+\s+(\S+)(?:\s+(\S+))?.*")
_RTTM_TYPES = ("SPEAKER", "LEXEME", "SPKR-INFO", "SEGMENT", "NON-LEX", "NON-SPEECH", "NOSCORE")
_LABEL = re.compile(r"<([^<>\s]*)>\s*")
_SPEECH_TAG = re.compile(r"unk|\w*noise|sil\w*|laugh\w*|inaudible|crosstalk|cough|breath|music|foreign", re.IGNORECASE)


def read_trn(source: Source) -> Reading | None:
    ids = [match[2] for line in _head(source) if (match := _TRN.fullmatch(line))]
    # A line of plain text may also end in a bracket, such as "(laughs)".
    like_ids = all(re.search(r"[\d_]|\w-\w", name) for name in ids) and (len(ids) > 1 or not "".join(ids).isdigit())
    is_distinct = len(set(ids)) == len(ids) > 2 or source.suffix in (".trn", ".ref", ".hyp")
    if not (_fits(source, _TRN, ".trn") and (like_ids or is_distinct)) or source.options.lines:
        return None
    utterances: list[tuple[str, Transcript | str]] = []
    for words, name in _rows(source, _TRN, "words, then (id)"):
        text, alternations = nist_text.parse(words)
        utterances.append((name, Transcript(text, alternations=tuple(alternations)) if alternations else text))
    return Reading("NIST trn", speech(by_id(utterances)))


def read_stm(source: Source) -> Reading | None:
    if not (_fits(source, _STM, ".stm") and _is_timed(source, 3)):
        return None
    rows = list(_rows(source, _STM, "file, channel, speaker, start, end, words"))
    declared = set(re.findall(r'^;; *LABEL +"([^"]*)"', source.text, re.MULTILINE))
    always_labelled = all(_LABEL.match(row[5]) for row in rows if row[5])
    channels: dict[tuple[str, str], Channel] = defaultdict(Channel)
    for file, name, speaker, start, end, words in rows:
        channel = channels[file, name.lower()]
        if (label := _LABEL.match(words)) and (
            "," in label[1] or label[1] in declared or (always_labelled and not _SPEECH_TAG.fullmatch(label[1]))
        ):
            words = words[label.end() :]
        if words.replace("_", "").upper() == "IGNORETIMESEGMENTINSCORING":
            channel.ignored.append((number(start), number(end)))
            continue
        text, alternations = nist_text.parse(words)
        piece = Piece(text, number(start), number(end), speaker, channel=name.lower())
        channel.stretches.append(Stretch(piece, alternations))
    return nist_channels.reading("NIST stm", channels, source.options.merge_channels, nist_channels.of_segments)


def read_ctm(source: Source) -> Reading | None:
    if not (_fits(source, _CTM, ".ctm") and _is_timed(source, 2)) or source.suffix == ".stm":
        return None
    if source.suffix != ".ctm" and all(map(_STM.fullmatch, _head(source))):
        return None
    channels: dict[tuple[str, str], Channel] = defaultdict(Channel)
    rivals: list[list[Piece]] | None = None
    for file, channel, start, length, word, confidence in _rows(source, _CTM, "file, channel, start, duration, word"):
        stretches = channels[file, channel.lower()].stretches
        mark = word.upper()
        if mark == "<ALT_BEGIN>" and rivals is None:
            rivals = [[]]
        elif mark == "<ALT>" and rivals:
            rivals.append([])
        elif mark == "<ALT_END>" and rivals:
            stretches += _rival_readings(rivals)
            rivals = None
        elif mark in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            raise InputError(f"{mark} is out of place in “{file}”.")
        elif word != "@":
            text, optional = nist_text.parse(word) if "(" in word else (nist_text.untagged(word), [])
            at, sure = number(start), number(confidence)
            piece = Piece(text, at, at + number(length), "", sure if 0 <= sure <= 1 else math.nan, channel.lower())
            if rivals:
                rivals[-1].append(piece)
            else:
                stretches.append(Stretch(piece, optional))
    if rivals:
        raise InputError("an <ALT_BEGIN> is never closed.")
    return nist_channels.reading("NIST ctm", channels, source.options.merge_channels, nist_channels.of_words)


def read_rttm(source: Source) -> Reading | None:
    if not (_fits(source, _RTTM, ".rttm") and any(line.startswith(_RTTM_TYPES) for line in _head(source))):
        return None
    turns: dict[str, list[Piece]] = {}
    words: dict[str, dict[tuple[str, str], list[Piece]]] = {}
    for row in _rows(source, _RTTM, "type, file, channel, start, duration, word, subtype, speaker"):
        kind, file, channel, start, length, word, speaker, confidence = ("" if cell == "<NA>" else cell for cell in row)
        piece = Piece(word, number(start), number(start) + number(length), speaker, number(confidence), channel)
        if kind in ("SPEAKER", "LEXEME") and math.isnan(piece.start):
            raise InputError(f"a {kind} row of “{file}” has no start time.")
        if kind == "SPEAKER":
            turns.setdefault(file, []).append(piece)
        elif kind == "LEXEME":
            words.setdefault(file, {}).setdefault((channel, speaker), []).append(piece)
    times = {file: _speaker_times(found) for file, found in turns.items()}
    if not words:
        return Reading("RTTM", companion=SPEAKER_TIMES, turns=times)
    transcripts = {}
    for file, voices in words.items():
        phrases = [
            item for key, said in voices.items() for item in pieces.phrases_of(pieces.in_time_order(said), key[0])
        ]
        transcripts[file] = pieces.transcript(pieces.in_time_order(phrases))
    return Reading("RTTM", speech(transcripts), turns=times)


def _head(source: Source) -> list[str]:
    return [line for line in source.head if not line.startswith(";;")]


def _fits(source: Source, row: re.Pattern[str], suffix: str) -> bool:
    """Most lines are enough, so that a broken one is reported and the file is not taken for plain text."""
    head = _head(source)
    fitting = sum(1 for line in head if row.fullmatch(line))
    return fitting > len(head) * (0 if source.suffix == suffix else 0.7)


def _is_timed(source: Source, column: int) -> bool:
    """Spoken digits after an utterance id fit the columns too, but have no decimals, and the id does not recur."""
    rows = [line.split(None, column + 1) for line in _head(source)]
    if all(re.fullmatch(r"[\d:]+[.,]\d+", row[column - 1]) for row in rows if len(row) > column):
        return False  # a third time stands where the channel or speaker would, as in ELAN's export
    has_decimals = any(re.fullmatch(r"\d*[.,]\d+", row[column]) for row in rows if len(row) > column)
    return source.suffix in (".stm", ".ctm") or has_decimals or len({row[0] for row in rows}) < len(rows)


def _rows(source: Source, row: re.Pattern[str], layout: str) -> Iterator[tuple[str, ...]]:
    for count, line in enumerate(source.text.split("\n"), 1):
        line = line.strip()
        if line and not line.startswith(";;"):
            match = row.fullmatch(line)
            if not match:
                raise InputError(f"line {count:,} should be “{layout}”, but is “{line[:80]}”.")
            yield match.groups("")


def _rival_readings(rivals: list[list[Piece]]) -> list[Stretch]:
    words = [word for rival in rivals for word in rival]
    if not words:
        return []
    choices = tuple(" ".join(word.text for word in rival) for rival in rivals)
    text = choices[0] or nist_text.NOTHING
    piece = words[0]._replace(text=text, start=min(w.start for w in words), end=max(w.end for w in words))
    return [Stretch(piece, [Alternation(0, len(text), choices)])]


def _speaker_times(turns: list[Piece]) -> Spans:
    no_text = np.zeros(len(turns), np.int64)
    return pieces.spans(pieces.in_time_order(turns), no_text, no_text)
