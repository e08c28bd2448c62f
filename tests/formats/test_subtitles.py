import random

import pytest

from tests.formats.reads import one, read, rows, said
from tests.formats.test_registry import ROUNDS, damaged, survives
from wer_core.problems import InputError


def cues(*texts):
    return "".join(f"{n}\n00:00:{n:02},000 --> 00:00:{n:02},900\n{text}\n\n" for n, text in enumerate(texts, 1))


def test_cues_keep_their_times_and_line_breaks():
    found = one(cues("<i>Hello</i>\n{\\an8}<font color='red'>there</font>", "42", "my code is\n7"), "a.srt")
    assert found.is_subtitles
    assert rows(found, "segments", "start", "end") == [
        ("Hello\nthere", 1, 1.9),
        ("42", 2, 2.9),
        ("my code is\n7", 3, 3.9),
    ]


@pytest.mark.parametrize(
    "mess",
    [
        lambda text: text.replace("\n\n", "\n"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.replace("\n", " \n"),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace(",", ".").replace("0 --> ", "0-->"),
        lambda text: "\n\n" + text.strip(),
    ],
)
def test_loosely_written_srt(mess):
    assert said(mess(cues("one\ntwo", "", "42", "a --> b", "7")), "a.srt") == "one two 42 a --> b 7"


def test_a_broken_time_is_reported():
    with pytest.raises(InputError, match="times cannot be read"):
        read(cues("a", "b").replace("00:00:02,000", "00:00:O2,000"), "a.srt")


def test_a_label_holds_until_the_next():
    found = one(cues("Ann: Hi.", "Note: it is 10:30.", "Bob: Fine.\nAnn: Good.", "The plan is this: wait."), "a.srt")
    assert rows(found, "words", "speaker") == [
        ("Hi.", "Ann"),
        ("Note: it is 10:30.", "Ann"),
        ("Fine.", "Bob"),
        ("Good.", "Ann"),
        ("The plan is this: wait.", "Ann"),
    ]


@pytest.mark.parametrize(
    "texts", [("Warning: wet floor.", "Thanks."), ("He said: go.", "She said: no."), ("[Music]", "[Music]")]
)
def test_ordinary_colons_and_brackets_stay(texts):
    assert said(cues(*texts), "a.srt") == " ".join(texts)


def test_zoom_and_whisperx_labels():
    zoom = one(
        "WEBVTT\n\n" + cues("Dr. A. Lee (she/her): Hi.", "j.doe: Yes: hi.", "Dr. A. Lee (she/her): Bye."), "a.vtt"
    )
    assert rows(zoom, "segments", "speaker")[:2] == [("Hi.", "Dr. A. Lee (she/her)"), ("Yes: hi.", "j.doe")]
    assert rows(one(cues("[SPEAKER_00]: Hi."), "a.srt"), "segments", "speaker") == [("Hi.", "SPEAKER_00")]


def test_whispers_highlighting_gives_each_line_once():
    line = ("<u>No</u> way", "No way", "No <u>way</u>")
    found = one(cues(*line, *line), "a.srt")
    assert rows(found, "words", "start") == [("No", 1), ("way", 3), ("No", 4), ("way", 6)]
    assert rows(found, "segments", "end") == [("No way", 3.9), ("No way", 6.9)]


def test_webvtt_blocks_ids_voices_and_entities():
    text = (
        "WEBVTT title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nREGION\nid:r\n\n"
        "6235-d2/15-0\n00:01.000 --> 00:02.000 align:start\n<v.loud Lee, Ann>R&amp;D\n&lt;b&gt;</v>\n\n"
        "NOTE not\nspoken\n\nan id\n2.5 --> 1:00:03.000\n<inaudible> NOTE\n"
    )
    assert rows(one(text, "a.vtt"), "segments", "speaker", "end") == [
        ("R&D\n<b>", "Lee, Ann", 2),
        ("<inaudible> NOTE", "", 3603),
    ]


def test_rolling_captions_give_each_line_once():
    shown = [
        (0, 2, " \nno<00:00:01.000><c> way</c>"),
        (2, 2.01, "no way\n "),
        (2.01, 3, "no way\nyes"),
        (3, 3.01, "yes\n "),
        (3.01, 4, "yes\nyes"),
        (4, 4.01, " \n "),
        (6, 7, " \nyes"),
    ]
    found = one("WEBVTT\n\n" + "".join(f"00:{a:06.3f} --> 00:{b:06.3f}\n{text}\n\n" for a, b, text in shown), "a.vtt")
    assert rows(found, "words", "start") == [("no", 0), ("way", 1), ("yes", 2.01), ("yes", 3.01), ("yes", 6)]


def test_elsewhere_a_repeat_is_speech():
    assert said("WEBVTT\n\n" + cues("No.", "No.", "No.\nStop."), "a.vtt") == "No. No. No. Stop."


@pytest.mark.parametrize(
    ("texts", "spoken"),
    [
        (("{i}one{/i}", "{b}two{/b} {y:i}three"), "one two three"),
        ((">> one", "&gt;&gt; BO: two\n>>> three >> four"), "one two three four"),
        (("<ruby>one<rp>(</rp><rt.small>w<i>u</i>n</rt><rp>)</rp></ruby> <ruby>two<rt>too</ruby>",), "one two"),
        (("from 10:30:00.5 to 11:00:00.5", "x > y and {z}"), "from 10:30:00.5 to 11:00:00.5 x > y and {z}"),
    ],
)
def test_markup_goes_and_speech_stays(texts, spoken):
    assert said(cues(*texts), "a.srt") == spoken


def test_chevrons_mark_a_change_of_speaker():
    found = one(cues(">> Ann Lee: Hi.", "More.", ">> Yes.", ">> Note: no."), "a.srt")
    assert rows(found, "segments", "speaker") == [
        ("Hi.", "Ann Lee"),
        ("More.", "Ann Lee"),
        ("Yes.", ""),
        ("Note: no.", ""),
    ]


def test_a_description_that_fills_a_line_goes_and_is_listed():
    texts = ("( kettle hisses )", "[gravel\ncrunches]\nANN: Hi.", "BO: [gulps]", "- * Tür knarrt *\n- Yes.", "♪ ♪")
    reading = read(cues(*texts), "a.srt")
    assert rows(one(cues(*texts), "a.srt"), "segments", "start") == [("Hi.", 2), ("- Yes.", 4)]
    assert "( kettle hisses ), [gravel crunches]" in reading.stripped[1]


@pytest.mark.parametrize(
    "line", ["[inaudible]", "[PII]", "[ __ ]", "(Are you sure?)", "Two (not the red ones)", "♪ La ♪"]
)
def test_brackets_that_stand_for_speech_stay(line):
    assert said(cues("[gravel crunches]", line), "a.srt") == line


def test_zoom_leaves_some_cues_unlabelled():
    text = "WEBVTT\n\n" + cues("Ann Lee: One.", "bpark: Two.", "Three.", "bpark: Four.", "my answer is: five")
    assert said(text, "a.vtt") == "One. Two. Three. Four. my answer is: five"


@pytest.mark.parametrize(("ticks", "offset"), [(900_000, 0), (1_260_000, 4)])
def test_joined_segments_of_a_stream_give_each_cue_once(ticks, offset):
    def segment(ticks, *shown):
        body = "".join(f"00:{start:02}.000 --> 00:{start + 1:02}.000\n{text}\n\n" for start, text in shown)
        return f"WEBVTT\nX-TIMESTAMP-MAP=MPEGTS:{ticks},LOCAL:00:00:00.000\n\n{body}"

    text = segment(900_000, (1, "one"), (4, "two")) + segment(ticks, (4 - offset, "two"), (6 - offset, "three"))
    assert rows(one(text, "a.vtt"), "segments", "start") == [("one", 1), ("two", 4), ("three", 6)]


def test_joined_files_whose_times_start_anew_keep_their_order():
    assert said(f"WEBVTT\n\n{cues('one', 'two')}WEBVTT\n\n{cues('three', 'four')}", "a.vtt") == "one two three four"


ASS = """[Script Info]
Title: Plums

[V4+ Styles]
Format: Name, Fontname
Style: Default,Arial

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Comment: 0,0:00:00.00,0:00:01.00,Default,,0,0,0,,check this
Dialogue: 0,0:00:01.00,0:00:02.50,Default,Ann,0,0,0,,{\\i1}Yes,{\\i0} it is\\Ngreen.{a remark}
Dialogue: 1,0:00:01.00,0:00:02.50,Default,Ann,0,0,0,,{\\bord3}Yes, it is\\Ngreen.
Dialogue: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,{\\p1}m 0 0 l 9 9
Dialogue: 0,0:00:03.00,0:00:04.00,Default,Bo,0,0,0,,R&D\\h7
"""
TTML = """<?xml version="1.0" encoding="UTF-16"?><!-- by a tool -->
<tt xmlns="http://www.w3.org/{ns}" xmlns:p="urn:p" xmlns:m="urn:m" p:frameRate="50" p:tickRate="1000">
<head><metadata><m:title>Plums</m:title></metadata></head>
<body><div begin="1s"><div><p begin="0s" dur="00:00:01:25">Yes,
   <span>it <span>is</span></span><span m:ruby="text">iz</span><br/>green.<metadata>no</metadata></p></div>
<p begin="2000t" end="150f">R&amp;D 7</p></div></body></tt>"""
KINDS = {
    "a.ass": ("ASS", ASS),
    "a.ssa": ("ASS", ASS.replace("V4+", "V4").replace("Layer", "Marked").replace("Dialogue: ", "Dialogue: Marked=")),
    "a.ttml": ("TTML", TTML.format(ns="ns/ttml")),
    "a.dfxp": ("TTML", TTML.format(ns="2006/10/ttaf1")),
    "a.sbv": ("SBV", "0:00:01.000,0:00:02.500\nYes, it is\ngreen.\n\n0:00:03.000,0:00:04.000\nR&D 7\n"),
    "a.sub": ("MicroDVD", "{1}{1}50\n{50}{125}{y:i}Yes, it is|green.\n{150}{200}R&D 7\n"),
    "a.smi": (
        "SAMI",
        "<sami><head><style><!-- P {color: red} --></style></head><body>\n<SYNC Start=1000><P Class=EN>Yes, it\nis<br>"
        "green.\n<SYNC Start=2500><P Class=EN>&nbsp;\n<SYNC Start=3000><P Class=EN ID=Source>Bo<P Class=EN>R&amp;D 7\n"
        "<SYNC Start=4000><P Class=EN>&nbsp;</body></sami>",
    ),
}


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_every_kind_gives_the_same_cues_by_its_content(name, encoding):
    kind, text = KINDS[name]
    data = text.replace("\n", "\r\n").encode(encoding)
    assert read(data, name).format == read(data, "a.txt").format == kind
    assert one(data, name).is_subtitles
    assert rows(one(data, name), "segments", "start", "end") == [("Yes, it is\ngreen.", 1, 2.5), ("R&D 7", 3, 4)]


@pytest.mark.parametrize("name", KINDS)
def test_damaged_subtitles_give_a_result_or_an_input_error(name):
    chance = random.Random(name)
    for _ in range(ROUNDS):
        survives(name, damaged(KINDS[name][1].encode(), chance))


def test_ass_and_ttml_name_their_speakers():
    assert one(ASS, "a.ass").segments.speaker.tolist() == ["Ann", "Bo"]
    text = '<tt xmlns:m="urn:m"><head><m:agent xml:id="a"><m:name>Ann</m:name></m:agent></head><body><div>'
    text += '<p m:agent="a"><span begin="2s" end="3s">Hi</span></p></div></body></tt>'
    assert rows(one(text, "a.xml"), "segments", "speaker", "start", "end") == [("Hi", "Ann", 2, 3)]


def test_frames_without_a_rate_give_no_times():
    found = one("{25}{75}one|two\n{80}{130}three\n", "a.sub")
    assert (found.text, found.is_subtitles) == ("one\ntwo\nthree", False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (cues("one") + "2\n00:00:0", "cut short"),
        (cues("one") + "2\n00:00:02,000 --> 00:", "cut short|cannot be read"),
        (KINDS["a.sbv"][1] + "\n0:00:05.000,0:0", "cut short|cannot be read"),
        (cues("one") + "2\n00:00:02,000 --> 00:00:02,9", "cut short"),
        (ASS[:-30], "cut short"),
        (KINDS["a.ttml"][1][:-30], "cut short"),
        ("{25}{75}one\n{80}{1", "frames cannot be read"),
        (ASS.replace("Default,Bo", "Default,Ann").replace("03.00,0:00:04.00,Default", "01.00,0:00:02.50,DE"), "tracks"),
        ("<SAMI><SYNC Start=1><P Class=EN>one<P Class=DE>eins</SAMI>", r"tracks at once \(DE, EN\)"),
        ('<tt><body><div xml:lang="en"><p>one</p></div><div xml:lang="de"><p>eins</p></div></body></tt>', "de, en"),
    ],
)
def test_cut_files_and_second_languages_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text, "a.txt")
