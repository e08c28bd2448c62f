"""Sample alignments, chosen by a fixed rule so that nobody picks them to suit a vendor."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from wer_core.analysis.vendors.ranking import ranked_systems
from wer_core.render.alignment_html import LEGEND, excerpt
from wer_core.render.report.blocks import Block, Heading, Html, Text
from wer_core.render.report.subject import Subject

_SAMPLES = {"Easy": 0.15, "Typical": 0.5, "Hard": 0.9}  # quantiles of the recordings' error rates
_MOST_SYSTEMS = 8
_WORDS = 24


def section(subject: Subject) -> Iterator[Block]:
    evaluation = subject.evaluation
    errors, words = (evaluation.matrix(count).sum(axis=0) for count in ("errors", "reference_words"))
    rows = ((errors > 0) & (words > 0)).nonzero()[0]
    if not subject.with_text or not len(rows):
        return
    rows = rows[np.argsort(errors[rows] / words[rows], kind="stable")]
    systems = ranked_systems(evaluation)[:_MOST_SYSTEMS]
    who = "every vendor" if len(systems) == len(evaluation.systems) else f"the {len(systems)} best vendors"
    yield Text(f"Recordings with errors, picked by their error rate over all vendors, as heard by {who}.", "note")
    yield Html(LEGEND)
    chosen = {int(rows[int(quantile * len(rows))]): label for label, quantile in _SAMPLES.items()}
    for row, label in chosen.items():
        recording = evaluation.recordings[row]
        yield Heading(f"{label}: {recording}" if len(chosen) == len(_SAMPLES) else recording)
        places = [
            a.edits.reference[a.edits.row == row] - a.reference.offsets[row] for a in evaluation.alignments.values()
        ]
        middle = int(np.quantile(np.concatenate(places), 0.5, method="lower"))
        yield Html(excerpt(evaluation, recording, systems, middle, _WORDS))
