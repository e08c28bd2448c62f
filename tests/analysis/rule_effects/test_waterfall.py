from wer_core import Rules, evaluate
from wer_core.analysis.rule_effects.presets import dependence, ending_passes, ending_warning, wer_by_preset
from wer_core.analysis.rule_effects.waterfall import rule_by_rule, waterfall

REFERENCES = {"1": "Um we sold 25 units, Bob said", "2": "We sold 25 of Acme here"}
HEARD = {"1": "we sold twenty five units Bob sad", "2": "we sold twenty five of Akme here"}


def stages():
    results = evaluate(REFERENCES, {"a": HEARD}, rules=Rules(variants=(("Acme", "Akme"),)), language="en")
    return results, {stage.title: stage for stage in waterfall(results, "a")}


def test_the_waterfall_runs_from_the_raw_score_to_the_reported_one():
    results, steps = stages()
    assert steps["No rules"].score == evaluate(REFERENCES, {"a": HEARD}, rules="none").score("a")
    assert steps["Your variants"].score == results.score("a")
    assert results.score("a").errors == 1


def test_each_step_lists_what_it_forgave():
    _, steps = stages()
    found = {title: stage.commonest.iloc[:, :3].values.tolist() for title, stage in steps.items()}
    assert found["Capitals"] == [["We", "we", 1]]
    assert found["Fillers"] == [["Um", "", 1]]
    assert found["Numbers"] == [["25", "twenty five", 2]]
    assert found["Your variants"] == [["Acme", "Akme", 1]]
    assert found["Contractions"] == []


def test_a_forgiven_difference_is_placed_under_the_final_rules():
    _, steps = stages()
    assert steps["Punctuation"].forgiven[["reference", "recording", "position"]].values.tolist() == [["units,", "1", 3]]


def test_rule_by_rule_leaves_out_rules_that_change_nothing():
    table = rule_by_rule(evaluate({"": "Take 5"}, {"a": {"": "take five"}}, language="en"), "a")
    assert table[["Rule", "Errors"]].values.tolist() == [["No rules", 2], ["Capitals", 1], ["Numbers", 0]]


def test_whether_the_winner_depends_on_the_rules():
    systems = {"tidy": {"r": "Pay Bob 25 yesterday."}, "plain": {"r": "pay bob twenty five today"}}
    table = wer_by_preset(evaluate({"r": "Pay Bob 25 today."}, systems, language="en"))
    assert dependence(table) == (
        "The winner depends on the rules: tidy has the lowest WER under none and basic; "
        "plain has the lowest WER under standard, verbatim and whisper."
    )
    assert dependence(table[["none", "basic"]]).startswith("The winner does not depend")


def test_digits_that_hide_endings_are_counted_against_the_lead():
    references = {"1": "ждите две минуты", "2": "нет двух минут"}
    systems = {"digits": {"1": "ждите 2 минуты", "2": "нет 2 минут"}, "words": {**references, "1": "ждите два минуты"}}
    results = evaluate(references, systems, language="ru")
    assert ending_passes(results).to_dict() == {"digits": 2, "words": 0}
    assert "leads words by 1 error" in ending_warning(results)
