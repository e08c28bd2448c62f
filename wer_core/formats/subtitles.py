"""SRT and WebVTT, with the repeats that YouTube and Whisper put in them."""

from __future__ import annotations

import html
import math
import re
from dataclasses import replace
from itertools import pairwise

from wer_core.formats import speakers
from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import clock
from wer_core.problems import InputError

_TIME = r"\d{1,9}(?::\d{1,2}){0,2}(?:[.,]\d{1,9})?"
_TIMING = re.compile(rf"^[ \t]*({_TIME}) *--?> *({_TIME})(?![\d:]).*$", re.MULTILINE)
_ARROW_LINE = r"[\d:.]+ --> "
_COUNTER = re.compile(rf"\n\d+[ \t]*\n\s*(?={_ARROW_LINE})")
_BLANKS_BEFORE_ID = re.compile(rf"\n[ \t]+\n(?=\S+[ \t]*\n{_ARROW_LINE})")
_DETACHED_TEXT = re.compile(rf"\n\n++(?!NOTE\b|STYLE\b|REGION\b|(?:.*\n)?{_ARROW_LINE})")
_WORD_TIME = re.compile(r"<(\d[\d:.]{3,14})>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_TAG = re.compile(
    r"<rt>[^<]*(?:</rt>)?|</?(?:[biucvs]|font|ruby|rt|lang|span|em|strong)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}",
    re.IGNORECASE,
)
_BRIDGE = 0.011  # seconds that YouTube's cue between two lines lasts


def read(source: Source) -> Reading | None:
    is_vtt = bool(source.head) and source.head[0].startswith("WEBVTT")
    timings = [line for line in source.head[:12] if _TIMING.match(line) and (":" in line or "-->" in line)]
    if not (is_vtt or timings):
        if source.suffix in (".srt", ".vtt") and source.head and not any("-->" in line for line in source.head):
            raise InputError("it has no subtitle cues, which start with a line like 00:00:01,000 --> 00:00:03,000.")
        if source.suffix not in (".srt", ".vtt") or not source.head:
            return None
    elif not is_vtt and source.suffix not in (".srt", ".vtt") and re.search(r">\s*\S+\s+[^\WX]", timings[0]):
        return None  # speech follows the times on their line
    cues, stripped = _cues(source.text), ["Cue numbers, times and styling"]
    if _is_rolling(cues):
        cues = _unroll(cues)
        stripped.append("Lines that rolling captions carry over")
    elif _is_highlighted(cues):
        cues = _merge_highlights(cues)
        stripped.append("Repeats of a line that highlight one word each")
    cues = _with_speakers(in_time_order(cues))
    if names := list(dict.fromkeys(word.speaker for cue in cues for word in cue.words or [cue] if word.speaker)):
        stripped.append(f"Speaker labels: {', '.join(names[:10])}")
    result = replace(transcript(cues), is_subtitles=True)
    return Reading("WebVTT" if is_vtt else "SRT", speech(result), stripped=tuple(stripped))


def _cues(text: str) -> list[Piece]:
    """The parser follows the WebVTT standard, so SRT and the looser files that tools write are brought to it first."""
    from webvtt import vtt

    first = _TIMING.search(text)
    if not first:
        return []
    is_numbered = text[: first.start()].rstrip().rpartition("\n")[2].strip().isdigit()
    times: list[tuple[float, float]] = []

    def standard(timing: re.Match[str]) -> str:
        times.append((clock(timing[1]), clock(timing[2])))
        return "00:00.000 \0 00:00.000"

    body = _TIMING.sub(standard, text[first.start() :])
    if broken := re.search(r"^[ \t]*[\d:.,]{5,}.{0,20}-->.*|^.{0,20}-->[ \t]*[\d:.,]{5,}.*", body, re.MULTILINE):
        raise InputError(f"a cue's times cannot be read: “{broken[0][:60]}”.")
    body = body.replace("-->", "--&gt;").replace("\0", "-->")
    body = _BLANKS_BEFORE_ID.sub("\n\n", _COUNTER.sub("\n\n", body) if is_numbered else body)
    if re.search(r"\n\n(?:\d+\n)?\d\d:[\d:,. >-]*\s*\Z", body[-100:]):
        raise InputError("it is cut short in the middle of a cue's times.")
    captions = vtt.parse(["WEBVTT", "", *_DETACHED_TEXT.sub("\n", body).split("\n")]).captions
    if len(captions) != len(times):
        raise InputError("its cues cannot be told apart. Each needs a line of times, its text and an empty line.")
    return [Piece("\n".join(caption.lines), *span) for caption, span in zip(captions, times, strict=True)]


def _plain(text: str) -> str:
    """Tags go before entities are decoded, or a spoken "&lt;" would open one."""
    text = html.unescape(_TAG.sub("", re.sub(r"<br\s*/?>|\\N", "\n", text)))
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _is_highlighted(cues: list[Piece]) -> bool:
    return any(
        "<u>" in a.text + b.text and a.text != b.text and _plain(a.text) == _plain(b.text) for a, b in pairwise(cues)
    )


def _is_rolling(cues: list[Piece]) -> bool:
    return any(
        ("><c" in cue.text and _WORD_TIME.search(cue.text))
        or (0 < cue.end - cue.start <= _BRIDGE and "<u>" not in cue.text and _carries_over(before.text, cue.text))
        for before, cue in pairwise([Piece(""), *cues])
    )


def _carries_over(shown: str, text: str) -> bool:
    top = text.partition("\n")[0]
    return not _WORD_TIME.search(top) and "" != _plain(top) == _plain(shown).rpartition("\n")[2]


def _unroll(cues: list[Piece]) -> list[Piece]:
    fresh = [Piece("")]
    for cue in cues:
        text = cue.text.partition("\n")[2] if _carries_over(fresh[-1].text, cue.text) else cue.text
        if _plain(text):
            parts = _WORD_TIME.split(text)
            edges = [cue.start, *map(clock, parts[1::2]), cue.end]
            words = [Piece(_plain(part), *span) for part, span in zip(parts[::2], pairwise(edges), strict=True)]
            fresh.append(cue._replace(text=text, words=words))
    return fresh[1:]


def _merge_highlights(cues: list[Piece]) -> list[Piece]:
    """A line is said again, and not just shown again, when the underline goes back."""
    lines: list[Piece] = []
    words: list[Piece] = []
    position = math.inf
    for cue in cues:
        at = cue.text.find("<u>")
        if not lines or _plain(cue.text) != _plain(lines[-1].text) or 0 <= at <= position:
            words, position = [], -1
            lines.append(cue._replace(words=words))
        lines[-1] = lines[-1]._replace(end=cue.end)
        if at >= 0:
            words.append(Piece(_plain(cue.text[at:].partition("</u>")[0]), cue.start, cue.end))
            position = at
    return lines


def _with_speakers(cues: list[Piece]) -> list[Piece]:
    """Plain cues. A voice tag holds within its cue, and a label until the next label."""
    if any(_VOICE.search(cue.text) for cue in cues):
        turns = [_voices(cue.text) for cue in cues]
    else:
        turns = _labels([_plain(cue.text).split("\n") for cue in cues])
    result = []
    for cue, parts in zip(cues, turns, strict=True):
        parts = [part._replace(start=cue.start, end=cue.end) for part in parts if part.text]
        if parts:
            words = parts if len({part.speaker for part in parts}) > 1 else cue.words
            text = "\n".join(part.text for part in parts)
            result.append(cue._replace(text=text, speaker=parts[0].speaker, words=words))
    return result


def _voices(text: str) -> list[Piece]:
    parts = _VOICE.split(text)
    names = ["", *(html.unescape(name).strip() for name in parts[1::2])]
    return [Piece(_plain(part), speaker=name) for name, part in zip(names, parts[::2], strict=True)]


def _labels(cues: list[list[str]]) -> list[list[Piece]]:
    tops = {lines[0] for lines in cues}
    are_names = all(speakers.is_name(top) and not top.endswith((".", ",")) and ":" not in top for top in tops)
    if are_names and len(tops) < len(cues) and all(len(lines) > 1 for lines in cues):  # older Teams documents
        return [[Piece("\n".join(lines[1:]), speaker=lines[0])] for lines in cues]
    labelled = speakers.split_labels([lines[0] for lines in cues], is_timed=True)
    known = {name for name, _ in labelled if name}
    turns: list[list[Piece]] = []
    speaker = ""
    for lines, top in zip(cues, labelled, strict=True):
        turns.append([])
        for name, said in (top, *(speakers.split_known(line, known) for line in lines[1:])):
            speaker = name or speaker
            turns[-1].append(Piece(said, speaker=speaker))
    return turns
