"""The user's verdicts over the proposals, and the scores that follow."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

UNSURE = "unsure"  # only ever proposed: it counts as not correct until the user decides

# What can be said of each kind of item. Saved evaluations hold these keys, so they must not change.
VERDICTS = {
    "fact": {"kept": "Kept", "misattributed": "Wrong speaker", "contradicted": "Contradicted", "missing": "Missing"},
    "statement": {
        "correct": "Correct",
        "contradicted": "Contradicts",
        "unsupported": "Unsupported",
        "no_claim": "No claim",
    },
    "instruction": {"followed": "Followed", "not_followed": "Not followed"},
}


class Fact(NamedTuple):
    text: str
    required: bool = True
    quote: str = ""
    speaker: str = ""


class Proposal(NamedTuple):
    verdict: str
    reason: str
    evidence: str = ""  # the statement for a fact, and the facts for a statement
    quote: str = ""  # from the source


class Item(NamedTuple):
    """One thing to judge in one document."""

    key: str
    system: str
    recording: str
    kind: str
    text: str
    required: bool
    speaker: str
    proposal: str
    reason: str
    evidence: str
    quote: str


def item_key(recording: str, document: str, kind: str, text: str) -> str:
    """A verdict holds for this wording of this document. It survives a renamed vendor, but not a new draft."""
    return hashlib.sha256("\0".join([recording, " ".join(document.split()), kind, text]).encode()).hexdigest()[:20]


def reviewed(items: pd.DataFrame, verdicts: Mapping[str, str]) -> pd.DataFrame:
    """The items with a `verdict`, which is the user's where `confirmed` and else the proposal."""
    given = [verdicts.get(key) for key in items["key"]]
    is_given = np.array([v in VERDICTS[kind] for v, kind in zip(given, items["kind"], strict=True)], bool)
    # An item without a key is one of a document that is not there, which leaves nothing to judge.
    return items.assign(verdict=items["proposal"].mask(is_given, given), confirmed=is_given | (items["key"] == ""))


def fact_scores(review: pd.DataFrame, systems: list[str]) -> pd.DataFrame:
    """A row per system, pooled over its documents. A share is NaN where there is nothing to take it of."""
    rows = [_scores(review[review["system"] == system]) for system in systems]
    return pd.DataFrame(rows, pd.Index(systems, name="system"))


def _scores(items: pd.DataFrame) -> dict[str, float | bool]:
    facts, claims, instructions = (items[items["kind"] == kind] for kind in VERDICTS)
    kept = facts["verdict"].isin(["kept", "misattributed"])
    precision = (claims["verdict"][claims["verdict"] != "no_claim"] == "correct").mean()
    recall = kept[facts["required"].astype(bool)].mean()
    unconfirmed = int((~facts["confirmed"]).sum() + (~claims["confirmed"]).sum())
    is_ticked = instructions["confirmed"].all()
    return {
        "fact_f1": 0.0 if recall == 0 else 2 * precision * recall / (precision + recall),
        "precision": precision,
        "recall": recall,
        "contradictions": int((claims["verdict"] == "contradicted").sum()),
        "fact_attribution": (facts["verdict"][kept & (facts["speaker"] != "")] == "kept").mean(),
        "instructions_followed": (instructions["verdict"] == "followed").mean() if is_ticked else np.nan,
        "unconfirmed": unconfirmed,
        "provisional": unconfirmed > 0,
    }
