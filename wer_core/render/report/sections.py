"""The report's sections, in order. One that yields nothing is left out."""

from collections.abc import Callable, Iterator

from wer_core.render.report import provenance, ranking, samples
from wer_core.render.report.blocks import Block
from wer_core.render.report.subject import Subject

SECTIONS: dict[str, Callable[[Subject], Iterator[Block]]] = {
    "Verdict": ranking.section,
    "Sample alignments": samples.section,
    "The data": provenance.data,
    "Method and rules": provenance.method,
    "Reproducing these figures": provenance.reproduction,
}
