"""Concatenated minimum-permutation WER: word errors and wrong speakers in one rate."""

from __future__ import annotations

import numpy as np
import pandas as pd
from rapidfuzz.distance import Levenshtein

from wer_core.analysis.speakers.labels import diarized, hypothesis_speakers, labelled_rows, reference_speakers
from wer_core.analysis.speakers.mapping import best_mapping
from wer_core.arrays import Ints
from wer_core.results import Results, remembered


@remembered
def cpwer(results: Results) -> pd.Series:
    """Per system, pooled over the recordings whose reference has speakers. NaN where it provides none."""
    rates = pd.Series(np.nan, pd.Index(results.systems, name="system"))
    for system in diarized(results):
        errors, words = cp_errors(results, system).sum()
        rates[system] = errors / words if words else np.nan
    return rates


@remembered
def cp_errors(results: Results, system: str) -> pd.DataFrame:
    """The errors and reference words of each recording."""
    alignment = results.alignments[system]
    speaking, credited = reference_speakers(results, system), hypothesis_speakers(results, system)
    counts = {}
    for row, said, heard in labelled_rows(results, system):
        references = _by_speaker(alignment.reference.codes[said], speaking.within(said).codes)
        hypotheses = _by_speaker(alignment.hypothesis.codes[heard], credited.within(heard).codes)
        counts[row] = _fewest_errors(references, hypotheses), said.stop - said.start
    return pd.DataFrame(list(counts.values()), results.recordings[list(counts)], ["errors", "words"], dtype=np.int64)


def _by_speaker(words: Ints, speakers: Ints) -> list[Ints]:
    return [words[speakers == speaker] for speaker in range(speakers.max(initial=-1) + 1)]


def _fewest_errors(references: list[Ints], hypotheses: list[Ints]) -> int:
    """Left unpaired, every word is an error. Pairing two speakers saves their words, less their edit distance.

    Most pairs are never aligned: each starts with the most it could save, and only those that the best mapping
    picks are worked out, until the best mapping holds no estimate.
    """
    words = sum(map(len, references + hypotheses))
    if not hypotheses:
        return words
    savings = _most_savings(references, hypotheses)
    is_exact = np.zeros(savings.shape, bool)
    while not is_exact[pairs := best_mapping(savings)].all():
        for i, j in zip(*pairs, strict=True):
            if not is_exact[i, j]:
                said, heard = references[i].tolist(), hypotheses[j].tolist()
                both = len(said) + len(heard)
                savings[i, j] = both - Levenshtein.distance(said, heard, score_hint=2 * (both - int(savings[i, j])))
                is_exact[i, j] = True
    return words - int(savings[pairs].sum())


def _most_savings(references: list[Ints], hypotheses: list[Ints]) -> Ints:
    """What each pair would save if all the words that it shares came in the same order."""
    speeches = references + hypotheses
    lengths = np.array([len(speech) for speech in speeches])
    codes, distinct = pd.factorize(np.concatenate(speeches))
    bags = np.array([np.bincount(part, minlength=len(distinct)) for part in np.split(codes, lengths.cumsum()[:-1])])
    size = len(references)
    shared = np.array([np.minimum(bag, bags[size:]).sum(axis=1) for bag in bags[:size]])
    savings: Ints = np.minimum.outer(lengths[:size], lengths[size:]) + shared
    return savings
