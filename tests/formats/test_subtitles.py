import pytest

from tests.formats.reads import one, read, rows, said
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
