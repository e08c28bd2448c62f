"""Each error analysis beside the scoring that it follows: `python -m benchmarks.analyses`."""

import wer_core
from benchmarks import data
from benchmarks.harness import duration, print_table, seconds
from wer_core.analysis.advice import advice
from wer_core.analysis.errors.confusions import commonest, errors_of_type
from wer_core.analysis.errors.kinds import kind_counts
from wer_core.analysis.errors.punctuation import punctuation_scores
from wer_core.analysis.errors.runs import run_shares
from wer_core.analysis.errors.shared import sharing_counts
from wer_core.analysis.errors.word_errors import word_errors
from wer_core.analysis.key_words.entities import entity_scores
from wer_core.analysis.key_words.missed_terms import custom_vocabulary, term_table
from wer_core.analysis.key_words.safety import critical_counts
from wer_core.analysis.reference.suspects import suspects
from wer_core.results import Results


def confusions(results):
    for as_phrases in False, True:
        commonest(errors_of_type(results, "substitution", as_phrases), results.systems)


ANALYSES = {
    "Critical errors": critical_counts,
    "Key entities": lambda results: (entity_scores(results), term_table(results, "Names")),
    "Commonest errors": confusions,
    "Kinds of error": kind_counts,
    "Shared errors": sharing_counts,
    "Custom vocabulary": lambda results: custom_vocabulary(results, results.systems[0]),
    "Runs": run_shares,
    "Suspects": suspects,
    "Punctuation": punctuation_scores,
    "Advice": advice,
}


def measure(references, systems):
    """Seconds for the scoring, and for each analysis with nothing kept from the others."""
    scored = []

    def score():
        scored.append(wer_core.evaluate(references, systems))
        return scored[0].summary, word_errors(scored[0])

    scoring, evaluation = seconds(score), scored[0]
    parts = evaluation.corpus, evaluation.rules, evaluation.languages, evaluation.options, evaluation.alignments
    return scoring, {name: seconds(lambda run=run: run(Results(*parts))) for name, run in ANALYSES.items()}


def main():
    inputs = {"Eval-10, 7 systems": data.eval10(), "100,000 utterances, 3 systems": data.generated(100_000, systems=3)}
    timings = [measure(*given) for given in inputs.values()]
    rows = [["Scoring: WER, CER and the table of errors", *(duration(scoring) for scoring, _ in timings)]]
    rows += [
        [name, *(f"{duration(taken[name])} ({taken[name] / scoring:.2f}x)" for scoring, taken in timings)]
        for name in ANALYSES
    ]
    print_table(["Analysis (time, and ratio to the scoring)", *inputs], rows)


if __name__ == "__main__":
    main()
