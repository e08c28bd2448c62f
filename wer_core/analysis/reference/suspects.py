"""Likely mistakes in the reference: places where most vendors agree with each other against it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from wer_core.align.characters import span_texts
from wer_core.align.steps import Step
from wer_core.analysis.errors.kinds import differ_in_ending
from wer_core.analysis.errors.spans import edit_slots, slot_offsets
from wer_core.analysis.key_words.names import name_evidence
from wer_core.analysis.words.plain import listed_languages, plain_words
from wer_core.arrays import Ints, lengths_of, offsets_of, owner_of, owners
from wer_core.results import Results, remembered
from wer_core.statistics.repeats import vendors_of

FEWEST_VOTES = 2


@remembered
def suspects(results: Results) -> pd.DataFrame:
    """A row per suspect, likeliest first, with the normalized `reference` words and the vendors' `suggestion`.

    `votes` of the `vendors` that have the recording agree, and `backers` of them side with the reference. The words
    stand at `position`, and are `length` tokens. `score` orders the rows; it is no probability.
    """
    agreed = _agreed_edits(results)
    reference = results.reference
    slot, is_insertion, heard = (agreed[name].to_numpy() for name in ("slot", "is_insertion", "heard"))
    bounds = np.append(np.flatnonzero(slot != np.append(-1, slot + ~is_insertion)[:-1]), len(slot))
    group, firsts = owners(lengths_of(bounds)), bounds[:-1]

    row = owner_of(slot[firsts], slot_offsets(results))
    position, length = slot[firsts] - slot_offsets(results)[row], lengths_of(offsets_of(~is_insertion)[bounds])
    start = np.minimum(reference.offsets[row] + position, reference.offsets[row + 1])
    stop = np.minimum(start + length, reference.offsets[row + 1])
    suggested, sizes = replace(reference, codes=heard[heard >= 0]), offsets_of(heard >= 0)[bounds]
    table = pd.DataFrame(
        {
            "recording": results.recordings.take(row),
            "reference": pd.array(span_texts(reference, start, stop), dtype="str"),
            "suggestion": pd.array(span_texts(suggested, sizes[:-1], sizes[1:]), dtype="str"),
            "votes": agreed["votes"].groupby(group).min().to_numpy(),
            "backers": agreed["backers"].groupby(group).min().to_numpy(),
            "vendors": agreed["vendors"].to_numpy()[firsts],
            "position": position,
            "length": stop - start,
        }
    )
    table["score"] = _score(results, table, start, np.append(suggested.codes, 0)[sizes[:-1]])
    table = table[_letters(table["reference"]) != _letters(table["suggestion"])]
    return table.sort_values("score", ascending=False, kind="stable", ignore_index=True)


def _agreed_edits(results: Results) -> pd.DataFrame:
    """The edits that more than half of the vendors make alike, in reading order. `heard` is -1 for a deletion."""
    size, keys, heard = slot_offsets(results)[-1], [], []
    # A vendor's repeated runs agree with each other for no good reason, so only its first one votes.
    voters = [results.alignments[runs[0]] for runs in vendors_of(results.systems).values()]
    for alignment in voters:
        edits = alignment.edits
        # An empty transcript is a failure, and no witness that nothing was said.
        votes = (alignment.hypothesis.lengths > 0)[edits.row]
        keys.append((2 * edit_slots(results, alignment) + (edits.kind != Step.INSERTION))[votes])
        codes = np.append(alignment.hypothesis.codes, -1)[np.where(edits.kind == Step.DELETION, -1, edits.hypothesis)]
        heard.append(codes[votes])
    wrong = np.zeros(2 * size, np.int16)
    for key in keys:
        wrong[key] += 1  # once, where a key is repeated
    key, code = np.concatenate(keys), np.concatenate(heard)
    # Several words added at one place are told apart by their order.
    order = np.concatenate([np.arange(len(key)) - key.searchsorted(key) for key in keys])
    present = np.sum([alignment.hypothesis.lengths > 0 for alignment in voters], axis=0)
    vendors = present[owner_of(key // 2, slot_offsets(results))]
    needed = np.maximum(vendors // 2 + 1, FEWEST_VOTES)
    edits_table = pd.DataFrame({"key": key, "order": order, "heard": code, "vendors": vendors})[wrong[key] >= needed]
    found = edits_table.groupby(list(edits_table)).size().reset_index(name="votes")
    agreed: pd.DataFrame = found[(found["votes"] > found["vendors"] / 2) & (found["votes"] >= FEWEST_VOTES)]
    key = agreed["key"].to_numpy()
    return agreed.assign(slot=key // 2, is_insertion=key % 2 == 0, backers=agreed["vendors"] - wrong[key])


def _score(results: Results, table: pd.DataFrame, start: Ints, suggested: Ints) -> NDArray[np.float64]:
    """Evidence that the fault is the reference's, and not a habit that recognizers share."""
    reference = results.reference
    said, heard = table["reference"].tolist(), table["suggestion"].tolist()
    replaces = ((table["length"] > 0) & (table["suggestion"] != "")).to_numpy()
    agreement = ((table["votes"] - 2 * table["backers"]) / table["vendors"]).to_numpy()
    likeness = cpdist(said, heard, scorer=Levenshtein.normalized_similarity, dtype=np.float64)

    rows, codes = listed_languages(results)
    languages = [codes[index] for index in rows[results.recordings.get_indexer(pd.Index(table["recording"]))]]
    size = len(reference.vocabulary)
    in_reference = np.bincount(reference.codes, minlength=size)
    in_vendors = np.mean([np.bincount(a.hypothesis.codes, minlength=size) for a in results.alignments.values()], axis=0)
    original = np.append(reference.codes, 0)[start]
    words = plain_words(results).of(reference)
    named = words.to_tokens(name_evidence(results, reference).nonzero()[0])
    as_name = np.bincount(reference.codes[named], minlength=size)

    # A slip of the keys leaves a word that vendors hardly write, in place of one that the reference has elsewhere.
    is_known = in_reference[suggested] > 0
    strangeness = 1 - np.minimum(in_vendors[original] / np.maximum(in_reference[original], 1), 1)
    slip = replaces * (1 + likeness + 2 * strangeness * is_known - 3 * (as_name[original] > as_name[suggested]))
    # An ending is the part of a word that recognizers most often mishear together.
    slip -= 2 * np.array([*map(differ_in_ending, said, heard, languages)], bool)
    # Recognizers drop stutters and small words alike, but seldom make up the same rare word.
    rarity = np.minimum(-np.log10((in_reference[suggested] + 1) / (len(reference) + 1)) / 4, 1)
    score: NDArray[np.float64] = 3 * agreement + slip + rarity * (table["suggestion"] != "").to_numpy()
    return score.round(3)


def _letters(texts: pd.Series) -> pd.Series:
    """Under raw rules, vendors also agree on case and punctuation, which says nothing of the words."""
    return texts.str.lower().str.replace(r"[.,;:!?。，、！？]+( |$)", r"\1", regex=True).str.strip()
