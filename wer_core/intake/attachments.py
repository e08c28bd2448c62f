"""Attaches audio, terms and the other companion files to their vendors and recordings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from wer_core.corpus import Corpus
from wer_core.formats.reading import AUDIO, SPEAKER_TIMES, Reading
from wer_core.intake.files import Draft
from wer_core.intake.names import match, parts_of, unversioned
from wer_core.intake.plan import TRANSCRIPT, Key


@dataclass(frozen=True, eq=False)
class Attachment:
    """A file that is no transcript, and what it belongs to."""

    path: str
    kind: str
    reading: Reading
    system: str | None = None  # None is the reference's, or the whole evaluation's
    recording: str | None = None  # None where the file's name names no recording


def attachments_of(
    draft: Draft, vendors: Mapping[str, str], corpus: Corpus
) -> tuple[tuple[Attachment, ...], dict[str, str]]:
    """The companions, and the audio. `vendors` are the names by label.

    Of two with one kind, side and recording or name, a later upload's counts.
    """
    kinds = {path: draft.rows[Key(path)].role for path in draft.companions()}
    # An RTTM with words is a transcript and speaker times in one.
    kinds |= {path: SPEAKER_TIMES for path in draft.having(TRANSCRIPT) if draft.readings[path].turns}
    names = pd.Index([draft.rows[Key(path)].recording for path in kinds], dtype="str").unique()
    rows = match(names, corpus.recordings)
    recordings = dict(zip(names[rows >= 0], corpus.recordings[rows[rows >= 0]], strict=True))
    latest: dict[tuple[str | None, ...], Key] = {}
    items = []
    for path in sorted(kinds, key=lambda path: -draft.upload_of(Key(path))):
        row = draft.rows[key := Key(path)]
        system = vendors.get(row.side)
        recording = recordings.get(row.recording)
        newer = latest.setdefault((kinds[path], system, recording or unversioned(draft.files[path].parts[-1])), key)
        if draft.upload_of(newer) > row.upload:
            draft.replace(key, newer)
        elif system is None or system in corpus.systems:
            items.append(Attachment(path, kinds[path], draft.readings[path], system, recording))
        else:
            draft.unused[key] = f"{system} is not scored."
    order = {path: index for index, path in enumerate(kinds)}
    items.sort(key=lambda item: order[item.path])
    sounds = [item for item in items if item.kind == AUDIO]
    audio = _audio_by_name([item.path for item in sounds if not item.recording], corpus)
    audio |= {item.recording: item.path for item in sounds if item.recording}
    for path in {item.path for item in sounds} - set(audio.values()):
        draft.unused[Key(path)] = "It is the audio of no recording, or of one that has other audio."
    return tuple(item for item in items if item.kind != AUDIO), audio


def _audio_by_name(paths: Sequence[str], corpus: Corpus) -> dict[str, str]:
    """By a column of file names where the ids are something else. One file and one recording need no name."""
    if len(paths) == 1 == len(corpus.recordings):
        return {corpus.recordings[0]: paths[0]}
    names = pd.Index(["/".join(parts_of(path)) for path in paths], dtype="str")
    for column in (corpus.conditions[title] for title in corpus.conditions.columns if paths):
        if column.dtype == "str" and (rows := match(names, pd.Index(column.fillna("")))).max() >= 0:
            return {corpus.recordings[row]: path for path, row in zip(paths, rows, strict=True) if row >= 0}
    return {}
