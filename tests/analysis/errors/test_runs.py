import pytest

import wer_core
from wer_core import formats
from wer_core.analysis.errors.runs import run_shares, runs

SAID = "please send the signed form back before the end of the month"


@pytest.mark.parametrize(
    ("said", "heard", "found"),
    [
        (SAID, SAID + " thanks for watching and subscribe", [("invented passage", 5)]),
        (SAID, SAID + " month" * 9, [("repetition loop", 9)]),
        (SAID, SAID.replace("signed form", "signed form " * 6), [("repetition loop", 10)]),
        (SAID, f"{SAID} {SAID}", [("repetition loop", 12)]),
        (SAID, "please send the month", [("dropped passage", 8)]),
        (SAID, "", [("dropped passage", 12)]),
        ("", "thank you", [("text over silence", 2)]),
        (SAID, None, []),
        (SAID, "police sent a sign from black before the end of the month okay", []),
    ],
)
def test_kinds_of_run(said, heard, found):
    results = wer_core.evaluate({"r": said}, {"v": {"r": heard}}, language="en")
    assert list(runs(results)[["kind", "errors"]].itertuples(index=False)) == found


def test_times_show_text_in_a_pause():
    def timed(*words):
        lines = "".join(f"call A {start} 0.4 {word}\n" for start, word in words)
        return formats.read("call.ctm", lines.encode()).sides[""].get("call")

    said = timed((0, "hold"), (0.5, "on"), (20, "still"), (20.5, "there"), (21, "now"))
    heard = timed((0, "hold"), (0.5, "on"), (9, "music"), (20, "still"), (20.5, "there"), (20.9, "right"), (21, "now"))
    results = wer_core.evaluate({"call": said}, {"v": {"call": heard}}, language="en")
    assert runs(results)[["kind", "hypothesis", "position"]].to_numpy().tolist() == [["text over silence", "music", 2]]
    assert run_shares(results).set_index("kind")["share"]["text over silence"] == 0.5
