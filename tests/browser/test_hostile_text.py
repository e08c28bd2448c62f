"""Markup in words, file names, vendor names and conditions stays text, on every page and tab."""

import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.browser import driver

VENDORS = ["<img src=evil onerror=pwned=1>", "**b** $x^2$ [l](evil) :smile:", "=SUM(A1) a.b[0] ![i](evil)"]
RECORDINGS = [f"{name} {n}" for n in range(3) for name in ("<svg onload=pwned=1>", "![i](evil) $a$")]
WORDS = "<img/src=evil/onerror=pwned=1> ![i](evil) $x^2$ www.evil.example =1+1 {{x}} Dr. <b>Evil</b> paid $5 not 50"
RENDERED = "img[src*=evil], a[href*=evil], .katex, svg[onload], [data-testid=stMarkdownContainer] img"


@pytest.fixture
def archive(tmp_path):
    conditions = pd.DataFrame(
        {"a.b[0] <img src=evil> $c$": VENDORS * 2, "datum['x']": ["constructor", '"'] * 3}, RECORDINGS
    )
    with zipfile.ZipFile(tmp_path / "$a$ ![i](evil).zip", "w") as files:
        files.writestr("conditions.csv", conditions.to_csv(index_label="id"))
        for n, recording in enumerate(RECORDINGS):
            files.writestr(f"reference/{recording}.txt", f"call {n} {WORDS}")
            for lost, vendor in enumerate(VENDORS, 1):
                files.writestr(f"{vendor}/{recording}.txt", f"call {n} [x](evil) {' '.join(WORDS.split()[lost:-1])} 15")
        files.writestr(f"{VENDORS[0]}/![stray](evil).json", '{"error": {"message": "![i](evil) $x$"}}')
    return tmp_path / "$a$ ![i](evil).zip"


def assert_only_text(page):
    assert page.locator(RENDERED).count() == 0
    assert page.evaluate("window.pwned") is None
    assert "😄" not in page.locator("body").inner_text()


@pytest.mark.parametrize("preset", ["standard", "none"])
def test_every_page_and_tab(page, archive, preset):
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    driver.upload(page, archive)
    driver.open_page(page, "Rules")
    page.get_by_role("radio", name=preset).click()
    driver.settle(page)

    for title in ["Upload", "Rules", "Conditions", "Errors", "Inspect", "Report", "Compare"]:
        driver.open_page(page, title)
        assert_only_text(page)
        for tab in page.get_by_role("tablist").first.get_by_role("tab").all()[::-1]:
            tab.click()
            driver.settle(page)
            assert_only_text(page)
    for vendor in VENDORS:
        expect(page.locator(".ranking")).to_contain_text(vendor)
    assert problems == []
