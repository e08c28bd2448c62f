"""Meta MMS and fairseq: hypo.word, hypo.units and the demo's console output."""

from __future__ import annotations

import re

from wer_core import limits
from wer_core.formats.reading import Reading, speech
from wer_core.formats.source import Source
from wer_core.formats.values import audio_names, by_id
from wer_core.problems import InputError

_NAME = "Meta MMS"
_LINE = re.compile(r"(.*)\(([^()\s]+)-(\d{1,9})\)")
_FILE = re.compile(r"(?:hypo|ref)\.(?:word|units)|\.(?:word|units)$")
_BLOCK = re.compile(r"^Input:[ \t]*(.+)\n\s*Output:(.*)", re.MULTILINE)


def read(source: Source) -> Reading | None:
    if any(line.startswith("Input:") for line in source.head) and any(line.startswith("===") for line in source.head):
        blocks = _BLOCK.findall(source.text)
        names = audio_names([path.strip() for path, _ in blocks])
        texts = by_id(zip(names, (said.strip() for _, said in blocks), strict=True))
        return Reading(f"{_NAME} console", speech(texts), stripped=("The script's other output",)) if blocks else None
    head = [match for line in source.head if (match := _LINE.fullmatch(line))]
    is_named_so = bool(_FILE.search(source.base_name))
    if len(head) <= len(source.head) * (0 if is_named_so else 0.7):
        return None
    numbers = [int(match[3]) for match in head]
    is_shuffled = numbers != sorted(numbers) == list(range(len(numbers)))  # unlike the ids of a trn file
    if not (all(match[2] == "None" for match in head) or is_shuffled or is_named_so):
        return None
    clips = by_id(_clip(line.strip()) for line in source.text.split("\n") if line.strip())
    if "|" in source.text and all(
        len(unit) == 1 or unit.startswith("<") for said in clips.values() for unit in said.split()
    ):
        clips = {at: " ".join(said.replace(" ", "").replace("|", " ").split()) for at, said in clips.items()}
    if set(clips.values()) == {"dummy dummy"}:
        return Reading(_NAME, companion="filler that the demo script writes in place of a reference")
    count = max(map(int, clips)) + 1
    limits.check(count, max(limits.FILES, 2 * len(clips)), "clips, going by their numbers")
    return Reading(_NAME, speech({str(at + 1): clips.get(str(at)) for at in range(count)}), ordered=True)


def _clip(line: str) -> tuple[str, str]:
    """The clip's position in the manifest, from 0, and its words."""
    match = _LINE.fullmatch(line)
    if not match:
        raise InputError(f"a line should end like “(None-7)”, but is “{line[:80]}”.")
    return str(int(match[3])), match[1].strip()
