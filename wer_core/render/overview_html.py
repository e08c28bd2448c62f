"""A strip per vendor that shows where in a recording its errors lie."""

from __future__ import annotations

from html import escape

import numpy as np

from wer_core.analysis.inspection.stack import Stack
from wer_core.arrays import Flags
from wer_core.counts import rate
from wer_core.render.theme import vendor_colours
from wer_core.wording import percent

BINS = 160


def overview(grid: Stack, flags: Flags) -> str:
    """`flags` marks the errors to show, per vendor and column. Bars have one scale for all vendors."""
    bins = min(BINS, len(grid))
    counts = np.add.reduceat(flags, np.arange(bins) * len(grid) // bins, axis=1, dtype=int)
    heights = np.sqrt(counts / max(counts.max(), 1)).round(2)  # the root keeps a lone error visible
    colours, rows = vendor_colours(grid.results.systems), []
    for lane, bars in zip(grid.vendors, heights.tolist(), strict=True):
        hits, substitutions, deletions, insertions = (int(n[grid.row]) for n in grid.results.counts[lane.name])
        wer = rate(substitutions + deletions + insertions, hits + substitutions + deletions)
        path = "".join(f"M{at} 1v-{height}h.9v{height}z" for at, height in enumerate(bars) if height)
        rows.append(
            f'<span class="name" style="--vendor:{colours[lane.name]}">{escape(lane.name)}</span>'
            f'<b title="WER on this recording">{percent(wer)}</b>'
            f'<span class="counts" title="Substituted, deleted and inserted words">'
            f"{substitutions:,} sub · {deletions:,} del · {insertions:,} ins</span>"
            f'<div class="strip" title="Where the errors lie. Click to go there.">'
            f'<svg viewBox="0 0 {bins} 1" preserveAspectRatio="none">'
            f'<path fill="{colours[lane.name]}" d="{path}"/></svg></div>'
        )
    return "".join(rows)
