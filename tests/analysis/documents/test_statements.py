from tests.tasks.factories import dialogue
from wer_core.analysis.documents.statements import statements
from wer_core.transcript import Transcript


def split(text, language="en"):
    return list(map(str, statements(Transcript(text), language)))


def test_sentences_keep_their_abbreviations_and_decimals():
    assert split("Dr. Lee gave 2.5 mg at 3 p.m. today. No pain.") == [
        "Dr. Lee gave 2.5 mg at 3 p.m. today.",
        "No pain.",
    ]
    assert split("没有发烧。左膝疼痛。", "zh") == ["没有发烧。", "左膝疼痛。"]


def test_headings_and_list_marks_are_no_statements():
    text = "# Visit\n\n**Plan**\n1. Rest\n2) **Ice** it\n---\nAdvice:\n- Walk daily"
    assert split(text) == ["Plan › Rest", "Plan › Ice it", "Advice › Walk daily"]


def test_a_date_or_a_minus_at_the_start_of_a_line_is_no_list_mark():
    assert split("3. März 2024 Kontrolle\n-5 Dioptrien", "de") == ["3. März 2024 Kontrolle", "-5 Dioptrien"]


def test_a_sentence_wrapped_at_the_margin_stays_whole():
    lines = "After two weeks of rest the patient says that there is now no", "pain in the knee."
    assert split("\n".join(lines)) == [" ".join(lines)]


def test_a_label_that_was_read_as_a_speaker_is_put_back():
    note = dialogue(("Allergies", "none"), ("Plan", "- Rest\n- Ice"))
    assert list(map(str, statements(note, "en"))) == ["Allergies: none", "Plan › Rest", "Plan › Ice"]
