"""Transcripts as people type them: titles, labels, Markdown, and speech that only looks like those."""

import io

import docx
import pytest

from tests.formats.reads import one, read, rows, said, texts
from wer_core.formats import read as read_file
from wer_core.formats import spoken_lines

A, B, C = "The lantern is green.", "Bring seven plums.", "Thank you."
SPEECH = f"{A} {B} {C}"
TURNS = f"Agent: {A}\nCustomer: {B}\nAgent: {C}\n"
NAMED = f"Ann Lee: {A}\nBo Park: {B}\nAnn Lee: {C}\n"
PROSE = f"{A} {B}\n{C}\n"


@pytest.mark.parametrize(
    ("layout", "first", "second"),
    [
        ("{}\n{}\n", "AGENT", "CUSTOMER"),
        ("{}  \n{}\n\n", "Ann Lee", "Bo Park"),
        ("{}\n{}\n", "Анна", "Иван"),
        ("{}\n{}\n", "张三", "李四"),
        ("{}\n{}\n", "Speaker A", "Speaker B"),
        ("{}\n{}\n", "Ann Lee (Acme)", "Dr. Park"),
        ("[{}]\n{}\n", "Speaker 1", "Speaker 2"),
        ("SPEAKER: {}\n{}\n", "S1", "UU"),
        ("SPEAKER: {}\n{}\n", "Ann", "Bo"),
        ("[{}] {}\n", "Speaker:0", "Speaker:1"),
        ("{} – {}\n", "Agent", "Customer"),
        ("{} - {}\n", "Ann Lee", "Bo"),
        ("{}—{}\n", "ANN", "BO"),
        ("{} - {}\n", "Q", "A"),
        ("{}: {}\n", "Q", "A"),
        ("{}:{}\n", "Q", "A"),
        ("{}\n{}\n", "I", "R"),
        ("({}) {}\n", "Agent", "Customer"),
        ("Speaker: {}\n{}\n", "S1", "S2"),
        ("{}.  {}\n", "Q", "A"),
        ("{}:\t{}\n\n", "I", "R"),
        ("{}: {}\n", "I", "P1"),
        ("{}: {}\n", "В", "О"),
        ("{}: {}\n", "Question", "Answer"),
        ("**{}:** {}\n\n", "Ann Lee", "Bo Park"),
        ("**{}**: {}\n\n", "Ann Lee", "Bo Park"),
        ("**{}:**{}\n\n", "Ann Lee", "Bo Park"),
        ("- **{}**: {}\n", "Ann Lee", "Bo Park"),
        ("**{}**\n{}\n\n", "Ann Lee", "Bo Park"),
        ("## {}\n{}\n\n", "Ann Lee", "Bo Park"),
        ("[00:00:01] {} - {}\n", "Agent", "Customer"),
        ("{}\n00:01\n{}\n\n", "Ann Lee", "Bo Park"),
        ("0:01 - {}\n{}\n\n", "Ann Lee", "Bo Park"),
        ("{} [00:00:01] {}\n", "Ann Lee", "Bo Park"),
    ],
)
@pytest.mark.parametrize("top", ["", "Interview 4\nDate: 3 October 2026\n\n"])
def test_labels(top, layout, first, second):
    turns = [(A, first), (B, second), (C, first)]
    text = top + "".join(layout.format(name, words) for words, name in turns)
    assert rows(one(text, "a.txt"), "segments", "speaker") == turns


@pytest.mark.parametrize(
    "text",
    [
        f"Call 01 transcript\n{TURNS}",
        f"Weekly sync\n\n{NAMED}",
        f"Acme and Zeta\n3 October 2026\n{NAMED}",
        f"Date: 3 October 2026\nDuration: 4:32\nTranscriber: Anna Lee\n{TURNS}",
        f"Project: Apollo\nDate: 03.10.2026\nTicket: 4432\n\n{TURNS}\n[End of recording]",
        f"Date: 3 May\nInterviewer: Ann Lee\nInterviewee: Bo Park\n\nInterviewer: {A}\nInterviewee: {B} {C}",
        f"Interviewer: Ann Lee\nInterviewee: Bo Park\n\nInterviewer: {A}\nInterviewee: {B} {C}",
        f"Datum: 3. Oktober 2026\nDauer: 4:32\nTeilnehmer: Ann, Bo\n\n{NAMED}",
        f"Participants:\nAnn Lee, Bo Park\n\n{NAMED}END OF TRANSCRIPT",
        f"Attendees\nAnn Lee\nBo Park\n\n{NAMED}",
        f"CALL 01 TRANSCRIPT\n----------\n{TURNS}",
        f"Agent: {A}\nCustomer – {B}\nCustomer: {C}",
        f"Doctor\n{A}\nPatient\n{B} {C}",
        f"(0:00) {A} (0:05) {B}\n(0:09) {C}",
        f"Réunion\nAnn Lee a démarré la transcription\nAnn Lee   0:13\n{SPEECH}\nAnn Lee a arrêté la transcription",
        f"1. Ann: {A}\n2. Bo: {B}\n3. Ann: {C}",
        f"call_01.mp3\n\n{TURNS}",
        f"Transcript of call 1\n\n{PROSE}",
        f"File: call1.wav\nDuration: 4:32\n\n{PROSE}",
        f"(Transcribed by TurboScribe.ai. Go Unlimited to remove this message.)\n\n{PROSE}",
        f"Transcript\nAnn Lee: {A}\nBo Park: {B}\n00:05:00\nAnn Lee: {C}",
        f"Ann Lee: {A}\nBo Park: {B}\n00:05:00\n00:10:00\nAnn Lee: {C}",
        "Sync (2026-01-05 10:00 GMT+1) - Transcript\nAttendees\nAnn Lee, Bo Park\nTranscript\n"
        f"This editable transcript was computer generated and might contain errors.\n{NAMED}"
        "Meeting ended after 00:30:12 👋",
        f"5 janv. 2026\nPoint - Transcription\n00:00:00\n\n{NAMED}\nTranscription terminée après 00:58:32\n\n"
        "Cette transcription modifiable a été générée par ordinateur.",
        "Notes\n" + "We talked about plums.\n" * 30 + f"📖 Transcript\nSync - Transcript\n00:00:00\n{NAMED}",
        f"Runde-20260105_100000-Besprechungsaufzeichnung\n5. Januar 2026, 10:00AM\n5 Min. 3 Sek.\n"
        f"Ann Lee Transkription gestartet\nAnn Lee   0:03\n{A}\nBo Park   0:09\n{B} {C}\nAnn Lee Transkription beendet",
        f"Ronda\n17 de julio de 2026, 3:04p.m.\n37 min 52 s\nEva Sol ha iniciado la transcripción\n"
        f"Ann Lee   0:33\n{A}\nBo Park   0:39\n{B} {C}\nEva Sol ha detenido la transcripción",
        f"Palaveri\nAnn Lee aloitti litteroinnin\n"
        f"Ann Lee   0:13\n{A}\nBo Park   0:19\n{B} {C}\nAnn Lee lopetti litteroinnin",
        f"Ann Lee  \n{A}\n\nBo Park  \n{B} {C}\n\nTranscribed by https://otter.ai",
        f"Call\nSUMMARY KEYWORDS\nlantern, plums\nSPEAKERS\nAnn Lee, Bo Park\nAnn Lee\n{A}\nBo Park\n{B} {C}",
        f"Unknown Speaker\n{SPEECH}\n\nTranscribed by https://otter.ai",
        "/lib/whisper/transcribe.py:126: UserWarning: FP16 is not supported on CPU; using FP32 instead\n"
        '  warnings.warn("FP16 is not supported on CPU; using FP32 instead")\n'
        "Detecting language using up to the first 30 seconds. Use `--language` to specify the language\n"
        f"Detected language: English\n[00:07.000 --> 00:09.000]  {A}\n[00:09.000 --> 00:12.000]  {B} {C}",
        f"[00:00:00.000 --> 00:00:02.000]   {SPEECH}\n\nwhisper_print_timings:     load time =   113.81 ms",
        f"Ann Lee: {A}\nbpark: Bring seven\nplums.\nbpark: Thank\nAnn Lee: you.",
    ],
)
def test_only_speech_is_read(text):
    assert said(text, "a.txt") == SPEECH
    assert read(text, "a.txt").stripped


@pytest.mark.parametrize(
    "text",
    [
        f"---\ntitle: Call 1\ntags:\n  - plums\n---\n# Call 1\n\n{A}\n\n---\n\n"
        f"## Part 2: Fruit\n\n> Bring *seven* plums.\n\n{C}",
        f"Call 1\n======\n\n{PROSE}",
        f"Jan 5, 2026\n\n## Sync \\- Transcript\n\n### 00:00:00 {{#00:00:00}}\n\n"
        f"**Ann Lee:** {A}  \n**bo park:** {B}\n\n"
        f"### 00:01:04\n\n**Ann Lee:** {C}\n\n### **Transcription ended after 00:01:30**\n\n"
        "*This editable transcript was computer generated and might contain errors.*",
        f"**Sync-20260603\\_120041-Meeting Transcript**\n\n1h 1m 6s\n\n"
        "![](data:x) **Ann Lee** started transcription\n\n"
        f"![](data:x) **Ann Lee** 0:15\n{A}\n\n![](data:x) **Bo Park** 0:21\n{B} {C}",
        f"# Call\n\n**Date:** 3 May 2026\n**Participants:** Ann, Bo\n\n"
        f"## Opening\n\n**Ann:** {A}\n\n## Fruit\n\n**Bo:** {B} {C}",
        f"# Call\n\n| Time | Speaker | Text |\n|---|---|---|\n| 0:01 | Ann | {A} |\n| 0:05 | Bo | {B} {C} |",
        f"| Speaker | Text |\n|:--|:--|\n| **Ann** | {A} |\n| **Bo** | {B} {C} |",
        f"### Q: {A}\nA: {B}\n### Q: {C}",
        f"## {A}\n\nBring [seven](https://example.org) plums. {C}",
    ],
)
def test_markdown(text):
    assert said(text, "a.md") == SPEECH


@pytest.mark.parametrize(
    "text",
    [
        "Yes\nI would like that\nNo\nnot today\nYes\nplease do",
        "Agent\nOperator\nI want an agent\nAgent\nCustomer",
        "Agent\nlet me talk to someone\nAgent\nI said agent",
        "SHORT CYCLE\nYEAH\nMORE OF IT\nYEAH\nSHORT CYCLE\nALL RIGHT",
        "[Music] hello\n[Applause] thanks\n[Music] again",
        "London\nParis\nLondon\nRome\nParis\nLondon",
        "Monday\nwe sow\nTuesday\nwe reap\nMonday\nwe rest",
        "Thank You\nfor calling\nGood Morning\nto all\nThank You\nagain",
        "Doctor – I have a pain.\nIt began on Monday.",
        "Well – I think so.\nYeah – me too.\nWell – good.",
        "London – that is far.\nParis – that is near.",
        "Twenty-one – no, twenty-two.\nTwenty-one – yes.",
        "A. Smith called.\nA. Jones did not.",
        "Question: why is it green?\nAnswer: nobody knows.",
        "I: that is the word.\nIt is short.",
        "Time: that is what we lack.\nAnd money.",
        "# 1 in the charts\nfor a week",
        "# Happy birthday to you #\n# Happy birthday to you #",
        "it is f*** great and 5 * 3 is 15\nsnake_case and <unk> stay",
        "Call 911\nCall home\nCall the office",
        "Meeting rooms are closed and\nwe go home.",
        "good morning\n\nthe parcel was left at the back door.\nNobody signed for it.",
        "Good morning\nHow are you?\nFine, thanks.",
        "3 October 2026\n4 May 2025\n1 June 1999",
        "We talked.\nThen we stopped transcription.",
        "That was all.\nEnd of recording.",
        "Call 01 transcript",
        "Transcript",
    ],
)
def test_speech_stays_and_raises_no_doubt(text):
    reading = read(text, "a.txt")
    assert (said(text, "a.txt"), reading.format, reading.doubtful) == (" ".join(text.split()), "Plain text", ())


@pytest.mark.parametrize(
    ("top", "rest", "spoken"),
    [
        ("the lantern is green\nbring plums", "[00:00:30]\nthank you\n[00:01:00]\nbye", "thank you bye"),
        ("Good morning everyone", f"Ann Lee  0:30\n{A}\nBo  0:40\n{B} {C}", SPEECH),
        ("Thanks for joining the call", TURNS, SPEECH),
        ("Meeting starts at noon", NAMED, SPEECH),
        ("Green lanterns", f"\n{PROSE}", SPEECH),
        ("Date: 3 October 2026\nSubject: Plums", f"\n{PROSE}", SPEECH),
        ("1995. A good year", "for <unk> and f*** plums", "for <unk> and f*** plums"),
    ],
)
def test_what_may_be_speech_at_the_top_is_kept(top, rest, spoken):
    assert said(f"{top}\n{rest}", "a.md") == " ".join([*top.split(), spoken])


def test_a_notice_that_someone_says_is_speech():
    text = "Ann Lee: Hello.\nBo Park: I started transcription.\nAnn Lee: Bo stopped transcription"
    assert said(text, "a.txt") == "Hello. I started transcription. Bo stopped transcription"
    assert said("Ann: So\nBo: No\nThe transcript ends at 00:10:00\nAnn: Yes", "a.txt").endswith("ends at 00:10:00 Yes")


@pytest.mark.parametrize("layout", ["Speaker {}: {}", "Speaker {} - {}", "Speaker {}\n{}", "Ann {}  0:05\n{}"])
def test_no_break_spaces_change_no_label(layout):
    text = f"Date : 3 May\n{layout.format(1, A)}\n{layout.format(2, B)}".replace(" ", "\xa0")
    assert one(text, "a.txt").text == f"{A}\n{B}".replace(" ", "\xa0")


def test_a_call_may_open_with_names():
    assert said(f"Agent: Acme Insurance\nCustomer: Bo Park\nAgent: {A}", "a.txt") == f"Acme Insurance Bo Park {A}"


def test_a_name_under_a_label_is_speech():
    text = "Ann Lee\nWho is next?\nBo Park\nCy Young\nAnn Lee\nAnd where?\nNew York\nBo Park\nYes"
    assert said(text, "a.txt") == "Who is next? Cy Young And where? New York Yes"


def test_doubtful_lines_are_left_out_exactly_as_told():
    text = f"Green lanterns\nDate: 3 May 2026\nWelcome, everyone\n{TURNS}"
    guess = read(text, "a.txt")
    assert guess.doubtful == ("Green lanterns", "Date: 3 May 2026", "Welcome, everyone")
    assert guess.left_out == guess.doubtful[:2]
    assert guess.stripped[0] == "Above the transcript: Green lanterns / Date: 3 May 2026"
    assert said(text, "a.txt", left_out=guess.doubtful) == SPEECH
    assert said(text, "a.txt", left_out=()) == f"Green lanterns Date: 3 May 2026 Welcome, everyone {SPEECH}"
    assert read(text, "a.txt", left_out=("Green lanterns", "Thank you.")).left_out == ("Green lanterns",)


def test_names_that_never_come_back_are_doubtful():
    text = f"Ann Lee\n{A}\nBo Park\n{B} {C}"
    assert read(text, "a.txt").doubtful == ("Ann Lee", "Bo Park")
    assert said(text, "a.txt", left_out=("Ann Lee", "Bo Park")) == SPEECH


def test_without_its_title_a_file_is_still_plain_text():
    text = f"Green lanterns\n\n{A}\n\n{B}\n"
    reading = read(text, "a.txt", left_out=("Green lanterns",))
    found = reading.sides[""].get("")
    assert (reading.format, found.text, found.written) == ("Plain text", f"{A}\n\n{B}", text.strip())
    assert said(text, "a.txt", left_out=("Green lanterns",), lines="utterances") == f"{A} /  / {B}"


def test_an_id_without_words_is_no_title():
    assert texts("a.wav\nb.wav bring plums\n", "a.txt") == {"a.wav": "", "b.wav": "bring plums"}


def test_both_ends_of_a_long_file_are_seen():
    body = f"{A}\n" * 2000
    assert read(f"Green lanterns\n\n{body}", "a.txt").doubtful == ("Green lanterns",)
    assert said(f"{body}\nEnd of transcript", "a.txt").endswith(A)


def test_as_written_nothing_is_stripped():
    text = f"# Call\n\n[00:00:01] {TURNS}"
    reading = read(text, "a.md", as_written=True)
    assert (reading.sides[""].get("").text, reading.stripped) == (text.strip(), ())
    assert said({"text": A}, as_written=True) == A


def test_a_table_of_details_above_the_turns_is_no_turn():
    document = docx.Document()
    details = document.add_table(3, 2)
    for row, cells in zip(
        details.rows, [("Client", "Acme Ltd"), ("Date", "3 March 2024"), ("Typist", "JB")], strict=True
    ):
        row.cells[0].text, row.cells[1].text = cells
    for turn in ("Agent: good morning", "Customer: my parcel never came", "Agent: I am sorry"):
        document.add_paragraph(turn)
    document.save(buffer := io.BytesIO())
    assert spoken_lines(read_file("a.docx", buffer.getvalue())) == ["good morning my parcel never came I am sorry"]


def test_named_and_timed_turns_may_overlap():
    text = f"Ann Lee (00:12): {A}\nBo Park (00:15): {B}\nAnn Lee (00:14): {C}\n"
    assert spoken_lines(read_file("a.txt", text.encode())) == [SPEECH]
