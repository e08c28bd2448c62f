"""Text that people type or export, as from Otter, Word, Teams or Meet: sort its lines, then build its turns."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wer_core.formats import asides, layout, plain, speakers, stamps, titles, turn_tables
from wer_core.formats.asides import Aside
from wer_core.formats.layout import Line
from wer_core.formats.pieces import Piece, transcript
from wer_core.formats.reading import SPEECH, UNNAMED, Reading, speech
from wer_core.formats.source import Source
from wer_core.transcript import Transcript

_FORMAT = "Text with speakers or times"
_MARKS = (":", "：", "\t", "[", "(", "<", "ranscri", "Detect")  # every time and notice has one, and so do most labels
_SAMPLE, _SAMPLE_LINES = 16_384, 400  # characters and lines, at most
_COLUMN_NAMES = "Column names"


@dataclass(frozen=True)
class _Sorted:
    """A file's lines, each as what it says, with the time and speaker of the turn that it starts."""

    lines: list[Line]
    rows: list[Piece]
    set_aside: dict[Line, Aside]
    timestamps: int
    is_export: bool

    @property
    def has_turns(self) -> bool:
        return bool(self.timestamps) or self.is_export or any(row.speaker for row in self.rows)


def read(source: Source) -> Reading | None:
    options, text = source.options, source.text
    if options.as_written or not source.head:
        return None
    is_markdown = layout.is_markdown(source)
    is_by_line = options.lines in ("utterances", "ids")
    is_bare = not (is_markdown or source.headings or options.left_out)  # nothing marks a line as no speech
    if is_bare and (is_by_line or _is_just_speech(source)):
        return None
    lines = layout.markdown_lines(source) if is_markdown else layout.lines(text, source)
    found = _sort(lines, has_tables=is_markdown or source.is_document)
    if not (found.has_turns or found.set_aside or is_markdown):
        return None
    if is_bare and not found.has_turns and plain.read(source).lines == "ids":  # an id alone looks like a title
        return None

    doubtful = {line.written: aside.is_left_out for line, aside in found.set_aside.items() if aside.is_doubtful}
    if options.left_out is not None:
        doubtful = {written: written in options.left_out for written in doubtful}
    left_out = {
        line: aside for line, aside in found.set_aside.items() if not aside.is_doubtful or doubtful[line.written]
    }
    has_marks = is_markdown and [line.text for line in lines] != [line.written for line in layout.lines(text, source)]
    if found.has_turns and not is_by_line:
        reading = _read_turns(found, left_out)
    else:
        reading = _read_plain(source, lines, left_out, has_marks)
    # What a service signed, or what is all timed turns, is no summary or letter.
    if has_marks or source.headings or not (found.is_export or (found.timestamps and not doubtful)):
        reading = _with_written(reading, source, has_marks)
    return replace(
        reading,
        stripped=(*_described(left_out), *reading.stripped, *(["Markdown marks"] if has_marks else [])),
        doubtful=tuple(doubtful),
        left_out=tuple(written for written, is_left_out in doubtful.items() if is_left_out),
    )


def read_table(source: Source, as_table: Reading | None = None) -> Reading | None:
    """A table in Word or Markdown whose rows are turns, unless the reader of tables found the same speech in it."""
    lines = layout.lines(source.text, source) if source.is_document else layout.markdown_lines(source)
    reading = read(source) if turn_tables.find([line.text for line in lines])[0] else None
    if reading and as_table and SPEECH in as_table.sides:
        return None if reading.sides[SPEECH].texts == as_table.sides[SPEECH].texts else reading
    return reading


def _is_just_speech(source: Source) -> bool:
    """A quick look that spares most plain text the sorting of all its lines."""
    text, head = source.text, source.head
    is_long = len(text) > _SAMPLE
    if is_long:  # both ends tell
        top = "\n".join(text[: text.find("\n", _SAMPLE) + 1 or None].split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES])
        text = top + "\n" + text[max(len(top), len(text) - 1000) :].partition("\n")[2]
    may_have_turns = any(mark in text for mark in _MARKS) or speakers.may_open(head)
    if not (may_have_turns or (len(head) > 1 and asides.may_frame(head[0], text.rstrip().rpartition("\n")[2]))):
        return True
    if not is_long:
        return False
    found = _sort(layout.lines(text, source), source.is_document)
    return not (found.has_turns or found.set_aside)


def _sort(lines: list[Line], has_tables: bool) -> _Sorted:
    texts = [line.text for line in lines]
    if not lines:
        return _Sorted([], [], {}, 0, False)
    is_export = asides.is_export(texts)
    table, headers = turn_tables.find(texts) if has_tables else ({}, [])
    certain = asides.notices(texts) | dict.fromkeys(headers, Aside(_COLUMN_NAMES))
    kept = [index for index in range(len(lines)) if index not in certain]
    set_aside = {lines[index]: aside for index, aside in certain.items()}
    lines, texts = [lines[index] for index in kept], [texts[index] for index in kept]

    headed = {place: table[index] for place, index in enumerate(kept) if index in table}
    headed = headed or stamps.find(texts, is_export)
    rows, timestamps = stamps.rows(texts, headed)
    titled = titles.block(lines, min(headed, default=len(lines)), is_export)
    if not any(row.speaker for row in headed.values()):
        # Above the time 0:00 there is no speech, though there may be the first speaker's name.
        start = next((max(index - 1, 0) if row.start < 1 else 0 for index, row in headed.items()), 0)
        spoken = [index for index in range(start, len(rows)) if rows[index].text and index not in titled]
        set_aside |= dict.fromkeys(_label(lines, rows, spoken, is_export), Aside(asides.HEADING, True, False))
    # The title block is judged with its own labels, such as "Interviewer: Ann Lee", set aside.
    set_aside |= {lines[index]: aside for index, aside in asides.judge(lines, rows, titled, is_export).items()}
    known = {row.speaker for row in rows} - {""}
    for index in titled:
        name, said = speakers.label(texts[index])
        rows[index] = Piece(said, speaker=name) if name in known else rows[index]
    return _Sorted(lines, rows, dict(sorted(set_aside.items())), timestamps, is_export)


def _label(lines: Sequence[Line], rows: list[Piece], spoken: Sequence[int], is_export: bool) -> list[Line]:
    """Gives the rows their speakers, and returns the lines that may be a speaker's name, but may be speech."""
    headings = [index for index in spoken if lines[index].is_heading]
    if headings:  # "Q: Why?" may be styled as a heading, but "Part 1: Prices" is no turn
        names = {index: speakers.label(rows[index].text)[0] for index in spoken}
        counts = Counter(filter(None, names.values()))
        parties = {index for index in headings if speakers.is_party(names[index] or rows[index].text)}
        sections = {index for index in headings if counts[names[index]] < 2} - parties
        spoken = [index for index in spoken if index not in sections]
    texts = [rows[index].text for index in spoken]
    labelled = speakers.split_typed(texts, any(row.start >= 0 for row in rows), is_export)
    if _set_speakers(rows, spoken, labelled):
        return []
    headings = [index for index in headings if index + 1 < len(lines) and not lines[index + 1].is_heading]
    _set_speakers(rows, headings, speakers.split_headings([rows[index].text for index in headings]))
    return [lines[spoken[index]] for index in speakers.possible_names(texts)]


def _set_speakers(rows: list[Piece], indexes: Sequence[int], labelled: Sequence[tuple[str, str]]) -> bool:
    for index, (name, said) in zip(indexes, labelled, strict=True):
        if name:
            rows[index] = Piece(said, rows[index].start, rows[index].end, name)
    return any(name for name, _ in labelled)


def _read_turns(found: _Sorted, left_out: dict[Line, Aside]) -> Reading:
    numbers = {line.number for line in left_out}
    turns = _turns([row for line, row in zip(found.lines, found.rows, strict=True) if line.number not in numbers])
    stripped = speakers.describe(turn.speaker for turn in turns)
    if found.timestamps:
        stripped.append(f"Timestamps: {found.timestamps:,}")
    return Reading(_FORMAT, speech(transcript(turns)), lines="recording", stripped=tuple(stripped))


def _turns(rows: Sequence[Piece]) -> list[Piece]:
    """A turn runs from a timestamp or a label to the next."""
    heads: list[Piece] = []
    texts: list[list[str]] = []
    for row in rows:
        if heads and not texts[-1] and math.isnan(row.start):
            heads[-1] = heads[-1]._replace(speaker=row.speaker or heads[-1].speaker)
        elif not heads or row.speaker or not math.isnan(row.start):
            heads.append(row if row.speaker or not heads else row._replace(speaker=heads[-1].speaker))
            texts.append([])
        if row.text:
            texts[-1].append(row.text)
    return [Piece("\n".join(said), head.start, head.end, head.speaker) for head, said in zip(heads, texts, strict=True)]


def _read_plain(source: Source, lines: Sequence[Line], left_out: dict[Line, Aside], has_marks: bool) -> Reading:
    """Blank lines stay, as they may be empty utterances, but not those under a line that is left out."""
    if not (left_out or has_marks):
        return plain.read(source)
    written = source.text.split("\n")
    texts = {line.number: line.text for line in lines if line not in left_out}
    kept, is_kept = [], True
    for number, line in enumerate(written):
        is_kept = number in texts if line.strip() else is_kept
        if is_kept:
            kept.append(texts.get(number, "") if has_marks else line)
    return plain.read(Source(source.name, "\n".join(kept).encode(), replace(source.options, encoding="utf-8")))


def _with_written(reading: Reading, source: Source, has_marks: bool) -> Reading:
    """Adds the text as a generated document needs it, where that differs."""
    spoken = reading.sides[SPEECH].get(UNNAMED) if reading.lines == "recording" else None
    if spoken is None or ((written := _as_document(source)).text == spoken.text and not has_marks):
        return reading
    return replace(reading, sides=speech(replace(spoken, written=written.text, written_segments=written.segments)))


def _as_document(source: Source) -> Transcript:
    """With its titles, headings and marks. Only times and labels before a colon are set aside."""
    texts = [line.strip() for line in source.text.split("\n") if line.strip()]
    headed = stamps.find(texts, is_export=False)
    rows, timestamps = stamps.rows(texts, headed)
    if headed and titles.may_be_front(texts[: min(headed)]):
        rows = rows[min(headed) :]
    spoken = [] if any(row.speaker for row in rows) else [index for index, row in enumerate(rows) if row.text]
    labelled = speakers.split_labels(speakers.with_colons([rows[at].text for at in spoken]), bool(headed), False)
    is_labelled = _set_speakers(rows, spoken, labelled)
    return transcript(_turns(rows)) if is_labelled or timestamps else Transcript(source.text.strip())


def _described(left_out: dict[Line, Aside]) -> list[str]:
    by_kind: dict[str, dict[str, None]] = {}
    for line, aside in left_out.items():
        by_kind.setdefault(aside.kind, {})[line.text.replace("\t", " ")] = None
    described = []
    for kind, texts in by_kind.items():
        joined = " / ".join(texts)
        described.append(
            f"{kind}: {joined}" if len(joined) <= 300 else f"{kind}: {joined[:300]}… ({len(texts):,} in all)"
        )
    return described
