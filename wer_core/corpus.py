"""References and vendors' transcripts, paired row by row."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from wer_core.arrays import Ints
from wer_core.transcript import Transcripts

LANGUAGE_HEADERS = ("language", "lang", "sprache", "lingua", "язык", "til", "тил", "语言", "語言")


@dataclass(frozen=True, eq=False)
class Corpus:
    """Every system, and the conditions, have the reference's recordings in the reference's order."""

    reference: Transcripts
    systems: Mapping[str, Transcripts]
    conditions: pd.DataFrame
    unmatched: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # per system, ids with no reference

    @classmethod
    def pair(
        cls, reference: Transcripts, systems: Mapping[str, Transcripts], conditions: pd.DataFrame | None = None
    ) -> Corpus:
        """Pair by exact id."""
        ids = reference.ids
        unmatched = {
            name: tuple(system.ids.difference(ids, sort=False))
            for name, system in systems.items()
            if not system.ids.equals(ids)
        }
        return cls(
            reference,
            {name: system.reindex(ids) for name, system in systems.items()},
            pd.DataFrame(index=ids) if conditions is None else conditions.reindex(ids),
            {name: extra for name, extra in unmatched.items() if extra},
        )

    @property
    def recordings(self) -> pd.Index:
        return self.reference.ids

    @property
    def languages(self) -> pd.Series | None:
        """The condition that states each recording's language, if there is one."""
        names = [name for name in self.conditions if str(name).casefold() in LANGUAGE_HEADERS]
        return self.conditions[names[0]].replace("", None) if names else None

    def take(self, rows: Ints) -> Corpus:
        reference = self.reference.take(rows)
        systems = {name: system.take(rows, reference.ids) for name, system in self.systems.items()}
        return Corpus(reference, systems, self.conditions.iloc[rows], self.unmatched)
