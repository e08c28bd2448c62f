from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import press
from wer_core.tasks import examples
from wer_core.tasks.scorecards import SCORECARDS

EXAMPLES = Path(examples.__file__).parent
FACTS = """recording,fact,required
visit,Keine Schmerzen,ja
visit,Ibuprofen 400 mg,ja
visit,Schwellung am linken Knie,ja
visit,Kontrolle in zwei Wochen,ja
"""
NOTE = "Der Patient hat Schmerzen. Ibuprofen 400 mg. Schwellung am linken Knie. Wiedervorstellung in zwei Wochen."


def item(page, kind, text):
    return page.locator(f'[class*="st-key-{kind}_"]').filter(has_text=text)


def test_a_medical_note_from_upload_through_review_to_its_fact_f1(page, tmp_path):
    folder = tmp_path / "clinic"
    (folder / "scribe").mkdir(parents=True)
    (folder / "facts.csv").write_text(FACTS, encoding="utf-8")
    (folder / "scribe" / "visit.txt").write_text(NOTE, encoding="utf-8")
    driver.upload(page, driver.zipped(folder, tmp_path))
    driver.open_page(page, "Tasks")
    expect(page.get_by_text("scribe has a fact F1 of 50.0% (provisional).")).to_be_visible()
    expect(item(page, "fact", "Keine Schmerzen")).to_contain_text("Proposed: contradicted")

    press(page, "Confirm 6 proposals")
    for kind, verdict in ("fact", "Kept"), ("statement", "Correct"):
        expect(page.get_by_text("(provisional)")).to_be_visible()
        item(page, kind, "Wiedervorstellung").get_by_text(verdict, exact=True).click()
        driver.settle(page)
    expect(page.get_by_text("scribe has a fact F1 of 75.0%.")).to_be_visible()

    page.reload()
    driver.settle(page)
    expect(page.get_by_text("scribe has a fact F1 of 75.0%.")).to_be_visible()
    expect(item(page, "fact", "Kontrolle")).to_contain_text("Your verdict")
    driver.open_page(page, "Compare")
    expect(page.get_by_text("they have no WER")).to_be_visible()


def test_every_example_opens_from_the_page_and_says_that_it_is_invented(page):
    for card in SCORECARDS.values():
        press(page, "Examples by task")
        press(page, card.title, page.get_by_test_id("stPopoverBody"))
        expect(page.get_by_text(f"{card.title} (invented example)")).to_be_visible()
        expect(page.get_by_text("not ScribeIndex's own score")).to_be_visible()


@pytest.mark.parametrize(("files", "is_offered"), [("dictation", False), ("subtitles", True)])
def test_the_page_is_offered_only_where_the_files_call_for_it(page, tmp_path, files, is_offered):
    driver.upload(page, driver.zipped(EXAMPLES / files, tmp_path))
    driver.open_page(page, "Compare")
    assert bool(page.get_by_test_id("stTopNavLink").filter(has_text="Tasks").count()) == is_offered


def test_edited_weights_and_limits_survive_a_refresh(page):
    press(page, "Examples by task")
    press(page, "Video subtitles")
    page.get_by_label("Word index", exact=True).fill("0")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Alder leads with 80.0 out of 100.")).to_be_visible()
    page.get_by_role("tab", name="Subtitles").click()
    page.get_by_text("Change the limits").click()
    page.get_by_label("Seconds early or late", exact=True).fill("0.85")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Alder leads: it has 100.0% of its cues on time.")).to_be_visible()
    page.reload()
    driver.settle(page)
    page.get_by_role("tab", name="Scorecard").click()
    expect(page.get_by_text("Alder leads with 92.0 out of 100.")).to_be_visible()


def test_wrong_speaker_words_open_in_inspect(page):
    press(page, "Examples by task")
    press(page, "Audio transcription")
    page.get_by_role("tab", name="Speakers").click()
    press(page, "See the wrong-speaker words")
    expect(page.get_by_text("Words that Birch gave to the wrong speaker")).to_be_visible()
