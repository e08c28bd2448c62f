"""Scorecards: the measures that matter for one task, weighted into a score from 0 to 100."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

ORIGIN = (
    "The default weights follow those that ScribeIndex publishes for its model 2.2. "
    "WER Lens defines the parts itself, so this is not ScribeIndex's own score."
)


class Part(NamedTuple):
    title: str
    meaning: str
    needs: str


class Scorecard(NamedTuple):
    title: str
    weights: Mapping[str, float]

    @property
    def is_for_documents(self) -> bool:
        return "fact_f1" in self.weights


PARTS = {
    "word_index": Part("Word index", "100 minus WER, and never below 0.", "reference transcripts with words in them"),
    "attribution": Part(
        "Speaker attribution",
        "The share of aligned words given to the right speaker.",
        "speaker labels in the reference and in the vendor's transcripts",
    ),
    "names_and_numbers": Part(
        "Names and numbers",
        "The share of the reference's names, numbers, amounts and key terms that are wholly right.",
        "names or numbers in the reference, or a list of key terms",
    ),
    "within_tolerance": Part(
        "Timing",
        "The share of cues that come on within the tolerance.",
        "the vendor's subtitles (SRT or WebVTT) and a reference with times",
    ),
    "readable": Part(
        "Readability", "The share of cues that keep every limit.", "the vendor's subtitles (SRT or WebVTT)"
    ),
    "shown_in_time": Part(
        "Shown in time",
        "The share of the reference's words that show within the delay limit.",
        "the vendor's caption log (JSON Lines) and a reference with times",
    ),
    "stability": Part(
        "Stability", "The share of shown words that are never rewritten.", "the vendor's caption log (JSON Lines)"
    ),
    "fact_f1": Part(
        "Fact F1",
        "Correct statements and required facts kept, combined.",
        "a table of facts, with at least one of them required",
    ),
    "fact_attribution": Part(
        "Speaker attribution",
        "The share of kept facts that are credited to the right speaker.",
        "a speaker column in the table of facts, and at least one such fact kept",
    ),
    "instructions_followed": Part(
        "Instructions followed",
        "The share of the checklist that you ticked as followed.",
        "a checklist of instructions, with every one ticked as followed or not",
    ),
}

SCORECARDS = {
    "transcription": Scorecard("Audio transcription", {"word_index": 70, "attribution": 30}),
    "dictation": Scorecard("General or legal dictation", {"word_index": 80, "names_and_numbers": 20}),
    "subtitles": Scorecard("Video subtitles", {"word_index": 50, "within_tolerance": 30, "readable": 20}),
    "live": Scorecard("Live captions", {"word_index": 50, "shown_in_time": 30, "stability": 20}),
    "medical": Scorecard("Medical documents", {"fact_f1": 100}),
    "meeting": Scorecard("Meeting notes", {"fact_f1": 70, "fact_attribution": 30}),
    "drafting": Scorecard("Drafting by voice", {"fact_f1": 80, "instructions_followed": 20}),
}


def weigh(shares: pd.DataFrame, weights: Mapping[str, float]) -> pd.DataFrame:
    """The `score` and its parts, from 0 to 100 and best first, with what each system still `needs`.

    A part that is not measured leaves the score blank. Only a weight of 0, which is the user's choice, lifts that.
    """
    parts = shares.reindex(columns=list(weights)).astype(float) * 100
    counted = pd.Series({part: weight for part, weight in weights.items() if weight > 0}, dtype=float)
    score = parts[counted.index] @ counted / counted.sum() if len(counted) else np.nan
    needs = [
        " ".join(f"{PARTS[part].title} needs {PARTS[part].needs}." for part in counted.index[unmeasured])
        for unmeasured in parts[counted.index].isna().to_numpy(bool)
    ]
    table = parts.assign(score=score, needs=needs if len(counted) else "At least one weight must be above 0.")
    return table[["score", *weights, "needs"]].sort_values("score", ascending=False, kind="stable")
