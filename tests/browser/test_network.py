"""Slow, lossy and absent networks, and two tabs on one game. tests/js holds the queue's finer cases and its model."""

import json

from playwright.sync_api import expect

from tests.browser.decks import SHORT_DECK, arranged, moves_until_finish
from tests.browser.pages import lose_reply
from tests.servers import wait_for

DEAL = arranged("7H 8S 8C AD KS 2C 9D", "AS 6C 2S")
MOVES = "/games/*/moves"
RECONNECTING = "Your moves are safe"


def test_a_refused_move_with_two_more_queued_leaves_the_page_equal_to_the_server(new_table):
    table = new_table().open(**DEAL)
    held = table.hold_next(MOVES)
    table.play("7H-t2", "AD-f", "draw")
    held().continue_(post_data={"moves": ["7H-t5"], "version": 0})
    table.expect_notice("cannot go on the King of spades")
    table.expect_notice("Your last moves were not saved.")
    table.expect_agreement(0)
    expect(table.page.locator(".card")).to_have_count(52)
    table.play("draw")
    table.expect_agreement(1)


def test_a_reload_after_a_lost_reply_sends_only_the_moves_that_the_server_lacks(new_table):
    table = new_table().open(**DEAL)
    held = table.hold_next(MOVES)
    table.play("draw", "draw", "7H-t2")
    assert held().fetch().ok
    table.reload()
    table.expect_agreement(3)
    assert table.log() == ["draw", "draw", "7H-t2"]


def test_moves_made_offline_are_sent_when_the_network_returns(new_table):
    table = new_table().open(**DEAL)
    table.page.clock.install()
    table.page.context.set_offline(True)
    table.play("7H-t2", "AD-f", "undo", "draw")
    table.expect_notice(RECONNECTING)
    table.page.clock.run_for(60_000)
    table.page.context.set_offline(False)
    table.expect_agreement(4)
    expect(table.page.get_by_text(RECONNECTING)).to_be_hidden()


def test_a_server_restart_loses_no_move_even_across_a_reload_while_it_is_down(new_table, start_server):
    server = start_server()
    table = new_table(server=server, service_workers="allow").open(**DEAL)
    table.play("draw")
    table.expect_version(1)
    wait_for(lambda: table.page.evaluate("Boolean(navigator.serviceWorker.controller)"))

    server.kill()
    table.play("AS-f", "7H-t2")
    table.reload()
    table.expect_notice(RECONNECTING)
    assert table.shown()["f4"] == ["AS"]
    table.play("AD-f")

    server.start()
    table.expect_agreement(4)
    assert table.log() == ["draw", "AS-f", "7H-t2", "AD-f"]


def test_offline_moves_outlive_their_tab_and_the_other_tab_goes_on_from_them(new_table):
    first = new_table().open(**DEAL)
    second = first.second_tab()
    first.page.context.set_offline(True)
    first.play("7H-t2", "AD-f")
    first.expect_notice(RECONNECTING)
    first.page.close()
    expect(second.page.locator("[data-pile=f2] [data-card=AD]")).to_be_visible()
    second.page.context.set_offline(False)
    second.play("draw")
    second.expect_agreement(3)
    assert second.log() == ["7H-t2", "AD-f", "draw"]


def test_two_tabs_follow_each_other_and_say_when_another_device_got_there_first(new_table):
    first = new_table().open(**DEAL)
    second = first.second_tab()
    first.play("draw")
    second.expect_agreement(1)

    first.api("POST", f"/games/{first.game()['id']}/moves", moves=["7H-t3"])
    first.play("7H-t2")
    for tab in (first, second):
        tab.expect_notice("Your last moves were not saved. This game was played on elsewhere")
        tab.expect_agreement(2)
    second.button("OK").click()
    expect(first.page.locator(".notices")).to_have_text("")

    first.api("POST", f"/games/{first.game()['id']}/resign")
    first.play("draw")
    first.expect_status("resigned")
    first.expect_notice("They reached the server after the game had ended.")
    first.expect_agreement(2)


def test_moves_that_release_0_1_0_left_unsent_arrive_even_if_another_game_is_opened(new_table):
    table = new_table().open(**DEAL)
    game = table.game()
    stored = {key: value for key, value in game.items() if key not in ("clock_started", "opening_moves")}
    games = [[game["id"], {"game": stored, "steps": [], "pending": ["7H-t2", "draw"]}]]
    table.page.evaluate(
        "(games) => { localStorage.clear(); localStorage['klondike.games'] = games }", json.dumps(games)
    )
    table.open(seed="another")
    wait_for(lambda: table.api("GET", f"/games/{game['id']}")["version"] == 2)


def test_a_request_that_the_player_walks_away_from_never_acts(new_table):
    table = new_table().open_after(["draw"], **DEAL)
    page = table.page
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    table.play("7H-t2")
    page.keyboard.press("r")
    table.button("Start again").click()
    table.expect_notice("The server cannot be reached")
    page.context.set_offline(False)
    table.expect_agreement(2)

    deal = table.hold_next("/games")
    table.button("New game").click()
    table.button("Play Draw 1").click()
    late_deal = deal()
    page.keyboard.press("Escape")
    retry = table.hold_next("/games/*/retry")
    page.keyboard.press("r")
    table.button("Start again").click()
    late_retry = retry()
    table.play("AD-f")
    table.expect_agreement(3)

    old = table.game()["id"]
    assert page.request.fetch(late_retry.request).status == 409
    assert page.request.fetch(late_deal.request).status == 201
    table.play("draw")
    table.expect_version(4)
    assert table.api("GET", f"/games/{old}")["status"] == "playing"


def test_a_hung_server_is_noticed(new_table):
    table = new_table()
    table.page.clock.install()
    opening = table.hold_next("/games")
    table.page.goto("/play?seed=hung")
    held = opening()
    table.page.clock.run_for(3000)
    expect(table.page.get_by_role("main")).to_contain_text("Waiting for the server")
    held.continue_()
    table.expect_version(0)

    moves = table.hold_next(MOVES)
    table.play("draw")
    held = moves()
    table.page.clock.run_for(3000)
    table.expect_notice(RECONNECTING)
    held.continue_()
    table.expect_agreement(1)


def test_a_page_brought_back_from_the_cache_catches_up(new_table, caching_browser):
    table = new_table(browser=caching_browser).open(**DEAL)
    table.play("draw")
    table.expect_version(1)
    table.page.evaluate("window.isSamePage = true")
    table.page.goto("/guide")
    table.api("POST", f"/games/{table.game()['id']}/moves", moves=["7H-t2"])
    table.page.go_back(wait_until="commit")
    table.page.wait_for_function("() => document.querySelector('[data-version=\"2\"]')")
    assert table.page.evaluate("window.isSamePage"), "the page was loaded afresh"
    table.page.evaluate("document.querySelector('[data-pile=stock]').click()")
    wait_for(lambda: table.log() == ["draw", "7H-t2", "draw"])


def test_a_reply_that_comes_after_the_kept_game_has_opened_is_still_taken(new_table):
    table = new_table().open(**DEAL)
    table.page.wait_for_load_state("networkidle")
    game = table.game()["id"]
    table.api("POST", f"/games/{game}/moves", moves=["7H-t2"])
    table.page.clock.install()
    asked = table.hold_next(f"/games/{game}")
    table.page.goto(f"/play?game={game}")
    late = asked()
    table.page.clock.run_for(5500)
    table.expect_version(0)
    late.continue_()
    table.expect_version(1)
    table.play("draw")
    table.expect_agreement(2)


def test_a_retry_whose_reply_is_lost_opens_its_game_and_blames_no_other_tab(new_table):
    table = new_table().open_after(["draw"], **DEAL)
    lose_reply(table.page, "**/retry")
    table.page.keyboard.press("r")
    table.button("Start again").click()
    expect(table.page.get_by_role("heading", level=1)).to_contain_text("Another try")
    expect(table.page.locator(".notices")).to_have_text("")
    assert [game["status"] for game in table.games()] == ["playing", "resigned"]


def test_a_game_whose_cards_are_all_known_is_finished_and_won_under_a_cut(new_table, network):
    *early, last = moves_until_finish()
    table = new_table(server=network).open_after([*early, last, "undo"], deck=SHORT_DECK)
    network.cut()
    table.play(last)
    # It shows for under a second.
    table.page.evaluate("""new MutationObserver(() => {
        window.fanfare ||= document.querySelector(".fanfare")?.textContent;
    }).observe(document.body, {childList: true, subtree: true})""")
    table.button("Finish").click()
    assert wait_for(lambda: table.page.evaluate("window.fanfare")) == "You won!"
    table.expect_notice("Every card is home.")
    network.mend()
    expect(table.dialog("You won!")).to_be_visible()
    assert table.game()["status"] == "won"
