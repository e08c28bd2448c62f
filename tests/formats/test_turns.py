import docx
import pytest
from docx.oxml import OxmlElement

from tests.formats.reads import one, read, rows, said
from tests.formats.writers import saved


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee  0:08  \nMeet at 10:30\n\nBob  1:02:10\nFine.\n\nTranscribed by https://otter.ai\n",
        "Call\nMon, 3 May 10:15AM\nSUMMARY KEYWORDS\nmeet\nSPEAKERS\nAnn Lee, Bob\n"
        "Ann Lee  00:08\nMeet at 10:30\nBob  1:02:10\nFine.",
        "Audio file\ncall.mp3\nTranscript\n00:00:08 Ann Lee\nMeet at 10:30\n01:02:10 Bob\nFine.",
        "Sync\nJune 3, 2026, 4:00PM\n1h 3m\nBob started transcription\n"
        "Ann Lee   0:08\nMeet at 10:30\nBob   1:02:10\nFine.\nBob stopped transcription",
        "Ann Lee 0:08\nMeet at 10:30\nBob 1:02:10\nFine.",
        "Ann Lee (00:08):\nMeet at 10:30\n\nBob (01:02:10): Fine.",
        "[00:00:08] Ann Lee: Meet at 10:30\n[01:02:10] Bob: Fine.",
        "00:00:08 Ann Lee: Meet at 10:30\n01:02:10 Bob: Fine.",
        "Ann Lee\t00:00:08\tMeet at 10:30\nBob\t01:02:10\tFine.",
        "Speaker\tTime\tText\nAnn Lee\t0:08\tMeet at 10:30\nBob\t1:02:10\tFine.",
        "[Ann Lee] 00:00:08\nMeet at 10:30\n[Bob] 01:02:10\nFine.",
    ],
)
def test_headed_turns(text):
    assert rows(one(text, "a.txt"), "segments", "speaker", "start") == [
        ("Meet at 10:30", "Ann Lee", 8),
        ("Fine.", "Bob", 3730),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "0:00  \nHello.\n\n0:24\nBye.\n",
        "Unknown Speaker  0:00\nHello. Bye.",
        "Audio file\na.wav\nTranscript\nHello.\nBye.",
        "Audio file\na.wav\nTranscript\n00:00:01\nHello. Bye.",
        "Speaker 1\nHello.\nSpeaker 2\nBye.",
        "Speaker 1:\nHello.\nSpeaker 2:\nBye.",
        "Agent: Hello.\nCustomer: Bye.",
        "Ann: Hello.\nBob: Bye.",
        "```text\nHello. Bye.\n```\n",
        "[SPEAKER_00]: Hello. Bye.",
        "[00:00.000 --> 00:02.000]  Hello.\n[00:02.000 --> 00:03.000]  Bye.",
        "[0.00s -> 2.00s] Hello.\n[2.00s -> 3.00s] Bye.",
        "Hello. [00:00:30] Bye.",
        "Hello. Bye.\n\nTranscribed by https://otter.ai",
        "0:0:0.0 --> 0:0:1.5\nAnn Lee\nHello.\n0:0:2.0 --> 0:0:3.0\nAnn Lee\nBye.",
    ],
)
def test_other_layouts(text):
    assert said(text, "a.txt") == "Hello. Bye."


@pytest.mark.parametrize(
    "text",
    [
        "We meet\nat 10:30\nor else\nat 11:15\nin the hall",
        "At 10:30\nwe start.\nAt 11:15\nwe stop.",
        "It starts at\n10:30\nand ends at\n11:15\ntoday",
        "10:30 suits me.\nGood.",
        "Diagnose: Grippe.\nTherapie: Ruhe.",
        "He said: go.\nHe said: now.",
        "[music] hello\n[music] again",
        "I asked for the\nTranscript\nyesterday",
        "She started transcription\nlast year",
        "Yes, hello\nNo, thanks",
        "Call, text\nor write, please",
        "hello there (laughs)",
        "25 mg in the morning\n50 mg at night",
        "1st of May\n2nd of June",
        "COVID-19 is over",
        "None\nNA\nnull",
    ],
)
def test_speech_that_only_looks_like_structure_stays(text):
    assert said(text, "a.txt") == " ".join(text.split())


def test_a_time_under_a_header_is_speech():
    assert said("Ann  0:01\nWhen?\n\nBob  0:05\n10:30\n\nAnn  0:09\nGood.", "a.txt") == "When? 10:30 Good."


def test_names_count_once_they_recur():
    found = one("Анна: Алло.\nИван: Да.\nэто я\nАнна: Ясно.", "a.txt")
    assert rows(found, "segments", "speaker") == [("Алло.", "Анна"), ("Да.\nэто я", "Иван"), ("Ясно.", "Анна")]
    assert said("张三：你好\n李四：再见\n张三：好", "a.txt") == "你好 再见 好"


def test_what_was_stripped_is_listed():
    stripped = read("Weekly call\nSpeaker 1  0:01\nHi.\nTranscribed by https://otter.ai", "a.txt").stripped
    assert [line.partition(": ")[2] for line in stripped] == [
        "Weekly call",
        "Transcribed by https://otter.ai",
        "Speaker 1",
        "1",
    ]


def test_a_word_document_is_read_with_its_changes_accepted_and_its_tables():
    document = docx.Document()
    paragraph = document.add_paragraph("Speaker 1: Take ")
    for change, text in (("w:del", "fifty"), ("w:ins", "fifteen")):
        paragraph._p.append(wrapper := OxmlElement(change))
        wrapper.append(paragraph.add_run(text)._r)
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "Speaker 2", "Will do."
    found = one(saved(document.save), "a.docx")
    assert rows(found, "segments", "speaker") == [("Take fifteen", "Speaker 1"), ("Will do.", "Speaker 2")]
