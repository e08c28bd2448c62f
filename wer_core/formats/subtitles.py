"""SRT and WebVTT."""

from __future__ import annotations

import html
import re
from dataclasses import replace

from wer_core.formats import speakers
from wer_core.formats.cue_text import plain, without_repeats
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
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")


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
    cues, repeats = without_repeats(_cues(source.text))
    cues = _with_speakers(in_time_order(cues))
    stripped = ["Cue numbers, times and styling", *repeats]
    if names := list(dict.fromkeys(word.speaker for cue in cues for word in cue.words or [cue] if word.speaker)):
        stripped.append(f"Speaker labels: {', '.join(names[:10])}")
    result = replace(transcript(cues), is_subtitles=True)
    return Reading("WebVTT" if is_vtt else "SRT", speech(result), stripped=tuple(stripped))


def _cues(text: str) -> list[Piece]:
    """The parser follows the WebVTT standard, so SRT and the looser files that tools write are brought to it first."""
    import webvtt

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
    captions = webvtt.from_string("WEBVTT\n\n" + _DETACHED_TEXT.sub("\n", body)).captions
    if len(captions) != len(times):
        raise InputError("its cues cannot be told apart. Each needs a line of times, its text and an empty line.")
    return [Piece(caption.raw_text, *span) for caption, span in zip(captions, times, strict=True)]


def _with_speakers(cues: list[Piece]) -> list[Piece]:
    """Plain cues. A voice tag holds within its cue, and a label until the next label."""
    if any(_VOICE.search(cue.text) for cue in cues):
        turns = [_voices(cue.text) for cue in cues]
    else:
        turns = _labels([plain(cue.text).split("\n") for cue in cues])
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
    return [Piece(plain(part), speaker=name) for name, part in zip(names, parts[::2], strict=True)]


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
