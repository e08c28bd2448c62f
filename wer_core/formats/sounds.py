"""Descriptions of sounds that fill a line, as in captions for the deaf."""

from __future__ import annotations

import re
from collections.abc import Iterable

from wer_core.formats import speakers
from wer_core.formats.pieces import Piece
from wer_core.rules.tags import find_tags

_GROUP = r"\[[^\[\]]{1,200}\]|\([^()]{1,200}\)|（[^（）]{1,200}）|【[^【】]{1,200}】|\*[^*\n]{1,200}\*"
_LINE = re.compile(rf"^(?:[-–—] ?|>>+ ?)?(?:(?:{_GROUP}|[♪♫♬]) ?)+$", re.MULTILINE)
# Hidden words stand for speech, and a sentence in round brackets is whispered.
_SPEECH = re.compile(r"\[\W*(?:PII|redacted|_+)\W*\]|\*\*|\(.* .*[.?!]\)|\(.*[?!]\)", re.IGNORECASE)


def without_sounds(pieces: list[Piece], keep_tags: bool = False) -> tuple[list[Piece], list[str]]:
    """The pieces, and the descriptions that were taken out of them.

    With `keep_tags` they stay if the rule for tags knows them all, as it does "[Music]", and so ignores them.
    """
    found = dict.fromkeys(line for piece in pieces for line in _LINE.findall(piece.text) if _is_sound(line))
    if not found or (keep_tags and all(map(_is_tag, found))):
        return pieces, []

    def spoken(text: str) -> str:
        return "\n".join(filter(None, _LINE.sub(lambda line: "" if line[0] in found else line[0], text).split("\n")))

    return [piece._replace(text=spoken(piece.text)) for piece in pieces], list(found)


def describe(sounds: Iterable[str]) -> list[str]:
    """For `Reading.stripped`."""
    listed = [" ".join(sound.split()) for sound in dict.fromkeys(sounds)]
    more = f" and {len(listed) - 10:,} more" if len(listed) > 10 else ""
    return [f"Descriptions of sounds: {', '.join(listed[:10])}{more}"] if listed else []


def _is_sound(line: str) -> bool:
    """An "[inaudible]" stays, because it excuses the words that a vendor heard there."""
    is_speech = _SPEECH.search(line) or any(tag.is_unintelligible for tag in find_tags(line))
    return not (is_speech or speakers.is_role(line.strip("[]() ")))


def _is_tag(line: str) -> bool:
    return not any(map(str.isalpha, line)) or any(tag.stop - tag.start == len(line) for tag in find_tags(line))
