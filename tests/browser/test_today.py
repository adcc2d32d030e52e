"""The daily habit: today at a glance, the result, the player's own day, the difficulty, and a phone in one hand."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from app.clock import DAY, HOUR, midnight
from app.games.starter_seeds import starter_seeds
from tests.browser.axe import serious_faults
from tests.browser.decks import SHORT_DECK, SHORT_WIN, tallest_pile
from tests.browser.driver import PHONE, PHONE_SIDEWAYS, TOUCH
from tests.browser.pages import hold_cookie, link, match_of, on_one_database, region, win_daily
from tests.callers import Guest, ok, secret_deal, study_daily, winning_line
from tests.servers import wait_for

TALL_PHONE = {"width": 390, "height": 760}


def today_of(table):
    return table.page.get_by_role("navigation", name="Today")


def win_at_the_table(table, game, line):
    """All but the last move are made behind the page's back."""
    table.api("POST", f"/games/{game['id']}/moves", moves=line[:-1])
    table.open(game=game["id"]).play(line[-1])
    return table.dialog("You won!")


def test_a_newcomer_gets_draw_1_one_line_of_welcome_and_short_menus(new_table, shared_server):
    table = new_table(size=TALL_PHONE, **TOUCH).open()
    page, before = table.page, table.pile_point("t1")
    assert table.game()["rules"]["preset"] == "draw1"
    expect(today_of(table).get_by_role("link")).to_have_text(
        ["Today's dailies", "Draw 1", "Draw 3", re.compile(r"Arena\s\d+ min")], use_inner_text=True
    )
    assert table.pile_point("t1") == before
    expect(link(page, "Learn to play")).to_have_attribute("href", "/guide")
    assert serious_faults(page) == []
    table.play("draw")
    expect(link(page, "Learn to play")).to_be_hidden()

    table.button("Site menu").click()
    entries = page.get_by_role("navigation", name="Site").get_by_role("link")
    expect(entries).to_have_text(["Play", "Daily", "Matches", "Puzzles", "Lessons", "Profile"])
    table.button("More").click()
    expect(page.locator("#menu").get_by_role("button")).to_have_count(8)
    expect(table.button("Open a game record")).to_be_in_viewport()

    table.button("New game").click()
    expect(table.button("Seed")).to_be_hidden()
    expect(page.locator(".preset:visible strong")).to_have_text(["Draw 1", "Draw 3", "Vegas, draw 3"])
    table.button("Fiendish").click()
    table.button("Play Draw 1").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Fiendish")
    assert secret_deal(shared_server, table.game())[1] in starter_seeds("draw1", "fiendish")
    expect(link(page, "Learn to play")).to_be_hidden()
    table.reload()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Fiendish")
    table.button("More").click()
    table.button("Lessons").click()
    expect(link(page, "Play the position").first).to_be_visible()


def test_someone_who_played_while_draw_3_was_the_default_keeps_it(new_table):
    table = new_table()
    table.page.add_init_script("""localStorage["klondike.links"] ??= '[["own", "gone"]]'""")
    assert table.open().game()["rules"]["preset"] == "draw3"
    expect(today_of(table)).to_contain_text("Today's dailies")


@on_one_database
def test_a_regular_in_los_angeles_sees_their_day_and_a_result_worth_sharing(server, new_table):
    day = server.fresh_day(4)
    player = Guest(server)
    win_daily(player)
    server.set_time(midnight(day) + DAY + 12 * HOUR)
    Guest(server).begin_daily()
    server.set_time(midnight(day) + 2 * DAY + 3 * HOUR)  # 7 or 8 in the evening of the day after the win
    match_of(player, pace="own_time", name="Family cup")
    table = new_table(server=server, size=TALL_PHONE, timezone_id="America/Los_Angeles")
    page = table.page
    hold_cookie(page, player)
    table.open()
    expect(link(today_of(table), "1-day streak")).to_be_visible()
    expect(link(today_of(table), "Family cup: 1 deal is waiting for you.")).to_be_visible()
    assert ok(player.get("/players/me"))["time_zone"] == "America/Los_Angeles"

    link(today_of(table), "Draw 1: today's daily is waiting for you.").click()
    table.button("Begin").click()
    table.expect_status("playing")
    game, date = table.game(), day + timedelta(days=2)
    result = win_at_the_table(table, game, winning_line(server, game))
    expect(result).to_contain_text("You are the first to finish this daily.")
    expect(result).to_contain_text("Your daily streak is 2 days, your longest yet.")
    expect(result.get_by_text("Personal best")).to_have_count(2)
    expect(result.get_by_label("Your name")).to_be_visible()
    expect(link(result, "Play today's Draw 3 daily")).to_have_attribute("href", "/play?daily=draw3")
    study_daily(server, date, "draw1")
    daily = ok(player.get(f"/dailies/{date}/draw1"))
    expect(result).to_contain_text("The house's best player " + ("won" if daily["house"]["won"] else "lost"))
    expect(result).to_contain_text(f"{table.game()['version'] - daily['par']['moves']} moves over par")
    expect(link(result, "Watch")).to_have_count(0)
    assert serious_faults(page) == []
    table.button("Share").click()
    expect(page.get_by_role("textbox", name="Your result")).to_have_value(
        ok(player.get("/dailies/today/draw1/share"))["text"]
    )

    table.reload()
    expect(link(today_of(table), "Draw 1: you won today's daily.")).to_be_visible()
    with page.expect_response("**/sessions/current"):
        table.button("Result").click()
    expect(result).to_contain_text("Your daily streak")
    expect(result.get_by_label("Your name")).to_have_count(0)

    page.goto("/record")
    cell, own_day = region(page, "Dailies").locator("[aria-current=date]"), day + timedelta(days=1)
    expect(cell).to_have_attribute("href", f"/daily?date={date}")
    assert f"Draw 1 won (played on {own_day.day} {own_day:%B %Y})" in cell.get_attribute("aria-label")
    page.goto("/daily?rules=draw1")
    expect(region(page, "Your result")).to_contain_text("Yours is the only result so far.")
    expect(page.get_by_text(daily["commitment"])).to_be_hidden()

    server.advance(DAY)
    page.goto(f"/daily?date={date}")
    link(region(page, "Draw 1"), "Watch").first.click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"Won{daily['par']['moves']} moves")


def test_a_casual_win_shows_the_best_to_beat_and_shares_its_deal(new_table):
    table = new_table(size=TALL_PHONE).open_after(SHORT_WIN, deck=SHORT_DECK)
    best = table.game()
    game = table.api("POST", "/games", deck=SHORT_DECK)
    result = win_at_the_table(table, game, ["draw", "undo", *SHORT_WIN])
    expect(result).to_contain_text("Your best: 0:0")
    table.button("Share").click()
    address = table.page.get_by_role("textbox", name="Your result").input_value().splitlines()[-1]
    friend = new_table()
    friend.page.goto(address)
    friend.expect_status("playing")
    assert friend.api("POST", f"/games/{friend.game()['id']}/resign")["deck"] == best["deck"]


def test_a_retry_after_a_faster_win_is_not_called_a_personal_best(new_table):
    table = new_table().open_after(SHORT_WIN, deck=SHORT_DECK)
    retry = table.api("POST", f"/games/{table.game()['id']}/retry")
    result = win_at_the_table(table, retry, SHORT_WIN)
    expect(result).to_contain_text("Your best: 0:0")
    expect(result.get_by_text("Personal best")).to_have_count(0)


def test_a_long_announcement_leaves_begin_on_the_screen(new_page, start_app):
    page = new_page(start_app(KLONDIKE_ANNOUNCEMENT="The library closes early on Friday. " * 8), size=PHONE)
    page.goto("/play?daily=draw1")
    for size in (PHONE, PHONE_SIDEWAYS):
        page.set_viewport_size(size)
        expect(page.get_by_role("button", name="Begin")).to_be_in_viewport(ratio=1)


def test_the_stock_stays_under_the_thumb_clear_of_notices_and_the_tallest_pile(new_table):
    deal, moves = tallest_pile()
    table = new_table({"sound": True}, size=TALL_PHONE, **TOUCH).open_after(moves, **deal)
    page, stock = table.page, table.pile_point("stock")
    assert stock[0] > 0.75 * TALL_PHONE["width"] and stock[1] > 0.8 * TALL_PHONE["height"]
    table.button("Hint").click()
    bubble = page.locator(".bubble")
    expect(table.button("Play it")).to_be_visible()
    box = bubble.bounding_box()
    assert box["y"] + box["height"] <= page.locator("[data-pile=stock]").bounding_box()["y"]
    assert table.pile_point("stock") == stock
    page.touchscreen.tap(*stock)
    table.expect_version(len(moves) + 1)
    table.play("undo", "AS-f")
    table.expect_agreement(len(moves) + 3)

    page.keyboard.press("o")
    page.get_by_role("switch", name="Left-handed").check()
    wait_for(lambda: table.pile_point("stock")[0] < 0.25 * TALL_PHONE["width"])
    page.get_by_role("switch", name="Stock at the bottom").uncheck()
    wait_for(lambda: table.pile_point("stock")[1] < 0.3 * TALL_PHONE["height"])
