"""Files to a paired corpus."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import Any

from wer_core import formats
from wer_core.corpus import Corpus
from wer_core.intake.result import Attachment, Intake
from wer_core.problems import InputError
from wer_core.transcript import Transcripts


def understand(files: Mapping[str, bytes], choices: Mapping[str, Any]) -> Intake:
    import pandas as pd

    sides: dict[str, dict[str, Any]] = {}
    conditions, warnings, attachments, audio = None, [], [], {}
    for name, data in files.items():
        path = PurePosixPath(name)
        if path.suffix in (".wav", ".mp3", ".ogg", ".opus", ".flac", ".m4a"):
            audio[path.stem] = name
            continue
        try:
            reading = formats.read(name, data)
        except InputError as error:
            warnings.append(str(error))
            continue
        if reading.companion:
            attachments.append(Attachment(name, reading.companion, reading, None, path.name.split(".")[0]))
            continue
        for transcripts in reading.sides.values():
            for recording in transcripts.ids:
                sides.setdefault(path.parent.name, {})[recording or path.stem] = transcripts.get(recording)
        for table in reading.tables.values():
            table = table.set_index(table.columns[0])
            if "reference" in table:
                sides.update({column: table[column].to_dict() for column in table})
                continue
            conditions = table
            for column in table:
                numbers = pd.to_numeric(table[column], errors="coerce")
                table[column] = numbers if numbers.notna().all() else table[column]
    if "reference" not in sides:
        return Intake(problems=("No file is marked as the reference.",))
    reference = Transcripts.of(sides.pop("reference"))
    corpus = Corpus.pair(reference, {name: Transcripts.of(side) for name, side in sides.items()}, conditions)
    return Intake(corpus, (), tuple(warnings), (), audio, tuple(attachments))
