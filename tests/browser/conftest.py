import os
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import driver

PIP = [sys.executable, "-m", "pip", "--quiet"]

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if driver.CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("no Chromium or Chrome is on the PATH")
    with sync_playwright() as playwright:
        yield driver.launch(playwright)


@pytest.fixture(scope="session")
def checkout_server(browser, tmp_path_factory):
    with driver.Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, driver.ROOT], check=True)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="session")
def installed(wheel, tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.run([*PIP, "install", "--no-deps", "--no-compile", "--target", folder, wheel], check=True)
    return folder


@pytest.fixture(scope="session")
def wheel_server(browser, installed, tmp_path_factory):
    """The installed `werlens`. Python logs where each module came from, since the checkout is importable too."""
    command, folder = [installed / "bin" / "werlens"], tmp_path_factory.mktemp("elsewhere")
    with driver.Server(folder, command, PYTHONPATH=str(installed), PYTHONVERBOSE="1") as running:
        yield running


@pytest.fixture
def server(request):
    """The checkout's, unless a test names another by indirect parametrization."""
    return request.getfixturevalue(getattr(request, "param", "checkout_server"))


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
    assert "Traceback (most recent call last)" not in log, log
    assert [url for url in requests if url.startswith("http") and not url.startswith(server.url)] == []


@pytest.fixture(scope="session")
def eval10_zip(eval10, tmp_path_factory):
    return driver.zipped(eval10, tmp_path_factory.mktemp("zip"))
