"""The daily at the table: its clock rule, midnight, time zones and device clocks."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from app.clock import DAY, MINUTE, midnight
from tests.callers import winning_line
from tests.servers import Server


@pytest.fixture(scope="module")
def clocked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("daily-table")
    server = Server(folder, f"sqlite:///{folder / 'klondike.db'}").start()
    yield server
    server.stop()


def begin(table):
    table.page.goto("/play?daily=draw3")
    table.button("Begin").click()
    table.expect_status("playing")
    return table.game()


def test_the_clock_rule_comes_first_and_a_ranked_game_has_no_pause_or_help(new_table, clocked):
    clocked.fresh_day()
    table = new_table(server=clocked)
    table.page.goto("/play?daily=draw3")
    expect(table.page.get_by_role("main")).to_contain_text(re.compile("one attempt.*clock never pauses"))
    assert table.page.locator("[data-card]").count() == 0
    assert table.api("GET", "/dailies/today/draw3")["game_id"] is None

    begin(table)
    posted = []
    table.page.on("request", lambda request: request.method == "POST" and posted.append(request.url.split("/")[-1]))
    table.set_hidden(True)
    table.page.keyboard.press("h")
    table.expect_notice("wait until this deal has closed")
    table.page.keyboard.press("r")
    table.expect_notice("try again once your ranked attempt is over")
    table.play("draw")
    table.expect_version(1)
    assert posted == ["moves"]
    table.open(daily="draw3").expect_agreement(1)


def test_a_win_after_midnight_counts_for_the_first_day_and_the_old_tab_offers_the_new_daily(new_table, clocked):
    day = clocked.fresh_day()
    clocked.set_time(midnight(day) + DAY - MINUTE)
    table = new_table(server=clocked)
    game = begin(table)
    *moves, last = winning_line(clocked, game)
    table.api("POST", f"/games/{game['id']}/moves", moves=moves)
    table.reload()
    clocked.advance(2 * MINUTE)
    table.play(last)

    result = table.page.get_by_role("dialog", name="You won!")
    expect(result).to_contain_text("You are the first to finish this daily.")
    expect(result.get_by_role("link", name="Leaderboard")).to_have_attribute("href", f"/daily?date={day}&rules=draw3")
    result.get_by_label("Your name").fill("<i>Ada</i>")
    table.button("Save").click()
    expect(result).to_contain_text("You are on the board as <i>Ada</i>.")
    assert table.api("GET", f"/dailies/{day}/draw3/leaderboard")["me"]["player"]["name"] == "<i>Ada</i>"

    table.page.keyboard.press("Escape")
    table.expect_notice("A new daily deal is open.")
    table.page.get_by_role("link", name="Play it").click()
    table.button("Begin").click()
    table.expect_status("playing")
    assert table.game()["contest"] == f"{day + timedelta(days=1)}/draw3"


def test_every_time_zone_and_a_wrong_device_clock_get_one_deal_and_one_countdown(new_table, clocked):
    day = clocked.fresh_day()
    deals = []
    for zone, days_wrong in [("Etc/GMT+12", 0), ("Pacific/Kiritimati", 0), ("Europe/London", 400)]:
        table = new_table(server=clocked, timezone_id=zone)
        table.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=days_wrong))
        table.page.goto("/play?daily=draw3")
        expect(table.page.get_by_role("main")).to_contain_text(re.compile(f"{day.day} {day:%B %Y}.*next deal in 11:5"))
        table.button("Begin").click()
        table.expect_status("playing")
        deals.append((table.game()["contest"], table.shown()))
    assert deals == [(f"{day}/draw3", deals[0][1])] * 3

    table.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=800))
    table.play("draw")
    table.expect_version(1)
    expect(table.page.locator("#time")).to_have_text(re.compile(r"^0:\d\d$"))
    expect(table.page.locator(".notices")).to_have_text("")


def test_a_ranked_game_can_be_watched_once_the_day_has_closed(new_table, clocked):
    day = clocked.fresh_day()
    table = new_table(server=clocked)
    game = begin(table)
    table.play("draw")
    table.expect_version(1)
    player = table.api("GET", "/players/me")
    watcher = new_table(server=clocked).page
    watcher.goto(f"/review?daily={game['contest']}&player={player['id']}")
    expect(watcher.get_by_role("main")).to_contain_text("its cards stay secret until it closes")
    assert watcher.locator("[data-card]").count() == 0

    clocked.set_time(midnight(day) + DAY + 61 * MINUTE)
    table.play("draw")
    table.expect_status("expired")
    watcher.reload()
    expect(watcher.get_by_role("main")).to_contain_text(f"Played by {player['name']}.")
    expect(watcher.locator("[data-card]")).to_have_count(7)


def test_a_lost_daily_is_tried_again_at_once_and_a_win_keeps_the_streak(new_table, clocked):
    day = clocked.fresh_day()
    table = new_table(server=clocked)
    page, attempt = table.page, begin(table)
    table.api("POST", f"/games/{attempt['id']}/resign")
    table.reload()
    table.button("Result").click()
    result = page.get_by_role("dialog")
    expect(result).to_contain_text("The review opens at the close")
    expect(result.locator(".primary, .gold")).to_have_text("Try again")
    # The dialog grows as its highlights arrive. Held by its foot, it keeps the button under the mouse.
    result.evaluate("(dialog) => (dialog.style.marginBottom = '0')")
    result.locator(".primary").dblclick(delay=40)
    table.expect_status("playing")
    assert len(table.games()) == 2
    table.play("draw")
    table.expect_version(1)
    page.keyboard.press("r")
    table.button("Start again").click()
    table.expect_version(0)
    assert [game["status"] for game in table.games()] == ["playing", "resigned", "resigned"]
    *moves, last = winning_line(clocked, attempt)
    table.api("POST", f"/games/{table.game()['id']}/moves", moves=moves)
    table.reload()
    table.play(last)
    for words in ("A further try won this daily", "Your daily streak is 1 day.", f"{day:%B %Y}: 1 day won."):
        expect(result).to_contain_text(words)

    clocked.advance(DAY)
    page.goto(f"/daily?date={day}")
    expect(page.get_by_role("link", name="Draw 3 won at a further try")).to_be_visible()
    notice = page.locator(".notice", has_text="Your review is ready")
    expect(notice.get_by_role("link")).to_have_attribute("href", f"/review?game={attempt['id']}")
    page.goto("/play?daily=draw3")
    expect(page.get_by_text("Your review is ready")).to_be_visible()
    table.button("Begin").click()
    table.expect_status("playing")
    expect(page.get_by_text("Your review is ready")).to_be_hidden()
