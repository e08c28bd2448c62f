"""TalkBank's CHAT (.cha): the words that were said, without the codes around them."""

from __future__ import annotations

import re

from wer_core.formats import speakers
from wer_core.formats.pieces import Piece, transcript
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import number
from wer_core.problems import InputError

_UTTERANCE = re.compile(r"\*([^\s:]+):\s*(.*)")
_TIMES = re.compile(r"[\x15•·][^\x15•·]*?(\d+)_(\d+)[\x15•·]|(?<!\S)(\d+)_(\d+)$")
# In this order. A word that was repeated or taken back, as `[/]` marks it, was still said.
_SPELLINGS = tuple(
    (re.compile(code), spoken)
    for code, spoken in (
        (r"\[[^\]]*\]|\([\d:.]+\)", " "),  # comments, corrections and pauses
        (r"(?<!\S)\+\S*?([.?!]?)(?!\S)", r"\1"),  # how an utterance starts or ends
        (r"[<>()⌈⌉⌊⌋↑↓↗↘→⇗⇘≈≋∆∇°▁▔☺⁎ˈˌ^‡„]|(?<=\w):|↫[^↫]*↫", ""),  # scopes, left-out sounds and prosody
        (r"(?<!\S)(?:&[=*{}]\S*|0\S*|www)(?!\S)", ""),  # events, and words that were not said or not transcribed
        (r"(?<!\S)&\+(\S+)", r"\1-"),  # a fragment
        (r"(?<!\S)&[-~]?|[@$][\w:$&+]+", ""),  # fillers, and the class of a word
        (r"(?<=\w)[+_](?=\w)", " "),  # compounds
        (r"(?<!\S)(?:xxx|yyy)(?!\S)", "[unintelligible]"),
    )
)


def read(source: Source) -> Reading | None:
    if not (source.head and source.head[0].startswith("@") and {"@UTF8", "@Begin"} & set(source.head[:8])):
        return None
    utterances = []
    for line in re.sub(r"\n[\t ]+", " ", source.text).split("\n"):  # an indented line goes on from the one above
        if found := _UTTERANCE.fullmatch(line.strip()):
            utterances.append(_utterance(found[1], found[2]))
        elif line.strip() and not line.startswith(("@", "%")):
            raise InputError(f"a line of CHAT starts with *, % or @, but one is “{line[:80]}”.")
    stripped = ["Headers, dependent tiers such as %mor, and CHAT's codes"]
    stripped += speakers.describe(utterance.speaker for utterance in utterances)
    return Reading("TalkBank CHAT", speech(transcript(utterances)), stripped=tuple(stripped))


def _utterance(speaker: str, line: str) -> Piece:
    times = [number(time) / 1000 for found in _TIMES.findall(line) for time in found if time]
    text = _TIMES.sub(" ", line)
    for code, spoken in _SPELLINGS:
        text = code.sub(spoken, text)
    utterance = Piece(" ".join(text.split()) if any(map(str.isalnum, text)) else "", speaker=speaker)
    return utterance._replace(start=times[0], end=times[-1]) if times else utterance
