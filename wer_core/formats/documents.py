"""Word documents, whose text then goes to the readers of text."""

from __future__ import annotations

import io
from collections.abc import Iterator
from functools import cache
from typing import Any

from wer_core.problems import InputError

_BLOCKS = "./w:p | ./w:tbl/w:tr | ./w:sdt/w:sdtContent"
# As with every tracked change accepted. python-docx's own paragraph text drops tracked insertions.
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def text_of(data: bytes) -> str:
    """A line per paragraph, and per table row with tabs between its cells."""
    import docx

    try:
        return "\n".join(_lines(docx.Document(io.BytesIO(data)).element.body))
    except Exception as error:  # the library lets through whatever its zip and XML parsers raise
        raise InputError("it is damaged, and cannot be opened as a Word document. Save it again.") from error


def _lines(parent: Any) -> Iterator[str]:
    for block in _select(parent, _BLOCKS):
        if block.tag.endswith("}p"):
            yield "".join(run.text for run in _select(block, _RUNS))
        elif block.tag.endswith("}tr"):
            yield "\t".join(" ".join(" ".join(_lines(cell)).split()) for cell in _select(block, "./w:tc"))
        else:
            yield from _lines(block)


def _select(element: Any, path: str) -> Any:
    return _compiled(path)(element)


@cache
def _compiled(path: str) -> Any:
    from docx.oxml.ns import nsmap
    from lxml import etree

    return etree.XPath(path, namespaces={"w": nsmap["w"]})
