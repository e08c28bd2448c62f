"""Three jobs from upload to report, on the checkout and on an installed wheel."""

import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import choose, click_cell, open_page, open_tab, press, ranking, verdict
from tests.intake.samples import workbook

on_both = pytest.mark.parametrize("server", ["checkout_server", "wheel_server"], indirect=True)

HEADER = ["№", "Язык", "Эталон", "Яндекс", "Mohir AI", "Длительность, с", "Комментарий"]
RUSSIAN = [1, "русский", "ваш баланс пять тысяч сум", "ваш баланс 5000 сум", "ваш баланс пять тысяч сом", "4,5", ""]
UZBEK = [1, "o‘zbek", "to‘lov qabul qilindi", "тўлов қабул қилинди", "to'lov qabul qilindi", "3,25", "шумно"]

DICTATIONS = [  # 30 words
    "Der Patient nimmt Ramipril seit März.",
    "Wir erhöhen Ramipril auf zehn Milligramm.",
    "Metformin wird morgens weiter gegeben.",
    "Unter Ramipril kein Husten, Füße unauffällig.",
    "Ramipril und Metformin werden gut vertragen, Kontrolle.",
]


def rates(page):
    return [(vendor, cells["WER"]) for vendor, cells in ranking(page).items()]


def assert_the_report_agrees(page, folder):
    """With Compare, which is open: the verdict, and each vendor's place and rate."""
    headline, shown = verdict(page).get_by_role("heading").inner_text(), rates(page)
    open_page(page, "Report")
    report = page.context.new_page()
    report.goto(driver.download(page, "Download the report", folder).as_uri())
    expect(report.locator("body")).to_contain_text(headline)
    rows = report.locator("table").first.locator("tbody tr").all()
    assert [tuple(row.locator("td").all_inner_texts()[:2]) for row in rows] == shown
    report.close()


@on_both
def test_english_vendors_from_the_eval10_zip(page, eval10_zip, tmp_path):
    driver.upload(page, eval10_zip)
    press(page, "See the ranking")
    expect(verdict(page).get_by_role("heading")).to_contain_text("rev-kaldi")
    expect(verdict(page)).to_contain_text("11 recordings")
    assert list(ranking(page))[::6] == ["rev-kaldi", "kaldi-librispeech"]
    assert_the_report_agrees(page, tmp_path)

    open_page(page, "Conditions")
    choose(page, "Group by", "sample_rate")
    expect(page.get_by_test_id("stVegaLiteChart").get_by_text("24000", exact=True)).to_be_visible()
    expect(verdict(page)).to_contain_text("3 of 4 groups are too small to trust")
    choose(page, "Group by", "audio_length")
    expect(page.get_by_test_id("stVegaLiteChart").get_by_text("under 3,300", exact=True)).to_be_visible()

    open_page(page, "Compare")
    open_tab(page, "Recordings")
    click_cell(page, 40, 0)
    expect(page).to_have_url(re.compile(r"/inspect\?.*recording=\d{7}"))
    page.get_by_role("button", name="Next error").click()
    expect(page.locator(".focus").locator(".substitution, .deletion, .insertion").first).to_be_visible()


@on_both
def test_a_russian_and_uzbek_call_centre_from_a_messy_workbook(page, tmp_path):
    book = workbook(Русский=[["Колл-центр, март"], [], HEADER, RUSSIAN, [], ["Итого"]], Uzbek=[HEADER, UZBEK])
    (tmp_path / "звонки.xlsx").write_bytes(book)
    driver.upload(page, tmp_path / "звонки.xlsx")
    expect(page.get_by_text("Яндекс and Mohir AI", exact=True)).to_be_visible()
    press(page, "See the ranking")
    expect(page.locator(".ranking")).to_be_visible()
    assert rates(page) == [("Яндекс", "0.0%"), ("Mohir AI", "12.5%")]  # digits and script are forgiven, "сом" is not
    assert_the_report_agrees(page, tmp_path)

    open_page(page, "Upload")
    open_tab(page, "Columns")
    choose(page, "Role of Mohir AI", "Leave out")
    expect(page.get_by_text("Mohir AI is missing 1 of")).to_be_visible()


@on_both
def test_german_dictation_with_a_list_of_drugs(page, tmp_path):
    files = {"Medikamente.txt": "Ramipril\nMetformin\n"}
    for number, said in enumerate(DICTATIONS):
        files[f"diktat{number}_referenz.txt"] = said
        files[f"diktat{number}_nuance.txt"] = said.replace("zehn Milligramm", "10 mg").replace("März", "Mai")
        files[f"diktat{number}_whisper.txt"] = said.replace("Ramipril", "Rami Brill") if number else said
    driver.upload(page, *files.items())
    press(page, "See the ranking")
    expect(page.locator(".ranking")).to_be_visible()
    assert rates(page) == [("nuance", "3.3%"), ("whisper", "20.0%")]
    assert_the_report_agrees(page, tmp_path)

    open_page(page, "Errors")
    open_tab(page, "Names and terms")
    expect(page.get_by_text("of your terms right. The lowest is whisper, with 50.0%")).to_be_visible()
    ramipril = page.get_by_test_id("stDataFrame").last.locator("tbody tr").first.locator("td")
    expect(ramipril).to_contain_text(["Ramipril", "4", "100", "25"])


def test_the_wheel_adds_no_top_level_app_or_pages(wheel):
    with zipfile.ZipFile(wheel) as archive:
        tops = {name.partition("/")[0] for name in archive.namelist() if ".dist-info/" not in name}
    assert tops == {"wer_core", "wer_lens"}


@pytest.mark.parametrize("server", ["wheel_server"], indirect=True)
def test_the_installed_copy_alone_opens_the_demo(page, server, installed):
    press(page, "Open the demo")
    expect(page.locator(".ranking")).to_be_visible()
    loaded = set(map(Path, re.findall(r"^# (?:code object from|.* matches) (.*\.py)$", server.log.read_text(), re.M)))
    assert {installed / "wer_core/pipeline.py", installed / "wer_lens/pages/compare/__init__.py"} <= loaded
    assert not [path for path in loaded for part in ("wer_core", "pages") if path.is_relative_to(driver.ROOT / part)]
