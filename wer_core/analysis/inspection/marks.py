"""What the analyses say of a stacked recording's cells. Each answer has a row per vendor and an item per column."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from wer_core.align.steps import Step
from wer_core.analysis.errors.kinds import ERROR_KINDS, error_kinds
from wer_core.analysis.inspection.stack import BLANK, Stack
from wer_core.analysis.key_words.critical import CRITICAL_KINDS, CRITICAL_TITLES, critical_edits
from wer_core.analysis.speakers.attribution import wrong_speaker
from wer_core.analysis.speakers.labels import diarized
from wer_core.arrays import Flags, Ints

WRONG_SPEAKER = "Wrong speaker"


def marks(grid: Stack) -> dict[str, Callable[[], Flags]]:
    """By kind of error, a function that flags it."""

    def is_kind(index: int) -> Flags:
        flags: Flags = _spread(grid, error_kinds(grid.results)) == index
        return flags

    steps = np.array([lane.kind for lane in grid.vendors])
    found: dict[str, Callable[[], Flags]] = {"Critical": lambda: _spread(grid, critical_edits(grid.results)) > 0}
    found |= {step.name.capitalize(): partial(np.equal, steps, step) for step in Step if step}
    # A missed or added word is a deletion or insertion, which are offered already.
    kinds = [kind for kind in ERROR_KINDS if kind not in ("missed word", "added word")]
    found |= {kind.capitalize(): partial(is_kind, ERROR_KINDS.index(kind)) for kind in kinds}
    if diarized(grid.results):
        found[WRONG_SPEAKER] = partial(wrong_speakers, grid)
    return found


def remarks(grid: Stack, columns: Ints) -> dict[str, dict[int, dict[str, str]]]:
    """By vendor and column: a description under "critical" or "speaker", for the cells that have one."""
    critical, speakers = _spread(grid, critical_edits(grid.results))[:, columns], wrong_speakers(grid)[:, columns]
    found: dict[str, dict[int, dict[str, str]]] = {lane.name: {} for lane in grid.vendors}
    for lane, at in np.argwhere((critical > 0) | speakers):
        remark = found[grid.vendors[lane].name][int(columns[at])] = {}
        if critical[lane, at] > 0:
            remark["critical"] = f"Critical: {CRITICAL_TITLES[CRITICAL_KINDS[critical[lane, at]]]}"
        if speakers[lane, at]:
            remark["speaker"] = WRONG_SPEAKER
    return found


def wrong_speakers(grid: Stack) -> Flags:
    flags = np.zeros((len(grid.vendors), len(grid)), bool)
    for index, lane in enumerate(grid.vendors):
        if (wrong := wrong_speaker(grid.results, lane.name)) is not None:
            start, stop = grid.results.alignments[lane.name].reference.offsets[grid.row : grid.row + 2]
            flags[index] = grid.per_column(wrong[start:stop], False)
    return flags


def _spread(grid: Stack, per_edit: Mapping[str, Ints]) -> Ints:
    values = np.full((len(grid.vendors), len(grid)), BLANK)
    for index, lane in enumerate(grid.vendors):
        start, stop = grid.results.alignments[lane.name].edits.row.searchsorted([grid.row, grid.row + 1])
        values[index, lane.wrong] = per_edit[lane.name][start:stop]
    return values
