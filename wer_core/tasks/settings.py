"""The user's choices for the task measures, as they are saved under the key "tasks"."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wer_core.analysis.captions.readability import CaptionLimits
from wer_core.analysis.speakers.der import DerOptions
from wer_core.problems import InputError


@dataclass(frozen=True)
class TaskSettings:
    der: DerOptions = field(default_factory=DerOptions)
    captions: CaptionLimits = field(default_factory=CaptionLimits)
    scorecard: str | None = None  # the one that the user chose
    weights: Mapping[str, Mapping[str, float]] = field(default_factory=dict)  # by scorecard, where edited

    @classmethod
    def of(cls, saved: Mapping[str, Any]) -> TaskSettings:
        try:
            options = {
                "der": DerOptions(**saved.get("der", {})),
                "captions": CaptionLimits(**saved.get("captions", {})),
            }
            return cls(**{**saved, **options})
        except TypeError as error:
            raise InputError(f"The saved task settings cannot be read: {error}") from error
