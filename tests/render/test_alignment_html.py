import re

import pytest

from wer_core import evaluate
from wer_core.analysis.inspection.stack import stack
from wer_core.render.alignment_html import LEGEND, excerpt


def scored(reference, language="en", **systems):
    return evaluate({"r": reference}, {name: {"r": text} for name, text in systems.items()}, language=language)


def screen(results):
    """The columns as they read on screen, top to bottom."""
    columns = re.findall(r'<div class="wl-column"[^>]*>(.*?)</div>', excerpt(results, "r"))
    cues = {"substitution": "~", "deletion": "-", "insertion": "+", "forgiven": "="}

    def read(cell):
        cell = re.sub(r'<bdi class="(\w+)[^>]*>', lambda match: cues[match[1]], cell)
        return re.sub("<[^>]*>", "", re.sub("<small[^>]*>(.*?)</small>", r"(\1)", cell))

    return ["|".join(map(read, re.findall("<span>(.*?)</span>", column))) for column in columns]


def test_vendors_stack_under_the_reference_word_by_word():
    results = scored("Um, the red door.", a="the big old red floor", b="the big door")
    assert screen(results) == ["(Um,)the|the|the", "|+big|", "|+old|", "red|red|~big", "door.|~floor|door"]


def test_a_deleted_word_and_a_forgiven_one():
    assert screen(scored("just twenty five", a="25")) == ["just|-just", "twenty|=25", "five|=″"]
    assert "Rule: Numbers" in excerpt(scored("twenty five", a="25"), "r")


def test_the_key_explains_the_ditto_mark():
    assert "″</span> covered by the words before it" in LEGEND


def test_what_the_reference_writes_as_one_shares_a_column():
    results = scored("costs $315 now", a="costs three hundred fifteen dollars now", b="costs $350 now", c="costs now")
    assert screen(results)[1] == "$315|=three hundred fifteen dollars|$~350|-$-315"
    assert screen(scored("a well-lit room", a="a well big lit room"))[1] == "well-lit|well +big lit"
    assert screen(scored("ab-cd-ef-gh-ij-kl", a="ab cd ef gh ij kl")) == ["ab-cd-ef-gh-|ab cd ef gh", "ij-kl|ij kl"]


def test_a_fold_is_named_too():
    assert "Rule: Letter forms" in excerpt(scored("ещё раз", "ru", a="Еще раз"), "r")
    assert "Not counted · Rule: Fillers" in excerpt(scored("so uh yes", a="so yes"), "r")


def test_the_letters_that_differ_are_marked():
    assert "hyp<b>o</b>tension" in excerpt(scored("hypertension", a="hypotension"), "r")


def test_markup_stays_text():
    html = excerpt(evaluate({"r": "<img src=x>"}, {'"><script>': {"r": "<b>no</b>"}}, rules="none"), "r")
    assert "<img" not in html
    assert "<script" not in html
    assert "&lt;b&gt;no" in html


@pytest.mark.parametrize(("text", "direction"), [("فتح الولد الباب", "rtl"), ("open the door", "ltr")])
def test_direction(text, direction):
    assert f'dir="{direction}"' in excerpt(scored(text, "auto", a=text), "r")


def test_chinese_stacks_by_character():
    assert screen(scored("你好吗", "zh", a="你号吗")) == ["你|你", "好|~号", "吗|吗"]


def test_search_finds_phrases_on_any_side():
    grid = stack(scored("Call New York, then new Delhi", a="call newark then new deli"), "r", ["a"])
    assert [grid.find(query).nonzero()[0].tolist() for query in ("new york", "DELI", "ork", "?")] == [[1], [5], [], []]
