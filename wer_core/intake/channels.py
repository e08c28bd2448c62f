"""Decides, from all sides, whether the channels of an stm or ctm file are recordings of their own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from wer_core.intake.files import File
from wer_core.intake.result import Intake
from wer_core.wording import listing


def with_channels_settled(
    files: Sequence[File], removed: Sequence[str], pair: Callable[[Sequence[File]], Intake]
) -> Intake:
    """They are, unless merging them lets more vendors pair. Then they merge for all, to keep one reference."""
    apart = pair(files)
    split = listing([file.path for file in files if file.reading.by_channel], 3)
    if not split:
        return apart
    merged = pair([file.with_channels_merged() for file in files])
    before, after = _settled(apart, removed), _settled(merged, removed)
    known = {path for paths in before.values() for path in paths}
    gained = listing([merged.sides[label].name for label, paths in after.items() if known.isdisjoint(paths)])
    lost = listing([apart.sides[label].name for label, paths in before.items() if paths != after.get(label)])
    if not gained:
        return apart
    if lost:
        warning = (
            f"Each channel in {split} is a recording of its own, as in the files of {lost}, so a transcript of all "
            "channels together cannot be paired. Score it in an evaluation without those files."
        )
        return replace(apart, warnings=(warning, *apart.warnings))
    note = f"The channels in {split} are merged by time, so that {gained} can be paired with the reference."
    return replace(merged, notes=(*merged.notes, note))


def _settled(found: Intake, removed: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """The files of each vendor that pairs with the reference, or need not."""
    vendors = (side for side in found.sides.values() if side.label != found.reference)
    return {side.label: side.paths for side in vendors if side.recordings or side.label in removed}
