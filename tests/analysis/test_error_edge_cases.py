"""Every error analysis and chart on odd corpora: empty, missing, filtered, mixed and with NIST alternations."""

import random

import pandas as pd
import pytest

import wer_core
from wer_core import Options
from wer_core.amendments import edits
from wer_core.analysis.advice import advice
from wer_core.analysis.errors import punctuation, runs
from wer_core.analysis.errors.confusions import commonest, errors_of_type
from wer_core.analysis.errors.kinds import kind_counts
from wer_core.analysis.errors.shared import sharing_counts
from wer_core.analysis.key_words import critical, entities, missed_terms, safety
from wer_core.analysis.key_words.names import name_sources
from wer_core.analysis.reference import suggestions
from wer_core.render import error_charts
from wer_core.render.alignment_html import excerpt
from wer_core.transcript import Alternation, Transcript

WORDS = "the no not 5 fifty mg $20 May left Anna Berger, Dr. um the- <unk> . — 不 左 十 王 先生 не пять well-lit"
TERMS = Options(terms=(("well-lit", ""), ("Anna Berger", "People"), ("...", "Odd")))


def random_results(seed):
    rng = random.Random(seed)

    def text():
        return " ".join(rng.choices(WORDS.split(), k=rng.choice([0, 0, 1, 3, 12])))

    references = {f"r{n}": text() for n in range(rng.choice([1, 2, 8]))}
    shared = {name: rng.choice([said, text(), f"{said} {text()}"]) for name, said in references.items()}
    systems = {
        f"v{n}": {name: rng.choice([heard, heard, heard, text(), None]) for name, heard in shared.items()}
        for n in range(rng.choice([1, 3]))
    }
    if seed % 5 == 0:
        references["r0"] = Transcript("take 5 mg", alternations=(Alternation(5, 6, ("5", "the fifty")),))
    conditions = pd.DataFrame(
        {"language": rng.choices(["en", "zh", "uz,ru", "fr"], k=len(references))}, list(references)
    )
    rules = rng.choice(["standard", "standard", "none", "basic", "whisper"])
    results = wer_core.evaluate(references, systems, conditions if seed % 2 else None, rules, options=TERMS)
    return results.select(results.recordings[::-2]) if seed % 3 == 0 else results


@pytest.mark.parametrize("seed", range(30))
def test_the_tables_add_up(seed):
    results = random_results(seed)
    errors = results.summary["errors"]
    assert kind_counts(results).sum(axis=1).tolist() == sharing_counts(results).sum(axis=1).tolist() == errors.tolist()
    assert safety.critical_counts(results)["critical"].sum() == len(critical.critical_errors(results))
    assert (runs.run_shares(results).groupby("system")["errors"].sum() <= errors).all()
    assert (
        commonest(errors_of_type(results, "deletion"), results.systems)[1].sum() == results.summary["deletions"].sum()
    )
    firsts, _ = commonest(errors_of_type(results, "substitution", as_phrases=True), results.systems)
    assert len(suggestions.passages(results, firsts.assign(length=1))) == len(firsts)

    scores, found = entities.entity_scores(results), entities.entity_occurrences(results)
    assert (len(found), found["is_right"].sum()) == (scores["expected"].sum(), scores["right"].sum())
    assert (found["reference"] == found["hypothesis"])[found["is_right"]].all()
    for system, name, spurious in scores[["system", "class", "spurious"]].to_numpy():
        assert len(entities.spurious_entities(results, system, name)) == spurious
    for name in found["class"].unique():
        assert missed_terms.term_table(results, name)[0]["said"].min() > 0
    assert (missed_terms.custom_vocabulary(results, "v0")["missed"] > 0).all()
    marks = punctuation.punctuation_scores(results)
    assert (marks["right"] <= marks["expected"]).all()
    assert all([name_sources(results), safety.safest_sentence(results), *(item.finding for item in advice(results))])


@pytest.mark.parametrize("seed", [seed for seed in range(60) if seed % 5])
def test_accepted_suggestions_fit_the_reference(seed):
    results = random_results(seed)
    if results.rules.preset != "whisper":
        assert all(edits.applied(results.corpus, suggestions.accept_all(results, results.suspects)))


@pytest.mark.parametrize("seed", range(30))
def test_an_alignment_shows_every_error(seed):
    results = random_results(seed)
    shown = "".join(excerpt(results, recording, ["v0"], words=1000) for recording in results.recordings)
    for kind in "substitution", "deletion", "insertion":
        assert shown.count(f'<bdi class="{kind}') == results.summary.loc["v0", f"{kind}s"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "chart", ["critical_chart", "critical_kinds_chart", "runs_chart", "kinds_chart", "sharing_chart"]
)
def test_charts_are_valid_and_answer_a_click(chart, seed):
    spec = getattr(error_charts, chart)(random_results(seed)).to_dict()
    assert spec["params"][0]["select"]["fields"] == ["system", "key"]
