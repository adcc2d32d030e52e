"""From a name on a board to a profile, and from a finished game to its link."""

import httpx
from playwright.sync_api import expect

from app.games.store import result_of
from tests.browser.axe import serious_faults
from tests.browser.driver import PHONE
from tests.browser.pages import MARKUP, button, figure, link, names, on_one_database, region, visit, win_daily
from tests.browser.print_size import faults_of_size
from tests.callers import Guest, ok, unique_name
from tests.samples import winnable_deal
from tests.servers import wait_for

pytestmark = on_one_database


def test_a_board_says_how_it_was_won_and_leads_to_a_challenge(server, new_page, monkeypatch):
    server.fresh_day()
    star, reader = Guest(server, unique_name()), Guest(server, unique_name())
    times = {star.id: 61_290, reader.id: 61_700}  # which a running clock cannot be made to give

    def timed(stored, contest_id):
        return result_of(stored, contest_id)._replace(elapsed_ms=times[stored.row.player_id])

    with monkeypatch.context() as patch:
        patch.setattr("app.games.store.result_of", timed)
        win_daily(star)
        win_daily(reader, "draw", "undo")
    page = visit(new_page, reader, "/daily?rules=draw3&by=time", size=PHONE)
    board = region(page, "Leaderboard")
    expect(board.locator("td.ordered")).to_have_text(["1:01.2", "1:01.7"])
    expect(board.locator("td.undos")).to_have_text(["0", "1"], use_inner_text=True)
    button(board, "No undo").click()
    expect(board.locator("td.ordered")).to_have_text(["1:01"])

    link(board, star.name).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text(star.name)
    expect(region(page, "Ranked results")).to_contain_text("Rank 1 of 2")
    page.evaluate("document.documentElement.dataset.textSize = 'largest'")
    won, score = (region(page, "Ranked results").locator(part).bounding_box() for part in (".badge", "td.ordered"))
    assert won["x"] + won["width"] <= score["x"] and won["y"] < score["y"] + score["height"]
    expect(figure(page, "They were ahead")).to_have_text("1")
    expect(region(page, "Totals")).to_be_hidden()
    button(page, "Challenge").click()
    button(page, "Send the challenge").click()
    page.wait_for_url("**/match?id=*")

    own = visit(new_page, star, f"/player?id={star.id}")
    own.get_by_role("switch").click()
    expect(figure(own, "Daily streak")).to_have_text("1")
    expect(button(own, "Report")).to_be_hidden()
    link(own, "See the match").click()
    own.wait_for_url(page.url)


def test_a_game_is_shared_watched_played_and_withdrawn(server, new_page):
    player, (deck, line) = Guest(server, f"{MARKUP} 2"), winnable_deal()
    game = player.resign(player.play(player.deal(deck=deck), *line[:30]))
    own = visit(new_page, player, f"/review?game={game['id']}")
    button(own, "Share the replay").click()
    address = own.get_by_label("Link to this game").input_value()
    wait_for(lambda: player.get(f"/games/{game['id']}/review").status_code == 200, 30)
    head = httpx.get(address).text
    assert 'og:image" content="http' in head and 'content="noindex' in head and "onerror" not in head

    page = new_page(server, size=PHONE)
    page.goto(address)
    expect(figure(page, "Accuracy")).to_be_visible()
    expect(names(page.get_by_role("main"))).to_have_text([player.name])
    expect(page.get_by_role("button", name="Try again")).to_have_count(0)
    assert (serious_faults(page), faults_of_size(page), page.context.cookies()) == ([], [], [])
    link(page, "Play this deal").click()
    page.locator("[data-card]").first.wait_for()
    [dealt] = wait_for(lambda: page.request.get("/api/v1/games").json().get("items"))
    assert dealt["tableau"] == ok(player.get(f"/games/{game['id']}/replay"))["frames"][0]["tableau"]

    own.goto("/record")
    button(region(own, "Shared games"), "Withdraw the link").click()
    expect(region(own, "Shared games")).to_contain_text("The link is withdrawn.")
    page.goto(address)
    expect(page.get_by_role("main")).to_contain_text("It may have been withdrawn.")
