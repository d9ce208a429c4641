"""Chromium for the report's tests. It opens files only, and a page that logs anything or asks for more fails."""

import shutil
from pathlib import Path

import pytest

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"]


@pytest.fixture(scope="module")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    with api.sync_playwright() as playwright:
        found = shutil.which("chromium") or shutil.which("chromium-browser") or playwright.chromium.executable_path
        if not Path(found).is_file():
            pytest.skip("no browser to drive the report: install Chromium, or run `playwright install chromium`")
        browser = playwright.chromium.launch(executable_path=found, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def open_report(chromium):
    contexts, complaints = [], []

    def open_file(path, *, width=1280, scheme="light", script=True):
        context = chromium.new_context(
            viewport={"width": width, "height": 900}, color_scheme=scheme, java_script_enabled=script, offline=True
        )
        contexts.append(context)
        page, address = context.new_page(), path.resolve().as_uri()
        page.set_default_timeout(20_000)
        page.on("console", lambda message: complaints.append(f"console: {message.text}"))
        page.on("pageerror", lambda error: complaints.append(f"error: {error}"))
        page.on("dialog", lambda dialog: (complaints.append(f"alert: {dialog.message}"), dialog.dismiss()))
        page.on("request", lambda request: request.url == address or complaints.append(f"request: {request.url}"))
        page.goto(address)
        return page

    yield open_file
    for context in contexts:
        context.close()
    assert complaints == []
