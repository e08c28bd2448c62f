"""The report's sections, in order. One that yields nothing is left out."""

from collections.abc import Callable, Iterator

from wer_core.render.report.blocks import Block
from wer_core.render.report.subject import Subject

SECTIONS: dict[str, Callable[[Subject], Iterator[Block]]] = {}
