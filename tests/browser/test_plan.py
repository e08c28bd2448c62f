"""Adding files and correcting the plan, with real files and folders dragged onto the page."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import choose, drag, open_page, open_tab, press
from tests.formats.test_cases import as_one_evaluation
from tests.intake.samples import CASES, laid_out, save
from tests.intake.test_uploads import SETS, manifest

CALLS = {"google": "7.4%", "amazon": "14.8%", "acme": "22.2%"}


def wer(page):
    open_page(page, "Compare")
    figures = {name: cells["WER"].split()[0] for name, cells in driver.ranking(page).items()}
    open_page(page, "Upload")
    return figures


def shows(page, text):
    expect(page.get_by_text(text).first).to_be_visible()


def is_ticked(page):
    return "check_circle" in page.locator(".st-key-summary h2").inner_text()


def reload(page):
    page.reload()
    shows(page, "Add more")
    driver.settle(page)


def test_corrections_replace_what_they_correct_and_undo_survives_a_reload(page):
    drag(page, CASES / "calls.zip")
    assert is_ticked(page)
    drag(page, CASES / "fix" / "call2.txt")
    shows(page, "Whose is this file?")
    press(page, "google")
    shows(page, "google: 1 transcript changed")
    assert wer(page) == CALLS | {"google": "6.2%"}
    reload(page)
    page.get_by_role("button", name="Undo").dblclick()
    driver.settle(page)
    assert wer(page) == CALLS
    for path, change in {
        "fixdir/google": "google: 1 transcript changed",
        "fixref/reference": "The reference: 1 transcript changed",
        "meta2/metadata.csv": "The condition “noise” changed for 4 recordings",
        "calls (1).zip": "Your last upload: calls (1)/",
    }.items():
        drag(page, CASES / path)
        shows(page, change)
        shows(page, "3 vendors on 6 recordings")
        assert is_ticked(page)


def test_a_newer_workbook_replaces_the_older(page):
    drag(page, CASES / "analyst.xlsx")
    drag(page, CASES / "analyst v2.xlsx")
    shows(page, "3 vendors on 8 recordings")
    shows(page, "Left out: analyst.xlsx. Replaced by a newer set.")


def test_loose_files_of_the_same_names_leave_the_references_alone(page):
    drag(page, *(CASES / "lv" / "refs").iterdir(), *(CASES / "lv" / "json").iterdir())
    assert not is_ticked(page)
    press(page, "That is right")
    assert is_ticked(page)
    drag(page, *(CASES / "lv" / "vendor_txt").iterdir())
    reload(page)
    page.get_by_label("Or a new vendor called").fill("acme")
    page.keyboard.press("Enter")
    driver.settle(page)
    assert wer(page) == {"Whisper JSON": "7.4%", "acme": "22.2%"}


@pytest.mark.parametrize("name", ["latency.xlsx", "observ.xlsx", "line.xlsx", "footer2.xlsx"])
def test_an_analysts_workbook(page, name):
    drag(page, CASES / name)
    shows(page, "3 vendors on 8 recordings")
    assert list(wer(page).values()) == ["7.5%", "22.4%", "25.2%"]


def test_a_total_is_left_out_in_view_and_so_can_any_row_be(page):
    drag(page, CASES / "total.xlsx")
    shows(page, "1 row left out, “Average WER”")
    assert not is_ticked(page)  # Amazon lacks a transcript
    open_tab(page, "Columns and rows")
    choose(page, "Rows to leave out", "call_03")
    shows(page, "3 vendors on 7 recordings")
    assert is_ticked(page)


@pytest.mark.parametrize("folder", ["loose", "loose_unmatched"])
def test_word_files_among_others_are_asked_about(page, folder):
    drag(page, CASES / folder)
    page.get_by_role("button", name="Word document").dblclick()
    shows(page, "3 vendors on 6 recordings")
    drag(page, CASES / "later")
    shows(page, "Added the vendor deepgram.")
    assert (len(figures := wer(page)), figures["Plain text"]) == (4, "22.2%")


def test_a_file_is_paired_by_hand(page, tmp_path):
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    files["Monday.txt"] = files.pop("acme/call2.txt")
    drag(page, save(tmp_path / "calls", files))
    shows(page, "Monday.txt is left out")
    choose(page, "Is from", "acme")
    choose(page, "And is of the recording", "call2")
    press(page, "Pair them")
    shows(page, "Every vendor has every recording")
    assert is_ticked(page)


def test_renaming_a_vendor_as_another_asks(page):
    drag(page, CASES / "calls.zip")
    page.get_by_label("Name of acme").fill("google")
    page.keyboard.press("Enter")
    shows(page, "Two vendors have one name")
    press(page, "Keep them apart")
    assert wer(page) == CALLS


def test_the_clicked_row_is_the_file_that_is_removed(page):
    drag(page, CASES / "calls.zip")
    open_tab(page, "Files as read")
    expect(page.get_by_role("button", name="Remove file")).to_have_count(0)
    driver.click_cell(page, 100, 2)
    driver.settle(page)
    page.get_by_role("button", name="Remove file").dblclick()
    shows(page, "Removed calls/acme/call3.txt.")
    shows(page, "acme is missing 1 of 6 recordings")
    assert not is_ticked(page)
    reload(page)
    press(page, "Undo")
    assert is_ticked(page)


def test_a_recording_called_license_and_test_sets_in_a_zip(page, tmp_path):
    files = laid_out("reference/{}.txt", acme="acme/{}.txt")
    drag(page, save(tmp_path / "calls", {path.replace("call1", "license"): text for path, text in files.items()}))
    shows(page, "1 vendor on 3 recordings")
    press(page, "New evaluation")
    save(tmp_path, {f"runs/{s}/{name}.json": manifest(s, name) for s in ("ckpt1", "ckpt2") for name in SETS})
    drag(page, shutil.make_archive(tmp_path / "runs", "zip", tmp_path, "runs"))
    shows(page, "2 vendors on 18 recordings")
    shows(page, "Conditions: “dataset”")


def test_pasted_codes_are_words(page):
    press(page, "Paste text")
    page.get_by_label("Reference: what was really said").fill("B12 is low\nA1c is high")
    page.get_by_label("Transcript 1").fill("B12 is low\nA1c is hi")
    page.get_by_role("dialog").get_by_role("button", name="Compare").click()
    shows(page, "Vendor 1 has a word error rate of 11.1%")  # the rules count "B12" as two words, and "A1c" as three


def test_own_files_after_an_example_start_a_new_evaluation(page):
    press(page, "Examples by task")
    press(page, "A support call")
    open_page(page, "Upload")
    drag(page, CASES / "calls.zip")
    shows(page, "Your files start a new evaluation")
    assert wer(page) == CALLS


@pytest.mark.parametrize(("name", "vendor"), [("title_block.zip", "acme"), ("smtxt.zip", "speechmatics")])
def test_titles_and_labels_are_not_scored(page, name, vendor):
    drag(page, CASES / name)
    assert wer(page)[vendor] == "0.0%"


def test_the_samples_of_every_kind_cost_a_vendor_nothing(page, tmp_path):
    count = as_one_evaluation(tmp_path / "calls")
    drag(page, tmp_path / "calls")
    shows(page, f"1 vendor on {count} recordings")
    assert wer(page) == {"acme": "0.0%"}
