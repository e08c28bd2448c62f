"""How a new test set stands to the others: a newer version, more recordings, or a set of its own."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from wer_core.intake.datasets import SAMPLE, Dataset, Entry
from wer_core.intake.files import Draft
from wer_core.intake.names import (
    ends,
    match,
    skeleton,
    unversioned,
)
from wer_core.intake.plan import LEFT_OUT, Key, Plan, Question
from wer_core.wording import listing, plural, quoted, quoted_listing

REPLACE, UPDATE, KEEP, BOTH = "replace", "update", "keep", "both"
_ANSWERS = {
    REPLACE: "Replace the whole earlier set",
    UPDATE: "Replace only what they hold",
    BOTH: "Keep both, as two test sets",
}
_MOST_COMPARED = 20


def earlier_datasets(entries: Sequence[Entry]) -> list[Dataset]:
    """Those of the references that are settled."""
    found: dict[str, Dataset] = {}
    for entry in sorted(entries, key=lambda entry: -entry.upload):  # the one in use comes before those it replaced
        name, recording = entry.row.dataset, entry.row.recording
        prefix = f"{name}/" if recording.startswith(f"{name}/") else ""
        dataset = found.setdefault(name, Dataset(name, {}, tuple(name.split("/")), prefix))
        own = recording.removeprefix(prefix)
        dataset.members[entry] = (own,) if own else ()
    return list(found.values())


def relate(draft: Draft, datasets: list[Dataset], earlier: Sequence[Dataset], others: Sequence[Entry]) -> None:
    """Gives each new set its name and prefix. `others` are the new files that are not references."""
    for dataset in datasets if earlier else ():
        _relate_to_earlier(draft, dataset, earlier, bool(others or dataset.trails))
    own = [dataset for dataset in datasets if dataset.earlier is None]
    if len(own) + len(earlier) < 2:
        return
    for count, dataset in enumerate(own):
        for other in own[:count] if len(own) <= _MOST_COMPARED else ():
            _check_twins(draft, other, dataset, others)
        taken = [other.name for other in (*earlier, *own[:count])]
        dataset.name = dataset.name or "more"
        dataset.name += f" ({len(taken) + 1})" * (dataset.name in taken)
    ids = [dataset.ids.unique() for dataset in (*earlier, *own)]
    is_repeated = ids[0].append(ids[1:]).duplicated(keep=False)
    # Where no vendor's path tells the sets apart, they are two references for one recording.
    mentioned = {part.lower() for entry in others for name in entry.names for part in (name, *dict(ends(name)))}
    are_apart = any(set_.trails or {name.lower() for name in set_.folders} & mentioned for set_ in own)
    if is_repeated[sum(map(len, ids[: len(earlier)])) :].any():
        for dataset in own:
            if are_apart or earlier:
                dataset.prefix = f"{dataset.name}/"
            else:
                dataset.name = own[0].name


def _relate_to_earlier(draft: Draft, dataset: Dataset, earlier: Sequence[Dataset], has_vendors: bool) -> None:
    by_name = [old for old in earlier if unversioned(old.name) == unversioned(dataset.name)]
    agreements = {old: dataset.agreement(old) for old in (*by_name, *earlier)}
    same = [
        old
        for old, agreement in agreements.items()
        if (dataset.shares_texts(old) if dataset.is_ordered and old.is_ordered else False) or (agreement or 0) >= 0.5
    ]
    copied = [old for old in earlier if len(dataset.ids) * 2 >= old.ids.nunique() and dataset.shares_texts(old)]
    rivals = [old for old, agreement in agreements.items() if agreement is not None] + copied
    old = next(iter(same or rivals), None)
    if dataset.is_subfolder and not by_name and all(set_.name for set_ in earlier):
        return
    if old is None:  # more recordings, which are a set of their own only if they come as one
        old = next(iter(by_name), None if dataset.name and has_vendors else earlier[-1])
    elif not same:
        is_copy = agreements[old] is None
        kind = "the same references under other ids" if is_copy else "other speech under the same ids"
        options = [REPLACE] * (is_copy or has_vendors) + [UPDATE] * (not is_copy) + [BOTH]
        if _ask_set(draft, dataset, f"The new files hold {kind}.", options) == BOTH:
            return
    elif draft.plan.answers.get(_topic(dataset)) == BOTH:
        return
    if old is not None:
        dataset.name, dataset.prefix, dataset.earlier = old.name, old.prefix, old


def renew(draft: Draft, dataset: Dataset, new: Sequence[Entry], settled: Sequence[Entry]) -> None:
    """Lets a whole newer set take the place of the earlier one, once its files have their sides."""
    if (old := dataset.earlier) is None:
        return
    ours, theirs = ([e for e in entries if draft.rows[e.key].dataset in (old.name, "")] for entries in (new, settled))
    now, before = ({side for entry in entries for side in entry.sides} for entries in (ours, theirs))
    answer = draft.plan.answers.get(_topic(dataset))
    is_one_vendor = len(now) == 2 and before > now and len(dataset.ids) >= old.ids.nunique()
    if len(now) > 1 and (is_one_vendor or len(now & before) == 1) and answer in (None, KEEP):
        _ask_whose_references(draft, dataset, old)
    elif answer is None and len(now & before) > 1 and dataset.agreement(old) is not None:
        held = {(row.side, skeleton(row.recording)) for row in (draft.rows[e.key] for e in ours if e.is_single)}
        own = {side for side, _ in held}
        gone = [e for e in theirs if e.row.side in own and (e.row.side, skeleton(e.row.recording)) not in held]
        lost = int((match(old.ids.unique(), dataset.ids.unique()) < 0).sum())
        lacking = [plural(lost, "recording")] * bool(lost) + [quoted(side) for side in sorted(before - now)]
        lacking = lacking or [entry.key.path for entry in gone]
        is_version = {unversioned(name) for name in dataset.folders} <= {unversioned(old.name)} or not old.name
        options = [REPLACE, *[UPDATE] * bool(lacking), BOTH]
        text = "The new files are of recordings that are here already."
        text += f" The earlier set has more: {listing(lacking, 4)}." * bool(lacking)
        answer = REPLACE if is_version and not lacking else _ask_set(draft, dataset, text, options)
    if answer == REPLACE:
        for entry in theirs if len(now) > 1 else [entry for entry in old.members if len(entry.parts) == 1]:
            draft.rows[entry.key] = draft.rows[entry.key]._replace(replaced_by=ours[0].upload)


def _ask_whose_references(draft: Draft, dataset: Dataset, old: Dataset) -> None:
    """A vendor's table often comes with the references as they were before any correction."""
    rows = match(dataset.ids, old.ids) if not dataset.is_ordered else np.arange(0)
    own = np.flatnonzero(rows >= 0)
    differing = dataset.ids[own][
        np.asarray(pc.not_equal(dataset.texts.take(own), old.texts.take(rows[own])).fill_null(False))
    ]
    if len(differing):
        text = f"The new files bring references of their own, which differ for {quoted_listing(differing, 3)}."
        options = {KEEP: "Keep the earlier references", UPDATE: "Use the new references"}
        if draft.ask(_topic(dataset), "Which references count?", text, options) == KEEP:
            for part in dataset.parts:
                draft.leave_out(part.key, "You kept the earlier references.")


def _topic(dataset: Dataset) -> str:
    first = next(iter(dataset.members))
    return f"set {first.upload} {first.key}"


def _ask_set(draft: Draft, dataset: Dataset, text: str, answers: Sequence[str]) -> str:
    options = {answer: _ANSWERS[answer] for answer in answers}
    return draft.ask(_topic(dataset), "Do the new files replace the earlier ones?", text, options)


def _check_twins(draft: Draft, first: Dataset, second: Dataset, others: Sequence[Entry]) -> None:
    """Two sets with the same references may be the same audio twice, or one text spoken in two ways."""
    is_version = first.name != second.name and unversioned(first.name) == unversioned(second.name)
    is_same = first.shares_texts(second) or second.shares_texts(first)
    if second.is_subfolder or not (is_same or (is_version and (first.agreement(second) or 0) >= 0.5)):
        return
    files = {}
    for dataset in (first, second):
        inside = [entry for entry in others if dataset.folders and dataset.folders[-1] in entry.names]
        files[str(next(iter(dataset.trails)).key) if dataset.trails else dataset.name] = [*dataset.members, *inside]
    names, topic = quoted_listing(files), f"versions {listing(files)}"
    ours, theirs = (_vendors_texts(entries) - set(first.texts[:SAMPLE].to_pylist()) for entries in files.values())
    if topic in draft.plan.answers:
        return
    if not is_version and len(ours & theirs) <= 0.3 * min(len(ours), len(theirs)):
        doubt = f"{names} have the same references, and count as two test sets."
        draft.fill(next(iter(second.members)).key, doubt=doubt)
        return

    def apply(plan: Plan, answer: str) -> Plan:
        if answer == BOTH:
            return plan.with_answer(topic, answer)
        unwanted = second if answer == next(iter(files)) else first
        folder = () if unwanted.trails else unwanted.folders[-1:]
        keys = [Key(path) for path, file in draft.files.items() if folder and folder[0] in file.parts]
        return plan.with_rows([*keys, *(entry.key for entry in unwanted.members)], role=LEFT_OUT)

    options = {name: f"Use only {quoted(name)}" for name in files} | {BOTH: _ANSWERS[BOTH]}
    text = f"{names} hold the same recordings, which would count twice."
    raise Question(topic, "Which version counts?", text, options, apply)


def _vendors_texts(entries: Sequence[Entry]) -> set[str]:
    parts = (part for entry in entries[: 5 * SAMPLE] for part in entry.vendors)
    return {text for part in parts for text in part.transcripts.texts[:SAMPLE].to_pylist() if text}
