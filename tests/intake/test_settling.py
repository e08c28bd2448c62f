"""What only the other sides' text can show."""

import pytest

from tests.intake.samples import SAID, Visit, assert_paired, heard, laid_out, read, texts
from wer_core.intake import Plan, settling
from wer_core.intake.plan import Key


def test_a_title_is_left_out_where_no_other_side_has_its_words():
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files["reference/call1.txt"] = f"Weekly support sample\n\n{SAID['call1']}"
    visit = Visit(files)
    assert_paired(visit.found, "acme")
    assert "“Weekly support sample”" in " ".join(visit.found.notes)
    visit.change(Plan.with_rows, [Key("reference/call1.txt")], as_written=True)
    assert texts(visit.found.corpus.reference)["call1"].startswith("Weekly")


def test_a_line_like_a_title_is_speech_where_another_side_has_it():
    files = {
        "reference.txt": f"Weekly support sample\n\n{SAID['call1']}",
        "acme.txt": f"weekly sport sample {heard('call1', 'acme')}",
    }
    assert read(files).corpus.reference.texts[0].as_py().startswith("Weekly support sample")


ITALIAN = {"a": "Lui è qui", "b": "Il caffè è già pronto, però è più freddo", "c": "Così è la città"}


def test_an_encoding_is_guessed_once_for_a_whole_side(monkeypatch):
    calls, detect = [], settling.detect_encoding
    monkeypatch.setattr(settling, "detect_encoding", lambda data: calls.append(data) or detect(data))
    russian = {"a": "да", "b": "добрый день, чем я могу вам помочь", "c": "до свидания"}
    files = {f"reference/{name}.txt": text for name, text in russian.items()}
    found = read(files | {f"acme/{name}.txt": text.encode("cp1251") for name, text in russian.items()})
    assert (texts(found.corpus.systems["acme"]), len(calls)) == (russian, 1)


@pytest.mark.parametrize("reference", ["utf-8", "cp1252"])
def test_a_guess_in_another_script_than_the_rest_is_a_question(monkeypatch, reference):
    monkeypatch.setattr(settling, "detect_encoding", lambda data: "cp1251")
    files = {f"reference/{name}.txt": text.encode(reference) for name, text in ITALIAN.items()}
    visit = Visit(files | {f"acme/{name}.txt": text.encode("cp1252") for name, text in ITALIAN.items()})
    assert visit.found.corpus is None
    while visit.found.question:
        assert next(iter(visit.found.question.options)) == "cp1252"
        visit.answer("cp1252")
    assert (texts(visit.found.corpus.systems["acme"]), visit.found.warnings) == (ITALIAN, ())


@pytest.mark.parametrize(
    "lines", ["B12 is low\nA1c is high", "B12 is low\nB6 is high", "COVID-19 is back\nH1N1 is not"]
)
def test_words_with_digits_are_no_ids(lines):
    corpus = read({"reference.txt": lines, "acme.txt": lines.replace("is", "was")}).corpus
    assert " ".join(corpus.reference.texts.to_pylist()).split() == lines.split()
