"""Slow, lossy and absent networks, and two tabs on one game."""

from playwright.sync_api import expect

from tests.browser.decks import arranged

DEAL = arranged("7H 8S 8C AD KS 2C 9D", "AS 6C 2S")
MOVES = "**/api/v1/games/*/moves"
RECONNECTING = "Your moves are safe"


def hold_first_request(table):
    """The list that will hold the next request with moves, unsent. Later ones go through."""
    held = []
    table.page.route(MOVES, lambda route: held.append(route), times=1)
    return held


def wait_until_held(table, held):
    while not held:
        table.page.wait_for_timeout(10)
    return held[0]


def test_moves_show_at_once_and_a_tap_on_a_turning_card_waits_for_its_face(new_table):
    table = new_table().open(**DEAL)
    held = hold_first_request(table)
    table.play("7H-t2", "draw")
    table.page.mouse.click(*table.pile_point("waste"))
    table.play("draw")
    assert table.shown()["t2"] == [None, "8S", "7H"]
    assert table.shown()["waste"] == [None]
    table.expect_version(0)

    wait_until_held(table, held).continue_()
    table.expect_agreement(4)
    assert table.log() == ["7H-t2", "draw", "AS-f", "draw"]


def test_a_refused_move_with_two_more_queued_leaves_the_page_equal_to_the_server(new_table):
    table = new_table().open(**DEAL)
    held = hold_first_request(table)
    table.play("7H-t2", "AD-f", "draw")
    wait_until_held(table, held).continue_(post_data={"moves": ["7H-t5"], "version": 0})
    table.expect_notice("cannot go on the King of spades")
    table.expect_agreement(0)
    expect(table.page.locator(".card")).to_have_count(52)
    table.play("draw")
    table.expect_agreement(1)


def test_a_lost_reply_is_retried_and_applied_once(new_table):
    table = new_table().open(**DEAL)
    held = hold_first_request(table)
    table.play("draw", "draw", "7H-t2")
    request = wait_until_held(table, held)
    assert request.fetch().ok
    request.abort()
    table.expect_agreement(3)
    assert table.log() == ["draw", "draw", "7H-t2"]


def test_a_reload_after_a_lost_reply_sends_only_the_moves_that_the_server_lacks(new_table):
    table = new_table().open(**DEAL)
    held = hold_first_request(table)
    table.play("draw", "draw", "7H-t2")
    assert wait_until_held(table, held).fetch().ok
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
    kept = "Promise.all(performance.getEntriesByType('resource').filter(({name}) => /\\.(js|css)$/.test(name))"
    while not table.page.evaluate(kept + ".map(({name}) => caches.match(name))).then((files) => files.every(Boolean))"):
        table.page.wait_for_timeout(50)

    server.kill()
    table.play("AS-f", "7H-t2")
    table.reload()
    table.expect_notice(RECONNECTING)
    assert table.shown()["f4"] == ["AS"]
    table.play("AD-f")

    server.start()
    table.expect_agreement(4)
    assert table.log() == ["draw", "AS-f", "7H-t2", "AD-f"]


def test_two_tabs_follow_each_other_and_agree_after_a_clash(new_table):
    first = new_table().open(**DEAL)
    second = first.second_tab()
    first.play("draw")
    second.expect_agreement(1)

    held = hold_first_request(first)
    first.play("7H-t2", "AD-f")
    request = wait_until_held(first, held)
    second.play("7H-t3")
    second.expect_version(2)
    request.continue_()
    first.expect_notice("played on elsewhere")
    first.expect_agreement(2)
    second.expect_agreement(2)


def test_a_game_ended_elsewhere_ends_here_too(new_table):
    table = new_table().open(**DEAL)
    table.api("POST", f"/games/{table.game()['id']}/resign")
    table.play("draw")
    table.expect_status("resigned")
    table.expect_agreement(0)
