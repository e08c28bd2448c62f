"""Opening XML that a user supplied."""

from __future__ import annotations

import re
from typing import Any

from wer_core.problems import InputError

Element = Any  # lxml has no types of its own

OPEN_SPACES = {"s": " ", "tab": "\t", "line-break": "\n"}  # the elements that are white space in OpenDocument

_ROOT = re.compile(r"\s*+(?:(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^<>]*>)\s*)*+<(?:[\w.-]+:)?([\w.-]+)[\s>/]", re.DOTALL)


def root_name(text: str) -> str:
    """The name of the tag that the text opens with, without its prefix. Empty if it opens with none."""
    found = _ROOT.match(text)
    return found[1] if found else ""


def parse(content: str | bytes) -> Element:
    """Text is decoded already, whatever its declaration says. Nothing outside the file is fetched."""
    from lxml import etree

    parser = etree.XMLParser(
        encoding="utf-8" if isinstance(content, str) else None,
        resolve_entities=False,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        return etree.fromstring(content.strip().encode() if isinstance(content, str) else content, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(f"its XML is damaged or cut short ({error.msg[:100]}). Save it again.") from error


def name_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    """By their names without the namespace, which differs between the versions of a format."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}
