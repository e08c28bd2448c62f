"""Typed text as lines, with what its layout says of each: Word's styles, Markdown's marks and blank lines."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from wer_core.formats.source import Source

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MARKDOWN_SUFFIXES = (".md", ".markdown")

# A chat's answer is Markdown under any file name. A lone "#" may be a number sign, or mark singing.
_MARKDOWN = re.compile(
    r"\A# [^\W\da-z].*[^#\n]\n|^#{2,6} \w|^(?:[-*] |\[[\d:.]+\] )?\*\*[\w\[][^*\n]*\*\*", re.MULTILINE
)
_FRONT_MATTER = re.compile(r"\s*---\n[a-z_]+:.*\n(?:(?:[\w-]+:|[ -] ).*\n){0,40}---\n")
_NO_TEXT = re.compile(r"[-=*_|: ]{3,}|```\w*|<!--.*-->|#+|>")
_BLOCK_MARKS = re.compile(r"(?:> ?)*(?:[-*+] +|(?P<heading>#{1,6}) +)?")
_INLINE_MARK = re.compile(r"[*_`\\]|\]\(|&#?\w+;")
_ANCHOR = re.compile(r" *(?:\{#[^{}]*\}|(?<= )#+)$")


class Line(NamedTuple):
    number: int  # in the file, from 0
    written: str
    text: str  # without Markdown's marks; a table's row has tabs between its cells
    is_heading: bool
    is_set_off: bool  # from the next line, by a blank line or the end of a paragraph


def is_markdown(source: Source) -> bool:
    if source.suffix in MARKDOWN_SUFFIXES:
        return True
    return ("#" in source.text or "**" in source.text) and bool(_MARKDOWN.search("\n".join(source.head)))


def lines(text: str, source: Source) -> list[Line]:
    """The lines of `text` that are not blank."""
    written = [line.strip() for line in text.split("\n")]
    return [
        Line(number, line, line, number in source.headings, source.is_document or not after)
        for number, (line, after) in enumerate(zip(written, [*written[1:], ""], strict=True))
        if line
    ]


def markdown_lines(source: Source) -> list[Line]:
    """Line by line, because a parser of whole documents takes a spoken "1995." for the number of a list item."""
    front = _FRONT_MATTER.match(source.text)
    top = front[0].count("\n") if front else 0
    found: list[Line] = []
    for line in lines(source.text, source):
        if _NO_TEXT.fullmatch(line.text):
            if found and found[-1].number == line.number - 1:
                found[-1] = found[-1]._replace(is_set_off=True, is_heading=found[-1].is_heading or "==" in line.text)
        elif (line := _unmarked(line)).text:
            found.append(line._replace(is_heading=True) if line.number < top else line)
    return found


def _unmarked(line: Line) -> Line:
    marks = _BLOCK_MARKS.match(line.text)
    assert marks  # every part of the pattern is optional
    text = line.text[marks.end() :].removesuffix("\\")
    if marks["heading"]:
        text = _ANCHOR.sub("", text)
    if text.startswith("|"):
        text = "\t".join(_inline(cell.strip()) for cell in re.split(r"(?<!\\)\|", text[1:].removesuffix("|")))
    else:
        text = _inline(text)
    return Line(line.number, line.written, text, line.is_heading or bool(marks["heading"]), line.is_set_off)


def _inline(text: str) -> str:
    """Without emphasis, escapes, images and the addresses of links."""
    if not _INLINE_MARK.search(text):
        return text
    tokens = _parser().parseInline(text)[0].children or []
    text = "".join(token.content for token in tokens if token.type != "image").strip()
    # By Markdown's rules these marks make nothing bold, as no space follows them, but people write them.
    return re.sub(r"^\*\*([^*]+?) ?\*\* ?", r"\1 ", text)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False})  # "<unk>" is text
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # any address is dropped, and none is opened
    return parser
