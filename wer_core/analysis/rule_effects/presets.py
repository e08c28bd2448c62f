"""Whether the winner depends on the rules."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import pandas as pd

from wer_core.align.steps import Step
from wer_core.analysis.rule_effects.waterfall import rescore
from wer_core.results import Results, remembered
from wer_core.rules import PRESETS, Rules, lexicon
from wer_core.wording import listing, plural

OWN = "your rules"


def wer_by_preset(results: Results, progress: Callable[[float], object] = lambda share: None) -> pd.DataFrame:
    """WER per system (rows) and preset (columns), and under the results' own rules if they are no preset."""
    choices = {name: Rules.of(name) for name in PRESETS}
    if results.rules not in choices.values():
        choices[OWN] = results.rules
    columns: dict[str, dict[str, float | None]] = {}
    for name, rules in choices.items():
        progress(len(columns) / len(choices))
        columns[name] = {system: score.wer for system, score in rescore(results, rules, results.systems).items()}
    return pd.DataFrame(columns, dtype=float)


def dependence(table: pd.DataFrame) -> str:
    """A plain statement about a table from `wer_by_preset`."""
    leaders: dict[tuple[str, ...], list[str]] = {}
    for preset, rates in table.dropna(axis=1).items():
        leaders.setdefault(tuple(rates.index[rates == rates.min()]), []).append(str(preset))
    if len(table) < 2 or not leaders:
        return "There is no ranking for the rules to change."
    parts = [
        f"{listing(names)} {'has' if len(names) == 1 else 'share'} the lowest WER under "
        + (listing(presets, 6) if len(leaders) > 1 else "every preset")
        for names, presets in leaders.items()
    ]
    return f"The winner {'depends' if len(parts) > 1 else 'does not depend'} on the rules: {'; '.join(parts)}."


@remembered
def ending_passes(results: Results) -> pd.Series:
    """Per system, how often its digits passed for a number word whose ending could have been wrong."""
    lexicons = [lexicon(code) for code in results.languages.codes]
    passes = {}
    for system, alignment in results.alignments.items():
        done, hypothesis, edits = alignment.respellings, alignment.hypothesis, alignment.edits
        wrong = edits.hypothesis[edits.kind != Step.DELETION]
        is_right = wrong.searchsorted(done.position) == wrong.searchsorted(done.position + done.size)
        passes[system] = sum(
            lexicons[results.languages.rows[done.row[index]]].hides_ending(
                hypothesis.words(done.position[index], done.position[index] + done.size[index])
            )
            for index in (is_right & (np.array(done.rule, object) == "numbers")).nonzero()[0]
        )
    return pd.Series(passes)


def ending_warning(results: Results) -> str | None:
    """Says so if the leader's passes alone could account for its lead."""
    errors = pd.Series(results.matrix("errors").sum(axis=1), results.systems).sort_values(kind="stable")
    if len(errors) < 2:
        return None
    lead, passes = int(errors.iloc[1] - errors.iloc[0]), int(ending_passes(results)[errors.index[0]])
    if passes <= lead:
        return None
    return (
        f"{errors.index[0]} leads {errors.index[1]} by {plural(lead, 'error')}, but its digits passed for a number "
        f"word {plural(passes, 'time')} where the word's ending could have been wrong. That exceeds the lead."
    )
