"""Word and OpenDocument files. The files in `saved/` are `interview.fodt` as LibreOffice saves it."""

from pathlib import Path

import docx
import pytest

from tests.formats.reads import one, read, rows, said
from tests.formats.writers import saved
from wer_core.problems import InputError

SAVED = Path(__file__).parent / "saved"
A, B, C = "The lantern is green.", "Bring seven plums.", "Thank you."
SPEECH = f"{A} {B} {C}"


def word(*blocks):
    """Each block is a paragraph's text, that with its style, or a table's rows."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, list):
            table = document.add_table(0, len(block[0]))
            for row in block:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
        else:
            document.add_paragraph(*([block] if isinstance(block, str) else block))
    return saved(document.save)


@pytest.mark.parametrize(
    ("name", "kind"), [("interview.docx", "Word document"), ("interview.odt", "OpenDocument text")]
)
def test_as_libreoffice_saves_it(name, kind):
    data = (SAVED / name).read_bytes()
    assert rows(one(data, name), "segments", "speaker") == [
        (A, "Ann Lee"),
        ("Bring  seven plums.\nAnd a pear.", "Bo Park"),
        (C, "Ann Lee"),
    ]
    reading = read(data, name)
    assert reading.format == f"{kind} (Text with speakers or times)"
    assert reading.stripped[:2] == (
        "Headings: Green lanterns / A talk in the orchard / Fruit",
        "Above the transcript: Date: 3 October 2026",
    )
    assert said(data, name, as_written=True).startswith("Green lanterns A talk in the orchard Date: 3 October 2026 Ann")


def test_a_damaged_document_is_named():
    for data in (b"", (SAVED / "interview.odt").read_bytes()[:2000]):
        with pytest.raises(InputError, match=r"a\.odt.*(damaged|cut short)"):
            read(data, "a.odt")


def test_a_title_leaves_plain_text_and_stays_in_the_written_form():
    data = word(("Green lanterns", "Title"), ("Spring", "Subtitle"), A, "", ("Fruit", "Heading 2"), B)
    reading, found = read(data, "a.docx"), one(data, "a.docx")
    assert (reading.format, reading.doubtful) == ("Word document (Plain text)", ())
    assert (found.text, found.written) == (f"{A}\n\n{B}", f"Green lanterns\nSpring\n{A}\n\nFruit\n{B}")
    assert said(data, "a.docx", lines="utterances") == f"{A} /  / {B}"


def test_styles_are_known_by_name_and_parent_whatever_their_ids():
    document = docx.Document()
    document.styles["Heading 1"].style_id = "berschrift1"
    document.styles.add_style("Kapitel", 1).base_style = document.styles["Heading 1"]
    for text, style in (("Laternen", "Heading 1"), (A, None), ("Obst", "Kapitel"), (B, "Quote")):
        document.add_paragraph(text, style)
    assert said(saved(document.save), "a.docx") == f"{A} {B}"


def test_a_heading_may_be_a_speaker():
    turns = [(A, "Ann"), (B, "Bo"), (C, "Ann")]
    data = word(("Orchard", "Title"), *(block for text, name in turns for block in ((name, "Heading 2"), text)))
    assert rows(one(data, "a.docx"), "segments", "speaker") == turns


@pytest.mark.parametrize(
    ("blocks", "spoken"),
    [
        ([(A, "Title"), B, (C, "Heading 1")], SPEECH),
        ([("the lantern is green", "Heading 1")], "the lantern is green"),
        ([("Agent: the lantern is green", "Heading 1"), "Customer: thanks"], "the lantern is green thanks"),
        ([("What colour is it?", "Heading 2"), A], f"What colour is it? {A}"),
    ],
)
def test_speech_in_a_headings_style_stays(blocks, spoken):
    assert said(word(*blocks), "a.docx") == spoken


@pytest.mark.parametrize(
    "table",
    [
        [["Ann Lee", A], ["Bo Park", B], ["Ann Lee", C]],
        [["Speaker", "Text"], ["Ann Lee:", A], ["Bo Park:", B], ["Ann Lee:", C]],
        [["00:00:01", "Ann Lee", A], ["00:00:05", "Bo Park", B], ["00:00:09", "Ann Lee", C]],
        [["Timecode", "Speaker", "Dialogue"], ["0:01", "Ann Lee", A], ["0:05", "Bo Park", B], ["0:09", "Ann Lee", C]],
        [["No.", "Speaker", "Transcript"], ["1", "Ann Lee", A], ["2", "Bo Park", B], ["3", "Ann Lee", C]],
        [["1", "Ann Lee", A], ["2", "Bo Park", B], ["3", "Ann Lee", C]],
        [["Ann Lee\n0:01", A], ["Bo Park\n0:05", B], ["Ann Lee\n0:09", C]],
        [["0:01", "0:04", "Ann Lee", A], ["0:05", "0:08", "Bo Park", B], ["0:09", "0:10", "Ann Lee", C]],
        [["0:01", f"Ann Lee: {A}"], ["0:05", f"Bo Park: {B}"], ["0:09", f"Ann Lee: {C}"]],
    ],
)
@pytest.mark.parametrize("top", [[], [("Orchard", "Title"), [["Date", "3 May 2026"], ["Duration", "4:32"]], ""]])
def test_turns_in_a_table(top, table):
    found = one(word(*top, table), "a.docx")
    assert rows(found, "segments", "speaker") == [(A, "Ann Lee"), (B, "Bo Park"), (C, "Ann Lee")]


def test_speech_around_a_table_stays():
    table = [["Speaker", "Time", "Text"], ["Ann", "0:11", "Bring"], ["Bo", "0:12", "seven plums."]]
    assert said(word(A, table, C), "a.docx") == SPEECH
    assert read(word(table), "a.docx").format == "Word document (Timed segments (TSV))"


def test_a_turn_in_a_table_goes_on_under_an_empty_cell():
    assert said(word([["Speaker", "Text"], ["Ann", A], ["", B], ["Bo", C], ["Ann", ""]]), "a.docx") == SPEECH


@pytest.mark.parametrize(
    "table",
    [
        [["id", "text"], ["Call 1", A], ["Call 2", B]],
        [["id", "speaker", "text"], ["1", "Ann", A], ["2", "Ann", B]],
        [["Speaker", "Reference", "Google"], ["Ann", A, A], ["Ann", B, B]],
    ],
)
def test_a_table_of_recordings_stays_a_table(table):
    assert len(read(word(table), "a.docx").tables[""]) == 2
