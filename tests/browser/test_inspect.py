import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from wer_core import demo

WORDS = [f"word{chr(97 + n % 26)}{chr(97 + n // 26 % 26)}{chr(97 + n // 676)}" for n in range(15_000)]


@pytest.fixture
def long_call(page):
    heard = list(WORDS)
    heard[5], heard[20], heard[14_000] = "banana", "", f"{WORDS[14_000]} cherry"
    texts = {"reference.txt": WORDS, "acme.txt": heard}
    driver.upload(page, *((name, " ".join(words)) for name, words in texts.items()))
    driver.open_page(page, "Inspect")
    return page


def test_stepping_reaches_each_error_of_a_long_call(long_call):
    page, focus = long_call, long_call.locator(".focus")
    expect(page.get_by_text("3 places with an error")).to_be_visible()
    page.get_by_role("button", name="Next error").click()
    expect(focus.locator(".substitution")).to_have_text("banana")
    page.keyboard.press("ArrowRight")
    expect(focus.locator(".deletion")).to_have_text(WORDS[20])
    page.keyboard.press("n")
    expect(focus.locator(".insertion")).to_have_text("cherry")
    expect(page.get_by_text("Error 3 of 3")).to_be_visible()
    page.keyboard.press("ArrowLeft")
    expect(focus.locator(".deletion")).to_have_text(WORDS[20])


def test_errors_only_search_and_the_overview(long_call):
    page = long_call
    strip = page.locator(".strip")
    strip.click(position={"x": strip.bounding_box()["width"] / 2, "y": 5})
    expect(page.locator(".focus")).to_have_attribute("data-column", re.compile(r"^7[45]\d\d$"))

    page.get_by_placeholder("Search this recording").fill(f"{WORDS[9000]} {WORDS[9001]}".upper())
    page.keyboard.press("Enter")
    expect(page.locator(".focus")).to_contain_text(WORDS[9000])

    page.get_by_placeholder("Search this recording").fill("")
    page.keyboard.press("Enter")
    driver.settle(page)
    page.get_by_text("Errors only").click()
    expect(page.locator(".wl-column")).to_have_count(3 * 7)


def test_a_click_on_a_word_plays_from_a_vendors_time(page):
    page.get_by_role("button", name="demo").first.click()
    driver.settle(page)
    driver.open_page(page, "Inspect")
    page.goto(re.sub("recording=[^&]*", "recording=dialogue-01", page.url))
    column = page.locator(".wl-column").nth(30)
    start = float(column.get_attribute("data-time"))
    files = demo.project().files
    vendors = [json.loads(data) for path, data in files.items() if re.fullmatch(r"whisper.*/dialogue-01.json", path)]
    ctm = [line.split() for line in files["wav2vec2-base-960h.ctm"].decode().splitlines()]
    times = [word["start"] for vendor in vendors for word in vendor["words"]]
    times += [float(row[2]) for row in ctm if row[0] == "dialogue-01"]
    assert start > 3
    assert min(abs(start - time) for time in times) < 0.01

    page.locator("audio").evaluate("audio => audio.onseeking = () => window.sought = audio.currentTime")
    column.click()
    page.wait_for_function("window.sought > 0 && !document.querySelector('audio').paused")
    assert page.evaluate("window.sought") == pytest.approx(start, abs=0.3)
