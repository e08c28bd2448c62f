"""ELAN's annotation files (.eaf)."""

from __future__ import annotations

import numpy as np

from wer_core.formats import tiers, xml_files
from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading
from wer_core.formats.source import Source
from wer_core.formats.values import number
from wer_core.formats.xml_files import Element
from wer_core.problems import InputError


def read(source: Source) -> Reading | None:
    if xml_files.root_name(source.text) != "ANNOTATION_DOCUMENT":
        return None
    root = xml_files.parse(source.text)
    slots = _seconds(root.findall("TIME_ORDER/TIME_SLOT"))
    by_id = {item.get("ANNOTATION_ID"): item for item in root.iterfind("TIER/ANNOTATION/*")}

    def interval(annotation: Element) -> Piece:
        """An annotation that refers to another has that one's times."""
        timed = annotation
        for _ in by_id:
            if timed.tag != "REF_ANNOTATION":
                break
            timed = by_id[timed.get("ANNOTATION_REF")]
        start, end = slots[timed.get("TIME_SLOT_REF1")], slots[timed.get("TIME_SLOT_REF2")]
        return Piece(annotation.findtext("ANNOTATION_VALUE") or "", start, end)

    try:
        found = [
            tiers.Tier(
                tier.get("TIER_ID", ""),
                [interval(annotation) for annotation in tier.iterfind("ANNOTATION/*")],
                speaker=tier.get("PARTICIPANT", "").strip(),
                kind=tier.get("LINGUISTIC_TYPE_REF", ""),
                parent=tier.get("PARENT_REF", ""),
            )
            for tier in root.iterfind("TIER")
        ]
    except KeyError as error:
        raise InputError(f"an annotation refers to {error}, which is not there. Save it again in ELAN.") from error
    return tiers.reading("ELAN", found)


def _seconds(slots: list[Element]) -> dict[str, float]:
    """The slots are in order, so one that has no time lies between its neighbours."""
    times = np.array([number(slot.get("TIME_VALUE")) / 1000 for slot in slots])
    places, known = np.arange(len(slots)), np.flatnonzero(~np.isnan(times))
    filled = np.interp(places, known, times[known]) if len(known) else places
    return {slot.get("TIME_SLOT_ID"): float(time) for slot, time in zip(slots, filled, strict=True)}
