"""Tells a non-speech tag from speech in brackets."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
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
        if (is_unintelligible := _kind(group[0])) is not None:
            yield Tag(*group.span(), is_unintelligible)


@lru_cache(maxsize=4096)
def _kind(group: str) -> bool | None:
    """Whether the tag stands for unintelligible speech. None if this is no tag."""
    words = _words(group)
    is_unintelligible = not _listed("unintelligible").isdisjoint(words) or group.strip("[()]") in ("?", "???")
    is_described = tag_words().issuperset(words) and not _listed("details").issuperset(words)
    # Square brackets name all kinds of sound, so in a pair of words there one known word is enough.
    is_sound = group[0] == "[" and len(words) == 2 and not _listed("sounds").isdisjoint(words)
    is_tag = is_described or (is_sound and _listed("speech").isdisjoint(words))
    is_tag |= _MARKUP.fullmatch(group) is not None and group[1:-1].lower() not in _listed("speech")
    return is_unintelligible if is_tag or (is_unintelligible and not words) else None


@cache
def tag_words() -> frozenset[str]:
    return _listed("sounds") | _listed("unintelligible") | _listed("details")


def _words(group: str) -> list[str]:
    return [re.sub("[‘’ʻ`]", "'", word) for word in _WORD.findall(group.lower().replace("ё", "е"))]


@cache
def _listed(key: str) -> frozenset[str]:
    """Vendors write English tags in any language's transcript, so all languages share one list."""
    return common().table("tags").words(key)
