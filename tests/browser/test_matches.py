"""Matches in everyone's own time: a challenge, a family's week and an office league."""

from datetime import timedelta
from functools import partial

from playwright.sync_api import expect

from app.clock import DAY, HOUR, SECOND, midnight, rfc3339
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE, Table
from tests.browser.pages import (
    button,
    choose_rules,
    downloaded,
    expect_stage,
    group_of,
    in_dialog,
    link,
    lose_reply,
    match_of,
    names,
    on_one_database,
    page_of,
    region,
    submit,
    visit,
)
from tests.callers import Guest, ok, winning_line

pytestmark = on_one_database


def cells_of(scope, name):
    """All but the last, which has the button to report the player."""
    return scope.get_by_role("row").filter(has_text=name).locator("td:not(:last-child), th")


def finish(table, moves=None):
    """Give up the game on the table, or make the moves that a function gives for it, from outside the page."""
    table.expect_status("playing")
    game = table.game()
    action, body = ("moves", {"moves": moves(game)}) if moves else ("resign", {})
    table.api("POST", f"/games/{game['id']}/{action}", **body)
    table.set_hidden(False)


def test_a_finished_game_is_a_challenge_at_one_tap_and_a_friend_compares_and_watches(server, new_page):
    maker = Table(new_page(server)).open_after(["draw"], rules="draw1", seed="picnic")
    dealt = maker.shown()
    finish(maker)
    maker.button("Result").click()
    button(maker.page, "Challenge friends").dblclick()
    address = maker.page.get_by_label("Link to this challenge").input_value()
    in_dialog(maker.page, "Save", name="Grandad")
    expect(maker.page.get_by_text("Your name is saved.")).to_be_visible()
    maker.page.goto(f"/review?game={maker.game()['id']}")
    button(maker.page, "Challenge friends").click()
    expect(maker.page.get_by_label("Link to this challenge")).to_have_value(address)
    link(maker.page, "See the results").click()

    friend = Table(new_page(server, size=PHONE))
    friend.page.goto(address)
    results = region(friend.page, "Results")
    expect(results).to_contain_text("Chose this deal.")
    expect(link(results, "Watch the game of Grandad")).to_have_count(0)
    submit(friend.page, "Play this deal", playerName="Mia")
    friend.expect_status("playing")
    assert friend.shown()["t7"] == dealt["t7"]
    finish(friend, partial(winning_line, server))
    link(friend.page, "Compare results").click()
    for page in (friend.page, maker.page):
        expect(names(region(page, "Results"))).to_have_text(["Mia", "Grandad"])
    assert serious_faults(friend.page) == []
    link(maker.page, "Watch the game of Mia").click()
    expect(maker.page.get_by_role("heading", level=1)).to_contain_text("Won")
    expect(maker.page.get_by_text("Played by Mia.")).to_be_visible()


def test_a_family_plays_five_deals_under_house_rules_and_sees_a_table_deal_by_deal(server, new_page):
    host, cousin = new_page(server), new_page(server, size=PHONE, timezone_id="Asia/Tokyo")
    host.goto("/matches")
    host.get_by_role("link", name="Family and friends").click()
    choose_rules(host, "Draw 1", [("An empty pile takes", "Any card")])
    lose_reply(host, "**/api/v1/matches")
    submit(host, "Make the match", name="Christmas cup", playerName="Mum")
    expect(host.get_by_text("The server cannot be reached.")).to_be_visible()
    button(host, "Make the match").click()
    expect_stage(host, "5 deals are waiting for you")
    [match] = Table(host).api("GET", "/matches")["items"]
    assert {(deal["rules"]["draw"], deal["rules"]["spaces"]) for deal in match["deals"]} == {(1, "any")}

    cousin.goto("/join")
    submit(cousin, "Join", code="not it")
    expect(cousin.get_by_text("No match has that code.")).to_be_visible()
    submit(cousin, "Join", code=host.locator(".match-code").inner_text().lower())
    submit(cousin, "Join the match", playerName="Ken")
    for page, ending in ((cousin, partial(winning_line, server)), (host, None)):
        button(region(page, "Deals"), "Play deal 2").click()
        finish(Table(page), ending)
        page.goto(page_of(match["id"]))
    standings = region(cousin, "Standings")
    expect(cells_of(standings, "Ken")).to_have_text(["1", "Ken you", "100", "–", "100", "–", "–", "–"])
    expect(cells_of(standings, "Mum")).to_have_text(["2", "Mum", "50", "–", "50", "–", "–", "–"])
    assert "Ken" in downloaded(cousin, link(standings, "Download as CSV"))

    host.goto("/")
    expect(link(host, "Christmas cup: 4 deals are waiting for you.")).to_be_visible()
    server.advance(7 * DAY)
    expect_stage(cousin, "The match is over")
    expect(names(cousin.get_by_role("list", name="Podium"))).to_have_text(["Ken", "Mum"])


def test_a_groups_league_runs_on_the_organisers_weekdays(server, new_page):
    today = server.fresh_day()
    monday = today + timedelta(days=14 - today.weekday())
    organiser, colleague = Guest(server), Guest(server)
    group = f"/groups?id={group_of(organiser, colleague)['id']}"
    page = visit(new_page, organiser, group, size=PHONE, timezone_id="Asia/Tokyo")
    link(page, "Make a league").click()
    submit(page, "Make the league", name="Winter", first=str(monday), last=str(today))
    expect(page.get_by_role("alert").filter(has_text="The last day is before the first.")).to_be_visible()
    submit(page, "Make the league", last=str(monday + timedelta(days=7)), best="7")
    expect(page.get_by_text("The best 7 deals cannot count")).to_be_visible()
    assert serious_faults(page) == []
    submit(page, "Make the league", best="4")
    expect_stage(page, "The next deal opens")

    [league] = ok(organiser.get("/matches"))["items"]
    eves = [monday + timedelta(days=day - 1) for day in (0, 1, 2, 3, 4, 7)]
    assert [deal["opens_at"][:16] for deal in league["deals"]] == [f"{eve}T15:00" for eve in eves]
    assert league["best"] == 4
    page = visit(new_page, colleague, group)
    link(region(page, "Matches"), "Winter").click()
    expect(button(page, "Join the match")).to_be_visible()


def test_a_device_that_does_not_know_its_zone_makes_a_league_in_utc(server, new_page):
    today, organiser = server.fresh_day(), Guest(server)
    page = visit(new_page, organiser, "about:blank")
    page.add_init_script("""const { resolvedOptions } = Intl.DateTimeFormat.prototype;
        Intl.DateTimeFormat.prototype.resolvedOptions = function () {
            return { ...resolvedOptions.call(this), timeZone: "Etc/Unknown" };
        };""")
    page.goto("/matches?new=league")
    expect(page.get_by_label("Time zone")).to_have_value("UTC")
    monday = today + timedelta(days=7 - today.weekday())
    submit(page, "Make the league", first=str(monday), last=str(monday))
    expect_stage(page, "The next deal opens")
    [league] = ok(organiser.get("/matches"))["items"]
    assert league["deals"][0]["opens_at"][:16] == f"{monday}T00:00"


def test_days_that_do_not_count_stand_in_brackets_and_a_leaver_keeps_closed_points(server, new_page):
    host, rival = Guest(server, "Ann"), Guest(server, "Bob")
    path = match_of(host, rival, pace="own_time", deals=3, best=1)
    for number in (1, 2):
        host.resign(ok(host.post(f"{path}/deals/{number}/games"), 201))
    rival.win(ok(rival.post(f"{path}/deals/1/games"), 201))
    ok(host.post(f"{path}/deals/1/end"))
    page = visit(new_page, rival, page_of(path))
    standings = region(page, "Standings")
    expect(cells_of(standings, "Ann")).to_have_text(["1", "Ann", "100", "(50)", "100", "–"])
    expect(link(region(page, "Results"), "Watch the game of Ann")).to_be_visible()
    button(page, "Later deal").click()
    expect(region(page, "Results")).to_contain_text("Once this deal has closed")

    button(page, "Leave").click()
    in_dialog(page, "Leave")
    expect(button(page, "Join the match")).to_be_visible()
    expect(cells_of(standings, "Bob")).to_have_text(["1", "Bob you", "100", "100", "–", "–"])


def test_focus_scroll_and_half_typed_text_survive_a_live_update(server, new_page):
    host, rival = Guest(server, "Ann"), Guest(server, "Bob")
    path = match_of(host, pace="own_time", deals=12)
    host.resign(ok(host.post(f"{path}/deals/1/games"), 201))
    page = new_page(server, size=PHONE)
    page.goto(page_of(path))
    table, name = page.get_by_role("group", name="Points, deal by deal"), page.get_by_label("Your name")
    page.get_by_text("A fair deal").click()
    table.evaluate("(element) => (element.scrollLeft = 20)")
    name.fill("Grandm")
    name.press("ArrowLeft")

    ok(rival.post(f"{path}/players"))
    rival.win(ok(rival.post(f"{path}/deals/1/games"), 201))
    expect(names(table)).to_have_text(["Bob", "Ann"])
    page.keyboard.type("-")
    expect(name).to_have_value("Grand-m")
    assert table.evaluate("(element) => element.scrollLeft") == 20
    expect(page.get_by_text("A hash of its secret seed")).to_be_visible()


def test_a_pasted_link_joins_as_its_code_does(server, new_page):
    host = Guest(server)
    path = match_of(host, pace="own_time")
    address, code = server.url + page_of(path), ok(host.get(path))["code"]
    page = new_page(server)
    for pasted in (address, f"Can you beat my game? {address}.", f"cards.example/join?code={code}"):
        page.goto("/join")
        submit(page, "Join", code=pasted)
        expect(page).to_have_url(address)
    page.goto("/join")
    submit(page, "Join", code=f"{server.url}/daily")
    expect(page.get_by_text("No match has that code.")).to_be_visible()


def test_a_deal_that_is_about_to_close_begins_only_after_a_warning(server, new_page):
    host = Guest(server)
    path = match_of(host, pace="own_time", closes_at=rfc3339(server.now() + HOUR))
    server.advance(HOUR - 100 * SECOND)
    page = visit(new_page, host, page_of(path))
    for answer in ("Cancel", "Begin anyway"):
        button(page, "Play this deal").click()
        expect(page.get_by_role("dialog")).to_contain_text("It closes within 2 minutes.")
        assert ok(host.get(path))["deals"][0]["game_id"] is None
        in_dialog(page, answer)
    Table(page).expect_status("playing")


def test_someone_who_was_removed_and_comes_back_is_not_told_that_their_result_is_in(server, new_page):
    host, pest = Guest(server), Guest(server)
    path = match_of(host, pest, pace="own_time")
    pest.resign(ok(pest.post(f"{path}/deals/1/games"), 201))
    page = visit(new_page, pest, page_of(path))
    expect_stage(page, "Your result is in")
    ok(host.delete(f"{path}/players/{pest.id}"))
    expect_stage(page, "The host removed you from this match")
    submit(page, "Join the match", playerName="Back again")
    expect_stage(page, "You have had your attempt")
    expect_stage(page, "Your result does not count.")
    expect(names(region(page, "Players")).first).to_have_text("Back again")


def test_a_long_league_shows_seven_dated_columns_and_keeps_all_its_deals_as_it_goes_on(server, new_page):
    first = server.fresh_day()
    host, rival = Guest(server, "Ann"), Guest(server, "Bob")
    days = [first + timedelta(days=day) for day in range(1, 41)]
    opens = [midnight(day) - 9 * HOUR for day in days]  # midnight in Tokyo
    deals = [{"opens_at": rfc3339(at), "closes_at": rfc3339(at + DAY)} for at in opens]
    path = match_of(host, rival, pace="own_time", deals=deals)
    server.set_time(opens[14] + HOUR)
    page = visit(new_page, host, page_of(path), timezone_id="Europe/Paris")
    standings = region(page, "Standings")
    titles = [f"{number} {day.day} {day:%b}" for number, day in enumerate(days, 1)]
    columns = standings.locator("th:has(small)")
    expect(columns).to_have_text(titles[8:15])
    button(standings, "Earlier deals").click()
    expect(columns).to_have_text(titles[1:8])
    page.get_by_label("Go to a deal").select_option(index=1)
    expect(region(page, "Results")).to_contain_text("Nobody played this deal")

    rival.resign(ok(rival.post(f"{path}/deals/15/games"), 201))
    expect(cells_of(standings, "Bob").nth(2)).to_have_text("100")
    expect(columns).to_have_text(titles[1:8])
    expect(region(page, "Deals").locator("details li")).to_have_count(len(deals))
