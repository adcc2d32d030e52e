"""What must hold on each of the pages around the table, for a newcomer and for a regular."""

from playwright.sync_api import expect

from app.clock import DAY
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE
from tests.browser.pages import (
    MARKUP,
    button,
    give_up_daily,
    group_of,
    hang,
    link,
    names,
    on_one_database,
    region,
    skip_ahead,
    visit,
    watch_console,
)
from tests.browser.print_size import faults_of_size
from tests.browser.regular import NEWCOMERS_PAGES, REGULARS_PAGES
from tests.callers import Guest

pytestmark = on_one_database

DEAD_ENDS = {
    "/daily?date=2001-01-01": "This server has no daily for that date.",
    "/daily?date=soon": "is not a date",
    "/groups?id=gone": "There is no such group.",
    "/match?id=gone": "There is no such match.",
}


def expect_no_fault(page, address):
    page.goto(address)
    page.get_by_role("heading", level=1).wait_for()
    page.emulate_media(color_scheme="light")
    assert serious_faults(page) == [], address
    page.emulate_media(color_scheme="dark")
    assert serious_faults(page, only="color-contrast") == [], address
    assert faults_of_size(page) == [], address


def test_a_regulars_pages_fit_a_phone_are_accessible_and_keep_markup_as_text(regular, new_page):
    player, values = regular
    page = visit(new_page, player, "about:blank", size=PHONE)
    errors = watch_console(page)
    for address in REGULARS_PAGES:
        expect_no_fault(page, address.format(**values))
        expect(names(page).get_by_text(MARKUP, exact=True).first).to_be_visible()
        expect(page.locator("main img")).to_have_count(0)
    assert errors == []


def test_a_newcomers_pages_fit_a_phone_are_accessible_and_make_no_guest(server, regular, new_page):
    _, values = regular
    page = new_page(server, size=PHONE)
    errors = watch_console(page)
    for address in NEWCOMERS_PAGES:
        expect_no_fault(page, address.format(**values))
    assert errors == []
    assert page.context.cookies() == []


def test_an_address_that_leads_nowhere_says_why(regular, new_page):
    player, _ = regular
    page = visit(new_page, player, "about:blank")
    for address, reason in DEAD_ENDS.items():
        page.goto(address)
        expect(page.get_by_role("main")).to_contain_text(reason)
        expect(page.get_by_role("main").get_by_role("link")).to_have_attribute("href", address.partition("?")[0])


def test_a_page_waits_for_the_server_and_a_board_that_fails_can_be_asked_for_again(regular, new_page):
    player, _ = regular
    page = visit(new_page, player, "about:blank")
    page.route("**/api/v1/**", lambda route: route.abort())
    page.goto("/standings?period=all")
    expect(page.get_by_role("heading", level=1)).to_have_text("Waiting for the server")
    page.unroute_all()
    standings = region(page, "Standings")
    expect(standings.get_by_role("table")).to_be_visible()

    page.route("**/api/v1/standings/**", lambda route: route.abort())  # coming back online would ask again unbidden
    button(standings, "Week").click()
    expect(standings).to_contain_text("The server cannot be reached.")
    expect(standings.get_by_role("table")).to_be_hidden()
    page.unroute_all()
    button(standings, "Try again").click()
    expect(standings.locator("tr.mine")).to_be_visible()


def test_a_failed_load_leaves_nothing_of_the_old_board(regular, new_page):
    player, _ = regular
    page = visit(new_page, player, "/standings?period=all")
    page.route("**/api/v1/standings/draw1/**", lambda route: route.abort())
    button(page, "Draw 1").click()
    expect(button(page, "Try again")).to_be_visible()
    for stale in (page.get_by_role("list", name="Leaders"), region(page, "Your standing"), page.get_by_text("CSV")):
        expect(stale).to_be_hidden()

    page.goto("/daily?date={closed}".format(**regular[1]))
    expect(region(page, "Your result")).to_be_visible()
    page.route("**/leaderboard?*", lambda route: route.abort())
    button(page, "Time").click()
    expect(button(page, "Try again")).to_be_visible()
    for stale in ("Your result", "How everyone did"):
        expect(region(page, stale)).to_be_hidden()
    page.unroute_all()
    button(page, "Try again").press("Enter")
    expect(region(page, "Your result")).to_be_visible()
    expect(region(page, "Leaderboard")).to_be_focused()


def test_a_hung_server_is_noticed_by_a_page_a_board_and_a_button(regular, new_page):
    player, _ = regular
    page = visit(new_page, player, "about:blank")
    page.clock.install()

    def expect_waiting(scope, action):
        release = hang(page, "**/api/v1/**")
        with page.expect_request("**/api/v1/**"):
            action()
        skip_ahead(page, 2)
        expect(scope).to_contain_text("Waiting for the server", timeout=5000)  # long before the request gives up
        return release

    expect_waiting(page.get_by_role("main"), lambda: page.goto("/standings?period=all"))()
    standings = region(page, "Standings")
    expect(standings.get_by_role("table")).to_be_visible()
    release = expect_waiting(standings, button(standings, "Draw 1").click)
    expect(standings.get_by_role("table")).to_be_hidden()
    release()
    expect(standings).not_to_contain_text("Waiting for the server", use_inner_text=True)

    page.goto("/account")
    region(page, "Your name").wait_for()
    expect_waiting(region(page, "Your name"), button(page, "Save").click)()
    expect(page.get_by_role("main")).to_contain_text("Your name is saved.")


def test_a_mistyped_address_gets_a_page_that_leads_on(server, new_page):
    page = new_page(server, size=PHONE)
    expect_no_fault(page, "/dayly/")
    expect(page.get_by_role("heading", level=1)).to_have_text("There is no page at this address")
    link(page, "Go to the daily").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("The daily deal")


def test_boards_open_on_the_rules_that_are_played(server, new_page):
    server.fresh_day()
    player, friend = Guest(server), Guest(server)
    give_up_daily(player, rules="draw1")
    group = group_of(player, friend)
    server.advance(DAY)
    page = visit(new_page, player, "about:blank")
    for address in ("/standings", "/daily", f"/groups?id={group['id']}"):
        page.goto(address)
        expect(button(page, "Draw 1")).to_have_attribute("aria-pressed", "true")
    page = visit(new_page, friend, f"/groups?id={group['id']}&view=standings&period=all")
    expect(names(region(page, "Standings"))).to_have_text([player.name])
