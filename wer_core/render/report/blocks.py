"""What a section of the report is made of. All strings are plain text, which the template escapes."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

import pandas as pd

if TYPE_CHECKING:
    import altair as alt

RATE = "{:.1%}"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Text:
    text: str
    style: Literal["body", "lead", "note", "warning", "code"] = "body"


@dataclass(frozen=True)
class Facts:
    """Labelled values, one to a line."""

    items: Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Table:
    """A frame with its columns named for the reader. A named index is shown too."""

    frame: pd.DataFrame
    formats: Mapping[str, str] = field(default_factory=dict)  # by column, such as "{:.1%}"
    rows: int = 60  # the report says how many more there are


@dataclass(frozen=True, eq=False)
class Chart:
    chart: alt.TopLevelMixin
    caption: str = ""


@dataclass(frozen=True)
class Html:
    """Markup from one of our own renderers, which has escaped the user's text."""

    markup: str


Block = Heading | Text | Facts | Table | Chart | Html
