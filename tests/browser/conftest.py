"""A real Chromium against a real `upcard serve`, with its own worker."""

import os
from contextlib import ExitStack, closing, contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.hall import Hall
from tests.phones import Chromium, WebKit, webkit
from tests.programs import Upcard, find
from tests.servers import Redis
from tests.wifi import wifi_to

NEEDS_WEBKIT = [pytest.mark.needs("WebKitWebDriver"), pytest.mark.needs("Xvfb")]

expect.set_options(timeout=90_000)


@contextmanager
def serving(folder):
    """Where the tests run on PostgreSQL, the site also has a Redis, and its worker is a process apart."""
    with ExitStack() as started:
        if os.environ.get("DATABASE_URL"):
            started.enter_context((redis := Redis(folder)).started())
            site = Upcard(folder, REDIS_URL=redis.url)
            started.enter_context(site.started("worker"))
        else:
            site = Upcard(folder)
        yield started.enter_context(site.serving())


# Playwright's event loop keeps Django from the database for as long as it runs, so it lasts one module.
@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("site")) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find("chromium"), args=["--disable-quic"])
        opened = Hall(site, browser)
        yield opened
        browser.close()
    assert opened.script_errors == []


@pytest.fixture(autouse=True)
def _close_the_tests_devices(request):
    """A page left open would go on polling through the rest of the module."""
    if "hall" not in request.fixturenames:
        yield
        return
    browser = request.getfixturevalue("hall").browser
    shared = set(browser.contexts)
    yield
    for context in set(browser.contexts) - shared:
        context.close()


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    with webkit(tmp_path_factory.mktemp("webkit")) as started:
        yield started


@pytest.fixture(params=["chromium", pytest.param("webkit", marks=NEEDS_WEBKIT)])
def phone(request, hall):
    with wifi_to(hall.site.address) as wifi:
        in_webkit = request.param == "webkit"
        made = WebKit(request.getfixturevalue("driver"), wifi) if in_webkit else Chromium(hall, wifi)
        with closing(made):
            yield made
