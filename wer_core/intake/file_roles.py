"""What each file is for, from its name and a glance at its content."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from wer_core.formats.reading import SPEECH
from wer_core.headers import means, mentions, role_of
from wer_core.intake.choices import CHECKLIST, CONDITIONS, FACTS, IGNORED, TERMS, TRANSCRIPT, Choices, chosen
from wer_core.intake.files import File
from wer_core.intake.names import stretches

_CODE = (".py", ".sh", ".bat", ".ps1", ".ipynb", ".yaml", ".yml", ".ini")


def with_roles(files: Sequence[File], choices: Choices) -> list[File]:
    stems = Counter(file.parts[-1].lower() for file in files)
    has_reference = any(mentions(part, "reference") for file in files for part in file.parts)
    sizes = Counter(chosen(choices.sides, file.path) for file in files)

    def with_role(file: File) -> File:
        side = chosen(choices.sides, file.path)
        is_given = file.path in choices.sides or (side and sizes[side] == 1)
        role = chosen(choices.roles, file.path) or file.reading.companion
        role = role or (TRANSCRIPT if is_given else _role(file, stems, has_reference))
        return replace(_as_list(file) if role == TERMS else file, role=role)

    return list(map(with_role, files))


def _role(file: File, stems: Counter[str], has_reference: bool) -> str:
    reading = file.reading
    titles = [str(title) for table in reading.tables.values() for title in table]
    *folders, stem = file.parts
    if titles and (role := _table_role(titles, stem, has_reference)):
        return role
    if means(stem, "readme") or file.path.lower().endswith(_CODE):
        return IGNORED
    is_list = folders and means(folders[-1], "term") and len(stems) > 1
    if (is_list or _stands_alone(stem, "term", stems)) and _is_list(file):
        return TERMS
    return IGNORED if reading.sides and means(stem, "remark") and _stands_alone(stem, "remark", stems) else TRANSCRIPT


def _table_role(titles: list[str], stem: str, has_reference: bool) -> str | None:
    roles = [role_of(title) for title in titles]
    if any(means(title, "fact", "text", "name") and mentions(title, "fact") for title in titles):
        return None if "vendor" in roles else FACTS
    if any(role in ("reference", "vendor", "hypothesis") for role in roles):
        return None
    if mentions(stem, "conditions"):  # a data set's metadata.csv may also be all there is of the reference
        return CONDITIONS if has_reference or not any(map(_names_speech, titles)) else None
    if "text" in roles:
        return None
    if "term" in roles and (mentions(stem, "term") or not {"id", "recording"} & set(roles)):
        return TERMS
    return FACTS if "fact" in roles else CHECKLIST if "instruction" in roles else None


def _names_speech(title: str) -> bool:
    return means(title, "reference", "text", "hypothesis", "vendor")


def _stands_alone(stem: str, word: str, stems: Counter[str]) -> bool:
    """Whether the name has this meaning, and is not that of a recording, which other files would share."""
    if not mentions(stem, word) or mentions(stem, "reference", "vendor", "hypothesis") or stems[stem.lower()] > 1:
        return False
    return not any(stem.lower() == part for other in stems for part, rest in stretches(other) if rest)


def _is_list(file: File) -> bool:
    if file.reading.tables:
        # Atop a lone column, "Google" is a term and no header.
        titles = [str(title) for table in file.reading.tables.values() for title in table]
        return len(titles) == 1 or not any(map(_names_speech, titles))
    listed = _as_list(file).reading
    if listed.lines is None:
        return False
    head = "\n".join(listed.sides[SPEECH].texts[:200].to_pylist())[:4000]
    return head.count(" ") <= 4 * len(re.split("[\n,;]", head))


def _as_list(file: File) -> File:
    """Read line by line, so that "Metformin (500mg)" is not taken for words and an id."""
    return file if file.reading.tables else replace(file, options=replace(file.options, lines="utterances"))
