"""The cues of SRT, WebVTT, SBV, ASS, SAMI and MicroDVD, through pysubs2. Their text still has its markup."""

from __future__ import annotations

import io
import math
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from pysubs2 import SSAEvent, SSAFile
from pysubs2.exceptions import Pysubs2Error
from pysubs2.formats.subrip import SubripFormat
from pysubs2.time import timestamp_to_ms

from wer_core.formats.pieces import Piece
from wer_core.formats.values import clock, number
from wer_core.problems import InputError

_TIME = r"\d{1,9}(?::\d{1,2}){0,2}(?:[.,]\d{1,9})?"
_SBV_TIME = r"\d{1,2}:\d\d:\d\d\.\d{1,3}"
TIMING = re.compile(rf"^[ \t]*({_TIME}) *--?> *({_TIME})(?![\d:]).*$", re.MULTILINE)
SBV_TIMING = re.compile(rf"^[ \t]*({_SBV_TIME}), ?({_SBV_TIME})[ \t]*$", re.MULTILINE)

_MARK = "\0"  # no decoded file holds it
_BROKEN_TIMING = re.compile(
    rf"^[ \t]*[\d:.,]{{5,}}.{{0,20}}-->.*|^.{{0,20}}-->[ \t]*[\d:.,]{{5,}}.*|^{_SBV_TIME},\d[^ \n]*$", re.MULTILINE
)
_CUT_TIMING = re.compile(rf"\n\n(?:\d+\n)?(?:\d\d?:[\d:,. >-]*|{_MARK}.*)\s*\Z")
_COUNTER = re.compile(rf"\n[ \t]*\d+[ \t]*\n\s*(?={_MARK})")
_CUE_ID = re.compile(rf"\n(?:\n[^\n{_MARK}]+|[ \t]+\n[^\s{_MARK}]+[ \t]*)\n(?={_MARK})")
_BLOCK = re.compile(rf"\n\n(?:NOTE|STYLE|REGION)\b.*(?:\n[^\n{_MARK}].*)*")
_ASS_EVENT_FIELDS = 10
_SAMI_PARAGRAPH = re.compile(r"<p\b[^<>]*\bclass\s*=\s*[\"']?([\w-]+)", re.IGNORECASE)
_SAMI_SPEAKER = re.compile(r"<p\b[^<>]*\bid\s*=\s*[\"']?source\b[^<>]*>([^<]*)", re.IGNORECASE)


class _MarkedSubrip(SubripFormat):
    """The library takes any line with two full times for a cue's. Tools also write short ones, and speech has times."""

    TIMESTAMP = re.compile(rf"{_MARK}(?:(?:(\d+):)?(\d+):)?(\d+)[.,]?(\d{{0,3}})")

    @staticmethod
    def timestamp_to_ms(groups: Sequence[str]) -> int:
        return timestamp_to_ms([group or "0" for group in groups])


def of_blocks(text: str, timing: re.Pattern[str] = TIMING) -> list[Piece]:
    """SRT, WebVTT and SBV. The library would take ids and notes for speech, so they go first."""
    top, mark, body = timing.sub(lambda line: f"{_MARK}{line[1]} {_MARK}{line[2]}", text).partition(_MARK)
    if broken := _BROKEN_TIMING.search(top + mark + body):
        raise InputError(f"a cue's times cannot be read: “{broken[0][:60]}”.")
    if _CUT_TIMING.search(body[-100:]):
        raise InputError("it is cut short in the middle of a cue's times.")
    if top.rstrip().rpartition("\n")[2].strip().isdigit():
        body = _COUNTER.sub("\n\n", body)
    body = _CUE_ID.sub("\n", _BLOCK.sub("\n", body))
    # It also trims a cue's blank first line, which rolling captions need, and drops a last line of digits as the
    # next cue's number. So each text is set between a dash and a number.
    padded = re.sub(f"{_MARK}.*", "0\n\\g<0>\n-", mark + body) + "\n0"
    subtitles = SSAFile()
    _MarkedSubrip.from_file(subtitles, io.StringIO(padded), "srt", keep_html_tags=True)
    return [_cue(event, event.text.replace("\\N", "\n")[2:]) for event in subtitles]


def of_webvtt(text: str) -> list[Piece]:
    """A stream's segments, joined end to end, each have a header, and repeat a cue that spans two of them."""
    first, *others = re.split(r"\n(?=WEBVTT\b)", text.lstrip())
    found, origin = of_blocks(first), _stream_time(first)
    for segment in others:
        shift, seen = _stream_time(segment) - origin, {cue[:3] for cue in found[-10:]}
        fresh = [cue for cue in _shifted(of_blocks(segment), shift) if cue[:3] not in seen]
        starts_anew = bool(found and fresh) and fresh[0].start < found[-1].start
        found += _shifted(fresh, found[-1].end) if starts_anew else fresh
    return found


def _stream_time(segment: str) -> float:
    """Where the segment's time zero lies in its stream, which counts 90,000 ticks a second."""
    ticks, local = (re.search(rf"X-TIMESTAMP-MAP=.*{name}:([\d:.]+)", segment[:500]) for name in ("MPEGTS", "LOCAL"))
    return number(ticks[1]) / 90_000 - clock(local[1]) if ticks and local else 0


def _shifted(found: list[Piece], seconds: float) -> list[Piece]:
    return [cue._replace(start=round(cue.start + seconds, 3), end=round(cue.end + seconds, 3)) for cue in found]


def of_ass(text: str) -> list[Piece]:
    fields = re.search(r"^\[Events\]\s*Format:(.*)", text, re.MULTILINE)
    if not fields:
        raise InputError("it has no [Events] section, which holds the cues of an ASS file.")
    for line in (fields[1], *re.findall(r"^Dialogue:.*", text, re.MULTILINE)):
        if line.count(",") < _ASS_EVENT_FIELDS - 1:
            raise InputError(f"it is cut short, or lacks some of the ten fields of ASS: “{line.strip()[:60]}”.")
    events = _events(text[fields.start() :], "ass" if "Layer" in fields[1] else "ssa")
    # Outlines and shadows are drawn by showing one line on several layers.
    shown = {(event.start, event.end, event.plaintext): event for event in events if event.is_text}.values()
    styled = {(event.start, event.end, event.style) for event in shown}
    styles = Counter((start, end) for start, end, _ in styled)
    if sum(count > 1 for count in styles.values()) > len(styles) / 2:
        raise _two_tracks(style for *_, style in styled)
    return [_cue(event, event.plaintext)._replace(speaker=event.name.strip()) for event in shown]


def of_sami(text: str) -> list[Piece]:
    """A cue lasts until the next one, which is blank if the screen is to be cleared."""
    if len(languages := {name.upper() for name in _SAMI_PARAGRAPH.findall(text)}) > 1:
        raise _two_tracks(languages)
    text = _SAMI_SPEAKER.sub(lambda name: f"&lt;v {name[1].strip().rstrip(':')}&gt;", text)
    events = _events(re.sub(r"(?i)<p\b", "<br><p", " ".join(text.split())), "sami")
    for event, following in pairwise(events):
        event.end = following.start
    return [_cue(event, event.plaintext) for event in events]


def of_microdvd(text: str) -> list[Piece]:
    """Its times are frames, so they are known only where the first line gives the frame rate."""
    for line in text.split("\n"):
        if line.strip() and not re.match(r" *\{(?:\d+\}\{\d+|DEFAULT\}\{)\}", line):
            raise InputError(f"a cue's frames cannot be read: “{line[:60]}”.")
    has_rate = re.match(r"\s*\{[01]\}\{[01]\}[\d.]+\s", text) is not None
    events = _events(text, "microdvd", fps=None if has_rate else 1, strict_fps_inference=False)
    cues = [_cue(event, event.plaintext) for event in events]
    return cues if has_rate else [cue._replace(start=math.nan, end=math.nan) for cue in cues]


def _events(text: str, kind: str, **options: Any) -> list[SSAEvent]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of margins and layers, which are not used
            return SSAFile.from_string(text, kind, **options).events
    except (Pysubs2Error, ValueError, KeyError, OverflowError, AssertionError) as error:
        raise InputError(f"a cue cannot be read ({str(error)[:100]}). Save it as SRT or WebVTT.") from error


def _cue(event: SSAEvent, text: str) -> Piece:
    return Piece(text, event.start / 1000, event.end / 1000)


def _two_tracks(names: Iterable[str]) -> InputError:
    listed = ", ".join(sorted(set(names))[:5])
    return InputError(f"it shows several tracks at once ({listed}), as of a translation. Save the spoken one alone.")
