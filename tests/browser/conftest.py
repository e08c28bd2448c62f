import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import driver

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if driver.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium or Chrome is on the PATH")
    with sync_playwright() as playwright:
        yield driver.launch(playwright)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with driver.Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def page(browser, server):
    """A new visitor on the first screen. The test fails if the server logs a crash or the page calls another site."""
    logged = len(server.log.read_text())
    page = driver.visitor(browser)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)
    driver.settle(page)
    yield page
    page.context.close()
    log = server.log.read_text()[logged:]
    assert "Traceback" not in log, log
    assert [url for url in requests if url.startswith("http") and not url.startswith(server.url)] == []


@pytest.fixture(scope="session")
def eval10_zip(eval10, tmp_path_factory):
    return driver.zipped(eval10, tmp_path_factory.mktemp("zip"))
