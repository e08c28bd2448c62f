"""Tells a non-speech tag from speech in brackets."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from wer_core.rules.tables import common

BRACKET = re.compile(r"[\[\]<>(){}*（）【】]")
_GROUP = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|\({1,2}[^()]*\){1,2}|\{[^{}]*\}|\*[^*]+\*|（[^（）]*）|【[^【】]*】")
_MARKUP = re.compile(r"<[/|]?[^\W\d][\w|/.-]*>")
_WORD = re.compile(r"[^\W\d_]+(?:['‘’ʻ`][^\W\d_]+)*")


class Tag(NamedTuple):
    start: int
    stop: int
    is_unintelligible: bool  # there was speech, which the transcriber could not make out


def find_tags(text: str) -> Iterator[Tag]:
    for group in _GROUP.finditer(text):
        words = _words(group[0])
        is_unintelligible = not _listed("unintelligible").isdisjoint(words) or group[0].strip("[()]") in ("?", "???")
        is_described = any(word not in _listed("details") for word in words) and all(map(is_tag_word, words))
        # Square brackets name all kinds of sound, so there one known word is enough, unless it is negated.
        is_sound = group[0][0] == "[" and len(words) == 2 and not _listed("sounds").isdisjoint(words)
        is_sound = is_sound and _listed("speech").isdisjoint(words)
        if is_described or is_sound or _MARKUP.fullmatch(group[0]) or (is_unintelligible and not words):
            yield Tag(*group.span(), is_unintelligible)


def is_tag_word(word: str) -> bool:
    return word in tag_words()


@cache
def tag_words() -> frozenset[str]:
    return _listed("sounds") | _listed("unintelligible") | _listed("details")


def _words(group: str) -> list[str]:
    return [re.sub("[‘’ʻ`]", "'", word) for word in _WORD.findall(group.lower().replace("ё", "е"))]


@cache
def _listed(key: str) -> frozenset[str]:
    """Vendors write English tags in any language's transcript, so all languages share one list."""
    return common().table("tags").words(key)
