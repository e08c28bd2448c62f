"""Ten visitors at once, wave after wave: each must see its own result, and the server's memory must level off."""

import os
import tempfile
import time
from pathlib import Path

import pandas as pd
from playwright.sync_api import expect, sync_playwright

import wer_core
from benchmarks import data
from benchmarks.harness import duration, memory, print_table
from tests.browser import driver

VISITORS, WAVES = 10, 12


def visit_together(browser, server, wave):
    pages, jobs = [driver.visitor(browser) for _ in range(VISITORS)], []
    for number, page in enumerate(pages):
        references, systems = data.generated(3000, systems=2, seed=wave * VISITORS + number)
        table = pd.DataFrame({"reference": references, **systems}).to_csv(index_label="id")
        jobs.append((page, table, wer_core.evaluate(references, systems).score("vendor1")))
        page.goto(server.url)
        driver.settle(page)

    start = time.perf_counter()
    for page, table, _ in jobs:
        file = {"name": "calls.csv", "mimeType": "text/csv", "buffer": table.encode()}
        page.locator("input[type=file]").first.set_input_files(file)
    for page in pages:
        page.get_by_role("button", name="See the ranking").click()
    for page, _, score in jobs:
        row = page.locator(".ranking tr", has_text="vendor1")
        for count in (score.substitutions, score.deletions, score.insertions):
            expect(row).to_contain_text(f"{count:,}", timeout=120_000)
    row = f"{(wave + 1) * VISITORS}", duration(time.perf_counter() - start), memory("VmRSS", server.process.pid)
    for page in pages:
        page.context.close()
    time.sleep(3)
    return row


def main():
    os.environ["STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL"] = "1"  # in place of two minutes between waves
    with (
        tempfile.TemporaryDirectory() as folder,
        driver.Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = driver.launch(playwright)
        rows = (visit_together(browser, server, wave) for wave in range(WAVES))
        print_table(["Evaluations so far", "Until all ten rankings", "Server's memory"], rows)


if __name__ == "__main__":
    main()
