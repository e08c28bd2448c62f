import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import download
from wer_core import demo
from wer_core.store import Store

NOTES = "Other notes"


def opened(page, server, path="report?"):
    """Put the demo into the server's store, and follow its link."""
    saved = Store(server.data / "evaluations").create(demo.project())
    page.goto(f"{server.url}/{path}e={saved.id}")
    driver.settle(page)
    return saved.id


def note(page, text):
    page.get_by_label(NOTES).fill(text)
    page.get_by_label(NOTES).blur()
    driver.settle(page)


def test_an_upload_survives_a_refresh_on_another_page(page):
    driver.upload(page, ("calls.csv", "id,reference,acme\n1,one two three four,one two three\n"))
    driver.open_page(page, "Report")
    note(page, "Typed before the refresh")
    page.reload()
    expect(page.get_by_label(NOTES)).to_have_value("Typed before the refresh")
    expect(page.get_by_text("acme has a word error rate of 25.0%")).to_be_visible()


def test_the_link_names_a_page_and_a_recording_and_back_leaves_the_page(page, server):
    id = opened(page, server, "inspect?recording=clinic-05&")
    expect(page.get_by_text("swelling").first).to_be_visible()
    driver.open_page(page, "Report")
    assert page.url == f"{server.url}/report?e={id}"
    page.go_back()
    expect(page.get_by_text("swelling").first).to_be_visible()
    expect(page).to_have_url(re.compile(rf"/inspect\?(?=.*e={id})(?=.*recording=clinic-05)"))


def test_work_survives_a_killed_server(browser, tmp_path):
    page = driver.visitor(browser)
    with driver.Server(tmp_path) as server:
        opened(page, server)
        note(page, "Typed before the kill")
    with server:
        page.reload()
        expect(page.get_by_label(NOTES)).to_have_value("Typed before the kill")
        page.goto(server.url)
        page.get_by_role("button", name="Open", exact=True).click()
        page.wait_for_url("**e=*")
        driver.settle(page)
        driver.open_page(page, "Report")
        expect(page.get_by_label(NOTES)).to_have_value("Typed before the kill")
    page.context.close()


def test_two_visitors_see_only_their_own_work(page, browser, server):
    visitors = {"Mine alone": page, "Theirs alone": driver.visitor(browser)}
    for name, visitor in visitors.items():
        opened(visitor, server)
        visitor.get_by_label("Name of this evaluation").fill(name)
        visitor.keyboard.press("Enter")
        driver.settle(visitor)
    for name, visitor in visitors.items():
        visitor.goto(server.url)
        expect(visitor.get_by_text(name)).to_be_visible()
        expect(visitor.get_by_text(" alone")).to_have_count(1)
    visitors["Theirs alone"].context.close()


def test_two_tabs_never_overwrite_each_other(page, server):
    opened(page, server)
    other = page.context.new_page()
    other.goto(page.url)
    driver.settle(other)
    note(page, "First tab")
    note(other, "Second tab")
    expect(other.get_by_text("your change is saved as a copy")).to_be_visible()
    expect(other).not_to_have_url(page.url)
    copy = other.url.rpartition("=")[2]
    page.reload()
    expect(page.get_by_label(NOTES)).to_have_value("First tab")
    other.get_by_role("button", name="Open the original").click()
    expect(other.get_by_label(NOTES)).to_have_value("First tab")
    assert Store(server.data / "evaluations").load(copy).project.settings["notes"]["other"] == "Second tab"


def test_a_saved_file_gives_the_same_numbers_elsewhere(page, browser, server, tmp_path):
    id = opened(page, server)
    page.get_by_role("button", name="Lock the rules").click()
    driver.settle(page)
    saved = download(page, "Download the evaluation", tmp_path)
    on_page = json.loads(download(page, "JSON", tmp_path).read_text())
    report = download(page, "Download the report", tmp_path).read_text()

    assert f"werlens score {saved.name}<" in report
    command = [sys.executable, "-m", "wer_core", "score", saved, "--json"]
    systems = json.loads(subprocess.run(command, capture_output=True, check=True, cwd=driver.ROOT).stdout)["systems"]
    assert [{"system": name, **row} for name, row in systems.items()] == on_page

    colleague = driver.visitor(browser)
    colleague.goto(server.url)
    driver.upload(colleague, saved)
    driver.open_page(colleague, "Report")
    expect(colleague.get_by_text("The rules were locked")).to_be_visible()
    assert json.loads(download(colleague, "JSON", tmp_path).read_text()) == on_page
    assert id not in colleague.url
    colleague.context.close()


@pytest.mark.parametrize(("label", "has_text"), [("Download the report", True), ("Without transcript text", False)])
def test_the_report_has_the_note_that_the_click_ended(page, server, tmp_path, label, has_text):
    opened(page, server)
    page.get_by_label(NOTES).fill("Typed at the last moment")
    report = download(page, label, tmp_path).read_text()
    assert "Typed at the last moment" in report
    assert ("Sample alignments" in report) == has_text


def test_the_report_has_the_name_that_the_click_ended(page, server, tmp_path):
    opened(page, server)
    page.get_by_label("Name of this evaluation").fill("Spring tender")
    report = download(page, "Download the report", tmp_path)
    assert report.name == "spring-tender-report.html"
    assert "Spring tender" in report.read_text()


def test_a_deleted_evaluation_is_gone_from_the_disk_and_its_link(page, server):
    id = opened(page, server)
    link = page.url
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_text("Nothing to score yet")).to_be_visible()
    assert not list(server.data.rglob(f"{id}*"))
    page.goto(link)
    expect(page.get_by_text("This link leads to no evaluation")).to_be_visible()
