"""The dashboard in Chromium, with Eval-10, beside the usual script and an empty Streamlit app."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import data
from benchmarks.harness import duration, print_table, seconds
from benchmarks.peer import usual_script
from tests.browser import driver

EMPTY_APP = """
import streamlit as st
pages = [st.Page(lambda name=name: st.title(name), title=name, url_path=name) for name in ("One", "Two")]
st.navigation(pages, position="top").run()
"""

# Timed inside the page, from the click until `watched` reads differently and that is painted.
TIMER = """async (target, [watched, toEnd]) => {
  const find = (selector) => [document, ...[...document.querySelectorAll('.stBidiComponent *')].map(e => e.shadowRoot)]
    .map(root => root?.querySelector(selector)).find(Boolean);
  const read = () => find(watched)?.textContent;
  const isRunning = () => find('[data-testid=stApp]').dataset.testScriptState !== 'notRunning';
  const frame = () => new Promise(requestAnimationFrame);
  const before = read(), start = performance.now();
  target.click();
  while ([before, undefined].includes(read()) || (toEnd && isRunning())) await frame();
  await frame();
  return (performance.now() - start) / 1000;
}"""


def click(page, target, watched, to_end=True):
    taken = target.evaluate(TIMER, [watched, to_end])
    driver.settle(page)
    return taken


def change_page(page, title):
    return click(page, page.get_by_test_id("stTopNavLink").filter(has_text=title, visible=True).first, "h1")


def empty_page_change(browser, folder):
    (folder / "empty.py").write_text(EMPTY_APP)
    command = [sys.executable, "-m", "streamlit", "run", folder / "empty.py"]
    command += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    with driver.Server(folder / "empty", command) as server:
        page = driver.visitor(browser)
        page.goto(server.url)
        driver.settle(page)
        taken = median(change_page(page, title) for title in ["Two", "One"] * 5)
        page.context.close()
        return taken


def drop(page, archive):
    page.locator("input[type=file]").first.set_input_files(archive)
    page.get_by_role("button", name="See the ranking").click()
    page.wait_for_function("document.querySelector('.ranking')")


def change_filter(page):
    page.get_by_role("button", name="Filter").click()
    page.get_by_role("combobox", name="Keep only").click()
    options = page.get_by_role("option").filter(has_not_text="Select all")
    taken = median(click(page, options.first, ".ranking", to_end=False) for _ in range(2))
    page.keyboard.press("Escape")
    page.get_by_role("heading", name="Compare").click()
    page.get_by_role("button", name="Clear filters").click()
    driver.settle(page)
    return taken


def measure(browser, folder):
    inputs, archive = data.eval10(), driver.zipped(data.eval10_folder(), folder)
    script, empty = seconds(lambda: usual_script(*inputs)), empty_page_change(browser, folder)

    def against_script(name, taken, target):
        return name, duration(taken), "usual script", duration(script), f"{taken / script:.2f}", target

    def against_empty(name, taken):
        return name, duration(taken), "empty app", duration(empty), f"{taken / empty:.1f}", 3

    with driver.Server(folder / "dashboard") as server:
        page = driver.visitor(browser)
        page.goto(server.url)
        driver.settle(page)
        yield against_script("From dropping Eval-10 to the ranking", seconds(lambda: drop(page, archive)), 0.33)
        driver.settle(page)
        yield against_empty("Changing a filter", change_filter(page))

        titles = ["Conditions", "Errors", "Inspect", "Report", "Upload", "Rules", "Compare"]
        visits = [[change_page(page, title) for title in titles] for _ in range(4)]
        for title, (first, *later) in zip(titles, zip(*visits, strict=True), strict=True):
            yield against_empty(f"Opening {title} (the first time: {duration(first)})", median(later))

        driver.open_page(page, "Inspect")
        for name, target, watched in (
            ("The next recording", page.locator(".st-key-turn_right button").first, ".passage"),
            ("The next part of a recording", page.get_by_role("button", name="Later"), ".passage"),
            ("The next error", page.get_by_role("button", name="Next error"), ".status"),
        ):
            yield against_empty(name, median(click(page, target, watched) for _ in range(5)))

        driver.open_page(page, "Rules")
        switches = [page.get_by_role("switch", name=rule) for rule in ("Fillers", "Compounds", "Contractions")]
        taken = median(click(page, switch, ".st-key-live_ranking table") for switch in switches)
        yield against_script("Switching a rule, until the new ranking", taken, 0.2)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        rows = measure(driver.launch(playwright), Path(folder))
        print_table(["Work", "WER Lens", "Peer", "Peer's time", "Ratio", "Target, at most"], rows)


if __name__ == "__main__":
    main()
