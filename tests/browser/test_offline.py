"""Playing with the server gone. tests/js holds the browser's rules to the engine, and has the queue's model."""

import json

import pytest
from playwright.sync_api import expect

from klondike_engine.coach.finishing import can_finish
from klondike_engine.rules.game import Game
from klondike_engine.rules.presets import parse_rules
from klondike_engine.rules.view import table_view
from klondike_engine.solver.budget import Budget
from klondike_engine.solver.solve import solve
from tests.browser.driver import PHONE, piles_of
from tests.servers import wait_for

IS_READY = """async () => {
    const stocks = new Map(JSON.parse(localStorage["klondike.seeds"] ?? "[]"));
    const prefix = document.querySelector("script[type=module]").src.match(/\\/static\\/[^/]+\\//)[0];
    const isKept = String(await caches.keys()) === prefix && await caches.match("/offline");
    return Boolean(isKept && navigator.serviceWorker.controller && stocks.has("draw1") && stocks.has("draw3"));
}"""
# A new worker cannot take over from one that is still at work on a request.
STAY_BUSY = """() => {
    const work = new Promise((end) => (self.endWork = end));
    addEventListener("fetch", (event) => event.waitUntil(work));
}"""
STOCK = "(rules) => new Map(JSON.parse(localStorage['klondike.seeds'])).get(rules).fresh"
AWAY = "/offline"  # any other page would reload itself when the server returns, and race the test
TYPED_SEED = "Zürich 23:04"


@pytest.fixture
def server(start_server):
    return start_server()


def visit(new_table, server, **query):
    table = new_table(server=server, service_workers="allow", size=PHONE, settings={"rules": "draw1"}).open(**query)
    wait_for(lambda: table.page.evaluate(IS_READY))
    return table


def shown_in(game):
    return piles_of(json.loads(json.dumps(table_view(game))))


def choose(table, name, family=None):
    table.button("New game").click()
    dialog = table.dialog("New game")
    if family:
        dialog.get_by_text("More games").click()
        dialog.get_by_text(family, exact=True).click()
    dialog.get_by_text(name, exact=True).first.click()
    return dialog


def games_by_seed(table):
    return {game["seed"]: game for game in table.games() if game["origin"] == "offline"}


def test_a_page_that_needs_the_network_opens_once_the_server_answers(new_table, network):
    page = visit(new_table, network).page
    network.cut()
    page.goto("/record")
    expect(page.get_by_role("heading", name="This page needs the network")).to_be_visible()
    network.mend()
    expect(page.get_by_text("No games yet")).to_be_visible()


def test_games_played_with_no_network_reach_the_server_once(new_table, server):
    table = visit(new_table, server, rules="tarot-run")
    page, seed = table.page, table.page.evaluate(STOCK, "draw1")[0]
    server.kill()

    page.goto("/daily")
    expect(page.get_by_role("heading", name="This page needs the network")).to_be_visible()
    page.goto("/play?daily=draw1")
    expect(page.get_by_role("heading", name="This game needs the network")).to_be_visible()
    page.get_by_role("link", name="Play offline meanwhile").click()
    table.expect_notice("You are offline.")

    game = Game.from_seed(parse_rules("draw1"), seed)
    line = iter(solve(game.rules, game.position, Budget(60)).moves)
    game = game.play_all(["draw", "undo"])
    table.play("draw", "undo")
    while not can_finish(game.with_every_card_seen()):
        game = game.play(next(line))
        table.play(game.last_move)
        if game.version == 20:
            table.reload()
            assert table.shown() == shown_in(game)
    table.button("Finish").click()
    table.expect_status("won")
    table.expect_notice("This game is saved on your device")
    score, version = page.locator("#score").inner_text(), table.root.get_attribute("data-version")

    page.goto("/")
    table.expect_status("playing")
    dialog = choose(table, "Draw 3")
    dialog.get_by_text("More ways to deal").click()
    dialog.get_by_text("Seed", exact=True).click()
    dialog.get_by_role("textbox").fill(f" {TYPED_SEED} ")
    dialog.get_by_role("button", name="Play Draw 3").click()
    expect(dialog).to_be_hidden()
    table.play("draw")
    assert table.shown() == shown_in(Game.from_seed(parse_rules("draw3"), TYPED_SEED).play("draw"))
    dialog = choose(table, "Whitehead", "Variations")
    dialog.get_by_role("button", name="Play Whitehead").click()
    expect(dialog).to_contain_text("These rules need the network the first time.")
    table.open(rules="tarot-run", seed="tarot").play("draw")
    table.open(seed=TYPED_SEED, rules="draw3").play("draw")
    page.keyboard.press("g")
    table.button("Give up").click()
    table.expect_status("resigned")
    page.goto(AWAY)

    server.start()
    table.open().second_tab()
    wait_for(lambda: len([game for game in table.games() if game["origin"] == "offline" and game["version"]]) == 4)
    wait_for(lambda: "resigned" in [game["status"] for game in table.games() if game["seed"] == TYPED_SEED])
    won = games_by_seed(table)[seed]
    assert (won["status"], f"{won['score']:,}", str(won["version"])) == ("won", score, version)
    assert won["elapsed_ms"] > 0
    log = table.api("GET", f"/games/{won['id']}/moves")["items"]
    assert [entry["move"] for entry in log][: game.version] == game.log()
    expect(page.locator(".notices")).not_to_contain_text("saved")


def test_a_new_release_opens_with_no_network_though_the_old_worker_lingers(new_table, start_app, monkeypatch):
    table = visit(new_table, server := start_app())
    page = table.page
    table.play("draw")
    table.expect_agreement(1)
    shown = table.shown()

    server.stop()
    monkeypatch.setattr("app.server.pages._version", lambda _: "next")
    server.start()
    [old] = page.context.service_workers
    old.evaluate(STAY_BUSY)
    table.reload()
    wait_for(lambda: page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => Boolean(waiting))"))
    server.stop()
    table.reload()
    assert "/static/next/" in page.get_attribute("script[type=module]", "src") and table.shown() == shown
    assert len(page.evaluate("caches.keys()")) == 2, "the old worker of an earlier release reads only its own"

    page.close()
    [new] = (worker for worker in page.context.service_workers if worker is not old)
    old.evaluate("setTimeout(endWork, 100)")
    wait_for(lambda: new.evaluate("caches.keys()") == ["/static/next/"])


def test_a_language_chosen_away_from_the_table_is_the_one_that_opens_with_no_network(new_table, network):
    table = visit(new_table, network)
    page = table.page
    page.goto("/guide")
    table.button("Language").click()
    page.get_by_text("Français").click()
    expect(page.locator("html")).to_have_attribute("lang", "fr")
    wait_for(lambda: page.evaluate(IS_READY))
    network.cut()
    assert table.open().page.get_attribute("html", "lang") == "fr"


def test_a_game_cut_off_stays_open_and_a_new_version_loses_no_game(new_table, server):
    table = visit(new_table, server)
    page = table.page
    table.play("draw")
    table.expect_agreement(1)
    first = table.game()["id"]
    server.kill()
    table.play("draw")
    table.expect_notice("This game's new cards come from the server.")
    table.button("Play offline meanwhile").click()
    expect(page.locator("#game-name")).to_contain_text("Offline game")
    table.play("draw", "draw", "draw")
    table.expect_version(3)
    shown = table.shown()
    page.goto(AWAY)

    # Each language is a version of the site, as a release is. Here the moves still cannot be sent.
    server.start()
    page.context.add_cookies([{"name": "klondike_language", "value": "de", "url": server.url}])
    page.add_init_script("""{
        const send = fetch;
        window.fetch = (url, ...rest) =>
            url === "/api/v1/games/offline" && !localStorage.maySend ? Promise.reject() : send(url, ...rest);
    }""")
    assert page.request.get("/").ok  # the first in a language is slow, and the worker would show the kept one
    table.open()
    wait_for(lambda: page.evaluate(IS_READY))
    assert len(page.context.service_workers) == 1
    server.kill()
    table.reload()
    assert (page.get_attribute("html", "lang"), table.shown()) == ("de", shown)

    page.context.add_cookies([{"name": "klondike_language", "value": "en", "url": server.url}])
    server.start()
    page.evaluate("localStorage.maySend = 'yes'")
    table.reload()
    wait_for(lambda: table.game()["origin"] == "offline")
    table.expect_agreement(3)
    table.button("New game").click()
    table.button("Play Draw 1").click()
    page.get_by_role("link", name="Back to that game").click()
    table.expect_version(2)
    assert page.url.endswith(first)
    wait_for(lambda: [game["status"] for game in games_by_seed(table).values()] == ["resigned"])
