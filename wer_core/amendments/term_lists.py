"""The user's lists of key terms, typed or uploaded."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

import pandas as pd

from wer_core import formats, headers
from wer_core.formats.archives import naming
from wer_core.formats.reading import ReadOptions
from wer_core.problems import InputError

Term = tuple[str, str]  # as the user wrote it, and its class, which may be empty

MOST_TERMS = 50_000
LONGEST_TERM = 200  # characters
_BULLET = re.compile(r"^(?:[-*•–]|\d+[.)])\s+")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[，、]")
_LABELLED = re.compile(r"([^:：,;，、]+)(?::\s|：)(.+)")
_CLASS_HEADER = re.compile(
    r"class(?:es)?|[ck]ategor\w*|typ(?:es?)?|kind|group|klasse|gruppe|tipo|класс|категор\w*|тип|turi?|[类類]\w?"
)


def parse_terms(text: str) -> tuple[Term, ...]:
    """A term per line, or several between semicolons or commas. A line that ends in a colon names their class."""
    return distinct_terms(_typed(text.splitlines()))


def format_terms(terms: Iterable[Term]) -> str:
    """The text that `parse_terms` reads as these terms."""
    classes = groupby(sorted(terms, key=lambda term: bool(term[1])), key=lambda term: term[1])
    blocks = (
        [*([f"{name}:"] if name else []), *(term + ";" * bool(_COMMA.search(term)) for term, _ in members)]
        for name, members in classes
    )
    return "\n\n".join(map("\n".join, blocks))


def read_terms(name: str, data: bytes, encoding: str | None = None) -> tuple[Term, ...]:
    """The terms of a text file, or of a table with a column of terms and perhaps one of classes."""
    options = ReadOptions(encoding, "utterances")
    reading = formats.read(name, data, options)
    text = "\n".join(text for side in reading.sides.values() for text in side.texts.drop_null().to_pylist())
    terms = list(_typed(text.split("\n")))
    tables = {sheet: table for sheet, table in reading.tables.items() if not headers.means(sheet, "remark", "readme")}
    tables = tables or dict(reading.tables)
    if bare := [sheet for sheet, table in tables.items() if not any(_headers(table))]:
        every_row = formats.read(name, data, replace(options, has_header=False)).tables
        tables |= {sheet: every_row[sheet] for sheet in bare}
    with naming(name):
        return distinct_terms([*terms, *(term for table in tables.values() for term in _tabled(table))])


def _typed(lines: Iterable[str]) -> Iterator[Term]:
    name, lines = "", [_BULLET.sub("", line.strip()) for line in lines]
    # "Drugs: Metformin, Ramipril" shows that a colon follows a class here, unlike that of "Mission: Impossible".
    has_labels = any(len(_listed(found[2])) > 1 for found in map(_LABELLED.fullmatch, lines) if found)
    for line in lines:
        if line.endswith((":", "：")):
            name = line[:-1].strip()
        elif "\t" in line:  # two columns, pasted from a spreadsheet
            term, own_class, *_ = line.split("\t")
            yield term, own_class.strip()
        elif has_labels and (labelled := _LABELLED.fullmatch(line)):
            yield from ((term, labelled[1].strip()) for term in _listed(labelled[2]))
        else:
            yield from ((term, name) for term in _listed(line))


def _listed(line: str) -> list[str]:
    return [term for term in (line.split(";") if ";" in line else _COMMA.split(line)) if term.strip()]


def _headers(table: pd.DataFrame) -> tuple[list[str], list[str]]:
    """Those that name the terms, and those that name their classes."""
    titles = [str(title) for title in table]
    named = [title for title in titles if headers.mentions(title, "term")]
    if len(titles) == 1:  # "Long term care" is then the first of the terms
        return [title for title in named if headers.means(title, "term", "name")], []
    is_class = _CLASS_HEADER.match if named else _CLASS_HEADER.fullmatch  # "Typhus" may be the first term
    return named, [title for title in titles if is_class(title.casefold())]


def _tabled(table: pd.DataFrame) -> Iterable[Term]:
    named, classes = _headers(table)
    worded = [str(title) for title in table if not table[title].str.fullmatch(r"[\d.,]*").all()]
    if len(table) == 1 and not (named or classes):  # a list on one row
        return [(table[title].iloc[0], "") for title in worded]
    if not worded:
        return []
    terms = (named or [title for title in worded if title not in classes] or worded)[0]
    others = [title for title in worded if title != terms]
    classes = [title for title in classes if title in others]
    if not classes and len(others) == 1 and (not named or table[others[0]].duplicated().any()):
        classes = others
    return zip(table[terms], table[classes[0]] if classes else [""] * len(table), strict=True)


def distinct_terms(terms: Iterable[Term]) -> tuple[Term, ...]:
    """Of terms or classes that differ only in how they were typed, the first spelling holds."""
    found: dict[str, Term] = {}
    classes: dict[str, str] = {}
    for term, name in terms:
        words = " ".join(unicodedata.normalize("NFC", term).split())
        if len(words) > LONGEST_TERM:
            raise InputError(f"“{words[:40]}…” is too long for a term. Put each term on a line of its own.")
        if words:
            name = classes.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
            found.setdefault(words.casefold(), (words, name))
    if len(found) > MOST_TERMS:
        raise InputError(f"The list has {len(found):,} terms, and the limit is {MOST_TERMS:,}.")
    return tuple(found.values())
