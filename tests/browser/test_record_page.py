import re

from playwright.sync_api import expect

from app.clock import MINUTE
from tests.browser.pages import button, figure, link, on_one_database, region, visit, win_daily
from tests.callers import Guest

pytestmark = on_one_database


def test_the_record_has_one_total_for_each_game_and_leads_to_replays(server, new_page):
    day = server.fresh_day()
    player = Guest(server)
    first = player.resign(player.play(player.deal(seed="1"), "draw"))
    for _ in range(9):
        player.resign(player.play(player.deal(rules="vegas-draw3"), "draw"))
    win_daily(player, taking_ms=4 * MINUTE)
    unfinished = player.play(player.deal(rules={"preset": "draw1", "undo": False}), "draw")
    player.resign(player.deal())  # with no move it is no game, in the totals or the history
    page = visit(new_page, player, "/record")

    totals = region(page, "Totals")
    for label, shown in {"Finished": "11", "Won": "1", "Win rate": "9%", "Daily streak": "1"}.items():
        expect(figure(totals, label)).to_have_text(shown)
    games = region(page, "By game")
    draw3 = games.locator("details", has_text=re.compile("^Draw 3"))
    expect(draw3.locator("summary")).to_contain_text("1 of 2 won50%")
    draw3.locator("summary").click()
    expect(figure(draw3, "Average time")).to_have_text(re.compile(r"4:\d\d"))
    button(games, "Chosen deal").click()
    expect(games.locator("summary")).to_have_text([re.compile("Draw 3.*0 of 1 won0%")])
    expect(region(page, "Puzzles").or_(region(page, "Rating"))).to_have_count(0)
    expect(page.locator(".celebration")).to_contain_text("A win without undo")
    expect(region(page, "Vegas balance").get_by_role("img")).to_have_accessible_name(re.compile("9 games.* 0 to −468"))

    calendar = region(page, "Dailies")
    expect(link(calendar, f"{day.day} {day:%B %Y}: Draw 1 not played, Draw 3 won")).to_be_visible()
    expect(calendar).to_contain_text(f"{day:%B %Y}: 1 day won.")
    button(calendar, "Earlier month").click()
    expect(calendar.locator(".winning")).to_have_count(0)

    with page.expect_response("**/celebrations"):
        page.reload()
    expect(region(page, "Trophies")).to_contain_text("A win at each game: 1 of")
    expect(page.locator(".celebration")).to_be_empty()

    history = region(page, "History")
    expect(link(history, "Continue")).to_have_attribute("href", f"/play?game={unfinished['id']}")
    expect(history.get_by_role("row").filter(has_text="Daily")).to_contain_text("Review after the close")
    button(history, "Next page").click()
    expect(link(history, "Review")).to_have_count(2)
    link(history, "Review").last.click()
    expect(page).to_have_url(f"{server.url}/review?game={first['id']}")
