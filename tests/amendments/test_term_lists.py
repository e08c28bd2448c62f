import pytest

from tests.intake.samples import workbook
from wer_core import InputError
from wer_core.amendments.term_lists import format_terms, parse_terms, read_terms
from wer_core.pipeline import Pipeline
from wer_core.project import Project


def test_typed_lists_take_lines_commas_bullets_and_classes():
    text = "Acme Cloud\n\nDrugs:\n- Metformin\n2. Insulin  glargine\n"
    text += "Ramipril, Vitamin B 1,5\nmetformin\nAcme, Inc.;\nBonn\tPlaces"
    assert parse_terms(text) == (
        ("Acme Cloud", ""),
        ("Metformin", "Drugs"),
        ("Insulin glargine", "Drugs"),
        ("Ramipril", "Drugs"),
        ("Vitamin B 1,5", "Drugs"),
        ("Acme, Inc.", "Drugs"),
        ("Bonn", "Places"),
    )
    assert parse_terms(format_terms(parse_terms(text))) == parse_terms(text)


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("terms.txt", "Ibuprofen\r\nL-Thyroxin\r\n".encode("utf-16"), [("Ibuprofen", ""), ("L-Thyroxin", "")]),
        ("terms.csv", b"Ibuprofen\nRamipril\n", [("Ibuprofen", ""), ("Ramipril", "")]),
        ("terms.csv", b"Medikament\nRamipril\n", [("Ramipril", "")]),
        ("terms.csv", b"Nr;Klasse;Begriff\n1;Arznei;Ramipril\n2;Ort;Bonn\n", [("Ramipril", "Arznei"), ("Bonn", "Ort")]),
        ("terms.csv", b"term,note\nRamipril,ask Ann\nBonn,new\n", [("Ramipril", ""), ("Bonn", "")]),
        ("terms.csv", b"Key terms\nRamipril\n", [("Ramipril", "")]),
        ("terms.csv", b"Long term care\nRamipril\n", [("Long term care", ""), ("Ramipril", "")]),
        ("terms.csv", b"Ibuprofen,Ramipril,Bonn\n", [("Ibuprofen", ""), ("Ramipril", ""), ("Bonn", "")]),
        ("terms.csv", "term,class\nCafe\u0301,Place\nBonn,PLACE\n".encode(), [("Café", "Place"), ("Bonn", "Place")]),
        ("terms.csv", b"Bonn\nCustomer service\n", [("Bonn", ""), ("Customer service", "")]),
        (
            "terms.csv",
            b"Bonn\nRamipril,drug\nAspirin,drug\n",
            [("Bonn", ""), ("Ramipril", "drug"), ("Aspirin", "drug")],
        ),
        ("terms.csv", b"Category,Word\ndrug,Ramipril\n", [("Ramipril", "drug")]),
        ("terms.xlsx", workbook(Notes=[["Exported in May"]], Drugs=[["Ramipril"]]), [("Ramipril", "")]),
        ("terms.csv", b"Typhus,disease\nBonn,place\n", [("Typhus", "disease"), ("Bonn", "place")]),
        ("terms.tsv", b"Ramipril\tdrug\nBonn\tplace\n", [("Ramipril", "drug"), ("Bonn", "place")]),
    ],
)
def test_uploaded_lists(name, data, expected):
    assert list(read_terms(name, data)) == expected


def test_a_class_may_lead_its_terms_on_one_line():
    text = "Drugs: Metformin, Ramipril\nPlaces: Bonn\nAcme"
    expected = (("Metformin", "Drugs"), ("Ramipril", "Drugs"), ("Bonn", "Places"), ("Acme", ""))
    assert parse_terms(text) == read_terms("terms.txt", text.encode()) == expected
    titles = (("Mission: Impossible", ""), ("Acme: Fast, Cheap", ""))
    assert parse_terms(format_terms(titles)) == titles


def test_a_page_of_prose_is_refused():
    with pytest.raises(InputError, match="too long for a term"):
        parse_terms("word " * 100)


def test_a_list_is_read_in_the_encoding_that_the_user_chose():
    files = {"reference.txt": b"good day", "acme.txt": b"good way", "terms.txt": "Müller".encode("cp1252")}
    project = Project(files=files, settings={"intake": {"rows": [{"path": "terms.txt", "encoding": "cp1251"}]}})
    assert Pipeline().evaluate(project).options.terms == (("Mьller", ""),)
