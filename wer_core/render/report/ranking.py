"""The verdict, and the figures behind it."""

from __future__ import annotations

from collections.abc import Iterator

from wer_core.analysis.verdict import verdict
from wer_core.render.report.blocks import Block, Text
from wer_core.render.report.subject import Subject

RATE = "{:.1%}"


def section(subject: Subject) -> Iterator[Block]:
    found = verdict(subject.evaluation)
    yield Text(found.headline, "lead")
