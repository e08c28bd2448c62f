"""A real server and a real Chromium, for the browser tests and the page benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)


class Server:
    """`streamlit run` on a free loopback port, saving evaluations under `data`."""

    def __init__(self, data, command=(sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py")), **environment):
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.data, self.command, self.environment = Path(data), command, environment
        self.log = self.data / "server.log"
        self.data.mkdir(parents=True, exist_ok=True)

    def start(self):
        settings = {
            "WERLENS_DATA": str(self.data / "evaluations"),
            "STREAMLIT_SERVER_PORT": str(self.port),
            "STREAMLIT_SERVER_HEADLESS": "true",
        }
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, cwd=self.data, env=os.environ | settings | self.environment, stdout=log, stderr=log
            )
        for _ in range(600):
            try:
                urllib.request.urlopen(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                if self.process.poll() is not None:
                    break
                time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM)


def visitor(browser, width=1280, height=900, **options):
    """A page in a browser profile of its own."""
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    context.set_default_timeout(90_000)
    return context.new_page()


def settle(page):
    """Wait until the app has stopped running, and check that it did not crash."""
    for _ in range(2):  # a run may be followed at once by another
        page.wait_for_timeout(250)
        page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]')
    assert page.get_by_test_id("stException").count() == 0, "the page crashed: see the server's log"


def open_page(page, title):
    page.get_by_test_id("stTopNavLink").filter(has=page.get_by_text(title, exact=True), visible=True).first.click()
    settle(page)


def press(page, name, within=None):
    (within or page).get_by_role("button", name=name).first.click()
    settle(page)


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    settle(page)


def choose(page, label, option):
    page.get_by_role("combobox", name=label).click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(option)
    page.get_by_role("option", name=option).first.click()
    settle(page)


def click_cell(page, x, row, grid=0, **options):
    """A data grid is a canvas, with rows of 35 px."""
    table = page.get_by_test_id("stDataFrame").nth(grid)
    table.scroll_into_view_if_needed()
    table.hover(position={"x": x, "y": 35 * row + 52})
    table.click(position={"x": x, "y": 35 * row + 52}, delay=50, **options)


def ranking(page):
    """Each vendor's cells on Compare, by column title."""
    titles = page.locator(".ranking th").all_inner_texts()
    rows = [
        dict(zip(titles, row.locator("td").all_inner_texts(), strict=True))
        for row in page.locator(".ranking tbody tr").all()
    ]
    return dict(zip(page.locator(".ranking bdi").all_inner_texts(), rows, strict=True))


def verdict(page):
    return page.locator(".st-key-verdict")


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click(delay=80)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def upload(page, *files):
    """Drop paths, or (name, text) pairs, on the page's first uploader."""
    pairs = [
        (file.name, file.read_bytes()) if isinstance(file, Path) else (file[0], file[1].encode()) for file in files
    ]
    payload = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in pairs]
    page.locator("input[type=file]").first.set_input_files(payload)
    page.wait_for_timeout(500)
    settle(page)


def drag(page, *paths):
    """Drag real files or folders from the desktop onto the page's first drop zone."""
    zone = page.get_by_test_id("stFileUploaderDropzone").first
    zone.scroll_into_view_if_needed()
    box, data = zone.bounding_box(), {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    devtools = page.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": step, "x": box["x"] + 40, "y": box["y"] + 40, "data": data})
    page.wait_for_timeout(1000)
    settle(page)


def zipped(folder, into):
    return Path(shutil.make_archive(str(Path(into) / folder.name), "zip", folder.parent, folder.name))
