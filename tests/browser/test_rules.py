import json
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import open_tab

TABLE = """id,reference,Acme
1,We sold 25 units today,we sold twenty five units today
2,Ask Jon for no salt,ask john for salt
"""


@pytest.fixture
def rules(page):
    driver.upload(page, ("calls.csv", TABLE))
    driver.open_page(page, "Rules")
    return page


def ranking(page):
    return page.locator(".st-key-live_ranking")


def apply_words(page, label, text):
    open_tab(page, "Your own words")
    page.get_by_label(label, exact=True).fill(text)
    page.get_by_role("button", name="Apply to all vendors").click()
    driver.settle(page)


def test_a_switch_rescores_and_its_file_gives_the_same_numbers(rules, tmp_path):
    expect(ranking(rules)).to_contain_text("20.00%")
    rules.get_by_text("Numbers", exact=True).click()
    expect(ranking(rules)).to_contain_text("40.00%")

    rules.get_by_role("button", name="Rules file").click()
    with rules.expect_download() as download:
        rules.get_by_role("button", name="Download these rules").click()
    file = tmp_path / "rules.toml"
    download.value.save_as(file)
    (tmp_path / "calls.csv").write_text(TABLE)
    command = [sys.executable, "-m", "wer_core", "score", tmp_path / "calls.csv", "--rules", file, "--json"]
    assert json.loads(subprocess.check_output(command))["systems"]["Acme"]["wer"] == 0.4

    rules.keyboard.press("Escape")
    rules.get_by_role("radio", name="standard").click()
    expect(ranking(rules)).to_contain_text("20.00%")
    rules.get_by_role("button", name="Rules file").click()
    driver.upload(rules, file)
    expect(ranking(rules)).to_contain_text("40.00%")
    driver.open_page(rules, "Inspect")
    expect(rules.get_by_role("button", name="Rules: custom")).to_be_visible()


def test_a_variant_applies_and_a_risky_word_is_flagged_first(rules):
    apply_words(rules, "Spellings that count as the same", "Jon = John")
    apply_words(rules, "Words to ignore", "no")
    expect(rules.get_by_role("dialog")).to_contain_text("negation")
    rules.get_by_role("button", name="Go back").click()
    driver.settle(rules)
    open_tab(rules, "Switches")
    expect(ranking(rules)).to_contain_text("10.00%")


def test_the_audit(rules):
    open_tab(rules, "Try a sentence")
    expect(rules.locator(".wl-column .substitution")).to_have_text("fifteen")
    open_tab(rules, "What was forgiven")
    expect(rules.get_by_text("The rules take Acme from 60.0% to 20.0% WER")).to_be_visible()
    expect(rules.get_by_text("2 differences forgiven")).to_be_visible()
    open_tab(rules, "Ranking by preset")
    expect(rules.get_by_text("There is no ranking for the rules to change")).to_be_visible()
