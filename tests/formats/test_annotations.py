"""Praat, ELAN, TalkBank and Audacity."""

import random

import pytest

from tests.formats.reads import one, read, rows, said
from tests.formats.test_registry import ROUNDS, damaged, survives
from wer_core.problems import InputError

ANN = [(0, 2, 'The "lantern" is grün.'), (2, 4, ""), (4, 5, "Thank you.")]
BO = [(0, 1.5, ""), (1.5, 3.5, "Bring seven plums."), (3.5, 5, " ")]
SPEECH = 'The "lantern" is grün. Bring seven plums. Thank you.'


def words(intervals):
    return [
        (start + at * step, start + (at + 1) * step, word.strip('."').lower())
        for start, end, text in intervals
        for at, word in enumerate(text.split())
        if (step := (end - start) / len(text.split()))
    ]


def phones(intervals):
    return words([(start, end, " ".join(f"{letter}h" for letter in text)) for start, end, text in words(intervals)])


def translated(intervals):
    return [(start, end, "ganz andere Worte") for start, end, text in intervals if text.strip()]


def long_form(tiers):
    text = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0 \nxmax = 5 \ntiers? <exists> \n'
    text += f"size = {len(tiers)} \nitem []: \n"
    for number, (name, intervals) in enumerate(tiers.items(), 1):
        text += f'  item [{number}]:\n class = "IntervalTier" \n name = "{name}" \n xmin = 0 \n xmax = 5 \n'
        text += f" intervals: size = {len(intervals)} \n"
        for at, (start, end, label) in enumerate(intervals, 1):
            quoted = label.replace('"', '""')
            text += f' intervals [{at}]:\n  xmin = {start} \n  xmax = {end} \n  text = "{quoted}" \n'
    return text


def short_form(tiers):
    top, _, body = long_form(tiers).partition("\n\n")
    values = (line.partition(" = ")[2].strip() or "<exists>" * ("?" in line) for line in body.split("\n"))
    return top + "\n\n" + "\n".join(filter(None, values))


def eaf(tiers, dependent=""):
    slots, body = {}, ""
    for name, intervals in tiers.items():
        body += f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="default-lt">'
        for at, (start, end, label) in enumerate(intervals):
            first, last = (slots.setdefault(time, f"ts{len(slots)}") for time in (start, end))
            body += (
                f'<ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="{name}{at}" TIME_SLOT_REF1="{first}" TIME_SLOT_REF2='
                f'"{last}"><ANNOTATION_VALUE>{label}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>'
            )
        body += "</TIER>"
    order = "".join(f'<TIME_SLOT TIME_SLOT_ID="{slots[at]}" TIME_VALUE="{at * 1000:.0f}"/>' for at in sorted(slots))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<ANNOTATION_DOCUMENT FORMAT="3.0"><HEADER TIME_UNITS="milliseconds"/>'
        f"<TIME_ORDER>{order}</TIME_ORDER>{body}{dependent}</ANNOTATION_DOCUMENT>"
    )


def dependent(name, parent, *labels):
    body = "".join(
        f'<ANNOTATION><REF_ANNOTATION ANNOTATION_ID="{name}{at}" ANNOTATION_REF="{parent}{to}">'
        f"<ANNOTATION_VALUE>{label}</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION>"
        for at, (to, label) in enumerate(labels)
    )
    return f'<TIER TIER_ID="{name}" PARENT_REF="{parent}" LINGUISTIC_TYPE_REF="child">{body}</TIER>'


WRITERS = pytest.mark.parametrize("write", [long_form, short_form, eaf])


@WRITERS
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_speakers_tiers_merge_by_time(write, encoding):
    found = one(write({"Ann": ANN, "Bo": BO}).encode(encoding), "a.txt")
    assert " ".join(found.text.split()) == SPEECH
    assert [row[1:] for row in rows(found, "segments", "speaker", "start")] == [("Ann", 0), ("Bo", 1.5), ("Ann", 4)]


@WRITERS
@pytest.mark.parametrize(
    "layers",
    [
        {"Ann - words": words(ANN), "Ann - phones": phones(ANN), "Bo - words": words(BO)},
        {"tier 3": words(ANN), "tier 4": phones(ANN)},
        {"copy": ANN, "speaker": [(0, 1, "A"), (1, 9, "SPEAKER_01")]},
        {"translation": translated(ANN), "comments": [(3, 4, "a door")]},
        {"German": translated(ANN), "Bo_2": translated(BO)},
    ],
)
def test_other_layers_add_no_speech_and_are_listed(write, layers):
    text = write({"Ann": ANN, "Bo": BO} | layers)
    assert said(text, "a.txt") == SPEECH
    assert all(name in read(text, "a.txt").stripped[0] for name in layers)


def test_a_words_tier_times_the_words_of_its_utterances():
    found = one(long_form({"words": words(BO), "sentence": BO}), "a.TextGrid")
    assert rows(found, "words", "end")[-1] == ("plums.", 3.5)
    assert found.words.start[1] == pytest.approx(1.5 + 2 / 3)


def test_an_aligners_words_keep_overlapping_sentences_whole():
    tiers = {"A - words": [*words(ANN), (2, 2.1, "sil")], "A - phones": phones(ANN), "B - words": words(BO)}
    assert rows(one(long_form(tiers), "a.TextGrid"), "segments", "speaker") == [
        ("the lantern is grün", "A"),
        ("bring seven plums", "B"),
        ("thank you", "A"),
    ]


def test_a_listeners_word_within_a_turn_is_speech():
    tiers = {"Ann": [(0, 5, "yes the lantern is green")], "Bo": [(2, 2.5, "yes")]}
    assert said(long_form(tiers), "a.TextGrid") == "yes the lantern is green yes"


@WRITERS
def test_two_tiers_of_which_either_may_be_the_speech_are_named(write):
    with pytest.raises(InputError, match="“one” and “two” cover the same speech"):
        read(write({"one": ANN, "two": translated(ANN)}), "a.txt")
    with pytest.raises(InputError, match="none of its tiers holds words"):
        read(write({"phones": phones(ANN)}), "a.txt")


@WRITERS
def test_a_cut_file_is_refused(write):
    with pytest.raises(InputError, match="cut short"):
        read(write({"Ann": ANN})[:-25], "a.txt")


def test_elans_dependent_tiers():
    children = dependent("x", "Bo", (1, "Bring sieben Pflaumen")) + dependent("y", "Bo", (1, "a request"))
    assert said(eaf({"Bo": BO}, children), "a.eaf") == "Bring seven plums."
    children = dependent("tx@A", "ref@A", (0, "Bring plums."))
    children += dependent("w@A", "tx@A", (0, "bring"), (0, "plums")) + dependent("en@A", "tx@A", (0, "Fetch fruit."))
    found = one(eaf({"ref@A": [(1, 2, "story.001")]}, children), "a.eaf")
    assert rows(found, "segments", "speaker", "start", "end") == [("Bring plums.", "A", 1, 2)]


CHAT = """@UTF8
@Begin
@Participants:\tPAR Participant,
\tINV Investigator
*PAR:\t&-uh <the l(an)tern> [/] the lantern@q (.) is &=laughs gree:n [: green] [* p]
\t0very &+br xxx +... \x151000_2500\x15
%mor:\tdet|the
\tn|lantern
*INV:\t0 .
*INV:\t+< ice+cream in New_York ?
@End
"""
LABELS = "3,000000\t5,000000\tBring plums.\n\\\t100,0\t900,0\n0,000000\t2,000000\t42\n6,000000\t6,000000\t\n"


def test_chat_gives_the_words_that_were_said():
    found = one(CHAT, "a.cha")
    assert rows(found, "segments", "speaker") == [
        ("uh the lantern the lantern is green br- [unintelligible] .", "PAR"),
        ("ice cream in New York ?", "INV"),
    ]
    assert (found.segments.start[0], found.segments.end[0]) == (1, 2.5)


def test_audacitys_labels():
    assert rows(one(LABELS, "a.txt"), "segments", "start", "end") == [("42", 0, 2), ("Bring plums.", 3, 5)]


@pytest.mark.parametrize(
    "text", [*(write({"Ann": ANN, "w": words(ANN), "Bo": BO}) for write in (long_form, short_form, eaf)), CHAT, LABELS]
)
def test_damaged_bytes_give_a_result_or_an_input_error(text):
    chance = random.Random(text)
    for _ in range(ROUNDS):
        survives("a.txt", damaged(text.encode(), chance))
