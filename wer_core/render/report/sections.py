"""The report's sections, in order. One that yields nothing is left out."""

from collections.abc import Callable, Iterator

from wer_core.render.report import conditions, errors, provenance, ranking, samples, tasks
from wer_core.render.report.blocks import Block
from wer_core.render.report.subject import Subject

SECTIONS: dict[str, Callable[[Subject], Iterator[Block]]] = {
    "Verdict": ranking.summary,
    "Is the lead real?": ranking.leads,
    "Counts and other measures": ranking.figures,
    "Conditions": conditions.section,
    "Critical errors": errors.critical,
    "Other errors": errors.breakdown,
    "Advice": errors.recommendations,
    "Speakers": tasks.speakers,
    "Subtitles": tasks.subtitles,
    "Live captions": tasks.live_captions,
    "Generated documents": tasks.documents,
    "Scorecards": tasks.scorecards,
    "Sample alignments": samples.section,
    "The data": provenance.data,
    "Corrections of the reference": errors.corrections,
    "Method and rules": provenance.method,
    "Reproducing these figures": provenance.reproduction,
}

# All that is left where every system writes documents, which get no WER.
WITHOUT_TRANSCRIPTS = (tasks.documents, tasks.scorecards, provenance.reproduction)
