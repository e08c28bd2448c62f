"""The user's tables of facts and of instructions."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence

import pandas as pd

from wer_core.analysis.documents.review import Fact
from wer_core.headers import mentions, role_of
from wer_core.intake import Attachment
from wer_core.intake.plan import CHECKLIST, FACTS
from wer_core.problems import InputError

_REQUIRED = re.compile("(?i)requir|mandator|must|essential|pflicht|erforderlich|obbligator|richiest|обязат|majburiy|必")
_QUOTE = re.compile("(?i)quot|source|evidence|zitat|quelle|beleg|citazion|fonte|цитат|источник|iqtibos|manba|引|原文")
_YES = re.compile(r"(?i)y|yes|true|1(\.0)?|[x✓✔+]|required|must|ja?|wahr|pflicht|s[iì]|vero|да|истина|ha|是|必须")
_NO = re.compile(r"(?i)|no?|false|0(\.0)?|[-–]|optional|nein|falsch|falso|нет|ложь|yo.?q|否")


def facts_by_recording(attachments: Sequence[Attachment], recordings: pd.Index) -> dict[str, list[Fact]]:
    """Without a column that says which facts are required, all are."""
    found: dict[str, dict[str, Fact]] = {}
    for path, table, column, owners in _tables(attachments, FACTS, "fact", recordings):
        if owners is None and len(recordings) > 1:
            raise InputError(f"{path}: add a column “recording” that says which recording each fact belongs to.")
        others = [header for header in table.columns if header != column]
        required, quote = (next(filter(words.search, others), None) for words in (_REQUIRED, _QUOTE))
        speaker = next((header for header in others if mentions(header, "speaker") or header.lower() == "who"), None)
        owner = ""
        for named, row in zip(owners or [recordings[0]] * len(table), table.to_dict("records"), strict=True):
            owner = named or owner  # a merged cell names the recording once for all its rows
            is_required = required is None or _is_yes(row[required], path)
            fact = Fact(row[column], is_required, row.get(quote, ""), row.get(speaker, ""))
            found.setdefault(_known(owner, recordings, path), {})[fact.text] = fact
    return {recording: list(facts.values()) for recording, facts in found.items()}


def instructions_by_recording(
    attachments: Sequence[Attachment], typed: Sequence[str], recordings: pd.Index
) -> dict[str, list[str]]:
    """An instruction that names no recording holds for all."""
    found = {recording: list(typed) for recording in recordings}
    for path, table, column, owners in _tables(attachments, CHECKLIST, "instruction", recordings):
        for owner, instruction in zip(owners or [""] * len(table), table[column], strict=True):
            for recording in [_known(owner, recordings, path)] if owner else recordings:
                found[recording].append(instruction)
    return {recording: list(dict.fromkeys(instructions)) for recording, instructions in found.items()}


def _tables(
    attachments: Sequence[Attachment], kind: str, role: str, recordings: pd.Index
) -> Iterator[tuple[str, pd.DataFrame, str, list[str] | None]]:
    """Each table with its file, its main column and, if it or the file's name says so, each row's recording."""
    for attachment in (attachment for attachment in attachments if attachment.kind == kind):
        for table in attachment.reading.tables.values():
            main = [header for header in table.columns if mentions(header, role) and role_of(header) != "id"]
            if not main:
                continue
            table = table[table[main[0]] != ""]
            named = [h for h in table.columns if mentions(h, "recording", "id") and not mentions(h, role, "speaker")]
            # Of "id" and "recording", the one that names the recordings; the other may number the rows.
            named = named or [h for h in table.columns if h != main[0] and table[h].isin(recordings).all()]
            ids = max(named, key=lambda header: table[header].isin(recordings).sum(), default=None)
            owners = None if ids is None else table[ids].tolist()
            if attachment.recording in recordings and (ids is None or not table[ids].isin(recordings).any()):
                owners = [attachment.recording] * len(table)
            yield attachment.path, table, main[0], owners


def _known(name: str, recordings: pd.Index, path: str) -> str:
    if name in recordings:
        return name
    stem = _key(name).rpartition("/")[2]
    matches = [known for known in recordings if _key(known) in (stem, stem.rpartition(".")[0])]
    if len(matches) != 1:
        raise InputError(f"{path}: it names the recording “{name}”, which is not among the uploaded ones.")
    return str(matches[0])


def _key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()  # macOS stores the accents in file names apart


def _is_yes(cell: str, path: str) -> bool:
    if not (_YES.fullmatch(cell) or _NO.fullmatch(cell)):
        raise InputError(f"{path}: write yes or no to say whether a fact is required, not “{cell[:40]}”.")
    return bool(_YES.fullmatch(cell))
