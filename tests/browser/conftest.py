"""Real Chromium, pointed at a real server."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from app.clock import SECOND
from tests.callers import PASSWORD, ok
from tests.needs import need

pytest.register_assert_rewrite("tests.browser.driver", "tests.browser.axe")

from tests.browser.driver import DESKTOP, Table  # noqa: E402
from tests.browser.regular import new_regular  # noqa: E402
from tests.browser.relay import Relay  # noqa: E402

_PATIENCE_MS = 20_000
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def _find_chromium(*preferred):
    found = filter(None, map(shutil.which, [*preferred, "chromium", "chromium-browser", "google-chrome"]))
    path = os.environ.get("KLONDIKE_TEST_CHROMIUM") or next(found, None)
    return need(path, "Chromium on the PATH or in KLONDIKE_TEST_CHROMIUM")


@pytest.fixture(scope="package")
def chromium():
    """Package scope, because Playwright holds the thread's event loop, which other tests need."""
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="package")
def browser(chromium):
    """The headless shell opens a page in half the time that the whole browser takes."""
    return chromium.launch(executable_path=_find_chromium("chromium-headless-shell"), args=_QUIET)


@pytest.fixture(scope="package")
def caching_browser(chromium):
    """The whole browser, with its back/forward cache on, as people have it."""
    cache_on = ["--disable-back-forward-cache"]
    return chromium.launch(executable_path=_find_chromium(), args=_QUIET, ignore_default_args=cache_on)


@pytest.fixture(scope="module")
def regular(server):
    """Deleted afterwards, so that the name is free again."""
    player, values = new_regular(server)
    yield player, values
    ok(player.request("DELETE", "/players/me", json={"password": PASSWORD}), 204)


@pytest.fixture
def countdown(monkeypatch):
    """For a server in this process. On a busy machine the usual one may be over before a page has shown it."""
    monkeypatch.setattr("app.matches.hosting.COUNTDOWN", longer := 30 * SECOND)
    return longer


@pytest.fixture
def network(shared_server):
    """Give it to `new_page` as the server. Then it can be cut."""
    relay = Relay(shared_server)
    yield relay
    relay.close()


@pytest.fixture
def new_page(browser, shared_server):
    """Opens a page for a new visitor. Keywords are Playwright's context options.

    The test fails if any page throws an error or breaks the Content-Security-Policy.
    """
    contexts, errors = [], []

    def open_page(server=shared_server, size=DESKTOP, browser=browser, **options):
        defaults = {"reduced_motion": "reduce", "service_workers": "block"}
        context = browser.new_context(base_url=server.url, viewport=size, **defaults | options)
        context.set_default_timeout(_PATIENCE_MS)
        context.on("weberror", lambda failure: errors.append(failure.error.stack))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def new_table(new_page):
    """As `new_page`, wrapped for playing, with the player's `settings` already chosen."""

    def open_table(settings=None, **options):
        return Table(new_page(**options), settings)

    return open_table
