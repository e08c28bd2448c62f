"""A streaming log to one transcript. A vendor's module only turns its events into results."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from wer_core.formats.pieces import Piece
from wer_core.formats.reading import Reading
from wer_core.formats.vendors.mapping import SAMPLE, Json, reading
from wer_core.problems import InputError

PARTIAL, FINAL, FORMATTED = range(3)  # the stages of a result, which only ever move forward

_SEVERAL = "it holds more than one streaming session. Save each recording's log as a file of its own."
_OVERLAP = 1.0  # seconds by which a result may start before the previous one


class Result(NamedTuple):
    phrase: Piece
    stage: int  # a vendor's own true or false for "final" will do
    utterance: Hashable = None  # what it is a version of, where the vendor says so


def has(events: Sequence[Json], is_own: Callable[[Json], object]) -> bool:
    """Both ends are tried, as a log can open with a long silence."""
    return any(map(is_own, events if len(events) < 2 * SAMPLE else [*events[:SAMPLE], *events[-SAMPLE:]]))


def check_one_session(ids: Iterable[Hashable]) -> None:
    if len(set(ids) - {None}) > 1:
        raise InputError(_SEVERAL)


def replay(name: str, results: Iterable[Result], keeps_open_turns: bool = False) -> Reading:
    """The last version of each utterance, in the order in which they began, if it became final.

    `keeps_open_turns` is for vendors whose results grow until the speaker's turn ends, which the audio may not reach.
    """
    latest: dict[Hashable, Result] = {}
    last_heard: dict[str, Result] = {}
    for position, result in enumerate(results):
        key = position if result.utterance is None else (result.phrase.channel, result.utterance)
        before = latest.get(key)
        if before and before.stage != PARTIAL and before.phrase.text and result.stage <= before.stage:
            if result.phrase.text not in ("", before.phrase.text):
                raise InputError(_SEVERAL)  # the vendor's numbering started again
            continue
        latest[key] = result
        if result.phrase.text or result.stage != PARTIAL:
            last_heard[result.phrase.channel] = result
    kept = [result.phrase for result in latest.values() if result.stage != PARTIAL or keeps_open_turns]
    if last_heard and not kept:
        raise InputError(f"it is a log of {name} with only partial results. Save the final ones too.")
    _check_one_clock(kept)
    found = reading(name, kept)
    if all(result.stage != PARTIAL for result in last_heard.values()):
        return found
    if keeps_open_turns:
        return replace(found, notes=("The log ends before the last turn does. That turn is scored as it last stood.",))
    return replace(
        found, stripped=(*found.stripped, "A partial result at the end of the log, which never became final")
    )


def _check_one_clock(phrases: list[Piece]) -> None:
    starts: dict[str, float] = {}
    for item in phrases:
        if item.text:
            if item.start < starts.get(item.channel, 0) - _OVERLAP:
                raise InputError(_SEVERAL)
            starts[item.channel] = item.start
