"""Word and OpenDocument text files, whose text then goes to the readers of text."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from wer_core.formats import xml_files
from wer_core.formats.archives import open_zip
from wer_core.problems import InputError

_NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    **{name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0" for name in ("office", "style", "table", "text")},
}
# A style's name stays English in the file, whatever language the program shows it in.
_HEADING_STYLE = re.compile(r"title|subtitle|(?:toc )?heading(?:(?: |_20_)\d+)?|toc \d", re.IGNORECASE)

_WORD_BLOCKS = "./w:p | ./w:tbl/w:tr | ./w:sdt/w:sdtContent"
# As with every tracked change accepted. python-docx's own paragraph text drops tracked insertions.
_WORD_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"

# Deleted text, comments, footnotes, text boxes, the table of contents and the numbers of list items.
_OPEN_SKIPPED = {"tracked-changes", "annotation", "note", "frame", "custom-shape", "table-of-content", "number"}


class Document(NamedTuple):
    kind: str
    text: str  # a line per paragraph, and per table row with tabs between its cells
    headings: frozenset[int]  # the lines, from 0, that are styled as a title or a heading


class _Paragraph(NamedTuple):
    text: str
    is_heading: bool = False


def open_document(data: bytes, parts: list[str]) -> Document | None:
    """None for a zip with these parts that is no word processor's file."""
    is_word = any(part.startswith("word/") for part in parts)
    if not (is_word or "content.xml" in parts):
        return None
    kind = "Word document" if is_word else "OpenDocument text"
    try:
        paragraphs = _word(data) if is_word else _open_text(data)
    except Exception as error:  # the libraries let through whatever their zip and XML parsers raise
        named = "a Word document" if is_word else kind
        raise InputError(f"it is damaged, and cannot be opened as {named}. Save it again.") from error
    if paragraphs is None:
        return None
    lines = [(line, item.is_heading) for item in paragraphs for line in item.text.split("\n")]
    headings = frozenset(number for number, (line, is_heading) in enumerate(lines) if is_heading and line.strip())
    return Document(kind, "\n".join(line for line, _ in lines), headings)


def _word(data: bytes) -> list[_Paragraph]:
    import docx

    document = docx.Document(io.BytesIO(data))
    body = document.element.body
    used = set(_select(body, ".//w:pStyle/@w:val"))
    styles = _select(document.styles.element, "./w:style[@w:type='paragraph']") if used else []
    named = {style.styleId: (style.name_val or "", style.basedOn_val) for style in styles}
    return list(_word_paragraphs(body, {style for style in used if _is_heading(style, named)}))


def _word_paragraphs(parent: Any, heading_styles: set[str]) -> Iterator[_Paragraph]:
    for block in _select(parent, _WORD_BLOCKS):
        if block.tag.endswith("}p"):
            text = "".join(run.text for run in _select(block, _WORD_RUNS))
            yield _Paragraph(text, bool(heading_styles) and block.style in heading_styles)
        elif block.tag.endswith("}tr"):
            yield _row(_word_paragraphs(cell, set()) for cell in _select(block, "./w:tc"))
        else:
            yield from _word_paragraphs(block, heading_styles)


def _open_text(data: bytes) -> list[_Paragraph] | None:
    """The OpenDocument libraries put comments and footnotes into a paragraph's text, so this walks the XML."""
    with open_zip(data) as archive:
        names = [name for name in ("content.xml", "styles.xml") if name in archive.namelist()]
        roots = [xml_files.parse(archive.read(name)) for name in names]
    styles = {}
    for style in (style for root in roots for style in _select(root, ".//style:style[@style:family='paragraph']")):
        name = _select(style, "string(@style:name)")
        styles[name] = name, _select(style, "string(@style:parent-style-name)")
    bodies = _select(roots[0], "./office:body/office:text")
    return list(_open_paragraphs(bodies[0], {name for name in styles if _is_heading(name, styles)})) if bodies else None


def _open_paragraphs(parent: Any, heading_styles: set[str]) -> Iterator[_Paragraph]:
    for block in parent:
        tag = _tag(block)
        if tag in ("p", "h"):
            is_heading = tag == "h" or _select(block, "string(@text:style-name)") in heading_styles
            yield _Paragraph(_open_runs(block), is_heading)
        elif tag == "table-row":
            yield _row(_open_paragraphs(cell, set()) for cell in _select(block, "./table:table-cell"))
        elif tag not in _OPEN_SKIPPED:
            yield from _open_paragraphs(block, heading_styles)


def _open_runs(element: Any) -> str:
    """White space in the XML counts as one space. More of it is written as elements."""
    parts = [re.sub(r"[ \t\r\n]+", " ", element.text or "")]
    for child in element:
        tag = _tag(child)
        if tag in xml_files.OPEN_SPACES:
            parts.append(xml_files.OPEN_SPACES[tag] * min(int(_select(child, "string(@text:c)") or 1), 100))
        elif tag and tag not in _OPEN_SKIPPED:
            parts.append(_open_runs(child))
        parts.append(re.sub(r"[ \t\r\n]+", " ", child.tail or ""))
    return "".join(parts)


def _row(cells: Iterable[Iterable[_Paragraph]]) -> _Paragraph:
    return _Paragraph("\t".join(" ".join(" ".join(item.text for item in cell).split()) for cell in cells))


def _is_heading(style: str | None, styles: Mapping[str, tuple[str, str | None]]) -> bool:
    """Whether it is a title's or heading's style, or based on one. `styles` has the name and the parent of each."""
    for _ in range(10):  # parents could form a circle
        name, style = styles.get(style or "", (style or "", None))
        if _HEADING_STYLE.fullmatch(name):
            return True
    return False


def _tag(element: Any) -> str:
    return xml_files.name_of(element) if isinstance(element.tag, str) else ""  # an unresolved entity has none


def _select(element: Any, path: str) -> Any:
    return _compiled(path)(element)


@cache
def _compiled(path: str) -> Any:
    from lxml import etree

    return etree.XPath(path, namespaces=_NAMESPACES, smart_strings=False)
