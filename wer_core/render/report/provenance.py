"""What a reader needs to judge the figures and to get them again."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from importlib.metadata import version

import numpy as np
import pandas as pd

from wer_core.analysis.conditions.durations import durations
from wer_core.analysis.conditions.grouping import groups
from wer_core.analysis.vendors.verdict import METHOD, verdict
from wer_core.evaluation import Evaluation
from wer_core.render.plan_table import plan_summary
from wer_core.render.report.blocks import Block, Facts, Heading, Table, Text
from wer_core.render.report.subject import Subject
from wer_core.rules import PRESET_SENTENCES, RULES
from wer_core.statistics.repeats import vendors_of
from wer_core.store.bundle import checksums
from wer_core.store.lock import lock_of, moment
from wer_core.wording import clock, listing, plural

_MOST_NAMED = 8


def data(subject: Subject) -> Iterator[Block]:
    evaluation, notes = subject.evaluation, subject.project.settings.get("notes", {})
    facts = {
        "Recordings": _recordings(subject),
        "Duration": _duration(evaluation),
        "Languages": _languages(subject),
        "How the references were made": notes.get("references") or "Not stated.",
        "Notes": notes.get("other", ""),
        "Recording conditions": _conditions(subject),
        "Edited conditions": _edited_conditions(subject),
        "Repeated runs": _repeats(evaluation),
        "Failures": _failures(evaluation),
    }
    yield Facts({label: value for label, value in facts.items() if value})
    # These sentences name files, and may quote them.
    if subject.with_text:
        yield Heading("How the files were read")
        if remarks := (*subject.intake.warnings, *subject.intake.notes):
            yield Text("\n".join(remarks), "note")
        yield Table(plan_summary(subject.intake))
    elif count := len(subject.intake.warnings):
        yield Text(f"Reading the files gave {plural(count, 'warning')}, which the report with text shows.", "warning")


def method(subject: Subject) -> Iterator[Block]:
    evaluation, rules, options = subject.evaluation, subject.evaluation.rules, subject.evaluation.options
    characters = "Graphemes" if options.graphemes else "Code points"
    own = {"Variants": [" = ".join(group) for group in rules.variants], "Ignored words": list(rules.ignored)}
    yield Facts(
        {
            "Unit counted": evaluation.counted_unit.capitalize(),
            "WER": "(S + D + I) / N, with counts pooled over all recordings before dividing. “Mean WER” averages the "
            "recordings' own rates instead. The alignment has the fewest errors, then the most correct words.",
            "CER": f"{characters} of the normalized text, spaces {'counted' if options.spaces else 'left out'}.",
            "95% intervals": f"{METHOD} {verdict(evaluation).basis}",
            "Rules": f"{rules.preset}. {PRESET_SENTENCES.get(rules.preset, '')}",
            "Rules fingerprint": rules.fingerprint,
        }
        | {kind: "; ".join(items) if subject.with_text else f"{len(items):,}" for kind, items in own.items() if items}
    )
    held = lock_of(subject.project, subject.with_text)
    if held is None:
        yield Text("The rules were not locked in advance.", "note")
    else:
        yield Text(held.sentence, "warning" if held.changes else "body")
        if held.changes:
            yield Facts({f"{n}. {moment(change.at)}": change.what for n, change in enumerate(held.changes, 1)})
    if rules.preset != "whisper":
        rows = [(rule.title, "on" if name in rules.active else "off", rule.sentence) for name, rule in RULES.items()]
        yield Table(pd.DataFrame(rows, columns=["Rule", "State", "What it does when on"]))


def reproduction(subject: Subject) -> Iterator[Block]:
    yield Text(f"With WER Lens {version('wer-lens')} and the same input, this command gives the same numbers:")
    yield Text(subject.command, "code")
    yield Heading("Input checksums")
    yield Text(
        "SHA-256 of each file as it was uploaded. For a folder, it is the SHA-256 of its files' checksums, sorted, "
        "each followed by a line feed.",
        "note",
    )
    yield Table(_checksums({path: file.data for path, file in subject.intake.files.items()}), rows=200)


def _recordings(subject: Subject) -> str:
    scored, paired = len(subject.evaluation.recordings), subject.intake.corpus
    left_out = 0 if paired is None else len(paired.recordings) - scored
    return f"{scored:,}" + (f", after leaving out {left_out:,}" if left_out > 0 else "")


def _duration(evaluation: Evaluation) -> str:
    known = durations(evaluation).dropna()
    if known.empty:
        return "Not known."
    total = f"{clock(known.sum())} ({'h:min:s' if known.sum() >= 3600 else 'min:s'})"
    return (
        total if len(known) == len(evaluation.recordings) else f"{total} in the {len(known):,} whose duration is known"
    )


def _languages(subject: Subject) -> str:
    rows, codes = subject.evaluation.languages
    counts = Counter({code or "unsure": int(n) for code, n in zip(codes, np.bincount(rows), strict=False) if n})
    named = listing([f"{code} ({plural(n, 'recording')})" for code, n in counts.most_common()], _MOST_NAMED)
    if subject.evaluation.corpus.languages is not None:
        return f"{named}, from the conditions where they state one"
    return f"{named}, {'detected' if subject.project.language == 'auto' else 'as chosen'}"


def _conditions(subject: Subject) -> str:
    lines = []
    for name in map(str, subject.evaluation.corpus.conditions):
        found = groups(subject.evaluation, name)
        if len(found.categories) <= _MOST_NAMED and subject.may_show(name):
            counts = zip(found.categories, found.sizes, strict=True)
            lines.append(f"{name}: " + ", ".join(f"{label} ({count:,})" for label, count in counts))
        else:
            lines.append(f"{name}: {plural(len(found.categories), 'value')}")
    return "\n".join(lines) or "Not stated."


def _edited_conditions(subject: Subject) -> str:
    edits = subject.project.settings.get("condition_edits", {})
    return ", ".join(f"{name} ({plural(len(values), 'recording')})" for name, values in edits.items() if values)


def _repeats(evaluation: Evaluation) -> str:
    repeated = {vendor: runs for vendor, runs in vendors_of(evaluation.systems).items() if len(runs) > 1}
    return "\n".join(f"{vendor}: {', '.join(runs)}" for vendor, runs in repeated.items()) or "One run of each vendor."


def _failures(evaluation: Evaluation) -> str:
    if evaluation.options.common_only:
        return "Not counted: only the recordings that every vendor transcribed are scored."
    failed = [f"{name}: {plural(n, 'missing transcript')}" for name, n in evaluation.missing.sum().items() if n]
    return "\n".join([*failed, "Each counts as all deletions."]) if failed else "None."


def _checksums(files: Mapping[str, bytes]) -> pd.DataFrame:
    """A row per folder, since there may be a hundred thousand files."""
    found: dict[str, list[str]] = {}
    for path, checksum in checksums(files).items():
        folder, slash, name = path.rpartition("/")
        found.setdefault(folder + slash or name, []).append(checksum)
    rows = [(name, len(sums), _of_folder(sums) if name.endswith("/") else sums[0]) for name, sums in found.items()]
    return pd.DataFrame(sorted(rows), columns=["File or folder", "Files", "SHA-256"])


def _of_folder(sums: list[str]) -> str:
    return hashlib.sha256("".join(f"{checksum}\n" for checksum in sorted(sums)).encode()).hexdigest()
