"""Scorecards, filled from a project's measures."""

from __future__ import annotations

from collections.abc import Callable

import pandas as pd

from wer_core.analysis.key_words.entities import share_right, spoken_classes
from wer_core.results import Results
from wer_core.tasks.measures import Measures
from wer_core.tasks.scorecards import SCORECARDS, weigh


def weights_of(measures: Measures, name: str) -> dict[str, float]:
    edited = measures.settings.weights.get(name, {})
    return {part: edited.get(part, weight) for part, weight in SCORECARDS[name].weights.items()}


def scorecard(measures: Measures, name: str) -> pd.DataFrame:
    """A row per system of the task's own kind, so documents and transcripts never share a ranking."""
    weights = weights_of(measures, name)
    if SCORECARDS[name].is_for_documents:
        table = weigh(measures.documents, weights)
        return table.assign(provisional=measures.documents.get("provisional", False))
    results = measures.results
    if results is None:
        return weigh(pd.DataFrame(), weights)
    rates = pd.Series({system: results.score(system).wer for system in results.systems}, dtype=float)
    shares = _OTHER_PARTS[name](measures, results).reindex(rates.index).assign(word_index=(1 - rates).clip(lower=0))
    return weigh(shares.rename_axis("system"), weights)


def supported_scorecards(measures: Measures) -> list[str]:
    """The one that the user chose, and those that the files call for.

    Any transcript could be scored as dictation, so that one waits to be chosen.
    """
    documents = measures.documents
    called_for = {
        "live": "stability" in measures.live_captions,
        "subtitles": "readable" in measures.subtitles,
        "transcription": "attribution" in measures.speakers,
        "meeting": "fact_attribution" in documents,
        "drafting": "fact_f1" in documents and (measures.review["kind"] == "instruction").any(),
    }
    called_for["medical"] = "fact_f1" in documents and not (called_for["meeting"] or called_for["drafting"])
    names = [measures.settings.scorecard, *(name for name, is_called in called_for.items() if is_called)]
    return [name for name in dict.fromkeys(names) if name in SCORECARDS]


def _names_and_numbers(measures: Measures, results: Results) -> pd.DataFrame:
    return pd.DataFrame({"names_and_numbers": share_right(results, spoken_classes(results))})


_OTHER_PARTS: dict[str, Callable[[Measures, Results], pd.DataFrame]] = {
    "transcription": lambda measures, _: measures.speakers,
    "dictation": _names_and_numbers,
    "subtitles": lambda measures, _: measures.subtitles,
    "live": lambda measures, _: measures.live_captions,
}
