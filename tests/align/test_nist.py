import itertools
import random

from rapidfuzz.distance import Levenshtein

from tests.formats.reads import one, rows
from wer_core.align.nist import settle


def errors(reference, hypothesis):
    return Levenshtein.distance(reference.split(), hypothesis.split())


def trn(slots):
    words = (slot[0] if len(slot) == 1 else "{ " + " / ".join(c or "@" for c in slot) + " }" for slot in slots)
    return one(" ".join(words) + " (u_1)", "a.trn")


def test_the_choices_give_as_few_errors_as_trying_them_all():
    chance = random.Random(0)

    def slots():
        choices = ["", "a", "b", "c", "a b", "c a b"]
        return [chance.sample(choices, 2) if chance.random() < 0.4 else [chance.choice("abc")] for _ in range(5)]

    for _ in range(300):
        sides = slots(), slots()
        readings = ([" ".join(words) for words in itertools.product(*side)] for side in sides)
        reference, hypothesis = settle(*map(trn, sides))
        assert errors(reference.text, hypothesis.text) == min(itertools.starmap(errors, itertools.product(*readings)))


def test_a_long_recording_is_settled_throughout():
    slots = [[f"w{n}"] if n % 9 else ["um", "uh huh", ""] for n in range(3000)]
    heard = " ".join(slot[n % len(slot)] if len(slot) == 1 else slot[n // 9 % 3] for n, slot in enumerate(slots))
    assert settle(trn(slots), one(heard, "a.txt"))[0].text.split() == heard.split()


def test_segments_follow_their_words():
    reference = one("f a ann 0 1 { a / long choice } b\nf a bob 1 2 { @ / c } d\n", "a.stm")
    settled, _ = settle(reference, one("long choice b c d", "a.txt"))
    assert rows(settled, "segments", "speaker") == [("long choice b", "ann"), ("c d", "bob")]


def test_words_whose_midpoint_is_ignored_are_dropped():
    reference = one("f a s 0 1 a\nf a s 1 2 IGNORE_TIME_SEGMENT_IN_SCORING\n", "a.stm")
    _, heard = settle(reference, one("f a 0.6 0.6 a\nf a 0.9 0.4 b\nf a 1.9 0.4 c\n", "a.ctm"))
    assert heard.text.split() == [word for (word,) in rows(heard, "words")] == ["a", "c"]
