"""Each name and term by vendor, and the most-missed ones as a custom vocabulary."""

from __future__ import annotations

import numpy as np
import pandas as pd

from wer_core.analysis.errors.confusions import NOTHING
from wer_core.analysis.errors.kinds import WRONG_ENDING, error_kinds
from wer_core.analysis.errors.spans import places
from wer_core.analysis.key_words.entities import BUILT_IN, NAMES, entity_occurrences
from wer_core.analysis.key_words.mentions import marks
from wer_core.analysis.key_words.names import name_evidence
from wer_core.analysis.key_words.terms import term_matches
from wer_core.analysis.reference.suggestions import passages
from wer_core.analysis.wordlists import folded, wordlist
from wer_core.analysis.words.phrases import PhraseFinder
from wer_core.analysis.words.plain import edited_words, plain_words
from wer_core.results import Results, remembered

MOST_TERMS = 1000
SHORTEST_WORD = 5  # letters of a word that is no name, for a vocabulary to help with it
_EDGES = " -\"'.,;:!?()[]«»„“”。，、！？"


@remembered
def term_table(results: Results, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The entities of one class, most missed first, and each system's (columns) recall of them.

    The first table says how each is `written`, how often it was `said`, and what it was most often `heard_as`.
    """
    found = entity_occurrences(results)
    found = found[found["class"] == name]
    misses = (~found["is_right"]).groupby(found["entity"], sort=False).sum()
    terms = misses.sort_values(ascending=False, kind="stable").index[:MOST_TERMS]
    found = found[found["entity"].isin(terms)]
    firsts = found.drop_duplicates("entity").set_index("entity").loc[terms]
    per_system = found.groupby(["entity", "system"])["is_right"]
    said, recall = (table.unstack().reindex(terms) for table in (per_system.size(), per_system.mean()))

    wrong = found[~found["is_right"]]
    heard = wrong.groupby(["entity", "hypothesis"]).size().sort_values(ascending=False, kind="stable")
    heard_as: dict[str, list[str]] = {}
    for term, words, count in heard.groupby("entity").head(4).reset_index().to_numpy().tolist():
        heard_as.setdefault(term, []).append(f"{words or NOTHING} ({count:,})")
    written = [passage.words for passage in passages(results, firsts)] if name in BUILT_IN else list(terms)
    described = {
        "written": written,
        "said": said.max(axis=1).astype(int),
        "heard_as": [", ".join(heard_as.get(t, ())) for t in terms],
    }
    return pd.DataFrame(described, terms), recall.reindex(columns=results.systems)


@remembered
def custom_vocabulary(results: Results, system: str) -> pd.DataFrame:
    """The names, listed terms and other words that a system keeps missing, most missed first.

    A row has the `term` as the reference writes it, how often it was `said` and `missed`, and the `errors` in it.
    """
    table = pd.concat([_missed_entities(results, system), _missed_words(results, system)], ignore_index=True)
    table = table.sort_values("missed", ascending=False, kind="stable").head(MOST_TERMS)
    start, stop = table["start"].to_numpy(np.int64), table["stop"].to_numpy(np.int64)
    written = results.alignments[system].reference.written(start, stop - 1)
    terms = [
        listed or " ".join(text.split()).strip(_EDGES) for listed, text in zip(table["term"], written, strict=True)
    ]
    table = table.assign(term=pd.array(terms, dtype="str"))
    table["term"] = table["term"].str.replace("['’]s$", "", regex=True)
    table = table[table["term"].str.len() > 1].groupby("term", sort=False)[["said", "missed", "errors"]].sum()
    return table.sort_values("missed", ascending=False, kind="stable").reset_index()


def unspoken_terms(results: Results) -> list[str]:
    """The user's terms that no reference has, perhaps because it spells them another way."""
    spoken = set(term_matches(results, results.reference).label.tolist())
    return [term for index, (term, _) in enumerate(results.options.terms) if index not in spoken]


def occurrences_of(results: Results, system: str, term: str) -> pd.DataFrame:
    """The places where the reference has a term."""
    reference, (glossary, words_of) = results.alignments[system].reference, plain_words(results)
    found = PhraseFinder.of(glossary, lambda language: [(folded(term, language), term)]).find(words_of(reference))
    return places(results, system, words_of(reference).rows_of(found.start), words_of(reference).to_tokens(found.start))


def _missed_entities(results: Results, system: str) -> pd.DataFrame:
    alignment, found = results.alignments[system], entity_occurrences(results)
    found = found[(found["system"] == system) & ~found["class"].isin(BUILT_IN[:NAMES])]
    rows = results.recordings.get_indexer(pd.Index(found["recording"]))
    start = alignment.reference.offsets[rows] + found["position"].to_numpy()
    wrong = alignment.edits.reference[alignment.edits.reference_stop > alignment.edits.reference]
    found = found.assign(
        term=found["entity"].mask(found["class"] == BUILT_IN[NAMES], ""),
        start=start,
        stop=start + found["length"],
        missed=~found["is_right"],
        errors=wrong.searchsorted(start + found["length"].to_numpy()) - wrong.searchsorted(start),
    )
    # A term on the user's list may be a name as well.
    found = found[~alignment.missing[rows]].drop_duplicates(["start", "stop"], keep="last")
    firsts = {column: (column, "first") for column in ("term", "start", "stop")}
    sums = {column: (column, "sum") for column in ("missed", "errors")}
    table: pd.DataFrame = found.groupby("reference", sort=False).agg(said=("term", "size"), **firsts, **sums)
    return table.query("missed > 0")


def _missed_words(results: Results, system: str) -> pd.DataFrame:
    """Ordinary words that were missed at least twice, and at least half of the time: jargon, mostly."""
    alignment, (glossary, words_of) = results.alignments[system], plain_words(results)
    reference, edits = alignment.reference, alignment.edits
    words, (code, _) = words_of(reference), edited_words(results, alignment)
    is_taken = (name_evidence(results, reference) > 0) | (marks(results, reference).role > 0)
    is_taken[term_matches(results, reference).positions] = True
    edit = ((code >= 0) & (error_kinds(results)[system] != WRONG_ENDING) & ~alignment.missing[edits.row]).nonzero()[0]
    edit = edit[~is_taken[words.from_tokens(edits.reference[edit])]]

    codes, first, missed = np.unique(code[edit], return_index=True, return_counts=True)
    said, start = np.bincount(words.codes, minlength=len(glossary))[codes], edits.reference[edit[first]]
    table = pd.DataFrame({"said": said, "start": start, "stop": start + 1, "missed": missed, "errors": missed}, codes)
    table = table[missed >= np.maximum(2, said / 2)]
    entries = map(list(glossary).__getitem__, table.index)
    is_term = [len(word) >= SHORTEST_WORD and word not in wordlist(own).function_words for word, own in entries]
    terms: pd.DataFrame = table.iloc[np.flatnonzero(is_term)]
    return terms.assign(term="")
