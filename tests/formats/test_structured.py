import pytest

from tests.formats.reads import read, said
from wer_core.problems import InputError


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Scenarist_SCC V1.0\n\n00:00:00:00\t9420 c8e9\n", "Scenarist SCC"),
        ("File Format=MacCaption_MCC V1.0\n", "MacCaption"),
        (b"850STL25.0110009" + bytes(100), "EBU STL"),
        ("$FontName = Arial\n00:00:01:00 , 00:00:02:00 , Hello\n", "timed in frames"),
        ("[INFORMATION]\n[TITLE]a\n[END INFORMATION]\n00:00:01.00,00:00:02.00\nHello\n", "SubViewer"),
        ("[10][20]Hello\n", "MPL2"),
        ("{QTtext} {font:Arial}\n[00:00:01.00]\nHello\n", "QuickTime"),
        ("[ar:Ann]\n[ti:Plums]\n[00:01.00]Hello\n", "LRC"),
        ("[00:01.00][00:09.00]Hello\n", "LRC"),
        ("[00:01.00] <00:01.00> Hello <00:01.50> there\n", "LRC"),
        ("#EXTM3U\n#EXTINF:6\n1.vtt\n", "playlist"),
        ('results {\n  alternatives {\n    transcript: "Hello"\n  }\n}\n', "protobuf text"),
        ('transcript: "Hello"\nconfidence: 0.9\n', "protobuf text|YAML"),
        ("Transcription(text='Hello', logprobs=None)", "Python object"),
        ("text: Hello there\nlanguage: en\n", "YAML"),
        ("segments:\n  - start: 0\n    text: Hello\n", "YAML"),
        ("---\n- id: 1\n  text: Hello\n- id: 2\n  text: there\n", "YAML"),
        ("[call]\ntext = Hello\n", "INI"),
        ('<?xml version="1.0"?>\n<Trans><Turn>Hello</Turn></Trans>', "Transcriber"),
        ('<transcript><text start="0">Hello</text></transcript>', "XML"),
        ("<result>\n<w>Hello</w>\n</result>\n", "XML"),
        ("<!-- saved -->\n<call>Hello</call>", "XML"),
        ("<p>Hello</p>\n<p>there</p>\n", "XML"),
        ("<!DOCTYPE html><html><p>Hello", "web page"),
        ('#!MLF!#\n"*/a.lab"\nhello\n.\n', "HTK"),
        ("3050 5723 she\n5723 10337 had\n", "TIMIT"),
        ("# sent_id = 1\n# text = Hello\n1\tHello\thello\n", "CoNLL-U"),
        ("Ann\t\t0.5\t1.9\t1.4\tHello\nAnn\t\t2.5\t3.9\t1.4\tthere\n", "without a header"),
        ('File type = "ooTextFile"\nObject class = "Pitch 1"\n', "Praat"),
        ("0.000,2.000,Hello\n3.000,5.000,there\n", "without a header"),
        (b"ooBinaryFile\x08TextGrid\0\0", "binary Praat"),
    ],
)
def test_a_structure_that_is_not_read_is_refused_by_name(text, name):
    with pytest.raises(InputError, match=f"it is .*(?:{name})"):
        read(text, "a.txt")


@pytest.mark.parametrize(
    "text",
    [
        "<unk> hello <unk>",
        "<laugh> hello </laugh>",
        "<s> hello </s>",
        "[Music]\nhello there",
        "1 2 3\n4 5 6\n7 7 8",
        "10 20 thirty\n5 6 seven",
        "the text: read it\nand start: now",
        "Results {as we say}\nwere good",
        "Hello(there) he said",
        "1,234,567,890,123",
    ],
)
def test_speech_that_looks_a_little_like_markup_stays(text):
    assert said(text, "a.txt") == " ".join(text.split())


def test_a_bare_at_sign_is_no_word_in_trn():
    assert said("the @ lantern (a_1)\n@ (a_2)\nann@home (a_3)\n", "a.trn") == "the lantern /  / ann@home"


def test_one_odd_cell_of_an_nlp_file_costs_only_that_cell():
    text = "token|speaker|ts|endTs|punctuation\nis|1|0.5|0,9|\ngreen|1|1|.|\n"
    reading = read(text, "a.nlp")
    assert said(text, "a.nlp") == "is green"
    assert reading.sides[""].get("").words.end[0] == 0.9
    assert "“.” at the word “green”" in reading.notes[0]
