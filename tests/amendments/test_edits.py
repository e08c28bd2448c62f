import json
import random
from itertools import pairwise

import numpy as np

from wer_core import formats
from wer_core.amendments import edits
from wer_core.corpus import Corpus
from wer_core.transcript import Alternation, Transcript, Transcripts

NLP = """token|speaker|ts|endTs|punctuation|case|tags|wer_tags
Sales|A|0|1||UC|[]|[]
rose|A|1|2||LC|[]|[]
in|A|2|3||LC|[]|[]
202|A|3|4|.|CA|[]|[]
Thanks|B|4|5||UC|[]|[]
again|B|5|6|.|LC|[]|[]
"""


def corpus_of(transcript):
    return Corpus.pair(Transcripts.of({"call": transcript, "other": "left alone"}), {})


def corrected(transcript, corrections):
    return edits.apply_corrections(corpus_of(transcript), json.loads(json.dumps(corrections))).reference.get("call")


def spoken(transcript):
    """Each word with its speaker and start."""
    begins = np.cumsum([0, *(len(word) + 1 for word in transcript.text.split()[:-1])])
    spans = transcript.words.at(begins)
    return list(
        zip(transcript.text.split(), transcript.words.speaker[spans], transcript.words.start[spans], strict=True)
    )


def test_speakers_and_times_stay_in_place():
    original = formats.read("call.nlp", NLP.encode()).sides[""].get("")
    changes = edits.corrections_between("call", 0, original.text, "Net sales in 2020. Thanks once again.")
    assert spoken(corrected(original, changes))[2:] == [
        ("in", "A", 2),
        ("2020.", "A", 3),
        ("Thanks", "B", 4),
        ("once", "B", 4),
        ("again.", "B", 5),
    ]
    assert original.text == "Sales rose in 202. Thanks again."


def test_only_the_changed_words_are_recorded():
    changes = edits.corrections_between("call", 10, "take five mg\nevery day", "take fifty mg every day")
    assert changes == [{"recording": "call", "begin": 15, "was": "five", "now": "fifty"}]
    assert edits.corrections_between("call", 0, "每天五毫克", "每天十毫克")[0]["was"] == "五"


def test_any_rewrite_is_reached_and_any_order_of_undoing_restores_the_original():
    rng = random.Random(1)
    for _ in range(300):
        texts = [" ".join(rng.choices(["a", "bb", "ccc", "d."], k=rng.randint(0, 7))) for _ in range(4)]
        changes = [c for was, now in pairwise(texts) for c in edits.corrections_between("call", 0, was, now)]
        assert corrected(texts[0], changes).text == texts[-1]
        while changes:
            changes = edits.undo(changes, rng.randrange(len(changes)))
            assert all(edits.applied(corpus_of(texts[0]), changes))
        assert corrected(texts[0], changes).text == texts[0]


def test_undoing_an_early_correction_keeps_later_ones():
    first = edits.corrections_between("call", 0, "in 202 we sold fife", "in 2020 we sold fife")
    second = edits.corrections_between("call", 0, "in 2020 we sold fife", "in 2020 we sold five")
    assert corrected("in 202 we sold fife", edits.undo(first + second, 0)).text == "in 202 we sold five"


def test_a_correction_that_no_longer_fits_changes_nothing():
    changes = edits.corrections_between("call", 0, "in 202", "in 2020") + edits.corrections_between("gone", 0, "a", "b")
    assert corrected("quite another text", changes).text == "quite another text"
    assert edits.applied(corpus_of("quite another text"), changes) == [False, False]


def test_alternations_move_with_the_text():
    original = Transcript("we wil go", alternations=(Alternation(7, 9, ("go", "leave")),))
    changed = corrected(original, edits.corrections_between("call", 0, "we wil go", "we will go"))
    assert changed.alternations == (Alternation(8, 10, ("go", "leave")),)
