"""What the names of files, columns and recordings say, and which ids are the same."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from rapidfuzz import fuzz, process, utils

from wer_core.arrays import Flags, Ints
from wer_core.formats.values import AUDIO_SUFFIX
from wer_core.headers import means, mentions

_AUDIO = AUDIO_SUFFIX.pattern.removesuffix("+$")
# Written for both Python's and Arrow's regular expressions.
EXTENSIONS = (
    r"(?i)(?:\.(?:txt|text|jsonl?|ndjson|srt|vtt|nlp|[ct]sv|xls[xmb]?|ods|parquet|docx?|rtf|pdf|md|xml|stm|ctm|trn|rttm"
    rf"|odt|ass|ssa|sbv|ttml|dfxp|sami|smi|sub|textgrid|eaf|cha|lab|trans|seglst|norm|wer_tag)|{_AUDIO})+$"
)
SEPARATORS = " _-.,()[]"
_ANY_EXTENSION = re.compile(f"{EXTENSIONS}|{_AUDIO}(?=[._ -])")  # also the inner one of "call1.wav.google"
_WORD = re.compile(r"[^\W_]+")
_FILLER = re.compile(r"(?i)data|dataset|out|raw|json|txt|srt|vtt|ctm|nlp|docx|csv|tsv")
_VERSION = re.compile(
    r"(?i)(?:[ _.-]*\(\d+\)|[ _.-]+(?:v\d+|\d{4}-?\d\d-?\d\d|(?:copy|final|new|old|fix(?:ed)?|corrected|updated|revised"
    r"|kopie|neu|copia|копия|副本)(?: ?\d+)?))+$"
)
_MOST_WORDS = 24
_NEAR = 78
_MOST_PAIRS = 4_000_000

SURE = 4  # the `reference_rank` of "reference" itself
ALIKE = 0.6  # the `likeness` of unrelated passages is about 0.4, and of a poor transcript about 0.75
OPENING = 500  # characters


def parts_of(path: str) -> tuple[str, ...]:
    """The folders, then the name without its extensions."""
    *folders, name = unicodedata.normalize("NFC", path).split("/")
    return *map(str.strip, folders), _ANY_EXTENSION.sub("", name).strip() or name


def stretches(name: str) -> Iterator[tuple[str, str]]:
    """Each run of whole words, and what is left of the name without it."""
    yield name, ""
    words = list(_WORD.finditer(name))[:_MOST_WORDS]
    starts = dict.fromkeys([0, *(word.start() for word in words)])
    stops = {*(word.end() for word in words), *(gap.start() for gap in re.finditer("[ _.-]", name[:200])), len(name)}
    for start in starts:
        for stop in sorted(stop for stop in stops if 0 < stop - start < len(name)):
            rest = filter(None, (_stripped(name[:start]), _stripped(name[stop:])))
            yield name[start:stop], "_".join(rest)


def ends(name: str, most: int = 3) -> Iterator[tuple[str, str]]:
    """Each suffix and prefix of up to `most` words, longest first, and the rest of the name."""
    words = list(_WORD.finditer(name))
    for count in range(min(most, len(words) - 1), 0, -1):
        start, stop = words[-count].start(), words[count - 1].end()
        yield _stripped(name[start:]), name[:start].rstrip(" _-.,([")
        yield _stripped(name[:stop]), name[stop:].lstrip(" _-.,)]")


def _stripped(name: str) -> str:
    """Without separators at its ends, except the bracket that closes one inside it."""
    name = name.strip(SEPARATORS)
    return name + ")" * (name.count("(") > name.count(")"))


def is_generic(name: str) -> bool:
    """Whether a name such as "transcripts" or "asr output" fails to say whose text it is."""
    return bool(_FILLER.fullmatch(name)) or means(name, "text", "hypothesis", "system", "recording")


def is_vendor_like(name: str) -> bool:
    return mentions(name, "vendor", "hypothesis", "system")


def is_reference_marker(name: str) -> bool:
    """Whether a name says "reference" and no more, unlike "reference v2" or "manual review"."""
    return mentions(name, "reference") and means(name, "reference", "text", "original")


def reference_rank(name: str) -> int:
    """How surely a name marks the reference, up to SURE. "human" may also be a transcription service under test."""
    if not mentions(name, "reference"):
        return 0
    return (1 if mentions(name, "human") else 3) + is_reference_marker(name)


def trimmed(name: str) -> str:
    """ "google" from "google_transcripts", but "asr_1" as it is."""
    for end, rest in ends(name):
        if means(end, "text", "hypothesis") and re.search(r"[^\W\d_]{3}", rest) and not is_generic(rest):
            return trimmed(rest) if _stripped(rest) == rest.strip(SEPARATORS) else name
    return name


def unversioned(name: str) -> str:
    """The same for "calls", "Calls (1)" and "calls_v2"."""
    return _VERSION.sub("", name[:200]).lower()


def likeness(first: str | None, second: str | None) -> float:
    """A quick impression of whether two texts are the same speech."""
    if not first or not second:
        return 0.0
    return fuzz.ratio(first[:OPENING], second[:OPENING], processor=_words) / 100


def _words(text: str) -> str:
    return " ".join(utils.default_process(text).split())


def mean_likeness(first: Iterable[str | None], second: Iterable[str | None]) -> float:
    """Over the rows where both have text."""
    return fmean([likeness(a, b) for a, b in zip(first, second, strict=False) if a and b] or [0.0])


def positions(ids: pd.Index, among: pd.Index) -> Ints:
    """Where each id first occurs, or -1. Pandas would make a Python string of every id, and Arrow does not."""
    return np.array(pc.index_in(arrow(ids), arrow(among)).fill_null(-1), np.int64)


def inverted(rows: Ints, count: int) -> Ints:
    """For each of `count` rows, where `rows` names it, or -1."""
    sources = np.full(count, -1)
    sources[rows[rows >= 0]] = np.flatnonzero(rows >= 0)
    return sources


def are_distinct(ids: pd.Index | pd.Series) -> bool:
    return len(pc.unique(arrow(ids))) == len(ids)


def arrow(texts: pd.Index | pd.Series) -> pa.Array:
    column = pa.array(texts.array, pa.large_string())  # given a Series, Arrow would make pandas hash its whole index
    if isinstance(column, pa.ChunkedArray):
        return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()  # which always copies
    return column


def path_keys(ids: pd.Index) -> pd.Index:
    """Ids that differ only by case, extension or the way that accents are stored get one key."""
    is_ascii = pc.all(pc.string_is_ascii(arrow(ids))).as_py()  # a tenth of the time that normalizing takes
    keys = (ids if is_ascii else ids.str.normalize("NFC")).str.lower()
    return keys.str.replace("\\", "/", regex=False).str.replace(EXTENSIONS.removeprefix("(?i)"), "", regex=True)


def base_keys(ids: pd.Index) -> pd.Index:
    return path_keys(ids).str.replace("^.*/", "", regex=True)


def match(ids: pd.Index, reference: pd.Index, accepted: Mapping[str, str] | None = None) -> Ints:
    """The reference's row for each id, or -1. No row is given twice, and a key that several share matches none."""
    if ids.empty or (not accepted and ids.equals(reference)):
        return np.arange(len(ids))
    rows = positions(ids, reference)
    if accepted:
        own = ids.get_indexer(pd.Index(list(accepted), dtype="str"))
        wanted = reference.get_indexer(pd.Index(list(accepted.values()), dtype="str"))
        is_open = (own >= 0) & (rows[own] < 0) & ~np.isin(wanted, rows) & ~pd.Index(wanted).duplicated()
        rows[own[is_open]] = wanted[is_open]
    for keys_of in (path_keys, base_keys):
        open_, free = _leftovers(rows, len(reference))
        if not len(open_) or not len(free):
            break
        mine, theirs = keys_of(ids[open_]), keys_of(reference[free])
        is_sole = ~theirs.duplicated(keep=False)
        found = positions(mine, theirs[is_sole])
        is_found = (found >= 0) & ~mine.duplicated(keep=False)
        if keys_of is base_keys:  # "noisy/1" is not "clean/1", though it is "1" and "/data/noisy/1"
            is_found[is_found] = _agree(ids[open_][is_found], reference[free][is_sole][found[is_found]], reference)
        rows[open_[is_found]] = free[is_sole][found[is_found]]
    return rows


def _agree(mine: pd.Index, theirs: pd.Index, reference: pd.Index) -> Flags:
    """Folders may differ where the names alone tell all the reference's recordings apart."""
    if are_distinct(base_keys(reference)):
        return np.ones(len(mine), bool)
    first, second = (path_keys(ids).str.replace("^.*/([^/]*/[^/]*)$", r"\1", regex=True) for ids in (mine, theirs))
    return np.asarray(first == second)


def _leftovers(rows: Ints, count: int) -> tuple[Ints, Ints]:
    """The ids without a match, and the reference's rows without one."""
    return np.flatnonzero(rows < 0), np.flatnonzero(inverted(rows, count) < 0)


def near_matches(ids: pd.Index, reference: pd.Index, rows: Ints) -> dict[str, str]:
    """For ids without a match, the like-named recording that still lacks one, where there is just one."""
    open_, free = _leftovers(rows, len(reference))
    if not len(open_) or not len(free) or len(open_) + len(free) > 200_000:
        return {}
    mine, theirs = ids[open_].tolist(), reference[free].tolist()
    by_skeleton = {skeleton(name): name for name in theirs}
    found = {name: by_skeleton.pop(key) for name in mine if (key := skeleton(name)) in by_skeleton}
    mine, theirs = [name for name in mine if name not in found], list(by_skeleton.values())
    if mine and theirs and len(mine) * len(theirs) <= _MOST_PAIRS:
        scores = process.cdist(mine, theirs, scorer=fuzz.WRatio, processor=utils.default_process, score_cutoff=_NEAR)
        for row, column in enumerate(scores.argmax(axis=1)):
            best = scores[row, column]
            is_sole = (scores[row] == best).sum() == 1 and (scores[:, column] >= best).sum() == 1
            if best and is_sole and _may_be_same(mine[row], theirs[column]):
                found[mine[row]] = theirs[column]
    return found


def skeleton(name: str) -> tuple[str, ...]:
    """Without separators and leading zeros, which spreadsheets drop."""
    bare = re.sub(EXTENSIONS, "", name).lower()
    return "".join(re.findall(r"[^\W\d_]", bare)), *(digits.lstrip("0") for digits in re.findall(r"\d+", bare))


def _may_be_same(first: str, second: str) -> bool:
    """ "call7" is no misspelling of "call8", though a long number may hold a slip."""
    ours, theirs = set(skeleton(first)[1:]), set(skeleton(second)[1:])
    return ours <= theirs or theirs <= ours or min(map(len, ours ^ theirs)) > 4
