"""A generated document keeps the headings that a transcript loses."""

import pandas as pd

from tests.formats.reads import one
from wer_core.analysis.documents.statements import statements
from wer_core.corpus import Corpus
from wer_core.tasks.kinds import DOCUMENT, Kinds
from wer_core.transcript import Transcripts


def kinds(text, chosen, reference="Hello."):
    said, written = Transcripts.of({"a": reference}), Transcripts.of({"a": one(text, "a.md")})
    return Kinds(Corpus(said, {"acme": written}, pd.DataFrame(index=said.ids)), chosen, False)


def test_a_document_has_its_headings_and_a_transcript_does_not():
    note = "## Family history\n- **Diabetes.**"
    assert kinds(note, {}).transcripts.systems["acme"].texts.to_pylist() == ["Diabetes."]
    side = kinds(note, {"acme": DOCUMENT}).documents.systems["acme"]
    assert side.texts.to_pylist() == [note]
    assert list(map(str, statements(side.get("a"), "en"))) == ["Family history › Diabetes."]


def test_minutes_under_a_title_keep_their_speakers():
    minutes = "# Minutes\nAnna: It moves.\nBen: It stays.\nAnna: It is late.\nBen: It is not."
    found = kinds(minutes, {"acme": DOCUMENT}).documents.systems["acme"].get("a")
    assert str(statements(found, "en")[1]) == "Minutes › Ben: It stays."


def test_headings_show_that_a_text_was_rewritten():
    said = "so the left knee has hurt for two weeks and it is swollen but there was no fever at all"
    said += " and I take nothing for it"
    note = "## Findings\nLeft knee painful, swollen for two weeks; fever absent throughout.\n"
    note += "## Plan\nRest for the knee, ice at night, review in two weeks."
    assert kinds(note, {}, said).suspects == ["acme"]
    assert kinds(note.replace("## ", ""), {}, said).suspects == []
