"""A document, cut into the statements that are judged one by one."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from wer_core.transcript import Transcript

_BULLET = re.compile(r"^(?:[-*•–·]|\d{1,2}[.)](?! \w+ \d{4}))\s+(?:\[[ xX]\]\s+)?")
_HEADING = re.compile(r"#+\s+(?P<a>.+)|\*\*(?P<b>[^*]+)\*\*:?|(?P<c>[^:：]{1,60})[:：]")
_LABEL = re.compile(r"^([^:：.。]{1,40})(?:: |：)")
_MARKUP = re.compile(r"\*\*|__")
_WRAPPED = 55  # a line this long that ends in mid-sentence was broken by the margin


class Statement(NamedTuple):
    text: str
    heading: str = ""  # of the section that it stands in

    def __str__(self) -> str:
        return f"{self.heading} › {self.text}" if self.heading else self.text


def statements(document: Transcript, language: str) -> list[Statement]:
    """Its sentences and list items. A heading claims nothing, so it is no statement."""
    from sentencex import segment

    found, heading = [], ""
    for line in _paragraphs(as_written(document)):
        if title := _HEADING.fullmatch(line):
            heading = (title["a"] or title["b"] or title["c"]).strip("*:： ")
            continue
        line = _MARKUP.sub("", _BULLET.sub("", line))
        sentences = [part.strip() for part in segment(language.partition(",")[0], line) if any(map(str.isalnum, part))]
        # In "Family history: Diabetes. Stroke.", the label holds for the whole line.
        inner = " › ".join(filter(None, [heading, *_LABEL.findall(line)]))
        found += [Statement(sentence, inner if index else heading) for index, sentence in enumerate(sentences)]
    return found


def as_written(document: Transcript) -> str:
    """Readers take "Allergies: none" for a speaker's turn and set the label aside. Here it is part of the claim."""
    turns = document.segments
    if not turns or document.is_subtitles:
        return document.text
    lines = []
    for begin, stop, label in zip(turns.begin, turns.stop, turns.speaker, strict=True):
        text = document.text[begin:stop].strip()
        lines.append(f"{label}:{chr(10) if _BULLET.match(text) else ' '}{text}" if label else text)
    return "\n".join(lines)


def _paragraphs(text: str) -> Iterator[str]:
    pending: list[str] = []
    for line in (" ".join(line.split()) for line in text.splitlines()):
        last = pending[-1] if pending else ""
        if not (len(last) >= _WRAPPED and last[-1] not in ".!?:。" and line[:1].islower()):
            yield " ".join(pending)
            pending = []
        pending.append(line)
    yield " ".join(pending)
