"""Subtitles: which kind a file is, and who says what in its cues."""

from __future__ import annotations

import html
import math
import re
from collections import Counter
from dataclasses import replace

from wer_core.formats import cues, sounds, speakers, ttml
from wer_core.formats.cue_text import plain, without_repeats
from wer_core.formats.pieces import Piece, in_time_order, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.xml_files import root_name
from wer_core.problems import InputError

_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
_MICRODVD = re.compile(r"\{\d+\}\{\d*\}")
_CHEVRONS = re.compile(r"(?:^|\s)>>+\s*")  # broadcast captions mark a change of speaker so
_BEFORE_COLON = re.compile(r"([^:]{1,60}):(?: |$)")


def read(source: Source) -> Reading | None:
    if not (source.head and (found := _cues(source))):
        return None
    kind, shown = found
    shown, repeats = without_repeats(shown)
    shown = in_time_order(shown)
    turns, described = _turns(shown)
    said = [_joined(cue, parts) for cue, parts in zip(shown, turns, strict=True) if parts]
    stripped = ["Cue numbers, times and styling", *repeats, *sounds.describe(described)]
    if any(">>" in cue.text or "&gt;&gt;" in cue.text for cue in shown):
        stripped.append("The mark >> for a change of speaker")
    stripped += speakers.describe(word.speaker for cue in said for word in cue.words or [cue])
    is_timed = not any(math.isnan(cue.end) for cue in said)
    notes = () if is_timed else ("It does not say when each cue ends, in seconds, so it is not judged as subtitles.",)
    result = replace(transcript(said), is_subtitles=is_timed)
    return Reading(kind, speech(result), stripped=tuple(stripped), notes=notes)


def _cues(source: Source) -> tuple[str, list[Piece]] | None:
    top, text = source.head[:12], source.text
    root = root_name(text).lower()
    if root == "tt":
        return "TTML", ttml.cues(text)
    if root == "sami":
        return "SAMI", cues.of_sami(text)
    if top[0].startswith("WEBVTT"):
        return "WebVTT", cues.of_webvtt(text)
    if top[0].lower() == "[script info]":
        return "ASS", cues.of_ass(text)
    if _MICRODVD.match(top[0]):
        return "MicroDVD", cues.of_microdvd(text)
    if any(map(cues.SBV_TIMING.match, top[:2])) and source.suffix != ".csv":
        return "SBV", cues.of_blocks(text, cues.SBV_TIMING)
    timings = [line for line in top if ">" in line and cues.TIMING.match(line) and (":" in line or "-->" in line)]
    if source.suffix in (".srt", ".vtt", ".sbv"):
        if not (timings or any("-->" in line for line in source.head)):
            raise InputError("it has no subtitle cues, which start with a line like 00:00:01,000 --> 00:00:03,000.")
    elif not timings or re.search(r">\s*\S+\s+[^\WX]", timings[0]):
        return None  # there are no times, or speech follows them on their line
    return "SRT", cues.of_blocks(text)


def _turns(shown: list[Piece]) -> tuple[list[list[Piece]], list[str]]:
    """Each cue's plain lines with their speakers, and the descriptions of sounds that were among them."""
    if any(cue.speaker or _VOICE.search(cue.text) for cue in shown):
        turns, described = list(map(_voices, shown)), list[str]()
    else:
        # A description may stand above a label, and also after one.
        spoken, described = sounds.without_sounds([cue._replace(text=plain(cue.text)) for cue in shown], keep_tags=True)
        labelled = iter(_labels([cue.text.split("\n") for cue in spoken if cue.text]))
        turns = [next(labelled) if cue.text else [] for cue in spoken]
    parts, after_labels = sounds.without_sounds(
        [_unmarked(part) for turn in turns for part in turn], keep_tags=not described
    )
    rest = iter(parts)
    return [[part for _ in turn if (part := next(rest)).text] for turn in turns], described + after_labels


def _unmarked(part: Piece) -> Piece:
    if ">>" not in part.text:
        return part
    return part._replace(text="\n".join(_CHEVRONS.sub(" ", line).strip() for line in part.text.split("\n")).strip())


def _joined(cue: Piece, parts: list[Piece]) -> Piece:
    words = [_unmarked(word) for word in cue.words]
    if len({part.speaker for part in parts}) > 1:
        words = [part._replace(start=cue.start, end=cue.end) for part in parts]
    return Piece("\n".join(part.text for part in parts), cue.start, cue.end, parts[0].speaker, words=words)


def _voices(cue: Piece) -> list[Piece]:
    """A voice tag holds within its cue."""
    parts = _VOICE.split(cue.text)
    names = [cue.speaker, *(html.unescape(name).strip() for name in parts[1::2])]
    return [Piece(plain(part), speaker=name) for name, part in zip(names, parts[::2], strict=True) if part]


def _labels(shown: list[list[str]]) -> list[list[Piece]]:
    """A label holds until the next label, or the next mark for a change of speaker."""
    tops = [lines[0] for lines in shown]
    is_headed = all(len(lines) > 1 for lines in shown) and len(set(tops)) < len(shown)
    if is_headed and all(speakers.is_name(top) and not top.endswith((".", ",")) and ":" not in top for top in tops):
        return [[Piece("\n".join(lines[1:]), speaker=lines[0])] for lines in shown]  # older Teams documents
    labelled = _top_labels(tops)
    known = {name for name, _ in labelled if name}
    turns: list[list[Piece]] = []
    speaker = ""
    for lines, top in zip(shown, labelled, strict=True):
        turns.append([])
        for name, said in (top, *(speakers.split_known(line, known) for line in lines[1:])):
            if not name and said.startswith(">>"):
                speaker = ""
                name, said = _announced(said.lstrip("> "))
            speaker = name or speaker
            turns[-1].append(Piece(said, speaker=speaker))
    return turns


def _top_labels(tops: list[str]) -> list[tuple[str, str]]:
    """Zoom labels nearly every cue, and with any name at all, but leaves a few cues without one."""
    labelled = speakers.split_labels(tops, is_timed=True)
    headed = {index: found[1] for index, top in enumerate(tops) if (found := _BEFORE_COLON.match(top))}
    if len(tops) / 2 < len(headed) < len(tops):
        names = Counter(headed.values())
        for index, pair in zip(headed, speakers.split_labels([tops[i] for i in headed], is_timed=True), strict=True):
            if pair[0] and (names[pair[0]] > 1 or (" " not in pair[0] and max(names.values()) > 1)):
                labelled[index] = pair
    return labelled


def _announced(line: str) -> tuple[str, str]:
    """After the mark for a change of speaker, a name is a label even if it appears just once."""
    found = _BEFORE_COLON.match(line)
    return (found[1], line[found.end() :]) if found and speakers.is_name(found[1]) else ("", line)
