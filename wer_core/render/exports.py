"""The tables that can be exported, with the library's column names and rates as fractions."""

from __future__ import annotations

from collections.abc import Callable

import pandas as pd

from wer_core.analysis.key_words.entities import entity_scores
from wer_core.analysis.key_words.safety import critical_counts
from wer_core.analysis.vendors.ranking import recording_rates
from wer_core.evaluation import Evaluation


def _by_recording(evaluation: Evaluation) -> pd.DataFrame:
    rates = recording_rates(evaluation)
    tables = {
        system: pd.DataFrame(counts._asdict(), evaluation.recordings).assign(
            reference_words=counts.reference_words, wer=rates[system], missing=evaluation.missing[system]
        )
        for system, counts in evaluation.counts.items()
    }
    return pd.concat(tables, names=["system", "recording"])


TABLES: dict[str, Callable[[Evaluation], pd.DataFrame]] = {
    "Summary": lambda evaluation: evaluation.summary,
    "Pairwise comparisons": lambda evaluation: evaluation.compare(),
    "Recordings": _by_recording,
    "Word errors": lambda evaluation: evaluation.errors,
    "Critical errors": critical_counts,
    "Key entities": entity_scores,
    "Reference suspects": lambda evaluation: evaluation.suspects,
}
