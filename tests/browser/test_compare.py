import re

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import choose, click_cell, ranking, verdict
from tests.cli.test_score import EVAL10_RAW

SAID = ["apple", "river", "stone", "cloud", "table", "green", "horse", "paper", "music", "light"]


def heard(wrong):
    return " ".join(["banana"] * wrong + SAID[wrong:])


@pytest.fixture
def calls(page):
    """Acme is better on clean audio, and Zeta on noisy."""
    rows = ["id,reference,Acme,Zeta,noise,site"]
    for row in range(40):
        acme, zeta, noise = (row % 2, 3, "clean") if row < 20 else (3 + row % 2, 2, "noisy")
        rows.append(f"r{row:02},{heard(0)},{heard(acme)},{heard(zeta)},{noise},s{row % 5}")
    driver.upload(page, ("calls.csv", "\n".join(rows)))
    driver.open_page(page, "Compare")
    return page


def click(page, role, name):
    page.get_by_role(role, name=name).click()
    driver.settle(page)


def type_in_cell(page, x, row, text):
    click_cell(page, x, row)
    page.keyboard.press("Enter")
    editor = page.locator(".gdg-input, .gdg-clip-region input").first
    editor.fill(text)
    editor.press("Enter")
    driver.settle(page)


def test_eval10_without_rules_shows_the_counts_of_an_exhaustive_search(page, eval10_zip):
    driver.upload(page, eval10_zip)
    driver.open_page(page, "Rules")
    page.get_by_role("radio", name=re.compile("^none", re.IGNORECASE)).click()
    driver.settle(page)
    driver.open_page(page, "Compare")
    expect(page.get_by_text("Based on 96,681 words")).to_be_visible()
    kinds = "Substituted", "Deleted", "Inserted"
    shown = {name: tuple(int(row[kind].replace(",", "")) for kind in kinds) for name, row in ranking(page).items()}
    assert shown == EVAL10_RAW


def test_a_filter_carries_over_to_other_pages(calls):
    page = calls
    driver.open_page(page, "Conditions")
    expect(verdict(page)).to_contain_text("Acme leads in “clean”. Zeta leads in “noisy”.")
    click(page, "button", "Filter")
    choose(page, "Keep only", "noisy")
    expect(page.get_by_text("Filters add up")).to_be_attached()
    page.keyboard.press("Escape")
    page.locator("h1").click()
    driver.settle(page)
    driver.open_page(page, "Compare")
    expect(page.get_by_text("Showing 20 of 40 recordings, where noise is noisy.")).to_be_visible()
    expect(verdict(page)).to_contain_text("Zeta is best on your audio, with a word error rate of 20.0%.")
    driver.open_page(page, "Inspect")
    expect(page.get_by_text("Recording 1 of 20")).to_be_visible()
    click(page, "button", "Clear filters")
    expect(page.get_by_text(re.compile(r"Recording \d+ of 40"))).to_be_visible()


def test_the_unit_and_the_target_survive_a_refresh(calls):
    page = calls
    page.get_by_label("Your target WER").fill("22")
    page.keyboard.press("Enter")
    driver.settle(page)
    click(page, "button", "Options")
    choose(page, "Count as one sample", "site")
    page.reload()
    expect(verdict(page)).to_contain_text("5 groups by “site”")
    driver.settle(page)
    assert [row["Target"].partition(",")[0] for row in ranking(page).values()] == ["meets it", "misses it"]


def test_failures_can_be_left_out_for_all_vendors_alike(page):
    files = [("reference.csv", "id,text\n" + "".join(f"r{n},{heard(0)}\n" for n in range(8)))]
    files.append(("Acme.csv", "id,text\n" + "".join(f"r{n},{heard(0)}\n" for n in range(6))))
    files.append(("Zeta.csv", "id,text\n" + "".join(f"r{n},{heard(2)}\n" for n in range(8))))
    driver.upload(page, *files)
    driver.open_page(page, "Compare")
    expect(page.get_by_text("These failures change the ranking")).to_be_visible()
    assert ranking(page)["Acme"]["Failed"] == "2"
    click(page, "button", "Options")
    page.get_by_text("Only recordings that every vendor has").click()
    expect(verdict(page)).to_contain_text("Acme is best")


def test_a_dot_and_a_word_of_the_head_to_head_open_inspect(calls):
    page = calls
    click(page, "tab", "Head to head")
    page.locator('path[aria-label*="Recording: r39"]').click()
    expect(page).to_have_url(re.compile(r"/inspect\?.*recording=r39"))
    driver.open_page(page, "Compare")
    click(page, "tab", "Head to head")
    click_cell(page, 40, 0)
    expect(page.get_by_text("right in Acme and wrong in Zeta")).to_be_visible()


def test_a_price_and_a_claim_appear_beside_the_measured_wer(calls):
    page = calls
    click(page, "tab", "Cost and effort")
    width = page.get_by_test_id("stDataFrame").bounding_box()["width"]
    type_in_cell(page, 0.27 * width, 0, "1.5")
    expect(page.get_by_role("heading", name="Cost against errors")).to_be_visible()
    type_in_cell(page, 0.48 * width, 1, "5")
    expect(page.get_by_text("Zeta advertises 5.0%, but has 25.0% on your audio.")).to_be_visible()
    assert ranking(page)["Zeta"]["Advertised"] == "5.0%"


def test_conditions_can_be_added_edited_and_restored(calls):
    page = calls
    driver.open_page(page, "Conditions")
    click(page, "tab", "Edit conditions")
    type_in_cell(page, 300, 0, "street")
    expect(verdict(page)).to_contain_text("1 of 3 groups is too small")

    page.get_by_label("Find recordings").fill("r3")
    page.keyboard.press("Enter")
    driver.settle(page)
    click(page, "button", "Add or fill a condition")
    page.get_by_label("Condition", exact=True).fill("shift")
    page.get_by_label("Value for the 10 recordings listed").fill("night")
    click(page, "button", "Apply")
    expect(verdict(page)).to_contain_text("Zeta leads in “night”")

    page.keyboard.press("Escape")
    click(page, "button", "Undo my edits")
    click(page, "button", "Remove them")
    expect(verdict(page)).to_contain_text("Acme leads in “clean”. Zeta leads in “noisy”. A typical")
    expect(verdict(page)).not_to_contain_text("too small")


def test_every_view_shows_hostile_names_as_text(page):
    vendors = ["<img src=x onerror=alert(1)>", "a.b[0] $5 and $6 **x**", "constructor"]
    rows = [",".join(["id", "reference", *vendors, "n.o[i]se ![](x)"])]
    for row in range(12):
        cells = [heard(row % 3 + number) for number in range(3)]
        rows.append(",".join([f"<u>r.{row}</u>", heard(0), *cells, ["<i>$x$</i>", "toString"][row % 2]]))
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    driver.upload(page, ("calls.csv", "\n".join(rows)))
    for title in ("Conditions", "Compare"):
        driver.open_page(page, title)
        for tab in page.get_by_role("tab").all()[::-1]:
            tab.click()
            driver.settle(page)
            assert page.get_by_test_id("stMain").locator("img, u, .katex").count() == 0
    assert list(ranking(page)) == vendors
    expect(verdict(page)).to_contain_text(vendors[1])
    assert faults == []
