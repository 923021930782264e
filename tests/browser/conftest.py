"""One real server and one Chromium for all browser tests."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.serving import served
from engine.core.paths import APP_ROOT
from engine.workspace.projects import Workspace
from tests.support.network import beyond_loopback, watching

PATIENCE_SECONDS = 90
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """One worker takes every browser test, since each server holds its own copy of the models."""
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CITEPROOF_REQUIRE_BROWSER") else pytest.skip
        stop("The browser tests need Chromium, and none is on PATH.")
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="package")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("server")


@pytest.fixture
def workspace(folder):
    """The server's own projects."""
    return Workspace(folder / "data")


@pytest.fixture(scope="package")
def server(browser, folder, real_models):
    """The app's address. It is started from a folder outside the checkout, once the models are here."""
    environment = os.environ | {"CITEPROOF_HOME": str(folder / "data"), "PYTHONPATH": str(APP_ROOT)}
    with served(watching(folder / "calls.log"), cwd=folder, env=environment) as address:
        yield address


class App:
    """A browser tab, with the steps that many tests share."""

    def __init__(self, page):
        self.page = page

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def go_to(self, title):
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).first.click()
        expect(self.page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        self.settle()

    def settle(self):
        """Wait for the page's script to end, so that nothing of the page before is left."""
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")

    def create_project(self, name):
        self.page.goto("/")
        self.press("New project")
        self.page.get_by_label("Project name").fill(name)
        self.press("Create")
        expect(self.page.get_by_text("No sources yet")).to_be_visible()

    def upload(self, files):
        payloads = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
        self.page.locator("input[type=file]:not([webkitdirectory])").set_input_files(payloads)

    def paste(self, noun, text):
        self.page.get_by_role("tab", name="Paste text").click()
        self.page.get_by_label(f"Text of the {noun}").fill(text)
        self.press(f"Add {noun}")

    def sentence(self, words):
        return self.page.locator(".cp-sentence", has_text=words)

    def reference(self, words):
        return self.page.locator(".st-key-card-references [data-testid=stHorizontalBlock]", has_text=words)

    def wait_for(self, locator):
        """Wait for the outcome of long work."""
        failure = self.page.locator(".st-key-job-status .cp-error")
        expect(locator.or_(failure).first).to_be_visible(timeout=900_000)
        assert not failure.count(), failure.all_inner_texts()


@pytest.fixture
def app(browser, server, folder):
    """A fresh tab. The test fails if the page throws an error, or it or the server reaches beyond loopback."""
    context = browser.new_context(base_url=server, viewport={"width": 1440, "height": 900})
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    page, faults = context.new_page(), []

    def note_if_foreign(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https", "ws", "wss") and address.hostname != "127.0.0.1":
            faults.append(request.url)

    context.on("request", note_if_foreign)
    page.on("websocket", note_if_foreign)
    page.on("pageerror", lambda error: faults.append(str(error)))
    yield App(page)
    context.close()
    assert not faults
    assert not beyond_loopback(folder / "calls.log")
