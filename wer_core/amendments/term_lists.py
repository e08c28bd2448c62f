"""The user's lists of key terms, typed or uploaded."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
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
_CLASS_HEADER = re.compile("class|categor|type|kind|group|klasse|kategor|typ|gruppe|tipo|класс|категор|тип|tur|类|類")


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
    reading = formats.read(name, data, ReadOptions(encoding, "utterances"))
    text = "\n".join(text for side in reading.sides.values() for text in side.texts.drop_null().to_pylist())
    tabled = (term for table in reading.tables.values() for term in _tabled(table))
    with naming(name):
        return distinct_terms([*_typed(text.split("\n")), *tabled])


def _typed(lines: Iterable[str]) -> Iterator[Term]:
    name = ""
    for line in (_BULLET.sub("", line.strip()) for line in lines):
        if line.endswith((":", "：")):
            name = line[:-1].strip()
        elif "\t" in line:  # two columns, pasted from a spreadsheet
            term, own_class, *_ = line.split("\t")
            yield term, own_class.strip()
        else:
            yield from ((term, name) for term in (line.split(";") if ";" in line else _COMMA.split(line)))


def _tabled(table: pd.DataFrame) -> Iterator[Term]:
    titles = [str(title) for title in table]
    # Above other columns, a mention makes a header. Alone, "Long term care" is the first of the terms.
    is_header = headers.mentions if len(titles) > 1 else headers.means
    named = [title for title in titles if headers.mentions(title, "term") and is_header(title, "term", "name")]
    if table.empty and not named:  # a single row
        yield from ((title, "") for title in titles)
    worded = [title for title in titles if not table[title].str.fullmatch(r"[\d.,]*").all()]
    if not worded:
        return
    terms = (named or worded)[0]
    others = [title for title in worded if title != terms]
    classes = next((title for title in others if _CLASS_HEADER.match(title.casefold())), None)
    if classes is None and len(others) == 1 and (not named or table[others[0]].duplicated().any()):
        classes = others[0]
    if not named and not re.fullmatch(r"column \d+", terms):  # a list with no header: its first row is a term too
        yield terms, classes or ""
    yield from zip(table[terms], [""] * len(table) if classes is None else table[classes], strict=True)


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
