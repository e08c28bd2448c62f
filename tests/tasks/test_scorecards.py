"""The expected figures were counted from the examples' files, not taken from the product's output."""

import math

import pytest

from wer_core.pipeline import Pipeline
from wer_core.tasks.examples import example
from wer_core.tasks.scorecards import SCORECARDS
from wer_core.tasks.scoring import scorecard, supported_scorecards


def f1(precision, recall):
    return 2 * precision * recall / (precision + recall)


def card(name, project=None):
    return scorecard(Pipeline().measures(project or example(name)), name)


def with_verdicts(project, decided):
    """Confirm every proposal, and decide the rest: {(system, start of the item's text): verdict}."""
    verdicts = {
        item.key: next((v for (s, text), v in decided.items() if s == item.system and text in item.text), item.proposal)
        for item in Pipeline().measures(project).review.itertuples()
    }
    return project.with_setting("verdicts", verdicts)


@pytest.mark.parametrize("name", SCORECARDS)
def test_each_example_says_that_it_is_invented_and_opens_on_its_own_scorecard(name):
    pipeline, project = Pipeline(), example(name)
    assert "invented" in project.name
    assert pipeline.intake(project).warnings == ()
    assert supported_scorecards(pipeline.measures(project)) == [name]


def test_audio_transcription():
    # 40 words. Alder mishears 2. Birch mishears 1, and gives the customer's last 5 to the operator.
    scores = card("transcription")
    assert scores["score"].dropna().to_dict() == pytest.approx(
        {"Alder": 70 * 38 / 40 + 30, "Birch": 70 * 39 / 40 + 30 * 35 / 40}
    )
    assert scores.loc["Cedar", "word_index"] == 100
    assert "speaker labels" in scores.loc["Cedar", "needs"]


def test_dictation():
    # 41 words, "$4,500" being two. Alder mishears 4 plain ones. Birch mishears a party and the deadline, which are
    # 2 of 4: Maria Keller, $4,500, 14 days, Thomas Brandt.
    assert card("dictation")["score"].to_dict() == pytest.approx(
        {"Alder": 80 * 37 / 41 + 20, "Birch": 80 * 39 / 41 + 20 * 2 / 4}
    )


def test_subtitles():
    # 41 words in 5 cues. Alder mishears 2, has a cue 0.8 s late, and one of 46 characters in 2.7 s.
    # Birch has three cues 0.9 s or more late, a line of 59 characters, and 33 characters in 1 s.
    assert card("subtitles")["score"].to_dict() == pytest.approx(
        {"Alder": 50 * 39 / 41 + 30 * 4 / 5 + 20 * 4 / 5, "Birch": 50 + 30 * 2 / 5 + 20 * 3 / 5}
    )


def test_live_captions():
    # 20 words of half a second. Alder ends on "cap", settles "bags" after 2.6 s, and takes back rain, air, backs and
    # mine. Birch shows each sentence 0.8 s after its end, which is in time for the last 3 words of each.
    assert card("live")["score"].to_dict() == pytest.approx(
        {"Alder": 50 * 19 / 20 + 30 * 19 / 20 + 20 * 20 / 24, "Birch": 50 + 30 * 6 / 20 + 20}
    )


def test_medical_documents():
    # 5 required facts. Alder omits the allergy, and rewords the follow-up, which is for the user to decide.
    # Birch makes 6 statements: it changes the side and the dose, and invents an X-ray.
    proposed = card("medical")
    assert proposed["provisional"].all()
    assert proposed["score"].to_dict() == pytest.approx(
        {"Alder": 100 * f1(4 / 5, 3 / 5), "Birch": 100 * f1(3 / 6, 3 / 5)}
    )
    decided = {("Alder", "Follow up"): "kept", ("Alder", "Return"): "correct", ("Birch", "swollen"): "missing"}
    confirmed = card("medical", with_verdicts(example("medical"), decided))
    assert not confirmed["provisional"].any()
    assert confirmed["score"].to_dict() == pytest.approx({"Alder": 100 * f1(1, 4 / 5), "Birch": 100 * f1(3 / 6, 3 / 5)})


def test_meeting_notes():
    # 4 facts. Alder keeps all, and credits one to Ben instead of Carla. Birch changes the month and omits the hiring.
    assert card("meeting")["score"].to_dict() == pytest.approx(
        {"Alder": 70 + 30 * 3 / 4, "Birch": 70 * f1(2 / 3, 2 / 4) + 30}
    )


def test_drafting_by_voice():
    # 3 facts. Birch changes the day, and adds a price, against one of the 2 instructions.
    assert card("drafting")["score"].to_dict() == pytest.approx({"Alder": 100, "Birch": 80 * f1(2 / 4, 2 / 3) + 20 / 2})


def test_an_unticked_checklist_is_not_counted_as_zero():
    scores = card("drafting", example("drafting").with_setting("verdicts", {}))
    assert scores["score"].isna().all()
    assert scores["needs"].str.contains("checklist").all()


def test_edited_weights_count_as_shares_of_their_sum():
    def scores(**weights):
        project = example("transcription").with_setting("tasks", {"weights": {"transcription": weights}})
        return card("transcription", project)["score"]

    assert scores(word_index=1, attribution=3)["Birch"] == pytest.approx(25 * 39 / 40 + 75 * 35 / 40)
    assert math.isnan(scores(attribution=1)["Cedar"])
    assert scores(attribution=0)["Cedar"] == 100
    assert scores(word_index=0, attribution=0).isna().all()


@pytest.mark.parametrize("name", SCORECARDS)
@pytest.mark.parametrize("files", ["dictation", "medical"])
def test_any_scorecard_of_any_files_gives_a_score_or_says_what_it_needs(name, files):
    scores = card(name, example(files))
    assert (scores["score"].isna() == (scores["needs"] != "")).all()
    assert scores.empty == (SCORECARDS[name].is_for_documents != (files == "medical"))
