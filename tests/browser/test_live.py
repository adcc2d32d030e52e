"""Streams, and what stands in for them: in many tabs, hidden ones, the back/forward cache, and when refused."""

import pytest
from playwright.sync_api import expect

from app.clock import SECOND
from tests.browser.driver import Table
from tests.browser.pages import give_up_daily, link, lobby_of, names, region, visit
from tests.callers import Guest, ok
from tests.servers import wait_for


@pytest.fixture
def server(start_app):
    """It holds one stream, so a test can tell whether a page has it."""
    return start_app(KLONDIKE_MAX_STREAMS="1")


def has_a_stream_to_spare(player):
    with player.stream("GET", "/dailies/today/draw3/leaderboard/events") as reply:
        return reply.status_code == 200


def open_with_stream(page, address):
    with page.expect_response(lambda reply: "/events" in reply.url and reply.ok):
        page.goto(address)


def test_seven_race_tabs_all_stay_live_and_leave_the_site_its_connections(shared_server, new_page):
    host = Guest(shared_server, "acehigh")
    race_id = lobby_of(host)
    context = visit(new_page, host, "about:blank").context
    tabs = [context.new_page() for _ in range(7)]
    for tab in tabs:
        open_with_stream(tab, f"/match?id={race_id}")
    ok(Guest(shared_server, "deuce").post(f"/races/{race_id}/players"))
    for tab in tabs:
        expect(names(region(tab, "Racers"))).to_have_text(["acehigh", "deuce"])


def test_a_hidden_tab_holds_no_stream_and_its_racer_still_starts(server, new_page):
    host, racer = Guest(server), Guest(server)
    race_id = lobby_of(host, racer)
    page = visit(new_page, racer, "about:blank")
    open_with_stream(page, f"/match?id={race_id}")
    assert not has_a_stream_to_spare(host)
    Table(page).set_hidden(True)
    wait_for(lambda: has_a_stream_to_spare(host))
    ok(host.post(f"/races/{race_id}/start"))
    server.advance(3 * SECOND)
    Table(page).expect_status("playing")


def test_a_board_whose_stream_is_refused_stays_live_and_one_that_is_offline_says_not(server, new_page):
    player = Guest(server, "acehigh")
    with player.events("/dailies/today/draw3/leaderboard/events"):
        page = new_page(server)
        with page.expect_response(lambda reply: reply.status == 503):
            page.goto("/daily?rules=draw3")
        give_up_daily(player)
        expect(names(region(page, "Leaderboard"))).to_have_text(["acehigh"])
    expect(page.get_by_text("Live")).to_be_visible()
    page.context.set_offline(True)
    expect(page.get_by_text("Live")).to_be_hidden()
    expect(names(region(page, "Leaderboard"))).to_have_text(["acehigh"])


def test_a_page_in_the_back_forward_cache_holds_no_stream_and_comes_back_true(server, new_page, caching_browser):
    player = Guest(server)
    page = visit(new_page, player, "about:blank", browser=caching_browser)
    open_with_stream(page, "/daily")
    page.evaluate("addEventListener('pageshow', (event) => (sessionStorage.wasCached = event.persisted))")
    link(page, "Lessons").click()
    wait_for(lambda: has_a_stream_to_spare(player))
    give_up_daily(player)

    # Playwright loses track of a page that comes out of the cache, so the browser is asked directly.
    devtools = page.context.new_cdp_session(page)

    def evaluate(expression):
        return devtools.send("Runtime.evaluate", {"expression": expression})["result"].get("value")

    evaluate("setTimeout(() => history.back())")
    wait_for(lambda: evaluate("document.body.innerText.includes('You got 0 cards onto the foundations.')"))
    assert evaluate("sessionStorage.wasCached") == "true"


def test_a_racer_whose_stream_is_refused_still_starts(server, new_page):
    host, racer = Guest(server), Guest(server)
    race_id = lobby_of(host, racer)
    page = visit(new_page, racer, "about:blank")
    with host.events(f"/races/{race_id}/events"):
        with page.expect_response(lambda reply: reply.status == 503):
            page.goto(f"/match?id={race_id}")
        ok(host.post(f"/races/{race_id}/start"))
        server.advance(3 * SECOND)
        Table(page).expect_status("playing")
