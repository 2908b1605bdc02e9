"""Real Chromium, for the tests of pages."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"width": 360, "height": 740}


@contextmanager
def chromium():
    """Only one can be open at a time, so a fixture that holds it has module scope."""
    found = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if found is None:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


@contextmanager
def watched_page(browser, own="file:", **options):
    """A page that must log no error, and ask for nothing but addresses that start with `own`."""
    with browser.new_context(**options) as context:
        page, problems = context.new_page(), []
        page.set_default_timeout(15_000)
        page.on("console", lambda message: problems.extend([message.text] * (message.type == "error")))
        page.on("pageerror", problems.append)
        page.on("request", lambda request: problems.extend([request.url] * (not request.url.startswith(own))))
        yield page
    assert not problems


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
