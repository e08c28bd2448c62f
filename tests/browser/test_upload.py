import json
import re

from playwright.sync_api import expect

from tests.browser import driver
from tests.browser.driver import choose, open_tab, press
from tests.intake.samples import SAID, SUMMARY, VISIT, amazon, heard, laid_out, save

HOSTILE = "<img src=x> $5 and $6 *a* ![](u) :red[b] [c.d]"


def test_a_mix_of_vendors_files_with_a_broken_one_reaches_the_ranking(page):
    files = laid_out("{}_ref.txt", whisper="{}_whisper.json", captions="{}_captions.srt")
    files |= {f"amazon-{name}.wav.json": amazon(heard(name, "amazon")) for name in SAID}
    files["call2_whisper.json"] = files["call2_whisper.json"][:40]
    files["amazon-call3.wav.json"] = json.dumps({"error": {"message": "Quota exceeded"}})
    driver.upload(page, *files.items())
    expect(page.get_by_role("heading", name="3 vendors on 3 recordings")).to_be_visible()
    expect(page.get_by_text("call2_whisper.json cannot be read")).to_be_visible()
    expect(page.get_by_text("Quota exceeded")).to_be_visible()
    press(page, "See the ranking")
    expect(page.get_by_role("heading", name="Compare")).to_be_visible()
    expect(page.get_by_text("7.9%").first).to_be_visible()  # captions: 3 of 38 words


def test_a_dragged_folder_keeps_its_paths_and_survives_a_bad_file(page, tmp_path):
    folder = save(tmp_path / "calls", laid_out("reference/{}.txt", acme="acme/{}.txt") | {".DS_Store": "\0"})
    driver.drag(page, folder)
    expect(page.get_by_role("heading", name="1 vendor on 3 recordings")).to_be_visible()
    driver.upload(page, ("more.zip", "not a zip"))
    expect(page.get_by_text("more.zip: it is damaged")).to_be_visible()
    expect(page.get_by_role("heading", name="1 vendor on 3 recordings")).to_be_visible()


def test_a_chosen_folder_then_a_vendor_added_renamed_and_removed(page, tmp_path):
    folder = save(tmp_path / "calls", laid_out("reference/{}.txt", acme="acme/{}.txt"))
    page.locator("input[webkitdirectory]").set_input_files(folder)
    page.get_by_label("Vendor name (optional)", exact=True).fill("zeta")
    page.keyboard.press("Enter")
    driver.settle(page)
    driver.upload(page, *laid_out("", zeta="{}.json").items())
    expect(page.get_by_text("acme and zeta", exact=True)).to_be_visible()
    page.get_by_label("Name of zeta").fill(HOSTILE)
    page.keyboard.press("Enter")
    driver.settle(page)
    press(page, "Remove")
    page.reload()
    expect(page.get_by_role("heading", name="1 vendor on 3 recordings")).to_be_visible()
    expect(page.locator(".st-key-summary")).to_contain_text("$5 and $6 *a* ![](u)")
    assert page.get_by_test_id("stMain").locator("img, .katex").count() == 0


def test_the_user_settles_the_reference_and_a_near_match(page):
    files = laid_out("{}_anna.txt", acme="{}_acme.txt")
    files["call_2_acme.txt"] = files.pop("call2_acme.txt")
    driver.upload(page, *files.items())
    press(page, "anna")
    expect(page.get_by_text("1 transcript missing")).to_be_visible()
    press(page, "Pair")
    expect(page.get_by_text("Every vendor has every recording")).to_be_visible()


def test_lines_and_encoding_can_be_switched_and_a_replacement_undone(page, tmp_path):
    (tmp_path / "acme.txt").write_bytes("добрый день\nдо свидания".encode("cp1251"))
    driver.upload(page, ("reference.txt", "добрый вечер\nдо свидания"), tmp_path / "acme.txt")
    expect(page.get_by_role("heading", name="on 2 recordings")).to_be_visible()
    page.get_by_role("radio", name="One recording").click()
    driver.settle(page)
    expect(page.get_by_role("heading", name="on 1 recording")).to_be_visible()
    open_tab(page, "Files as read")
    choose(page, "File to look at", "acme.txt")
    expect(page.get_by_text("Plain text · Windows-1251 (Cyrillic) · 4 words")).to_be_visible()
    choose(page, "Encoding", "Windows-1252")
    expect(page.get_by_test_id("stCode")).to_contain_text("äîáðûé")
    driver.upload(page, ("acme.txt", "добрый вечер\nдо завтра"))
    expect(page.get_by_text("acme: 1 transcript changed")).to_be_visible()
    press(page, "Undo")
    expect(page.get_by_text("transcript changed")).to_have_count(0)
    expect(page.get_by_test_id("stCode")).to_contain_text("äîáðûé")


def test_pasted_text(page):
    press(page, "Paste text")
    page.get_by_label("Reference: what was really said").fill("one two three four")
    page.get_by_label("Transcript 1").fill("one two tree four")
    page.get_by_role("dialog").get_by_role("button", name="Compare").click()
    expect(page.get_by_text("Vendor 1 has a word error rate of 25.0%")).to_be_visible()


def test_a_summary_is_called_cut_short_only_once_it_is_kept_as_a_transcript(page):
    driver.upload(page, ("reference.txt", VISIT), ("acme.txt", SUMMARY))
    expect(page.get_by_text("looks rewritten")).to_be_visible()
    expect(page.get_by_text("cut short")).to_have_count(0)
    press(page, "Keep as transcripts")
    expect(page.get_by_text("cut short")).to_be_visible()
    expect(page.get_by_text("looks rewritten")).to_have_count(0)


def test_streamlit_keeps_no_copy_of_a_dropped_file(page, server):
    driver.upload(page, ("reference.txt", VISIT * 500), ("acme.txt", SUMMARY))
    expect(page.get_by_role("heading", name="1 vendor on 1 recording")).to_be_visible()
    metrics = page.request.get(f"{server.url}/_stcore/metrics").text()
    assert "cache_memory_bytes" in metrics
    assert sum(map(int, re.findall(r'"UploadedFileManager".* (\d+)', metrics))) < len(VISIT) * 500
