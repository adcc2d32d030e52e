import re
from datetime import UTC, datetime
from hashlib import sha256

from playwright.sync_api import expect

from app.clock import DAY, HOUR, MINUTE, SECOND, midnight
from tests.browser.driver import Table
from tests.browser.pages import (
    button,
    come_back,
    downloaded,
    figure,
    give_up_daily,
    link,
    names,
    on_one_database,
    region,
    submit,
    visit,
    win_daily,
)
from tests.callers import Guest, ok, winning_line

pytestmark = on_one_database

NOTE_RANKS = """() => {
    window.seen = [];
    const texts = (selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent);
    const note = () => seen.push([texts(".rank"), texts(".own-place")[0]]);
    new MutationObserver(note).observe(document.body, {childList: true, subtree: true});
}"""


def seconds_shown(page):
    hours, minutes, seconds = map(int, page.get_by_role("timer").inner_text().split(":"))
    return 3600 * hours + 60 * minutes + seconds


def test_a_newcomer_plays_the_daily_and_finds_their_name_on_the_board(server, new_page):
    day = server.fresh_day()
    page = new_page(server)
    page.goto("/daily")
    expect(region(page, "Leaderboard")).to_contain_text("Nobody has finished yet")
    expect(page.get_by_text("The clock starts when you begin, and never pauses.")).to_be_visible()
    assert page.context.cookies() == []

    link(page, "Play Draw 3").click()
    button(page, "Begin").click()
    table = Table(page)
    table.expect_status("playing")
    game = table.game()
    page.goto("/daily")
    expect(link(region(page, "Draw 3"), "Continue")).to_have_attribute("href", f"/play?game={game['id']}")

    table.api("POST", f"/games/{game['id']}/resign")
    table.set_hidden(False)
    expect(region(page, "Draw 3")).to_contain_text("You got 0 cards onto the foundations.")
    result = region(page, "Your result")
    submit(result, "Save", name="two\u200bwords")
    expect(result).to_contain_text("control or invisible character")
    submit(result, "Save", name="acehigh")
    expect(page.locator("tr.mine")).to_contain_text("acehigh guest you")

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(result, "Share").click()
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == table.api("GET", f"/dailies/{day}/draw3/share")["text"]


def test_the_board_has_three_orders_and_bots_rank_apart(server, new_page):
    server.fresh_day()
    careful, quick, bot = Guest(server, "careful"), Guest(server, "quick"), Guest(server).register()
    ok(bot.post("/accounts/me/bot"))
    win_daily(careful, taking_ms=5 * MINUTE)
    win_daily(quick, "draw", "undo", taking_ms=MINUTE)
    give_up_daily(bot)
    page = visit(new_page, quick, "/daily?by=moves")
    board = region(page, "Leaderboard")
    expect(names(board)).to_have_text(["careful", "quick"])
    expect(page.get_by_role("img", name="Minutes to win")).to_have_accessible_name(
        re.compile("1 to 2 minutes: 1, with you;.* 5 to 6 minutes: 1")
    )

    button(board, "Time").click()
    expect(names(board)).to_have_text(["quick", "careful"])
    expect(region(page, "Your result")).to_contain_text("No. 1 of 2 players")
    assert [row.split(",")[1] for row in downloaded(page, link(board, "Download as CSV")).splitlines()] == [
        "name",
        "quick",
        "careful",
    ]
    button(board, "See how programs did").click()
    page.reload()
    expect(names(board)).to_have_text([bot.name])
    expect(region(page, "Your result")).to_be_hidden()


def test_a_long_board_is_paged_and_live_and_keeps_my_row_in_view(server, new_page):
    server.fresh_day()
    players = [Guest(server) for _ in range(30)]
    for number, player in enumerate(players):
        give_up_daily(player, taking_ms=number * 10 * SECOND)
    page = visit(new_page, players[28], "/daily")
    board, result = region(page, "Leaderboard"), region(page, "Your result")
    expect(names(board)).to_have_text([player.name for player in players[:25] + players[26:]])
    expect(result).to_contain_text("No. 29 of 30 players")
    expect(result).to_contain_text("Ahead of 3% of the others")
    expect(board.get_by_text("Live")).to_be_visible()

    result.get_by_label("Your name on the board").fill("half typ")
    win_daily(Guest(server, "latecomer"))
    expect(names(board).first).to_have_text("latecomer")
    expect(result).to_contain_text("No. 30 of 31 players")
    expect(result.get_by_label("Your name on the board")).to_have_value("half typ")
    expect(result.get_by_label("Your name on the board")).to_be_focused()

    button(board, "Next page").click()
    expect(names(board)).to_have_text([player.name for player in players[24:]])
    expect(board).to_contain_text("Page 2 of 2")
    button(board, "Previous page").click()
    expect(names(board).first).to_have_text("latecomer")


def test_an_old_tab_offers_the_new_daily_and_after_the_close_shows_the_seed_and_the_games(server, new_page):
    day = server.fresh_day()
    winner = Guest(server, "redqueen")
    won = win_daily(winner)
    page = visit(new_page, winner, "/daily")
    table, proof = Table(page), page.locator(".fair-deal")
    page.get_by_text("Check that the deal is fair").click()
    commitment = proof.locator("code").inner_text()
    expect(figure(region(page, "Your result"), "Moves")).to_have_text(str(won["version"]))
    expect(link(page, "Watch the game of redqueen")).to_have_count(0)

    server.set_time(midnight(day) + DAY - 2 * SECOND)
    table.set_hidden(False)
    expect(page.get_by_text("A new daily is open.")).to_be_visible()
    expect(link(page, "Play today's daily")).to_have_attribute("href", "/daily")
    expect(region(page, "Draw 1")).to_contain_text("Too late to begin.")

    server.set_time(midnight(day) + DAY + HOUR)
    table.set_hidden(False)
    seed = proof.locator(".labelled-code", has=page.get_by_text("Seed", exact=True)).locator("code").text_content()
    assert sha256(f"{day}:draw3:{seed}".encode()).hexdigest() == commitment
    assert "draw" in downloaded(page, link(page, "Download the game of redqueen"))
    link(page, "Watch the game of redqueen").click()
    expect(page.get_by_role("main")).to_contain_text(f"{won['version']} moves")

    page.goto("/daily")
    earlier = region(page, "Archive").get_by_role("link").nth(1)
    expect(earlier).to_contain_text("Won")
    earlier.click()
    button(region(page, "Draw 3"), "Play unranked").click()
    table.expect_status("playing")
    assert (table.game()["contest"], table.game()["seed"]) == (None, seed)


def test_the_farthest_time_zones_with_wrong_device_clocks_count_down_to_one_instant(server, new_page):
    day = server.fresh_day()
    for zone, wrong_year in [("Etc/GMT+12", 1999), ("Pacific/Kiritimati", 2099)]:
        page = new_page(server, timezone_id=zone)
        page.clock.set_system_time(datetime(wrong_year, 6, 1, tzinfo=UTC))
        most_left = (midnight(day) + DAY - server.now()) / SECOND
        page.goto("/daily")
        expect(page.get_by_text(re.compile(f"{day:%A},? {day.day} {day:%B %Y}"))).to_be_visible()
        expect(link(page, "Play Draw 3")).to_be_visible()
        shown = seconds_shown(page)
        least_left = (midnight(day) + DAY - server.now()) / SECOND
        # The server tells its time in whole seconds, and the page rounds up.
        assert least_left <= shown <= most_left + 2


def test_a_burst_of_finishers_never_shows_an_old_rank_among_new_rows(server, new_page):
    server.fresh_day()
    player = Guest(server, "acehigh")
    rivals = [(rival, rival.begin_daily()) for rival in (Guest(server) for _ in range(30))]
    give_up_daily(player, taking_ms=HOUR)
    page = visit(new_page, player, "/daily")
    expect(page.get_by_text("Live")).to_be_visible()
    page.evaluate(NOTE_RANKS)
    line = winning_line(server, rivals[0][1])
    for rival, game in rivals:
        rival.play(game, *line)
    expect(region(page, "Your result")).to_contain_text("No. 31 of 31 players", timeout=5000)
    for ranks, place in page.evaluate("seen"):
        assert len(set(ranks)) == len(ranks)
        assert re.match(r"No. (\d+) of \1 players", place) if len(ranks) > 1 else place is None


def test_the_text_to_share_has_the_rank_of_the_board_on_show(server, new_page):
    server.fresh_day()
    careful, quick = Guest(server), Guest(server)
    win_daily(careful, taking_ms=5 * MINUTE)
    win_daily(quick, "draw", "undo", taking_ms=MINUTE)
    page = visit(new_page, quick, "/daily?by=moves")
    for order, place in [("Moves", "2 of 2"), ("Time", "1 of 2")]:
        button(page, order).click()
        expect(region(page, "Your result")).to_contain_text(place)
        button(page, "Share").click()
        expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(re.compile(place))
        page.keyboard.press("Escape")


def test_a_daily_begun_before_midnight_can_be_found_until_it_closes(server, new_page):
    day = server.fresh_day()
    player = Guest(server)
    server.set_time(midnight(day) + DAY - 2 * MINUTE)
    game = player.begin_daily()
    server.advance(10 * MINUTE)
    page = visit(new_page, player, "/daily", timezone_id="Asia/Tokyo")
    expect(link(page, "Continue that daily")).to_have_attribute("href", f"/play?game={game['id']}")
    expect(page.get_by_text(re.compile("still counts, until .* 10:00"))).to_be_visible()
    server.advance(HOUR)
    come_back(page)
    expect(link(page, "Continue that daily")).to_be_hidden()


def test_play_unranked_makes_one_game_and_goes_back_to_it(server, new_page):
    day = server.fresh_day()
    player = Guest(server)
    ok(player.get("/dailies/today/draw3"))
    server.advance(2 * DAY)
    page = visit(new_page, player, f"/daily?date={day}")
    table = Table(page)
    button(page, "Play unranked").dblclick(delay=40)
    table.expect_version(0)
    player.play(table.game(), "draw")
    page.goto(f"/daily?date={day}")
    button(page, "Play unranked").click()
    table.expect_version(1)
    assert len(table.games()) == 1


def test_a_signed_out_player_is_not_told_that_their_attempt_is_waiting(server, new_page):
    server.fresh_day()
    player = Guest(server)
    give_up_daily(player)
    page = visit(new_page, player, "/daily")
    expect(region(page, "Your result")).to_be_visible()
    ok(player.delete("/sessions/current"), 204)
    come_back(page)
    expect(page.get_by_text("You were signed out.")).to_be_visible()
    expect(region(page, "Draw 3")).to_contain_text("Sign in to see how you stand.")
    expect(region(page, "Your result")).to_be_hidden()
