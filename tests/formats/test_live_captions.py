import pytest

from tests.tasks.factories import log
from wer_core import InputError, formats


def read(text):
    return formats.read("captions.jsonl", text.encode()).sides[""]


def test_partial_results_are_replaced_and_final_ones_kept():
    found = read(log((1, "good", False), (2, "good mourning", False), (3, "Good morning.", True), (4, "all", False)))
    transcript = found.get("")
    assert transcript.text == "Good morning.\nall"
    assert transcript.shown.tolist() == [1, 3, 4]
    assert transcript.rewritten == 1


def test_a_word_put_in_front_rewrites_no_other():
    transcript = read(log((1, "next train", False), (2, "the next train", True))).get("")
    assert (transcript.shown.tolist(), transcript.rewritten) == ([2, 1, 1], 0)


def test_words_that_are_taken_back_count_as_rewritten():
    transcript = read(log((1, "thank you", False), (2, "", True))).get("")
    assert (transcript.text, transcript.rewritten) == ("", 2)


def test_chinese_is_followed_by_character():
    transcript = read(log((1, "你好", False), (2, "你号吗", False), (3, "你好吗？", True))).get("")
    assert (transcript.shown.tolist(), transcript.rewritten) == ([1, 3, 2], 2)


def test_one_log_may_hold_several_recordings_in_any_order():
    found = read(
        '{"recording": "a", "time": 2, "text": "two", "final": true}\n'
        '{"recording": "b", "time": 1, "text": "other", "final": true}\n'
        '{"recording": "a", "time": 1, "text": "one", "final": true}'
    )
    assert (found.get("a").text, found.get("b").text) == ("one\ntwo", "other")


@pytest.mark.parametrize(
    "bad", [(None, "a", True), (-1, "a", True), (1.8e9, "a", True), (2, None, True), (2, "a", "no"), (2, "a", [])]
)
def test_a_bad_result_is_named(bad):
    with pytest.raises(InputError, match="result 2"):
        read(log((1, "fine", False), bad))


def test_partial_results_under_other_names_are_never_scored_as_speech():
    text = log((1, "good", False), (2, "good day", True))
    assert read(text.replace('"final"', '"is_final"')).get("").text == "good day"
    with pytest.raises(InputError, match="needs a “time”"):
        read(text.replace('"time"', '"start"'))


def test_a_log_saved_as_a_table_is_replayed_too():
    data = b"Time;Text;Final\n1,5;the whether;FALSE\n2,5;The weather.;TRUE\n3;bring;FALSE\n"
    assert formats.spoken_lines(formats.read("log.csv", data)) == ["The weather. bring"]
