"""Finds the reference among the sides."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from wer_core.formats.reading import REFERENCE
from wer_core.headers import means, mentions
from wer_core.intake.choices import Remarks
from wer_core.intake.files import File
from wer_core.intake.names import is_vendor_like
from wer_core.intake.parts import Part
from wer_core.problems import InputError
from wer_core.wording import quoted, quoted_listing

_TYPED_BY_PEOPLE = (".txt", ".docx", ".stm", ".nlp")
_MADE_BY_MACHINES = (".json", ".jsonl", ".ctm")


def find_reference(sides: Mapping[str, Sequence[Part]], files: Mapping[str, File], remarks: Remarks) -> str:
    if REFERENCE in sides:
        if rivals := [label for label in sides if label != REFERENCE and mentions(label, "reference")]:
            remarks.warnings.append(f"Scored as a vendor, though named like a reference: {quoted_listing(rivals)}.")
        return REFERENCE

    def is_all(label: str, endings: tuple[str, ...]) -> bool:
        return all(part.path.lower().endswith(endings) for part in sides[label])

    def is_unmarked(label: str) -> bool:
        """Named after its format, as no folder or affix marks it."""
        reading = files[sides[label][0].path].reading
        return label == reading.format and (reading.lines is not None or is_all(label, _TYPED_BY_PEOPLE))

    human = [label for label in sides if not is_vendor_like(label) and not is_all(label, _MADE_BY_MACHINES)]
    others_are_machines = all(is_all(label, _MADE_BY_MACHINES) for label in sides if label not in human)
    signs = (
        [label for label in sides if mentions(label, "reference")],
        [label for label in sides if any(REFERENCE in files[part.path].reading.sides for part in sides[label])],
        [label for label in human if mentions(label, "original", "conditions")],
        [label for label in sides if is_unmarked(label) or (label in human and means(label, "text"))],
        [label for label in human if len(human) == 1 and others_are_machines and is_all(label, _TYPED_BY_PEOPLE)],
    )
    candidates = next(filter(None, signs), [])
    if len(candidates) == 1 and len(sides) > 1:
        remarks.notes.append(f"Nothing is named “reference”, so {quoted(candidates[0])} is taken to be it.")
        return candidates[0]
    names = quoted_listing(candidates if len(candidates) > 1 else sides, 8)
    if len(sides) == 1:
        raise InputError(
            f"There is only one set of transcripts, {names}. Add the reference or a vendor to compare with."
        )
    raise InputError(
        f"It is not clear which is the reference: {names}. Choose it, or name its folder, file or column “reference”."
    )
