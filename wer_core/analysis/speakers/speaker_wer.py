"""WER for each speaker of the reference, whether or not a system tells speakers apart."""

from __future__ import annotations

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from wer_core.align.steps import Step
from wer_core.analysis.speakers.labels import NO_LABEL, reference_speakers
from wer_core.results import Results, remembered

_NUMBERED = re.compile(r"(?i)\D{0,12}\d+|((speaker|spk|sprecher|channel)[ _-]?)?[a-z]")


def are_names(labels: Iterable[str]) -> bool:
    """A name or a role means the same in every recording, so it can be pooled. A number or a letter does not."""
    return not all(_NUMBERED.fullmatch(label) for label in set(labels) - {NO_LABEL})


@remembered
def speaker_wer(results: Results) -> pd.DataFrame:
    """A row per system and speaker, with `words`, `errors` and `wer`. Numbered speakers carry their recording."""
    table = pd.concat([_counts(results, system) for system in results.systems], ignore_index=True)
    if not are_names(table["speaker"]) and table["recording"].nunique() > 1:
        table["speaker"] = table["recording"] + " · " + table["speaker"]
    pooled = table.groupby(["system", "speaker"], sort=False, as_index=False)[["words", "errors"]].sum()
    return pooled.assign(wer=pooled["errors"] / pooled["words"])


def _counts(results: Results, system: str) -> pd.DataFrame:
    alignment, speakers = results.alignments[system], reference_speakers(results, system)
    reference = alignment.reference
    edits = alignment.edits.pick(reference.lengths[alignment.edits.row] > 0)
    # An insertion is charged to whoever spoke last.
    charged = np.maximum(edits.reference - (edits.kind == Step.INSERTION), reference.offsets[edits.row])
    turn, keys = pd.factorize(reference.rows * len(speakers.labels) + speakers.codes)
    row, speaker = np.divmod(keys, max(len(speakers.labels), 1))
    table = pd.DataFrame(
        {
            "system": system,
            "recording": results.recordings[row],
            "speaker": pd.array(speakers.labels[speaker], "str"),
            "words": np.bincount(turn, minlength=len(keys)),
            "errors": np.bincount(turn[charged], minlength=len(keys)),
        }
    )
    return table[table["speaker"] != NO_LABEL]


def speaker_wer_table(results: Results) -> pd.DataFrame:
    """A row per speaker, the most talkative first: the words said, then each system's WER."""
    table = speaker_wer(results)
    words = table.groupby("speaker")["words"].max().sort_values(ascending=False, kind="stable")
    rates = table.pivot(index="speaker", columns="system", values="wer").reindex(
        index=words.index, columns=results.systems
    )
    rates.insert(0, "Words said", words, allow_duplicates=True)
    return rates.rename_axis(columns=None)
