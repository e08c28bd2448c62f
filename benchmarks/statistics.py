"""How honest the intervals are, by seeded simulation, and how long they take beside the scoring."""

import pandas as pd

import wer_core
from benchmarks import data
from benchmarks.harness import duration, print_table, seconds
from tests.statistics.simulation import HELD_OUT, POPULATIONS, SIZES, UNSEEN_HARD_CASES, any_significant, coverage
from wer_core.analysis.conditions.breakdown import breakdown, most_telling
from wer_core.analysis.vendors.verdict import verdict
from wer_core.statistics.tables import wer_intervals

TRIALS = 2000


def timings():
    utterances = data.generated(100_000, systems=2)
    calls = pd.DataFrame({"call": [row // 50 for row in range(100_000)]}, list(utterances[0]))
    inputs = {
        "Eval-10, 7 systems": data.eval10(),  # first, so that it includes the import of SciPy
        "100,000 utterances, 2 systems": utterances,
        "The same in 2,000 calls": (*utterances, calls),
        "10,000 utterances, 30 systems": data.generated(10_000, systems=30),
    }
    for name, arguments in inputs.items():
        yield name, *timed(arguments)


def timed(arguments):
    scored = []
    scoring = seconds(lambda: (scored.append(wer_core.evaluate(*arguments)), scored[0].counts))
    (e,) = scored
    statistics = seconds(lambda: (wer_intervals(e), e.compare(), verdict(e)))
    conditions = seconds(lambda: breakdown(e, most_telling(e)))
    return duration(scoring), duration(statistics), f"{statistics / scoring:.2f}", duration(conditions)


def simulated(measure):
    for name, population in (POPULATIONS | HELD_OUT | UNSEEN_HARD_CASES).items():
        yield name, *(f"{measure(population, size):.1%}" for size in SIZES)


def main():
    print_table(["Input", "Scoring, WER only", "Intervals, pairs and verdict", "Ratio", "Conditions"], timings())
    sizes = [f"{size} recordings" for size in SIZES]
    print_table(["Coverage", *sizes], simulated(lambda population, size: coverage(population, size, TRIALS)))
    print_table(["False winner", *sizes], simulated(lambda *corpus: any_significant(*corpus, [0.1] * 2, TRIALS)))
    usual = next(iter(POPULATIONS.values()))
    cases = {"Any false pair among 7 equal vendors": [0.1] * 7, "10% told from 12%": [0.1, 0.12]}
    rows = (
        (name, *(f"{any_significant(usual, n, rates, TRIALS):.1%}" for n in SIZES)) for name, rates in cases.items()
    )
    print_table(["With 1,000 words, difficulty ±50%", *sizes], rows)


if __name__ == "__main__":
    main()
