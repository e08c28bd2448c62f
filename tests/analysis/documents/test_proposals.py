import pytest

from wer_core.analysis.documents.candidates import FactSheet
from wer_core.analysis.documents.proposals import Matching
from wer_core.analysis.documents.review import Fact
from wer_core.analysis.documents.statements import statements
from wer_core.transcript import Transcript


def verdicts(facts, document, language="en", source=()):
    facts = [Fact(fact) if isinstance(fact, str) else fact for fact in facts]
    written = statements(Transcript(document), language)
    matching = Matching(FactSheet(facts, source, language), written)
    return (
        [matching.fact(index).verdict for index in range(len(facts))],
        [matching.statement(index).verdict for index in range(len(written))],
    )


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("de", "Keine Schmerzen", "Schmerzen"),
        ("", "Keine Schmerzen", "Schmerzen"),
        ("", "50 mg", "5 mg"),
        ("", "left", "right"),
        ("en", "50 mg", "The dose is 5 mg."),
        ("en", "left", "right"),
        ("en", "Takes sertraline 50 mg daily", "Takes sertraline 5 mg daily."),
        ("en", "Takes 50 mg of sertraline every morning", "Sertraline five milligrams was prescribed."),
        ("en", "Levothyroxine 50 mcg", "Levothyroxine 50 mg"),
        ("en", "Pain in the left knee", "The patient reports right knee pain."),
        ("en", "Blood pressure 130/80", "Blood pressure 150/90."),
        ("en", "Chest pain", "Denies chest pain."),
        ("en", "She is able to walk", "She is unable to walk."),
        ("en", "Follow up on Monday", "Follow up on Friday."),
        ("en", "Follow up in two weeks", "Follow up in two months."),
        ("en", "Mother has diabetes", "Father has diabetes."),
        ("en", "Mother has diabetes", "The patient has diabetes."),
        ("en", "Referred to Dr Okafor", "Referred to Dr. Lindqvist."),
        ("de", "Schmerzen im linken Knie", "Schmerzen im rechten Knie."),
        ("de", "Ramipril 2,5 mg morgens", "Ramipril 2,5 mg abends."),
        ("it", "Non ha febbre", "Ha febbre."),
        ("it", "Dolore al ginocchio sinistro", "Dolore al ginocchio destro."),
        ("ru", "Температуры нет", "Есть температура."),
        ("ru", "Боль в левом колене", "Боль в правом колене."),
        ("uz", "Isitma yo'q", "Isitma bor."),
        ("zh", "没有发烧", "有发烧。"),
        ("zh", "左膝疼痛", "右膝疼痛。"),
        ("zh", "每天服用50毫克", "每天服用5毫克。"),
    ],
)
def test_a_changed_detail_is_proposed_as_a_contradiction_either_way_round(language, one, other):
    assert verdicts([one], other, language) == (["contradicted"], ["contradicted"])
    assert verdicts([other], one, language) == (["contradicted"], ["contradicted"])


@pytest.mark.parametrize(
    ("language", "fact", "document"),
    [
        ("en", "Sertraline 50 mg", "Sertraline fifty milligrams."),
        ("en", "No fever", "The patient denies fever."),
        ("en", "Ibuprofen 400 mg", "Plan: ibuprofen 400mg"),
        ("en", "Cough and fever", "Cough, fever."),
        ("de", "Keine Schmerzen", "Der Patient hat keine Schmerzen."),
        ("ru", "Боль в левом колене", "У пациента боль в левом колене."),
        ("zh", "没有发烧", "患者没有发烧。"),
    ],
)
def test_the_same_words_and_details_are_proposed_as_correct(language, fact, document):
    assert verdicts([fact], document, language) == (["kept"], ["correct"])


@pytest.mark.parametrize(
    ("fact", "document"),
    [
        ("History of hypertension", "History of hypotension."),
        ("Takes prednisone", "Takes prednisolone."),
        ("Pneumonia", "Possible pneumonia."),
        ("Pneumonia", "Pneumonia?"),
        ("Pneumonia", "Pneumonia, unlikely."),
        ("Aspirin 100 mg", "Stop aspirin 100 mg."),
        ("Aspirin 100 mg", "Aspirin."),
        ("Take it before meals", "Take it after meals."),
        ("Switch from aspirin to warfarin", "Switch from warfarin to aspirin."),
        ("Is a smoker", "Was a smoker."),
        ("Pulse < 60", "Pulse > 60."),
        ("Cough", "No fever, cough or rash."),
        ("Diabetes", "Family history:\n- Diabetes"),
        ("Penicillin", "Allergies:\n- Penicillin"),
        ("Warfarin 5 mg", "Discontinued:\n- Warfarin 5 mg"),
        ("Metformin 500 mg and ramipril 5 mg", "Metformin 5 mg and ramipril 500 mg."),
    ],
)
def test_similar_wording_is_never_proposed_as_correct(fact, document):
    kept, correct = verdicts([fact], document)
    assert kept != ["kept"]
    assert correct != ["correct"]


def test_one_sentence_may_keep_one_fact_and_contradict_another():
    found = verdicts(["Metformin 500 mg", "Ramipril 5 mg"], "Metformin 500 mg and ramipril 50 mg.")
    assert found == (["kept", "contradicted"], ["contradicted"])


def test_a_statement_of_one_fact_contradicts_no_other():
    assert verdicts(["Left knee pain", "Right knee pain"], "Left knee pain.") == (["kept", "missing"], ["correct"])


def test_a_document_that_says_both_is_left_to_the_user():
    found = verdicts(["Sertraline 50 mg"], "Sertraline 50 mg. Sertraline 5 mg.")
    assert found == (["unsure"], ["correct", "contradicted"])


def test_a_label_holds_for_its_whole_line():
    assert verdicts(["Stroke"], "Family history: Diabetes. Stroke.")[0] == ["unsure"]


def test_a_shared_quantity_finds_a_reworded_fact_and_a_greeting_claims_nothing():
    found = verdicts(["Follow up in two weeks"], "Return in 2 weeks.\nKind regards")
    assert found == (["unsure"], ["unsure", "no_claim"])


def test_a_negation_stops_at_but():
    assert verdicts(["No fever", "Cough"], "No fever, but has a cough.") == (["kept", "kept"], ["correct"])


def test_the_quote_and_the_source_find_evidence_but_prove_nothing():
    fact = Fact("Hypertension", quote="my blood pressure is high")
    found = verdicts([fact], "High blood pressure. Sleeps badly. Owns a cat.", source=["I sleep badly."])
    assert found == (["unsure"], ["unsure", "unsure", "unsupported"])


@pytest.mark.parametrize(
    ("document", "verdict"),
    [
        ("Anna said the launch moves to June.", "kept"),
        ("Anna Berg:\n- The launch moves to June.", "kept"),
        ("Ben: The launch moves to June.", "misattributed"),
        ("The launch moves to June.", "misattributed"),
    ],
)
def test_who_is_credited(document, verdict):
    facts = [Fact("The launch moves to June", speaker="Anna Berg"), Fact("Sales grew", speaker="Ben")]
    assert verdicts(facts, document) == ([verdict, "missing"], ["correct"])
