"""How to read a file, where only the other sides can show it: its encoding, channels, lines and titles."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

import pandas as pd
import regex
from rapidfuzz import fuzz, utils
from rapidfuzz.distance import LCSseq

from wer_core.formats import ENCODINGS
from wer_core.formats.reading import AUDIO, Lines, Reading
from wer_core.formats.source import detect_encoding
from wer_core.intake.files import Draft
from wer_core.intake.names import match, skeleton
from wer_core.intake.parts import Part
from wer_core.intake.plan import Key, Plan, Question
from wer_core.wording import listing

Sides = Mapping[str, Sequence[Part]]

SCRIPTS = {"cp1252": "Latin", "cp1251": "Cyrillic", "gb18030": "Han", "big5hkscs": "Han"}  # of the legacy encodings
_LINE_END = re.compile(rb"[\r\n]")
_SAMPLE = 200  # lines


def paths_of(parts: Sequence[Part]) -> list[str]:
    return list(dict.fromkeys(part.key.path for part in parts))


def is_guessed(draft: Draft, path: str) -> bool:
    """Whether the file is read in a legacy encoding that the user has not chosen."""
    return draft.readings[path].encoding in SCRIPTS and not draft.rows[Key(path)].encoding


def with_encoding(paths: Sequence[str], plan: Plan, encoding: str) -> Plan:
    """A table's columns get their roles anew, as their headers may change."""
    stale = [key for key in plan.rows if key.column and key.path in paths and not key.column.isascii()]
    plan = plan.changed(rows={key: row for key, row in plan.rows.items() if key not in stale})
    return plan.with_rows(map(Key, paths), encoding=encoding)


def settle_encodings(draft: Draft, sides: Sides) -> None:
    """One guess per side, over all its files. A guess that gives another script than the rest have is a question."""
    for label, parts in sides.items():
        paths = [path for path in paths_of(parts) if is_guessed(draft, path)]
        texts = [path for path in paths if not draft.readings[path].tables]
        if len(texts) > 1 and (encoding := detect_encoding(b"\n".join(draft.files[path].data for path in texts))):
            for path in texts:
                draft.reread(path, encoding=encoding)
        if not paths or (encoding := draft.readings[paths[0]].encoding) not in SCRIPTS:
            continue
        others = [part for other, own in sides.items() if other != label for part in own[:20]] or parts
        sure = [part for part in others if not is_guessed(draft, part.key.path)] or others
        sample = " ".join(text[:2000] for part in sure for text in part.transcripts.texts[:50].to_pylist() if text)
        shares = Counter({name: len(regex.findall(rf"\p{{{script}}}", sample)) for name, script in SCRIPTS.items()})
        if shares[encoding] < 0.2 * len(regex.findall(r"\p{L}", sample)):
            text = (
                f"{listing(paths, 3)}: the encoding seems to be {ENCODINGS[encoding]}, but the other text is in "
                "another script. Choose the encoding, or save as UTF-8."
            )
            options = {name: ENCODINGS[name] for name, _ in shares.most_common()}
            raise Question("encoding", "Which encoding is it?", text, options, partial(with_encoding, paths))


def settle_channels(draft: Draft, sides: Sides) -> None:
    """Those of an stm or ctm file are merged if some side has one transcript for them all, and none has one each."""
    apart = {
        path: reading
        for parts in sides.values()
        for path in paths_of(parts)
        if draft.options[path].merge_channels and (reading := draft.tried(path, merge_channels=False)).by_channel
    }
    if not apart:
        return
    channels = pd.Index([name for reading in apart.values() for name in _ids(reading)], dtype="str").unique()
    files = pd.Index([name for path in apart for name in _ids(draft.readings[path])], dtype="str").unique()
    whole, split = [], []
    for label, parts in sides.items():
        if own := [part for part in parts if part.key.path not in apart]:
            names = [draft.rows[part.key.home].recording for part in own if part.is_single]
            names += [name for part in own if not part.is_single for name in part.transcripts.ids]
            ids = pd.Index(names + [draft.files[part.key.path].parts[-1] for part in own], dtype="str").unique()
            if (match(ids, channels) >= 0).any():
                split.append(label)
            elif (match(ids, files) >= 0).any():
                whole.append(label)
    if whole and split:
        draft.warn(
            f"Each channel in {listing(apart, 3)} is a recording of its own, as in the files of {listing(split)}, so a "
            "transcript of all channels together cannot be paired. Score it in an evaluation without those files."
        )
    for path in apart if split or not whole else ():
        draft.reread(path, merge_channels=False)


def _ids(reading: Reading) -> list[str]:
    return [name for side in reading.sides.values() for name in side.ids.tolist()]


def settle_titles(draft: Draft, sides: Sides) -> None:
    """A line that may be a title or a date is speech if another side has its words, and is left out if none has."""
    singles = [(label, part) for label, parts in sides.items() for part in parts if part.is_single]
    doubtful = [(label, part.key.path) for label, part in singles if draft.readings[part.key.path].doubtful]
    texts: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    wanted = {draft.rows[Key(path)].recording for _, path in doubtful}
    for label, parts in sides.items() if doubtful else ():
        for part in parts:
            row, column = draft.rows[part.key.home], part.transcripts
            if part.is_single:  # without its own doubtful lines, as two files may have the same title
                lines = draft.readings[part.key.path].doubtful
                column = next(iter(draft.tried(part.key.path, left_out=lines).sides.values())) if lines else column
                found = {row.recording: column.texts[0].as_py()}
            else:
                names = pd.Index(sorted(wanted), dtype="str")
                rows = match(names, row.recording + column.ids)
                found = {name: column.texts[at].as_py() for name, at in zip(names, rows, strict=True) if at >= 0}
            for name, text in found.items():
                texts.setdefault(skeleton(name), []).extend([(label, text)] if text else [])
    for label, path in doubtful:
        reading = draft.readings[path]
        others = [text for side, text in texts.get(skeleton(draft.rows[Key(path)].recording), ()) if side != label]
        if others and reading.lines != "utterances":
            unheard = tuple(line for line in reading.doubtful if not any(_has_words(line, text) for text in others))
            if unheard != reading.left_out:
                draft.reread(path, left_out=unheard)


def _has_words(line: str, text: str) -> bool:
    """Such lines stand at the top or the bottom."""
    margin = 3 * len(line) + 200
    ends = text if len(text) <= 2 * margin else f"{text[:margin]} {text[-margin:]}"
    return fuzz.partial_ratio(line, ends, processor=utils.default_process) >= 70


def settle_lines(draft: Draft, sides: Sides, reference: str, ids: pd.Index) -> None:
    """Whether plain text is one wrapped recording or an utterance per line. `ids` are the reference's, as read."""
    by_side = {label: paths_of(parts) for label, parts in sides.items()}
    plain = [path for paths in by_side.values() for path in paths if draft.readings[path].lines]
    ours = by_side.pop(reference)
    vendors = [paths[0] for paths in by_side.values() if len(paths) == 1 and not draft.readings[paths[0]].failure]
    decided: Mapping[str, Lines] = {}
    if draft.plan.lines:
        decided = dict.fromkeys(plain, draft.plan.lines)
    elif len(ours) == 1 and ours[0] in plain:
        decided = _agreed_lines(draft, ours[0], vendors) if vendors else {}
        if "utterances" in decided.values() and len(list(draft.having(AUDIO))) == 1:
            decided = {}  # one audio file is one recording
    elif not draft.readings[ours[0]].by_channel:
        loose = [path for path in vendors if path in plain and draft.rows[Key(path)].recording not in ids]
        decided = {path: lines for path in loose if (lines := _fitting(draft, path, ids.tolist()))}
    for path, lines in decided.items():
        if draft.readings[path].lines != lines:
            draft.reread(path, lines=lines)


def lines_in_use(draft: Draft, sides: Sides) -> Lines | None:
    """How plain text was read, where another way is possible."""
    paths = [part.key.path for parts in sides.values() for part in parts if draft.readings[part.key.path].lines]
    used = Counter(draft.readings[path].lines for path in paths if _LINE_END.search(draft.files[path].data.strip()))
    return (draft.plan.lines if paths else None) or max(used, key=used.__getitem__, default=None)


def _agreed_lines(draft: Draft, reference: str, vendors: Sequence[str]) -> dict[str, Lines]:
    """For a reference that is one file of plain text, and the vendors that have one file each."""
    readings = draft.readings
    plain = [path for path in vendors if readings[path].lines]
    everyone = [reference, *plain]
    listed = [path for path in vendors if any(len(side) > 1 for side in readings[path].sides.values())]
    if readings[reference].lines == "ids" or any(not readings[path].ordered for path in listed):
        keyed = reference if readings[reference].lines == "ids" else listed[0]
        ids = _ids(readings[keyed])
        fits = {path: _fitting(draft, path, ids) for path in everyone}
        if len(ids) > 1 and any(fits[path] for path in everyone if path != keyed):
            return {path: lines for path, lines in fits.items() if lines}
        if readings[reference].lines == "ids" or not plain:
            return {}
    ours = _lines(draft, reference)
    theirs = [_lines(draft, path, len(ours)) for path in plain]
    if len(ours) < 2 or not all(readings[p].lines or readings[p].tables or readings[p].ordered for p in vendors):
        return {}
    if theirs and all(_is_reordered(ours, lines) for lines in theirs):
        return dict.fromkeys(everyone, "ids")
    is_parallel = all(len(lines) == len(ours) and _run_parallel(ours, lines) for lines in theirs)
    return dict.fromkeys(everyone, "utterances") if is_parallel and not (theirs and _is_wrapped(ours)) else {}


def _lines(draft: Draft, path: str, expected: int = 0) -> list[str]:
    """Blank lines at the end count as far as the other side has lines for them."""
    reading = draft.tried(path, lines="utterances")
    lines = [text or "" for side in reading.sides.values() for text in side.texts.to_pylist()]
    return lines + [""] * min(reading.blank_ending, expected - len(lines))


def _first_words(lines: Sequence[str]) -> list[str]:
    return [line.split(None, 1)[0].lower() for line in lines if line]


def _fitting(draft: Draft, path: str, recordings: Sequence[str]) -> Lines | None:
    """The reading under which a file's lines are these recordings."""
    if draft.readings[path].lines == "ids":
        return "ids"
    lines = _lines(draft, path, len(recordings))
    firsts, known = _first_words(lines), {name.lower() for name in recordings}
    if firsts and len(set(firsts)) == len(firsts) and sum(first in known for first in firsts) * 2 > len(firsts):
        return "ids"
    return "utterances" if len(lines) == len(recordings) > 1 else None


def _is_reordered(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether the same distinct first words come in another order, which speech would not do."""
    first, second = _first_words(ours), _first_words(theirs)
    return first != second and len(set(first)) == len(first) > 2 and sorted(first) == sorted(second)


def _run_parallel(ours: Sequence[str], theirs: Sequence[str]) -> bool:
    """Whether the lines break at the same words, so that scoring each alone loses next to no matches."""
    first, second = ([utils.default_process(line[:2000]).split() for line in side[:_SAMPLE]] for side in (ours, theirs))
    apart = sum(map(LCSseq.similarity, first, second))
    whole = LCSseq.similarity(*([word for line in side for word in line] for side in (first, second)))
    # Among many errors, some words match across a line break by chance.
    return whole - apart <= 0.02 * len(first) + 0.05 * (sum(map(len, first)) - whole)


def _is_wrapped(lines: Sequence[str]) -> bool:
    """Whether each line ends only because the next word would not have fitted."""
    lines = lines[:_SAMPLE]
    width = max(map(len, lines))
    is_full = [len(line) + len(after.split()[0]) >= width for line, after in pairwise(lines) if line and after]
    is_closed = [line.endswith((".", "?", "!", "。")) for line in lines[:-1]]
    return width >= 40 and len(is_full) >= 3 and sum(is_full) >= 0.95 * len(is_full) and sum(is_closed) * 2 < len(lines)
